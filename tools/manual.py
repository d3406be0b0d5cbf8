"""Write the man pages from the tables that the program itself reads: `python tools/manual.py`."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from targettuple import emit, families
from targettuple.cli import commands, usage
from targettuple.model.field import Field
from targettuple.model.machine import APPLE_OS, TargetTuple
from targettuple.read import files, predicates, schema, yaml_nodes
from targettuple.read.options import OPTIONS
from targettuple.version import VERSION

DATE = "2027-01-04"
MOST_VALUES = 12
DESCRIBED = ("mips", "arm", "aarch64", "riscv", "x86")  # for the others, there is --help


def prose(text: str) -> Iterator[str]:
    escaped = re.sub(r"`(.*?)`", r"\\fB\1\\fP", text.replace("\\", "\\e").replace("-", "\\-"))
    for line in textwrap.wrap(escaped, 76, break_long_words=False, break_on_hyphens=False):
        yield f"\\&{line}" if line[0] in ".'" else line


def section(title: str, *paragraphs: str) -> Iterator[str]:
    yield f".SH {title}"
    for index, paragraph in enumerate(paragraphs):
        if index:
            yield ".PP"
        yield from prose(paragraph)


def entries(rows: Iterable[tuple[str, str]]) -> Iterator[str]:
    for term, text in rows:
        yield from (".TP", " ".join(prose(f"`{term}`")), *prose(text))


def verbatim(*lines: str) -> Iterator[str]:
    yield from (".nf", *(line.replace("-", "\\-") for line in lines), ".fi")


def command_page() -> Iterator[str]:
    yield f'.TH TARGETTUPLE 1 {DATE} "targettuple {VERSION}"'
    yield from section("NAME", "targettuple - resolve a cross-compilation target")
    yield from (".SH SYNOPSIS", *verbatim(*usage.SYNOPSIS, "targettuple COMMAND ..."))
    yield from section(
        "DESCRIPTION",
        f"{usage.SUMMARY} Each field takes the strongest of: the toolchain's default, what the "
        "triple states, each config in order, and the flags. The last flag of a group wins.",
        "The first word may be a triple, or a compiler's name, so that a line from a build log can "
        "be pasted whole. Ordinary build flags, file names and @response files are accepted. A "
        "target flag that the tuple does not hold is listed as unmodelled.",
    )
    yield from (".SH OPTIONS", *entries((usage.spelling(o), o.help) for o in OPTIONS))
    yield from (".SH COMMANDS", *entries(commands.summaries()))
    yield from (".SH FORMATS", *entries(emit.FORMATS.items()))
    yield from section("TARGET FLAGS", "For any other family, give its triple and `--help`.")
    for name in DESCRIBED:
        rows = list(usage.flags_of(families.load(name)))
        yield from (f".SS {name}", *entries(rows[:-1]), ".PP", *prose(f"Features: {rows[-1][0]}"))
    yield ".SH ENVIRONMENT"
    yield from entries(
        {
            "TARGETTUPLE_TOOLCHAIN": "The profile, unless an option or a config names one.",
            "TARGETTUPLE_SITE_DIR": "The site's folder, in place of those in etc.",
            "XDG_CONFIG_HOME, XDG_CACHE_HOME": "Where the user's targettuple folders are.",
            "NO_COLOR": "Turns off colour.",
            "_TARGETTUPLE_COMPLETE": "Set to bash_source, zsh_source or fish_source for a script.",
        }.items()
    )
    yield from section(
        "EXIT STATUS",
        "A query exits with 0, with 1 if there is no such target, or with 2 on misuse. `diff`, "
        "`check` and `requires` exit with 0 for the same, compatible or true, with 1 for not, and "
        "with 2 if they could not tell.",
    )
    yield ".SH EXAMPLES"
    yield from verbatim(
        "targettuple -target mips-mti-linux-gnu -EL -mips64r2 -mabi=n32",
        "targettuple -config stm32f4 --emit=gcc",
        "targettuple check --against '-config raspberry-pi-zero' vendor/lib",
    )
    yield from section("SEE ALSO", "`targettuple-config`(5), `clang`(1), `gcc`(1)")


def keys(model: type[BaseModel], skip: Iterable[str] = ()) -> Iterator[str]:
    members = model.model_fields.items()
    return entries((name, member.description or "") for name, member in members if name not in skip)


def field_rows(fields: Iterable[Field[Any]], kind: type[TargetTuple]) -> Iterator[tuple[str, str]]:
    for field in fields:
        values = [] if callable(field.values) else list(field.values)
        listed = f": {', '.join(values)}" if 0 < len(values) <= MOST_VALUES else ""
        note = "" if field.name in kind.fields else " (a request, which becomes other fields)"
        yield field.name, field.doc + listed + note


def formats_page() -> Iterator[str]:
    yield f'.TH TARGETTUPLE-CONFIG 5 {DATE} "targettuple {VERSION}"'
    yield from section("NAME", "targettuple-config - target configs and toolchain profiles")
    yield from section(
        "DESCRIPTION",
        "Both are YAML. Values are read as typed and without regard to case, and a dash in a key "
        "is an underscore. An unknown or repeated key is an error. `targettuple schema` prints "
        "JSON Schemas.",
        f"A file may have {files.MOST_BYTES >> 20} MiB, {yaml_nodes.MOST_DEPTH} levels of nesting "
        f"and {yaml_nodes.MOST_NODES:,} values once aliases are expanded. Files may extend or "
        f"include each other {files.MOST_NESTING} deep. A line may name {files.MOST_FILES:,} "
        f"response files and configs, with {files.MOST_BYTES_IN_ALL >> 20} MiB and "
        f"{files.MOST_WORDS:,} words in all.",
    )
    yield from section("TARGETS", "A config has any of the fields below, and these keys.")
    yield from keys(schema.TargetFile, skip=predicates.fields_by_name())
    yield from (".SS tools", *keys(schema.Tools), ".SS cpus", *keys(schema.CpuDefinition))
    yield from (".SH TOOLCHAINS", *keys(schema.ToolchainFile))
    for title, model in (
        ("installation", schema.InstallationEntry),
        ("multilibs", schema.MultilibEntry),
        ("types", schema.TypeEntry),
        ("libraries", schema.LibraryEntry),
        ("rules", schema.RuleEntry),
    ):
        yield from (f".SS {title}", *keys(model))
    facts = {
        key: doc
        for key, doc in predicates.keys().items()
        if "." in key and key.removeprefix("named.") not in predicates.fields_by_name()
    }
    yield ".SS predicates"
    yield from entries(
        {"FIELD": "its value so far", "named.FIELD": "what the triple alone says", **facts}.items()
    )
    of_a_processor = ("endian", "arch", "cpu", "tune", "abi", "float_abi")
    shared = [row for name, row in TargetTuple.fields.items() if name not in of_a_processor]
    shared.append(APPLE_OS)
    yield from (".SH FIELDS", ".SS every family", *entries(field_rows(shared, TargetTuple)))
    for family in map(families.load, DESCRIBED):
        own = [
            field for field in family.fields.values() if not any(field is other for other in shared)
        ]
        yield from (f".SS {family.name}", *entries(field_rows(own, family.machine)))
    yield from section(
        "FILES",
        "Named configs and profiles are in targets/ and toolchains/ under these folders, strongest "
        "first: ~/.config/targettuple, /etc/targettuple, PREFIX/etc/targettuple, and the bundled "
        "ones. A config.yaml there may choose the `toolchain`. The working directory is never "
        "searched.",
    )
    yield from section("SEE ALSO", "`targettuple`(1)")


def pages() -> dict[str, str]:
    written = {"targettuple.1": command_page(), "targettuple-config.5": formats_page()}
    return {name: "\n".join(lines) + "\n" for name, lines in written.items()}


if __name__ == "__main__":
    for page, text in pages().items():
        Path(__file__).parents[1].joinpath("man", page).write_text(text)
