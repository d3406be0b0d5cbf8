"""Every fact about a target as JSON, and single fields of it for `--get`."""

from __future__ import annotations

# The json package's own string encoder. The package imports `re`, which would slow a query by half.
from _json import encode_basestring_ascii as quote

from ..errors import UsageError, remedy
from ..model.values import show
from ..names import names_of
from .lit import capabilities

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..model.target import Target

FORMAT = 1


def document(target: Target, is_named: bool = True) -> dict[str, Any]:
    """The names are most of its cost, so `--get` leaves them out where it can."""
    return {
        "format": FORMAT,
        "toolchain": target.toolchain.name,
        "tuple": target.tuple.as_dict(),
        "layout": target.layout.as_dict(),
        "backend": target.backend and target.backend.as_dict(),
        "names": names_of(target) if is_named else {},
        "capabilities": capabilities(target),
        "unmodelled": target.unmodelled,
        **({"function": target.function.as_dict()} if target.function else {}),
    }


def render(target: Target, warnings: list[str]) -> str:
    warnings += target.losses
    return dump(document(target))


def dump(value: object, indent: str = "") -> str:
    """JSON with a line for each key, and each list of words on one line."""
    if isinstance(value, dict):
        inner = indent + "  "
        members = [f"\n{inner}{quote(key)}: {dump(item, inner)}" for key, item in value.items()]
        return f"{{{','.join(members)}\n{indent}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(dump(item, indent) for item in value)}]"
    return quote(value) if isinstance(value, str) else show(value)


def get(target: Target, path: str, warnings: list[str]) -> str:
    """One field, bare. A list's items are separated by spaces."""
    value: Any = document(target, is_named=path.startswith("names"))
    keys = path.replace("-", "_").split(".")
    if keys[0] == "backend":
        warnings += target.losses
    for depth, key in enumerate(keys):
        if value is None and keys[:depth] == ["backend"]:
            break
        if not isinstance(value, dict) or key not in value:
            raise UsageError(f"--get {path}: no such field; {_hint(target, path)}")
        value = value[key]
    if isinstance(value, list | tuple):
        return " ".join(value)
    return dump(value) if isinstance(value, dict) else show(value)


def _hint(target: Target, path: str) -> str:
    paths = [
        f"{section}.{key}" if key else section
        for section, members in document(target).items()
        for key in ("", *(members if isinstance(members, dict) else ()))
    ]
    if meant := [known for known in paths if known.endswith(f".{path}")]:
        return f"did you mean {' or '.join(meant)}?"
    return remedy(path, paths, "--emit=json shows them all")
