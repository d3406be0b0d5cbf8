"""Regenerate the tables: `python tools/generate [--check] [TABLE...]`."""

import argparse
import difflib
import importlib
import sys
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from types import ModuleType

ROOT = Path(__file__).parents[2]
sys.path[:1] = str(ROOT / "tools"), str(ROOT / "driver")

from generate.writer import Tables, module_text
from targettuple import families

PACKAGE = "driver/targettuple"
Files = dict[str, str]  # the text of each, by its path


def generator(name: str) -> ModuleType:
    """Loaded late, because some use the tables that others write."""
    return importlib.import_module(f"generate.{name}")


def one_module(name: str, path: str) -> Files:
    return {f"{PACKAGE}/{path}": module_text(generator(name).tables())}


def in_folder(family: str, modules: Mapping[str, Tables]) -> Files:
    return {f"{PACKAGE}/families/{family}/{n}.py": module_text(t) for n, t in modules.items()}


def of_family(name: str) -> Files:
    small = generator("small")
    if not small.is_known_to_clang(name):
        return {}
    own = generator(name) if Path(__file__).with_name(f"{name}.py").exists() else None
    by_clang = getattr(own, "by_clang", partial(small.by_clang, name))
    by_gcc = getattr(own, "by_gcc", partial(small.by_gcc, name))
    gcc_releases = getattr(own, "GCC_RELEASES", small.GCCS.get(name, ((), ()))[1])
    return in_folder(name, generator("releases").modules(name, by_clang, by_gcc, gcc_releases))


def of_rust() -> Files:
    found = (in_folder(name, generator("rust").modules(name)) for name in families.names())
    return {path: text for files in found for path, text in files.items()}


# In order: later ones use the package, and so the earlier ones.
TABLES: dict[str, Callable[[], Files]] = {
    "options": partial(one_module, "options", "read/tables.py"),
    "dialects": partial(one_module, "dialects", "emit/dialect_tables.py"),
    **{name: partial(of_family, name) for name in families.names()},
    "aliases": partial(one_module, "aliases", "read/aliases/tables.py"),
    "field-names": lambda: {f"{PACKAGE}/model/field_names.py": generator("field_names").text()},
    "rust-profile": lambda: {"configs/toolchains/rust.yaml": generator("rust").profile()},
    "rust": of_rust,
    "zig-profile": lambda: {"configs/toolchains/zig.yaml": generator("zig").profile()},
    "capabilities": partial(one_module, "capabilities", "emit/tables.py"),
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
        for file, text in TABLES[name]().items():
            path = ROOT / file
            if not arguments.check:
                path.write_text(text)
            elif text != (committed := path.read_text()):
                drifted = True
                changes = difflib.unified_diff(committed.split("\n"), text.split("\n"), file, n=0)
                print(*changes, sep="\n")
    return int(drifted)


sys.exit(main())
