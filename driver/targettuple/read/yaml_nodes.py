"""YAML as typed: every scalar stays text, so `10.10` and `no` mean what they say."""

from __future__ import annotations

from typing import Any

import yaml

from ..errors import UsageError
from .files import MOST_BYTES

MOST_DEPTH = 32
MOST_NODES = 100_000

# PyYAML's wheels have libyaml, which is many times faster on a large file.
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_STANDARD_TAG = "tag:yaml.org,2002:"
_PLAIN_TAGS = {"str", "int", "float", "bool", "null", "map", "seq", "timestamp", "merge", "value"}


class _Reader:
    def __init__(self, path: str) -> None:
        self.path = path
        self.lines: dict[str, int] = {}

    def fail(self, node: yaml.Node, problem: str) -> UsageError:
        return UsageError(f"{self.path}:{node.start_mark.line + 1}: {problem}")

    def read(self, node: yaml.Node, trail: tuple[str, ...]) -> Any:
        if len(trail) > MOST_DEPTH:
            raise self.fail(node, f"values are nested more than {MOST_DEPTH} deep")
        tag = node.tag.removeprefix(_STANDARD_TAG)
        if tag not in _PLAIN_TAGS:
            raise self.fail(node, f"'{tag}' is read as a YAML tag; put the value in quotes")
        self.lines.setdefault("/".join(trail), node.start_mark.line + 1)
        if isinstance(node, yaml.SequenceNode):
            return [self.read(item, (*trail, str(i))) for i, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self.read_mapping(node, trail)
        if "\0" in node.value:
            raise self.fail(node, "a value holds a NUL character; remove it")
        # A key with nothing after it is an unfinished line, not a deliberate null.
        return None if tag == "null" and node.value else node.value.strip()

    def read_mapping(self, node: yaml.MappingNode, trail: tuple[str, ...]) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for key_node, value in node.value:
            if not isinstance(key_node, yaml.ScalarNode):
                raise self.fail(key_node, "a key must be a plain word")
            if key_node.tag == f"{_STANDARD_TAG}merge":
                sources = self.read(value, (*trail, "<<"))
                for source in sources if isinstance(sources, list) else [sources]:
                    if not isinstance(source, dict):
                        raise self.fail(key_node, "'<<' needs a mapping to merge")
                    merged = source | merged
                continue
            key = key_node.value.strip().lower().replace("-", "_").replace(" ", "_")
            place = "/".join((*trail, key))
            if key in own:
                first = self.lines[place]
                raise self.fail(key_node, f"'{key}' is already set on line {first}; keep one")
            self.lines[place] = key_node.start_mark.line + 1
            own[key] = self.read(value, (*trail, key))
        return merged | own


def _check_size(path: str, content: bytes) -> None:
    """Measure the file as its aliases would expand it, and stop as soon as it is over a limit."""
    values = characters = 0
    sizes: dict[str | None, tuple[int, int]] = {}  # of what each anchor stands for
    unfinished: list[tuple[str | None, int, int]] = []  # each anchor, and the counts before it
    for event in yaml.parse(content, _LOADER):
        line = event.start_mark.line + 1 if event.start_mark else 1
        if isinstance(event, yaml.AliasEvent):
            if any(anchor == event.anchor for anchor, _, _ in unfinished):
                raise UsageError(f"{path}:{line}: an alias holds itself")
            more_values, more_characters = sizes.get(event.anchor, (1, 0))
            values, characters = values + more_values, characters + more_characters
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = 1, len(event.value)
            values, characters = values + 1, characters + len(event.value)
        elif isinstance(event, yaml.CollectionStartEvent):
            unfinished.append((event.anchor, values, characters))
            values += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, values_before, characters_before = unfinished.pop()
            sizes[anchor] = values - values_before, characters - characters_before
        if len(unfinished) > MOST_DEPTH:
            problem = f"values are nested more than {MOST_DEPTH} deep"
        elif values > MOST_NODES:
            problem = f"the file expands to more than {MOST_NODES:,} values"
        elif characters > MOST_BYTES:
            problem = f"the file expands to more than {MOST_BYTES >> 20} MiB"
        else:
            continue
        raise UsageError(f"{path}:{line}: {problem}")


def read(path: str, content: bytes) -> tuple[dict[str, Any], dict[str, int]]:
    """The file's top-level mapping, and the line of each `key/subkey/index`."""
    reader = _Reader(path)
    try:
        _check_size(path, content)
        roots = [n for n in yaml.compose_all(content, _LOADER) if n.value != ""]
    except yaml.MarkedYAMLError as problem:
        mark = problem.problem_mark
        line = mark.line + 1 if mark else 1
        has_tab = any(text.startswith(b"\t") for text in content.splitlines()[line - 1 : line])
        hint = "; indent with spaces, not tabs" if has_tab else ""
        if "nesting depth" in str(problem.problem):  # libyaml looks ahead, and has its own limit
            hint += f"; values are nested more than {MOST_DEPTH} deep"
        if "\N{NO-BREAK SPACE}".encode() in content:
            hint += "; replace the file's no-break spaces with plain ones"
        raise UsageError(f"{path}:{line}: not valid YAML: {problem.problem}{hint}") from None
    except yaml.YAMLError:
        raise UsageError(f"{path}: not UTF-8 text; save it as UTF-8") from None
    if not roots:
        raise UsageError(f"{path}: the file is empty; write `key: value` lines")
    if len(roots) > 1:
        raise reader.fail(roots[1], "a second YAML document begins here; keep one in a file")
    if not isinstance(roots[0], yaml.MappingNode):
        raise reader.fail(roots[0], "expected `key: value` lines, with a space after each colon")
    return reader.read(roots[0], ()), reader.lines
