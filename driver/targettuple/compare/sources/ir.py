"""LLVM modules as text: the tuples that `--emit=ir` left there, or else what clang recorded."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...errors import UsageError
from ...families.compatibility import facts_of
from ...model.draft import Draft
from ...model.field import Facts
from ...model.machine import WCHAR_BITS, TargetTuple
from ...model.origin import TRIPLE
from ...model.target import Target
from ...pipeline import validate
from ...pipeline.freeze import freeze
from ...pipeline.recover import draft_of_module
from ...read import profiles
from ...read.stored import NAME, read_tuple
from .finding import Evidence, Finding

_STORED = re.compile(rf'^!\d+ = !\{{!"({NAME}\d+:[^"\n]*)', re.M)
_HEADER = re.compile(r'^[ \t]*target +(triple|datalayout) *= *"([^"\n]*)"', re.M)
_GROUPS = re.compile(r"^attributes #\d+ = \{(.*)", re.M)
_FLAGS = re.compile(
    r'^!\d+ = !\{i32 \d, !"(wchar_size|min_enum_size|target-abi)", (?:i32 |!")(\w{1,20})', re.M
)
_PAIRS = re.compile(r'"(target-cpu|target-features)"="([^"]*)"')
_SOFT = "+soft-float"
_ALWAYS = ("family", "endian", "object_format", "os", "pointer_bits")
_OF_FUNCTIONS = ("arch", "features", "float_abi")


def read(path: str, content: bytes) -> Iterator[Finding]:
    text = content.decode("utf-8-sig", errors="replace")
    stored = list(dict.fromkeys(_STORED.findall(text)))
    for index, word in enumerate(stored, 1):
        name = f"{path}(module {index})" if stored[1:] else path
        machine = read_tuple(word)
        if problem := next(validate.problems(machine), None):
            raise UsageError(f"its tuple is no machine: {problem.why}")
        yield Finding(name, Evidence(facts_of(machine)))
    if not stored:
        yield Finding(path, _from_clang(text))


def _from_clang(text: str) -> Evidence:
    header, flags = dict(_HEADER.findall(text)), dict(_FLAGS.findall(text))
    if "triple" not in header:
        raise UsageError("it has no `target triple` line, and so records no target")
    groups = [pairs for group in _GROUPS.findall(text) if (pairs := dict(_PAIRS.findall(group)))]
    # A function with more than the others has a target attribute of its own.
    plainest = min(groups, key=_count_of_features, default={})
    edits = _edits(plainest)
    draft = draft_of_module(
        header["triple"],
        plainest.get("target-cpu"),
        flags.get("target-abi"),
        edits,
        header.get("datalayout", ""),
    )
    stated = {
        field: draft.values[field]
        for field, origin in draft.origins.items()
        if origin.layer >= TRIPLE
    }
    family, target = draft.family, _freeze(draft, edits, has_functions=bool(groups))
    of_functions = (*_OF_FUNCTIONS, *(key.name for key in family.llvm_always_records))
    recorded = {*_ALWAYS, *stated, *(of_functions if groups else ())}
    everything = facts_of(target.tuple).values | ({} if groups else stated)
    facts = Facts({name: value for name, value in everything.items() if name in recorded})
    if flags.get("wchar_size", "").isdecimal():
        facts[WCHAR_BITS] = int(flags["wchar_size"]) * 8
    if "min_enum_size" in flags:
        facts[TargetTuple.short_enums] = flags["min_enum_size"] == "1"
    # Some functions may have a target of their own.
    listed = {edit for pairs in groups for edit in _edits(pairs)}
    names = {family.feature_of_llvm(edit[1:]) for edit in listed - {*edits} if edit[:1] == "+"}
    return Evidence(facts, sometimes=frozenset(names & family.features.rows.keys()))


def _edits(attributes: dict[str, str]) -> list[str]:
    return [edit for edit in attributes.get("target-features", "").split(",") if edit]


def _count_of_features(attributes: dict[str, str]) -> int:
    return sum(edit.startswith("+") for edit in _edits(attributes))


def _freeze(draft: Draft, edits: list[str], has_functions: bool) -> Target:
    """With the float ABI that the functions show."""
    with_fpu = draft.family.float_abi_with_fpu()
    # With no function there are no features, so where hard float needs an FPU it would find none.
    if not has_functions and with_fpu == "softfp":
        draft.set(TargetTuple.float_abi, "soft")
    toolchain = profiles.load(profiles.bundled(profiles.BASE))
    target = freeze(draft, toolchain)
    # The functions know better than the platform's default whether they use an FPU.
    if edits and target.backend and _SOFT in target.backend.features and _SOFT not in edits:
        return freeze(draft.set(TargetTuple.float_abi, with_fpu), toolchain)
    return target
