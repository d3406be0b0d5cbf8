"""What Arm and AArch64 share: branch protection, and the Arm C Language Extensions' macros."""

from __future__ import annotations

from ..errors import remedy
from ..model.field import GIVEN, Field
from ..model.machine import TargetTuple
from ..model.problem import Problem
from ..model.values import boolean

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..model.completion import Completion
    from ..model.target import Target

_PARTS = ("bti", "pac-ret", "leaf", "b-key", "pc", "gcs")
_OF_PAC_RET = ("leaf", "b-key", "pc")
_CC1 = {
    "bti": "-mbranch-target-enforce",
    "pc": "-mbranch-protection-pauth-lr",
    "gcs": "-mguarded-control-stack",
}


def _parse(text: str) -> str:
    if text in ("none", "standard"):
        return text
    parts = text.split("+")
    for before, part in zip(["", *parts], parts, strict=False):
        if part not in _PARTS:
            raise ValueError(remedy(part, ("none", "standard", *_PARTS)))
        if part in _OF_PAC_RET and before not in ("pac-ret", *_OF_PAC_RET):
            raise ValueError(f"{part} must follow pac-ret")
    return "+".join(part for part in _PARTS if part in parts)


BRANCH_PROTECTION: Field[str] = Field(
    "none, or any of bti, pac-ret (then leaf, b-key, pc) and gcs, joined by +",
    _parse,
    {
        "-mbranch-protection=": GIVEN,
        "-msign-return-address=none": "none",
        "-msign-return-address=non-leaf": "pac-ret",
        "-msign-return-address=all": "pac-ret+leaf",
    },
    default="none",
)


EXECUTE_ONLY: Field[bool] = Field(
    "keep data out of code sections",
    boolean,
    {
        **{"-mexecute-only": True, "-mno-execute-only": False},
        **{"-mpure-code": True, "-mno-pure-code": False},
    },
    default=False,
    features={True: "+execute-only"},
)


def parts_of(protection: str) -> frozenset[str]:
    return frozenset(protection.split("+"))


def spell_out_standard(draft: Completion, with_gcs: bool = True) -> None:
    if draft[BRANCH_PROTECTION] == "standard":
        parts = ["bti", "pac-ret"]
        if "pauth-lr" in draft.features:
            parts.append("pc")
        if with_gcs:
            parts.append("gcs")
        draft.force(BRANCH_PROTECTION, "+".join(parts), "what `standard` stands for", quietly=True)


def cc1_options(protection: str) -> list[str]:
    parts = parts_of(protection)
    options = [option for part, option in _CC1.items() if part in parts]
    if "pac-ret" in parts:
        options.append(f"-msign-return-address={'all' if 'leaf' in parts else 'non-leaf'}")
        options.append(f"-msign-return-address-key={'b' if 'b-key' in parts else 'a'}_key")
    return options


def validate_byte_order(machine: TargetTuple) -> Iterator[Problem]:
    if machine.endian == "big" and machine.object_format != "elf":
        yield Problem(TargetTuple.endian, TargetTuple.os, why="it is little-endian")


def macros(target: Target, strict_align: bool, protection: frozenset[str]) -> Iterator[str]:
    yield f"__ARM_SIZEOF_MINIMAL_ENUM={target.layout.enum_bits // 8}"
    yield f"__ARM_SIZEOF_WCHAR_T={target.layout.wchar_bits // 8}"
    yield "__ARM_FP16_FORMAT_IEEE __ARM_FP16_ARGS"
    if target.tuple.endian == "big":
        yield "__ARM_BIG_ENDIAN"
    if not strict_align:
        yield "__ARM_FEATURE_UNALIGNED"
    if "bti" in protection:
        yield "__ARM_FEATURE_BTI_DEFAULT"
    if "pac-ret" in protection:
        bits = 2 if "b-key" in protection else 1
        bits += sum(bit for part, bit in (("leaf", 4), ("pc", 8)) if part in protection)
        yield f"__ARM_FEATURE_PAC_DEFAULT={bits}"
