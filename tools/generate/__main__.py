"""Regenerate the tables: `python tools/generate [--check] [TABLE...]`."""

import argparse
import difflib
import importlib
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

ROOT = Path(__file__).parents[2]
sys.path[:1] = str(ROOT / "tools"), str(ROOT / "driver")

from generate.writer import module_text
from targettuple import families
from targettuple.families.simple.rows import ROWS

PACKAGE = "driver/targettuple"


def module(generator: str, *arguments: str) -> str:
    return module_text(importlib.import_module(f"generate.{generator}").tables(*arguments))


def rust_profile() -> str:
    return str(importlib.import_module("generate.rust").profile())


# Name -> (the file, what writes it). Later ones use the package, and so the earlier ones.
TABLES: dict[str, tuple[str, Callable[[], str]]] = {
    "options": (f"{PACKAGE}/read/tables.py", partial(module, "options")),
    **{n: (f"{PACKAGE}/families/{n}/tables.py", partial(module, n)) for n in families.DEEP},
    **{
        name: (f"{PACKAGE}/families/simple/tables/{name}.py", partial(module, "simple", name))
        for name, row in ROWS.items()
        if not row.types
    },
    "aliases": (f"{PACKAGE}/read/aliases/tables.py", partial(module, "aliases")),
    "rust-profile": ("configs/toolchains/rust.yaml", rust_profile),
    **{
        f"rust-{name}": (f"{PACKAGE}/families/{name}/rust.py", partial(module, "rust", name))
        for name in (*families.DEEP, "simple")
    },
    "capabilities": (f"{PACKAGE}/emit/tables.py", partial(module, "capabilities")),
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/generate", description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(TABLES))
    parser.add_argument("--check", action="store_true", help="write nothing; fail on any drift")
    arguments = parser.parse_args()
    if unknown := set(arguments.tables) - TABLES.keys():
        parser.error(f"no such table: {', '.join(sorted(unknown))}")
    drifted = False
    for name in arguments.tables or TABLES:
        file, write = TABLES[name]
        text, path = write(), ROOT / file
        if not arguments.check:
            path.write_text(text)
        elif text != (committed := path.read_text()):
            drifted = True
            changes = difflib.unified_diff(committed.split("\n"), text.split("\n"), file, n=0)
            print(*changes, sep="\n")
    return int(drifted)


sys.exit(main())
