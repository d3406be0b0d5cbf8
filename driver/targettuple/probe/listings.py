"""Read the lists that GCC prints of its flags and their values."""

from __future__ import annotations

import re


def read_completions(text: str) -> tuple[set[str], dict[str, set[str]]]:
    """From `--completion=-m`: the flags, and the values of those that have a fixed list."""
    flags: set[str] = set()
    values: dict[str, set[str]] = {}
    for word in text.split():
        key, equals, value = word.partition("=")
        if key in ("-main", "-mno-ain"):  # of the front end for D
            continue
        flags.add(key + equals)
        if value:
            values.setdefault(key + equals, set()).add(value)
    return flags, values


def read_choices(message: str) -> list[str]:
    """From the error for a bogus value: the real ones."""
    found = re.search(r"note: valid .*? are: ([^;\n]*)", message)
    return found[1].split() if found else []
