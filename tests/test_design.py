"""Imports follow the data: a package uses only those before it."""

import ast

from helpers import ROOT

PACKAGE = ROOT / "driver/targettuple"
LAYERS = (
    "version errors lazy memo model families read pipeline names emit api compare probe cli "
    "__init__ __main__"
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
