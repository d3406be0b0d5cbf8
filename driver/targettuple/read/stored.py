"""Read back the one-word form of a tuple that `--emit=tuple` prints."""

from __future__ import annotations

from .. import families
from ..errors import UsageError, remedy
from ..model.field import word
from ..model.target import TargetTuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.family import Family
    from ..model.field import Value

_NAME, _VERSION = "targettuple", "1"
# A config may define these, and a triple may name any system.
_OPEN_ENDED = ("cpu", "tune", "os")


def read_tuple(text: str) -> TargetTuple:
    head, _, body = text.strip().partition(":")
    if not head.startswith(_NAME):
        raise _bad(f"it begins with '{_NAME}{_VERSION}:'")
    if head != _NAME + _VERSION:
        version = head.removeprefix(_NAME)[:20]
        raise UsageError(f"this tuple has format '{version}'; upgrade targettuple to read it")
    *items, end = body.split(",")
    if end != "end":
        raise _bad("it is cut short")
    given = dict(item.partition("=")[::2] for item in items)
    if len(given) != len(items):
        raise _bad("a field is there twice")
    name = given.pop("family", "")
    if name not in families.DEEP and name not in families.names():
        raise _bad(f"'{name}' is not a family")
    family = families.load(name)
    if odd := given.keys() ^ {*family.defaults, "features"}:
        raise _bad(
            f"it {'has an unknown' if min(odd) in given else 'lacks the'} field '{min(odd)}'"
        )
    features = [feature for feature in given["features"].split(":") if feature]
    for feature in features:
        if feature not in family.features:
            hint = remedy(feature, family.features.rows, "upgrade targettuple")
            raise _bad(f"{name} has no feature '{feature}'; {hint}")
    fields = {field: _value(family, field, given[field]) for field in family.defaults}
    return TargetTuple.of({"family": name, **fields, "features": family.features.close(features)})


def _value(family: Family, field: str, text: str) -> Value:
    try:
        return family.fields[field].parse(text)
    except ValueError as problem:
        try:
            if field in _OPEN_ENDED and word(text.replace("-", "_")):
                return text
        except ValueError:
            pass
        raise _bad(f"'{text}' is not a valid {field}; {problem}") from None


def _bad(why: str) -> UsageError:
    return UsageError(f"not a tuple as --emit=tuple prints it: {why}")
