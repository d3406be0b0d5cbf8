"""`infer`: a config for a device, from what can be copied off it."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from .. import api, families
from ..emit import Output
from ..emit.yaml import scalar, sequence
from ..errors import TargetError, UsageError
from ..model.device import CpuInfo, Processor
from ..model.draft import Draft
from ..model.family import AnyFamily
from ..model.features import NONE, read_edit
from ..model.machine import TargetTuple
from ..model.origin import COMMAND_LINE, Origin
from ..model.target import Target
from ..read.files import UTF16_MARKS, as_text, read_bytes
from . import software
from .software import Software

if TYPE_CHECKING:
    from ..model.values import Value

    Section = tuple[str, Mapping[str, Value]]  # a comment, and the fields under it

_ORIGIN = Origin("api", "what the device's files say", COMMAND_LINE)
_SAMPLE = 512  # bytes, enough to tell a program from text
_USUAL_SYSTEM: Mapping[str, Value] = {"os": "linux", "libc": "gnu"}
_STRICTEST_FORMATS = ("clang", "gcc", "as", "qemu", "rustc")
# What a program records that says how it was built, and not what the system is.
_OF_ONE_BUILD = ("pic", "pic_level", "short_enums", "wchar", "object_format", "strict_align")
_OF_A_PROCESSOR = ("arch", "cpu", "tune", "fpu", "thumb")


def infer(paths: Sequence[str]) -> Output:
    listings = [file for path in paths if (file := _cpuinfo_in(path))]
    others = [path for path in paths if path not in listings]
    found = software.read(others) if others else None
    family, processor = _processor(listings, found)
    sections = list(_of_the_software(family, found, processor))
    if processor:
        sections.append(("Known from the kernel: what every core has.", processor.fields))
    fields = {name: value for _, some in sections for name, value in some.items()}
    if processor:
        edits, left_out = _nameable(family, fields, processor.features)
    else:
        recorded = found.facts.get(TargetTuple.features) if found else None
        edits, left_out = [], []
        if recorded is not None:
            edits = [NONE, *(f"+{name}" for name in family.features.roots(recorded))]
        _freeze(family, fields, edits)
    names = [*listings, *(found.names[:3] if found else ())]
    lines = [f"# Inferred from {', '.join(map(scalar, names))}.", f"family: {family.name}"]
    lines += _as_yaml(sections)
    lines += [f"features: {sequence(edits)}"] if edits else []
    lines += (f"# {remark}" for remark in (processor.remarks if processor else ()))
    if left_out:
        lines.append(f"# Left out, as some tools have no word for them: {' '.join(left_out)}")
    lines += _sysroot(others)
    doubts = [] if found else ["no program was given, so the ABI is assumed; add the C library"]
    return Output("\n".join(lines), tuple(doubts))


def _as_yaml(sections: Sequence[Section]) -> Iterator[str]:
    """A config sets a field once, so only the last section that has it shows it."""
    for index, (comment, fields) in enumerate(sections):
        later = {name for _, others in sections[index + 1 :] for name in others}
        yield f"# {comment}"
        yield from (f"{name}: {scalar(fields[name])}" for name in fields if name not in later)


def _cpuinfo_in(path: str) -> str | None:
    """The path of a text file, or of the cpuinfo that was copied along with a root folder."""
    if os.path.isdir(path):
        copy = os.path.join(path, "proc", "cpuinfo")
        is_there = os.path.isfile(copy) and not os.path.islink(copy) and read_bytes(copy, "file")
        return copy if is_there else None
    if not os.path.isfile(path):  # such as a pipe, which can be read only once
        return path
    with open(path, "rb") as file:
        head = file.read(_SAMPLE)
    return path if b"\0" not in head or head.startswith(UTF16_MARKS) else None


def _processor(paths: Sequence[str], found: Software | None) -> tuple[AnyFamily, Processor | None]:
    family = families.load(found.facts[TargetTuple.family]) if found else None
    texts = [as_text(read_bytes(path, "file"), path) for path in paths]
    for path, text in zip(paths, texts, strict=True):
        family = _family_of(path, text, family, found)
    assert family
    return family, _read(family, ", ".join(paths), "\n".join(texts), found)


def _family_of(
    path: str, text: str, expected: AnyFamily | None, found: Software | None
) -> AnyFamily:
    """Whose cpuinfo this is. `expected` is the family of the other files."""
    if not text.strip():
        raise UsageError(f"{path} is empty; copy /proc/cpuinfo with cat, since scp gets nothing")
    readers = [family for family in families.load_all() if _read(family, path, text, None)]
    if expected and _read(expected, path, text, found):
        return expected
    if not readers:
        raise UsageError(
            f"{path} is no /proc/cpuinfo of x86, Arm, AArch64, MIPS, RISC-V or PowerPC; "
            f"for another family, give only a program or the C library"
        )
    if expected:
        raise UsageError(
            f"{path} is for {readers[0].name}, and the other files are for "
            f"{expected.name}; give the files of one device"
        )
    return readers[0]


def _read(family: AnyFamily, path: str, text: str, found: Software | None) -> Processor | None:
    try:
        return family.device.read(CpuInfo(text), found.facts if found else None)
    except ValueError as problem:
        raise UsageError(f"{path}: {problem}") from None


def _of_the_software(
    family: AnyFamily, found: Software | None, processor: Processor | None
) -> Iterator[Section]:
    if not found:
        usual: Mapping[str, Value] = {**_USUAL_SYSTEM, **(processor.usual if processor else {})}
        yield "Assumed, as no program or library was given.", usual
        return
    rows = family.machine.fields.items()
    facts = {
        n: found.facts[row] for n, row in rows if row in found.facts and n not in _OF_ONE_BUILD
    }
    built_for = {name: facts.pop(name) for name in _OF_A_PROCESSOR if name in facts}
    least = None if found.has_libc else facts.pop("libc_version", None)
    yield "Known from its own code: the ABI and the system.", facts
    usual = _USUAL_SYSTEM if facts.get("os", "linux") == "linux" else {}
    if assumed := {name: value for name, value in usual.items() if name not in facts}:
        yield "Assumed, as a static program does not say.", assumed
    if least:
        comment = "Known to be this or later. The C library itself would say which."
        yield comment, {"libc_version": least}
    if not processor:
        yield "Assumed: only what that code needs. Its /proc/cpuinfo would say more.", built_for


def _nameable(
    family: AnyFamily, fields: Mapping[str, Value], edits: Sequence[str]
) -> tuple[list[str], list[str]]:
    """The edits that each tool can be told of, and the features of the rest."""

    def takes(name: str, some: Sequence[str]) -> bool:
        try:
            return bool(api.render(_freeze(family, fields, some), name))
        except (TargetError, UsageError):
            return False

    kept = [edit for edit in edits if edit[0] == "-"]
    _freeze(family, fields, kept)
    formats = [name for name in _STRICTEST_FORMATS if takes(name, kept)]
    for edit in edits:
        if edit[0] == "+" and all(takes(name, [*kept, edit]) for name in formats):
            kept.append(edit)
    return kept, [edit[1:] for edit in edits if edit not in kept]


def _freeze(family: AnyFamily, fields: Mapping[str, Value], edits: Sequence[str]) -> Target:
    draft = Draft(family)
    try:
        for name, value in fields.items():
            draft.set(draft.row(name, _ORIGIN), value, _ORIGIN)
        for edit in edits:
            draft.turn(*read_edit(edit), _ORIGIN)
        return api.freeze(draft)
    except TargetError as problem:
        raise UsageError(f"these files do not describe one device: {problem}") from None


def _sysroot(paths: Sequence[str]) -> list[str]:
    """As a sysroot, a folder with no headers would serve `check` and break every build."""
    roots = [os.path.abspath(path) for path in paths if os.path.isdir(path)]
    if not roots:
        return []
    line = f"tools: {{sysroot: {scalar(roots[0])}}}"
    if os.path.isfile(os.path.join(roots[0], "usr/include/stdio.h")):
        return [line]
    return [
        "# It has no headers to build with. For `check` to look for libraries there:",
        f"# {line}",
    ]
