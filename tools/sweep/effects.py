"""Compile with the options that we emit, and compare the effect with a line's own."""

from __future__ import annotations

import re
from itertools import zip_longest

from .facts import NOT_OF_THE_TARGET, Differences, differing
from .observe import Observation

# Options of cc1 that say how to build, and not for what. Clang's driver chooses them by the
# optimisation level or the system's taste, and --emit=cc1 leaves them to its caller.
_OF_THE_BUILD = re.compile(
    r"-mframe-pointer=|-funwind-tables=|-exception-model=(?!wasm)|-ffp-contract=|-fsanitize=|-fvisibility[=-]"
    r"|-f(function|data)-sections|-debug-info-kind=|-dwarf-version=|-debugger-tuning="
    r"|-discard-value-names|-fno-verbose-asm|-fapply-global-visibility-to-externs|-vectorize-"
    r"|-fdenormal-fp-math|-fdebug-compilation-dir=|-gkey-instructions"
)


def build_options(clang: Observation) -> list[str]:
    """What to add to our options, so that they are built as a driver's line was."""
    return [word for word in clang["cc1"] if _OF_THE_BUILD.match(word)]


def compare_objects(ours: Observation, clang: Observation) -> Differences:
    """The data layout, the target's macros, and the object's header and ABI attributes."""

    def facts(answer: Observation) -> dict[str, object]:
        macros = answer["macros"].items()
        return {
            "data_layout": answer["data_layout"],
            **{f"object {name}": value for name, value in answer["object"].items()},
            **{f"macro {n}": value for n, value in macros if not NOT_OF_THE_TARGET.match(n)},
        }

    return differing(facts(ours), facts(clang))


def compare_code(ours: Observation, theirs: Observation) -> Differences:
    """The first instruction or relocation that differs."""
    if ours["function"] != theirs["function"]:
        return {"function": (ours["function"], theirs["function"])}
    for mine, other in zip_longest(ours["instructions"], theirs["instructions"]):
        if mine != other:
            return {"instructions": (mine, other)}
    return {}


def compare_effects(ours: Observation, clang: Observation) -> Differences:
    if "error" in ours:
        return {"outcome": (ours["error"], "accepted")}
    return compare_objects(ours, clang) | compare_code(ours, clang)
