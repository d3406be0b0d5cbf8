"""A config with every field set, so that no toolchain's default can matter."""

from __future__ import annotations

from _json import encode_basestring_ascii as quote

from .. import families
from ..model.features import NONE
from ..model.values import show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from ..model.target import Target

_NOT_TEXT = frozenset("true false yes no on off null y n".split())


def render(target: Target, warnings: list[str]) -> str:
    version, fields = target.tuple.stored_form()
    family = families.load(target.tuple.family)
    features = [NONE, *(f"+{name}" for name in family.features.roots(target.tuple.features))]
    lines = [f"format: {version}", f"triple: {scalar(target.llvm_name)}"]
    if fields["cpu"] not in family.cpus:
        lines.append(f"cpus: [{{name: {scalar(fields['cpu'])}, arch: {scalar(fields['arch'])}}}]")
    lines += [f"{name}: {scalar(value)}" for name, value in fields.items()]
    lines.append(f"features: {sequence(features)}")
    if flags := [*target.carried, *target.build_flags]:
        lines.append(f"flags: {sequence(map(_one_flag, flags))}")
    if target.link_flags:
        lines.append(f"link_flags: {sequence(_one_flag([flag]) for flag in target.link_flags)}")
    if tools := {key: words for key, words in target.tools.items() if key != "output"}:
        lines.append("tools:")
        lines += (f"  {key}: {sequence(w) if w[1:] else scalar(w[0])}" for key, w in tools.items())
    return "\n".join(lines)


def scalar(value: object) -> str:
    """Quote any text that a YAML reader could take for something else."""
    if not isinstance(value, str):
        return show(value)
    plain = value.isascii() and value.lstrip("+-")[:1].isalpha() and value.lower() not in _NOT_TEXT
    if plain and all(c.isalnum() or c in "+-_.=/" for c in value):
        return value
    return quoted(value)


def quoted(text: str) -> str:
    """A string in double quotes, which YAML and TOML read alike."""
    return quote(text) if text.isascii() else '"' + "".join(map(_escape, text)) + '"'


def sequence(values: Iterable[object]) -> str:
    return f"[{', '.join(map(scalar, values))}]"


def _escape(character: str) -> str:
    """YAML has no surrogate pairs, so JSON's escapes serve only for ASCII."""
    return quote(character)[1:-1] if character.isascii() else f"\\U{ord(character):08x}"


def _one_flag(words: Sequence[str]) -> str:
    """A config's flags are split as a shell would, so quote what must survive that."""
    import shlex

    return shlex.join(words)
