"""What each backend can do, found by asking it to."""

from __future__ import annotations

import tempfile
from pathlib import Path

import targettuple
from compilers import FUNCTION, clang
from targettuple import families
from targettuple.emit.cc1 import arguments

from .probes import each
from .writer import Tables

CALL = "int g(int); int f(int a) { return g(a) + 1; }\n"
OTHER_LINES = [
    "mipsel-windows-gnu",
    "s390x-ibm-zos",
    "powerpc-ibm-aix",
    "i386-apple-darwin",
    "amdgcn-amd-amdhsa -mcpu=gfx900",
]


def _abilities(options: str) -> tuple[str, ...]:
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
    return tuple(sorted(name for name, present in found.items() if present))


def tables() -> Tables:
    arches = [word for family in families.load_all() for word in family.arch_names]
    options: dict[tuple[str, str], str] = {}
    for line in (*OTHER_LINES, *families.known_triples(), *arches):
        try:
            target = targettuple.resolve([*line.split(), "--toolchain", "llvm"])
        except targettuple.TargetError:
            continue
        if target.backend:
            machine = target.tuple
            key = families.load(machine.family).code_generator(machine), machine.object_format
            options.setdefault(key, " ".join(arguments(target.backend)))
    answers = each(_abilities, options.values())
    table: dict[str, dict[str, tuple[str, ...]]] = {}
    for (generator, object_format), line in sorted(options.items()):
        table.setdefault(generator, {})[object_format] = answers[line]
    comment = "By code generator and object format, what LLVM can do."
    return {"ABILITIES": ("dict[str, dict[str, tuple[str, ...]]]", comment, table)}
