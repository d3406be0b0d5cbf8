"""Conditions in the language of lit's REQUIRES lines.

Lit's own parser takes longer to import than a query takes to answer. The tests hold this to it.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

_OPERATORS = ("&&", "||", "!", "(", ")")
_DEEPEST = 100


def evaluate(text: str, names: Collection[str]) -> bool:
    """`names` are true, and so is a name with a `{{pattern}}` that matches one. Or ValueError."""
    words = _words(text)[::-1]
    if sum(word in "(!" for word in words) > _DEEPEST:
        raise ValueError("it is nested too deeply")

    def takes(operator: str) -> bool:
        return words[-1:] == [operator] and bool(words.pop())

    def either() -> bool:
        values = [both()]
        while takes("||"):
            values.append(both())
        return any(values)

    def both() -> bool:
        values = [one()]
        while takes("&&"):
            values.append(one())
        return all(values)

    def one() -> bool:
        if takes("!"):
            return not one()
        if takes("("):
            value = either()
            if not takes(")"):
                raise ValueError("a ) is missing")
            return value
        if not words or words[-1] in _OPERATORS:
            raise ValueError(
                f"a name is missing {f'before {words[-1]}' if words else 'at the end'}"
            )
        return _is_true(words.pop(), names)

    value = either()
    if words:
        raise ValueError(f"&& or || is missing before {words[-1]}")
    return value


def operands(text: str) -> list[str]:
    return [word for word in _words(text) if word not in _OPERATORS]


def _words(text: str) -> list[str]:
    words, rest = [], text.strip()
    while rest:
        length = next((len(o) for o in _OPERATORS if rest.startswith(o)), 0) or _name_length(rest)
        if not length:
            raise ValueError(f"'{rest[0]}' has no meaning here")
        words.append(rest[:length])
        rest = rest[length:].lstrip()
    return words


def _name_length(text: str) -> int:
    at = 0
    while at < len(text):
        if text.startswith("{{", at) and (end := text.find("}}", at + 3)) > 0:
            at = end + 2
        elif text[at].isascii() and (text[at].isalnum() or text[at] in "-+=._"):
            at += 1
        else:
            break
    return at


def _is_true(name: str, names: Collection[str]) -> bool:
    if "{{" not in name:
        return name == "true" or name in names
    import re

    parts = re.split(r"\{\{(.+?)\}\}", name)
    pattern = "".join(f"(?:{part})" if n % 2 else re.escape(part) for n, part in enumerate(parts))
    try:
        return any(re.fullmatch(pattern, other) for other in (*names, "true"))
    except (re.error, RecursionError) as problem:
        raise ValueError(str(problem)) from None
