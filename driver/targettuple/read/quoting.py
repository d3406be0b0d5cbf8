"""Split text into words. A shell, Windows and a compiler's response file each quote differently.

Text with no quote or backslash needs no regular expression, which keeps `re` out of most queries.
"""

from __future__ import annotations

from ..errors import UsageError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from re import Match

# Each pattern for a word lets its last quote stay open, so that no text is ever skipped.
_SHELL_WORD = r"""(?s)(?:[^ \t\r\n"'\\]++|\\(?:\r\n|.)?|"(?:[^"\\]++|\\.?)*+"?|'[^']*+'?)++"""
_SHELL_QUOTING = r"""(?s)\\(\r\n|.)|"((?:[^"\\]++|\\.)*+)"|'([^']*+)'|["'\\]"""
_RESPONSE_QUOTES = r""""((?:[^"\\]++|\\.?)*+)"?|'((?:[^'\\]++|\\.?)*+)'?"""
_RESPONSE_WORD = rf"""(?s)(?:[^ \t\r\n"'\\]++|\\.?|{_RESPONSE_QUOTES})++"""
_WINDOWS_PIECE = r'(\\*+)("++)|([ \t\r\n]++)|[^ \t\r\n"\\]++|\\++'


def as_shell(text: str, where: str) -> list[str]:
    """The words that a POSIX shell would make. Nothing is expanded."""
    if not _has_quoting(text.replace('\\"', "")):  # a build's commands seldom have any other
        return _at_blanks(text.replace('\\"', '"'))
    import re

    def unquote(found: Match[str]) -> str:
        escaped, double_quoted, single_quoted = found.groups()
        if escaped is not None:
            return "" if escaped[-1] == "\n" else escaped
        if double_quoted is not None:
            return re.sub(r'\\([\\"$`])|\\\r?\n', r"\1", double_quoted)
        if single_quoted is not None:
            return single_quoted
        if found[0] == "\\":
            raise UsageError(f"{where}: it ends with a backslash that escapes nothing")
        raise UsageError(f"{where}: a {found[0]} is never closed; close it, or write \\{found[0]}")

    return [
        re.sub(_SHELL_QUOTING, unquote, word) if _has_quoting(word) else word
        for word in re.findall(_SHELL_WORD, text)
        if word.replace("\\\n", "").replace("\\\r\n", "")  # not only lines being joined
    ]


def as_typed_in_config(text: str, where: str) -> list[str]:
    """As a shell would, except that text with a Windows path in it keeps its backslashes."""
    if "\\" not in text:
        return as_shell(text, where)
    import re

    quoted = r"""'[^']*'|"(?:[^"\\]|\\.)*+"|\\["']"""
    if re.search(r"\\\w", re.sub(rf"{quoted}|\\\\", "", text)):
        text = re.sub(rf"({quoted})|\\", lambda found: found[1] or "\\\\", text)
    return as_shell(text, where)


def as_response_file(text: str) -> list[str]:
    """As clang and GCC do: a backslash escapes any character, even between single quotes."""
    if not _has_quoting(text):
        return _at_blanks(text)
    import re

    def unquote(found: Match[str]) -> str:
        inner = found[1] or found[2]
        return re.sub(r"(?s)\\(.)", r"\1", inner) if inner else found[3] or ""

    pattern = rf"(?s){_RESPONSE_QUOTES}|\\(.)"
    words = (found[0] for found in re.finditer(_RESPONSE_WORD, text))
    return [re.sub(pattern, unquote, word) if _has_quoting(word) else word for word in words]


def as_clang_config(text: str) -> list[str]:
    """Each line is a response file, or a comment if it begins with `#`. A backslash joins two."""
    words: list[str] = []
    joined: list[str] = []
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if not joined and line.lstrip(" \t\r").startswith("#"):
            continue
        body = line.removesuffix("\r")
        continues = (len(body) - len(body.rstrip("\\"))) % 2 == 1 and number < len(lines)
        joined.append(body[:-1] if continues else line)
        if not continues:
            words += filter(None, as_response_file("".join(joined)))
            joined = []
    return words


def as_windows(text: str) -> list[str]:
    """As Microsoft's C library does: only `"` quotes, and a backslash escapes only that."""
    if '"' not in text:
        return _at_blanks(text)
    import re

    words: list[list[str]] = [[]]
    in_quotes = False
    for found in re.finditer(_WINDOWS_PIECE, text):
        backslashes, quotes, blank = found.groups()
        if blank and not in_quotes:
            words.append([])
        elif not quotes:
            words[-1].append(found[0])
        else:
            kept, escaped = divmod(len(backslashes), 2)
            left, literal = len(quotes) - escaped, escaped
            while left:
                if in_quotes and left > 1:  # between quotes, two in a row stand for one
                    left, literal = left - 2, literal + 1
                else:
                    left, in_quotes = left - 1, not in_quotes
            words[-1].append("\\" * kept + '"' * literal)
    return ["".join(pieces) for pieces in words if pieces]


def _has_quoting(text: str) -> bool:
    return "'" in text or '"' in text or "\\" in text


def _at_blanks(text: str) -> list[str]:
    """`str.split` would also split at a no-break space, which no tool does."""
    spaced = text.replace("\t", " ").replace("\r", " ").replace("\n", " ")
    return list(filter(None, spaced.split(" ")))
