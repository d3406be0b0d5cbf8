"""A chip's part number, or a board's name, as a config. The facts are in configs/parts.yaml."""

from __future__ import annotations

import os
import re

from .. import families
from ..errors import UsageError
from ..model.record import Record
from . import documents, places
from .documents import Document
from .triple import read_triple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_PACKAGE = r"([a-z]\w*)?"
# What the names of each line begin with, to tell an unknown part from an unknown config.
_LINES = tuple(
    "stm32 nrf sam atsam rp2 esp imxrt mimxrt lpc gd32 ch32 pic32 atmega attiny atxmega msp430 "
    "raspberry rpi beagle graviton".split()
)


class Part(Record):
    document: Document
    note: str = ""  # how to choose another of its cores


def _table() -> Document:
    return documents.load("parts", os.path.join(places.BUNDLED, "parts.yaml"))


def series() -> Iterator[tuple[str, str]]:
    """Each one's name, and its core."""
    table = _table().data
    for core in table["cores"]:
        yield from ((entry["name"], core["core"]) for entry in core["series"])
    yield from ((line["name"], "every device that clang lists") for line in table["devices"])


def find(reference: str) -> Part | None:
    """`reference` is PART, or PART:CORE."""
    name, _, wanted = reference.lower().partition(":")
    table, number = _table(), _plain(name)
    found = [
        (entry.get("secondary", False), index, core)
        for index, core in enumerate(table.data["cores"])
        for entry in core["series"]
        if _matches(entry, number)
    ]
    if not found:
        return None if wanted else _device(table, name)
    cores = {core["core"]: (index, core) for _, index, core in sorted(found, key=lambda f: f[:2])}
    default, *others = cores
    if wanted and wanted not in cores:
        raise UsageError(f"{name} has no core '{wanted}'; choices: {', '.join(cores)}")
    index, core = cores[wanted or default]
    document = _at(table, f"cores/{index}/config", core["config"])
    if wanted or not others:
        return Part(document)
    choices = " or ".join(f"{name}:{other}" for other in others)
    return Part(document, f"this is the {default} core of {name}; for its other, name {choices}")


def is_of_a_known_line(reference: str) -> bool:
    return _plain(reference).startswith(_LINES)


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def _matches(entry: dict[str, Any], number: str) -> bool:
    """A series whose name is one word, such as STM32F1, also answers to that."""
    if number.rstrip("x") == entry["name"].lower():
        return True
    package = "" if entry.get("exact") else _PACKAGE
    # Compiling every expression would take longer than the query.
    return number[:2] in entry["parts"].replace("?", "") and bool(
        re.fullmatch(f"({entry['parts']}){package}", number)
    )


def _device(table: Document, name: str) -> Part | None:
    for index, line in enumerate(table.data["devices"]):
        if re.match(line["parts"], name):
            known = families.load(read_triple(line["triple"]).family).devices()
            # The longest, since atmega328pb is not an atmega328p.
            for device in (name[:length] for length in range(len(name), 0, -1)):
                if device in known and re.fullmatch(line["suffix"], name.removeprefix(device)):
                    config = {"triple": line["triple"], line["field"]: device}
                    return Part(_at(table, f"devices/{index}", config))
    return None


def _at(table: Document, key: str, config: dict[str, Any]) -> Document:
    return Document(table.path, config, dict.fromkeys(("", *config), table.lines[key]))
