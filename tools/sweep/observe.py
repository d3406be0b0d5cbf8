"""What clang really does with a command line: its cc1 line, IR, macros and object."""

from __future__ import annotations

import io
import json
import re
import sqlite3
import tempfile
import threading
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from elftools.elf.elffile import ELFFile

from compilers import FUNCTION, parse_macros, run

Observation = dict[str, Any]

_ATTRIBUTE_SECTIONS = (
    ".MIPS.abiflags",
    ".ARM.attributes",
    ".riscv.attributes",
    ".hexagon.attributes",
    ".note.gnu.property",
)
# Prints the module on the way to the object, which saves a second run.
_PRINT_IR = ("-mllvm", "-print-after=always-inline")


class Answers:
    """Compilers' answers, kept in memory or, between runs, in a file."""

    def __init__(self, path: str = ":memory:") -> None:
        self._lock = threading.Lock()
        self._db = sqlite3.connect(path, check_same_thread=False, isolation_level=None, timeout=60)
        self._db.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF;"
            "CREATE TABLE IF NOT EXISTS answers (question TEXT PRIMARY KEY, answer BLOB)"
        )

    def ask(self, observe: Callable[[Sequence[str]], Observation], *command: str) -> Observation:
        question = " ".join((observe.__name__, *command))
        with self._lock:
            row = self._db.execute(
                "SELECT answer FROM answers WHERE question=?", [question]
            ).fetchone()
        if row:
            return dict(json.loads(zlib.decompress(row[0])))
        answer = observe(command)
        with self._lock:
            packed = zlib.compress(json.dumps(answer).encode())
            self._db.execute("REPLACE INTO answers VALUES (?, ?)", [question, packed])
        return answer


def needs_an_assembler(triple: str) -> bool:
    """For these, LLVM stops at assembly, and only the vendor's tools go further."""
    return triple.startswith(("nvptx", "xcore"))


def observe_clang(command: Sequence[str]) -> Observation:
    """`command` is a driver line, or a `clang -cc1` line."""
    cc1 = command[1] == "-cc1"
    source = ("-x", "c", "-")
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "f.o")
        stage = "-S" if needs_an_assembler(command[3]) else "-emit-obj" if cc1 else "-c"
        action = (stage,) if cc1 else (stage, "-v", "-fno-crash-diagnostics")
        result = run(*command, *action, *_PRINT_IR, *source, "-o", str(output), stdin=FUNCTION)
        log = result.stderr
        if result.returncode:
            found = re.search(r"(?:error|ERROR): (.*)", log)
            return {"error": found[1] if found else "crashed"}
        content = output.read_bytes()
    line = next((text.split() for text in log.splitlines() if " -cc1 -triple " in text), command)

    def last(option: str) -> str | None:
        values = [line[i + 1].strip('"') for i, word in enumerate(line) if word == option]
        return values[-1] if values else None

    return {
        "triple": last("-triple"),
        "cpu": last("-target-cpu"),
        "abi": last("-target-abi"),
        "tune": last("-tune-cpu"),
        "data_layout": _first(r'target datalayout = "(.*)"', log),
        "features": [f for f in _first(r'"target-features"="([^"]*)"', log).split(",") if f],
        "warnings": re.findall(r"warning: (.*)", log),
        "macros": parse_macros(run(*command, "-dM", "-E", *source).stdout),
        "object": describe_object(content),
    }


def describe_object(content: bytes) -> dict[str, Any]:
    """The header and ABI attributes of an object file."""
    if not content.startswith(b"\x7fELF"):
        if content.isascii() and b"\0" not in content:
            return {}
        macho = content[1:4] == b"\xfa\xed\xfe"
        return {"header": content[: 12 if macho else 2].hex()}
    elf = ELFFile(io.BytesIO(content))
    return {
        "class": elf.elfclass,
        "little": elf.little_endian,
        "osabi": content[7],
        "machine": elf["e_machine"],
        "flags": elf["e_flags"],
        **{s.name: s.data().hex() for s in elf.iter_sections() if s.name in _ATTRIBUTE_SECTIONS},
    }


def _first(pattern: str, text: str) -> str:
    found = re.search(pattern, text)
    return found[1] if found else ""
