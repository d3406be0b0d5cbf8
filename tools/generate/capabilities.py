"""What each backend can do, found by asking it to."""

from __future__ import annotations

import tempfile
from pathlib import Path

import targettuple
from compilers import FUNCTION, clang
from targettuple.emit.cc1 import arguments
from targettuple.emit.lit import backend_key
from targettuple.families.simple.rows import ROWS, WORDS
from targettuple.read.known_triples import KNOWN_TRIPLES

from .probes import each
from .writer import Tables, words

CALL = "int g(int); int f(int a) { return g(a) + 1; }\n"
OTHER_LINES = [
    "mipsel-windows-gnu",
    "s390x-ibm-zos",
    "powerpc-ibm-aix",
    "i386-apple-darwin",
    "amdgcn-amd-amdhsa -mcpu=gfx900",
]


def _abilities(options: str) -> str:
    def output(source: str, *flags: str) -> bytes | None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "out")
            failed = clang(
                "-cc1", *options.split(), *flags, "-o", str(path), "-", stdin=source
            ).returncode
            return None if failed else path.read_bytes()

    with_debug = output(CALL, "-emit-obj", "-debug-info-kind=constructor", "-dwarf-version=4")
    found = {
        "function_calls": output(CALL, "-S"),
        "object-emission": output(FUNCTION, "-emit-obj"),
        "debug_frame": with_debug and b"debug_frame" in with_debug,
    }
    return words(name for name, present in found.items() if present)


def tables() -> Tables:
    simple = [word for word, (family, _, _) in WORDS.items() if not ROWS[family].types]
    options: dict[str, str] = {}
    for line in (*OTHER_LINES, *KNOWN_TRIPLES, *simple):
        try:
            target = targettuple.resolve([*line.split(), "--toolchain", "llvm"])
        except targettuple.TargetError:
            continue
        if target.backend:
            options.setdefault(backend_key(target.tuple), " ".join(arguments(target.backend)))
    answers = each(lambda key: _abilities(options[key]), sorted(options))
    return {
        "ABILITIES": (
            "dict[str, str]",
            "By architecture and object format, what LLVM can do.",
            answers,
        )
    }
