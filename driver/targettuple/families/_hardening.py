"""What Arm and AArch64 share against speculation, and for their assemblers and branch targets."""

from __future__ import annotations

from ..errors import remedy
from ..model.field import GIVEN, Field
from ..model.machine import TargetTuple
from ..model.problem import Problem
from ..model.values import boolean

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..model.compiler import Compiler

_PARTS = ("retbr", "blr", "nocomdat")


def _parse(text: str) -> str:
    parts = {part for word in text.split(",") for part in (_PARTS[:2] if word == "all" else [word])}
    if unknown := parts - {*_PARTS, "none", "comdat"}:
        raise ValueError(remedy(min(unknown), ("none", "all", "comdat", *_PARTS)))
    return ",".join(part for part in _PARTS if part in parts) or "none"


_CHOICES = [",".join(p for i, p in enumerate(_PARTS) if bits >> i & 1) for bits in range(1, 8)]
HARDEN_SLS: Field[str] = Field(
    "stop straight-line speculation after retbr, blr, or all, joined by commas",
    _parse,
    {"-mharden-sls=": GIVEN},
    default="none",
    since=2,
    advisory=True,
    features={
        text: " ".join(f"+harden-sls-{part}" for part in text.split(",")) for text in _CHOICES
    },
)


def macho_conflicts(parts: str, object_format: str, llvm: Compiler) -> Iterator[Problem]:
    if object_format == "macho" and "blr" in parts and "nocomdat" not in parts:
        why = f"{llvm.title} puts its thunks in COMDATs, which Mach-O lacks; add ,nocomdat"
        yield Problem(HARDEN_SLS, TargetTuple.os, why=why)


def unless_told(doc: str, name: str) -> Field[bool]:
    """A field that only `-mno-NAME` changes, and that LLVM has as the feature `no-NAME`."""
    flags = {f"-mno-{name}": False}
    return Field(
        doc, boolean, flags, default=True, since=2, advisory=True, features={False: f"+no-{name}"}
    )


NEGATIVE_IMMEDIATES = unless_told("the assembler may negate a constant to fit it", "neg-immediates")
BTI_AFTER_SETJMP = unless_told("mark the return from setjmp as a target", "bti-at-return-twice")
