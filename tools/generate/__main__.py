"""Regenerate the tables: `python tools/generate [--check] [TABLE...]`."""

import argparse
import difflib
import importlib
import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).parent.parent)

from generate.writer import module_text

PACKAGE = Path(__file__).parents[2] / "driver" / "targettuple"
# Each generator module, and the package that receives its tables.py.
TABLES = {
    "options": "read",
    **{name: f"families/{name}" for name in ("mips", "arm", "aarch64", "riscv", "x86")},
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/generate", description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(TABLES))
    parser.add_argument("--check", action="store_true", help="write nothing; fail on any drift")
    arguments = parser.parse_args()
    drifted = False
    for name in arguments.tables or TABLES:
        text = module_text(importlib.import_module(f"generate.{name}").tables())
        path = PACKAGE / TABLES[name] / "tables.py"
        if not arguments.check:
            path.write_text(text)
        elif text != (committed := path.read_text()):
            drifted = True
            changes = difflib.unified_diff(committed.split("\n"), text.split("\n"), str(path), n=0)
            print(*changes, sep="\n")
    return int(drifted)


sys.exit(main())
