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

from compilers import llvm_tool, parse_macros, run

Observation = dict[str, Any]

# A line is judged on the first of these that it compiles. Some real targets have no floats, such as
# a kernel's or BPF, and some GPUs have no calls.
FUNCTIONS = {
    "floats": """
        extern unsigned counter;
        double scale(double, float);
        double f(double a, float b, float c, unsigned n) {
            counter /= n;
            return scale(a * a + b, b * c + c) + counter;
        }""",
    "integers": """
        extern unsigned counter;
        int scale(int);
        int f(int a, unsigned n) {
            counter /= n;
            return scale(a * a + 1) + counter;
        }""",
    "leaf": "int f(int a, int b) { return a + b; }",
}
STDIN = ("-x", "c", "-")

# Part of every question. Change it with the form of an answer, so that old caches are passed over.
_EDITION = "2"
_NOT_CODE = ("//", "#", ".file", ".loc", ".ident", ".cfi", ".section", ".addrsig")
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
        question = " ".join((_EDITION, observe.__name__, *command))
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
    stage = "-S" if needs_an_assembler(command[3]) else "-emit-obj" if cc1 else "-c"
    # The driver would give cc1 the file's name and the date, which some objects hold.
    stamps = ("-main-file-name", "-", "-source-date-epoch", "0") if cc1 else ()
    optimising = *command[:2], "-O2", *stamps, *command[2:]
    action = (stage,) if cc1 else (stage, "-v", "-fno-crash-diagnostics")
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "f.o")
        errors = []
        for text in FUNCTIONS.values():
            result = run(*optimising, *action, *_PRINT_IR, *STDIN, "-o", str(output), stdin=text)
            log = result.stderr
            if not result.returncode:
                break
            errors.append(_first(r"(?:error|ERROR): (.*)", log) or "crashed")
            # What the driver refuses, it refuses for any function.
            if len(errors) == len(FUNCTIONS) or not (cc1 or " -cc1 -triple " in log):
                return {"error": errors[-1]}
        built = describe_object(output.read_bytes())
        code = [] if stage == "-S" else _disassembled(output, command[0])
    if not code:  # no disassembler reads the oldest GPUs' code, SPIR-V or z/OS's objects
        code = _statements(run(*optimising, "-S", *STDIN, "-o", "-", stdin=text).stdout)
    line = next((text.split() for text in log.splitlines() if " -cc1 -triple " in text), command)

    def last(option: str) -> str | None:
        values = [line[i + 1].strip('"') for i, word in enumerate(line) if word == option]
        return values[-1] if values else None

    return {
        "function": list(FUNCTIONS)[len(errors)],
        "triple": last("-triple"),
        "cpu": last("-target-cpu"),
        "abi": last("-target-abi"),
        "tune": last("-tune-cpu"),
        "cc1": [word.strip('"') for word in line[2:]],
        "data_layout": _first(r'target datalayout = "(.*)"', log),
        "features": [f for f in _first(r'"target-features"="([^"]*)"', log).split(",") if f],
        "warnings": re.findall(r"warning: (.*)", log),
        "macros": parse_macros(run(*command, "-dM", "-E", *STDIN).stdout),
        "object": built,
        "instructions": code,
    }


def _disassembled(path: Path, clang: str) -> list[str]:
    """Each instruction's bytes and text, and each relocation, from the nearest objdump."""
    own = Path(clang).resolve().with_name("llvm-objdump")
    objdump = str(own) if own.exists() else llvm_tool("llvm-objdump")
    listing = run(objdump, "--disassemble", "--reloc", str(path)).stdout
    # An address leads each line, but for AMDGPU, where it is in a comment.
    found = re.findall(r"^\s+[0-9a-f]+:(.*)|^\t(.*) // [0-9A-F]+:(.*)", listing, re.M)
    return [" ".join(" ".join(parts).split()) for parts in found]


def _statements(assembly: str) -> list[str]:
    """Assembly without its debugging data."""
    code = re.split(r"\.section\s+\.debug", assembly)[0]
    lines = [" ".join(text.split()) for text in code.splitlines()]
    return [text for text in lines if text and not text.startswith(_NOT_CODE)]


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
