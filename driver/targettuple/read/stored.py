"""Read back the one-word form of a tuple that `--emit=tuple` prints, in any release's format."""

from __future__ import annotations

from .. import families
from ..errors import UsageError, remedy
from ..model.machine import LATEST_FORMAT
from ..model.values import word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..model.field import Field
    from ..model.machine import TargetTuple
    from ..model.values import Value

NAME = "targettuple"
# A config may define these, and a triple may name any system.
_OPEN_ENDED = ("cpu", "tune", "os")


def read_tuple(text: str) -> TargetTuple:
    head, _, body = text.strip().partition(":")
    if not head.startswith(NAME):
        raise _bad(f"it begins with '{NAME}', a version and a colon")
    version = head.removeprefix(NAME)
    if version not in map(str, range(1, LATEST_FORMAT + 1)):
        raise UsageError(f"this tuple has format '{version[:20]}'; upgrade targettuple to read it")
    *items, end = body.split(",")
    if end != "end":
        raise _bad("it is cut short")
    given = _by_field(items)
    name = given.pop("family", "")
    if name not in families.names():
        raise _bad(f"'{name}' is not a family")
    family = families.load(name)
    rows = {key: row for key, row in family.machine.fields.items() if row.since <= int(version)}
    if odd := given.keys() ^ {*rows, "features"}:
        raise _bad(
            f"it {'has an unknown' if min(odd) in given else 'lacks the'} field '{min(odd)}'"
        )
    features = [feature for feature in given["features"].split(":") if feature]
    for feature in features:
        if feature not in family.features:
            hint = remedy(feature, family.features.rows, "upgrade targettuple")
            raise _bad(f"{name} has no feature '{feature}'; {hint}")
    # A field that came after this version has its default, which is what the text meant then.
    values = family.defaults | {key: _value(row, given[key]) for key, row in rows.items()}
    return family.machine({"family": name, **values}, family.features.close(features))


def _by_field(items: list[str]) -> dict[str, str]:
    given: dict[str, str] = {}
    key = ""
    for item in items:
        if key and "=" not in item:  # the rest of a list, as in harden_sls=blr,nocomdat
            given[key] += f",{item}"
            continue
        key, _, value = item.partition("=")
        if key in given:
            raise _bad("a field is there twice")
        given[key] = value
    return given


def _value(row: Field[Any], text: str) -> Value:
    try:
        return row.parse(text)
    except ValueError as problem:
        try:
            if row.name in _OPEN_ENDED and word(text.replace("-", "_")):
                return text
        except ValueError:
            pass
        raise _bad(f"'{text}' is not a valid {row.name}; {problem}") from None


def _bad(why: str) -> UsageError:
    return UsageError(f"not a tuple as --emit=tuple prints it: {why}")
