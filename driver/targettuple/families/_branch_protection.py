"""Branch protection, which Arm and AArch64 share: landing pads and signed return addresses."""

from __future__ import annotations

from ..errors import remedy
from ..model.field import GIVEN, Field

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.completion import Completion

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


FIELD = Field(
    "branch_protection",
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


def complete(draft: Completion) -> None:
    if draft.fill(FIELD.name) == "standard":
        parts = "bti+pac-ret" + "+pc" * ("pauth-lr" in draft.features) + "+gcs" * (not draft.gcc)
        draft.derive(FIELD.name, parts, "what `standard` stands for")


def cc1_options(protection: str) -> list[str]:
    parts = protection.split("+")
    options = [_CC1[part] for part in parts if part in _CC1]
    if "pac-ret" in parts:
        options.append(f"-msign-return-address={'all' if 'leaf' in parts else 'non-leaf'}")
        options.append(f"-msign-return-address-key={'b' if 'b-key' in parts else 'a'}_key")
    return options
