"""To `zig cc`, -mcpu, -march and -mtune are one option: a CPU, then features on and off."""

from __future__ import annotations

import copy
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..errors import TargetError, remedy
from ..model.dialect import PROCESSOR_FLAGS
from ..model.machine import TargetTuple
from ..model.origin import COMMAND_LINE, Origin
from ..model.values import zig_word
from .flags import apply_raw_feature, set_field
from .host import NATIVE

if TYPE_CHECKING:
    from ..model.draft import Draft
    from ..read.line import Line

_SWITCHES = {"thumb_mode": "thumb"}


def applied(draft: Draft, line: Line) -> Line:
    """Apply the last of those flags, and return the line less them all."""
    rest = copy.copy(line)
    rest.flags = [flag for flag in line.flags if not flag[0].startswith(PROCESSOR_FLAGS)]
    given = [flag for flag, _ in line.flags if flag.startswith(PROCESSOR_FLAGS)]
    if given:
        # It has no `flag`, since the quirks of clang's driver do not apply.
        origin = Origin("flag", given[-1], COMMAND_LINE, -1)
        cpu, *edits = re.split("(?=[+-])", given[-1].partition("=")[2])
        _set_cpu(draft, cpu, origin)
        for edit in edits:
            _apply(draft, edit[0], edit[1:], origin)
    elif not line.triple:
        raise TargetError("zig cc would build for the machine that it runs on; give -target")
    return rest


def _set_cpu(draft: Draft, word: str, origin: Origin) -> None:
    family = draft.family
    cpus = _by_word(family.cpus) | {NATIVE: NATIVE}
    if word in cpus:
        set_field(draft, TargetTuple.cpu, cpus[word], origin)
    elif word and not word.startswith(("baseline", "generic")):
        hint = remedy(word, cpus, "see `zig targets`")
        raise TargetError(f"{origin.text}: Zig has no CPU '{word}' for {family.name}; {hint}")


def _apply(draft: Draft, sign: str, word: str, origin: Origin) -> None:
    family = draft.family
    of_fields = (edits for row in family.lowered for edits in row.features.values())
    names = _by_word([*family.features.rows, *(e[1:] for some in of_fields for e in some.split())])
    # An architecture is a feature too, such as v8_2a or mips32r2.
    values = family.fields["arch"].values
    arches = [] if callable(values) or sign == "-" or word in names else sorted(values, key=len)
    arch = next((a for a in arches if _bare(a.removesuffix(".base")).endswith(_bare(word))), None)
    if arch:
        draft.set(TargetTuple.arch, arch, origin)
    elif _SWITCHES.get(word) in family.fields:
        draft.set(family.fields[_SWITCHES[word]], sign == "+", origin)
    else:
        apply_raw_feature(draft, sign + names.get(word, word.replace("_", "-")), origin)


def _by_word(names: Iterable[str]) -> dict[str, str]:
    return {zig_word(name): name for name in names}


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, name))
