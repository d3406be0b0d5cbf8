"""The rules of docs/architecture.md that a program can check."""

import ast
import re
from inspect import get_annotations

import pytest

from helpers import ROOT
from plant.bugs import BUGS
from targettuple import families
from targettuple.model.family import Family, _Part

PACKAGE = ROOT / "driver/targettuple"
LAYERS = (
    "version errors model families tuples read pipeline names emit api compare translate probe "
    "infer cli __init__ __main__"
).split()


def imported_layers(path):
    depth = len(path.relative_to(PACKAGE).parts)
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom) and node.level == depth:
            names = [node.module] if node.module else [alias.name for alias in node.names]
            yield from (name.partition(".")[0] for name in names)


def test_imports_follow_the_data():
    imports = {
        (path.relative_to(PACKAGE).parts[0].removesuffix(".py"), layer)
        for path in PACKAGE.rglob("*.py")
        for layer in imported_layers(path)
    }
    assert ("cli", "api") in imports
    assert [pair for pair in imports if LAYERS.index(pair[0]) < LAYERS.index(pair[1])] == []


def sources(*, shared=False):
    for path in PACKAGE.rglob("*.py"):
        parts = path.relative_to(PACKAGE).parts
        of_a_family = parts[0] == "families" and parts[1] in (*families.names(), "__init__.py")
        if not path.stem.endswith("tables") and not (shared and of_a_family):
            yield path, ast.parse(path.read_text())


def places(found):
    return [f"{path.relative_to(PACKAGE)}:{node.lineno}" for path, node in found]


def test_shared_code_names_no_family():
    # These two are also object formats, and other ecosystems have their own words for them all.
    names = set(families.names()) - {"wasm", "spirv"}
    assert not places(
        (path, node)
        for path, tree in sources(shared=True)
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and node.value in names
        if not {"aliases", "ecosystems", "ecosystems.py"} & {*path.parts}
    )


def test_no_text_or_list_is_multiplied_by_a_condition():
    repeated = ast.List, ast.Tuple, ast.JoinedStr, ast.Constant
    assert not places(
        (path, node)
        for path, tree in sources()
        for node in ast.walk(tree)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)
        if isinstance(node.left, repeated) and not isinstance(getattr(node.left, "value", ""), int)
        if isinstance(node.right, ast.Compare | ast.BoolOp | ast.UnaryOp | ast.Attribute)
        or ast.unparse(node.right).startswith("bool(")
    )


def test_only_dialects_ask_which_driver_it_is_or_what_set_a_value():
    of_completion = list(PACKAGE.glob("families/*/rules.py"))
    asking = re.compile(r"\.dialect\b|by_flag|\.flag\b|\.kind\b")
    assert len(of_completion) >= 5
    assert [path for path in of_completion if asking.search(path.read_text())] == []


@pytest.mark.parametrize("name", families.names())
def test_the_type_checker_is_shown_every_part_of_a_family(name):
    folder = PACKAGE / "families" / name
    parts = [name for name in get_annotations(Family) if isinstance(vars(Family).get(name), _Part)]
    parts.remove("rust_tables")  # generated, with the same annotations for every family
    shown = (folder / "__init__.py").read_text().partition("Parts[")[2]
    assert not [part for part in parts if (folder / f"{part}.py").exists() and part not in shown]


@pytest.mark.parametrize("name", BUGS)
def test_each_bug_can_still_be_planted(name):
    bug = BUGS[name]
    source = (PACKAGE / bug.file).read_text()
    assert source.count(bug.right) == 1
    ast.parse(source.replace(bug.right, bug.wrong))
