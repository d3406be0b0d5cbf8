"""What several families' macros share."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping

    from ..model.target import Target


def cpu_of(target: Target) -> str:
    """The CPU as the toolchain's own compiler would name it."""
    lowered = target.toolchain.dialect == "clang" and target.backend and target.backend.cpu
    return lowered or target.tuple.cpu


def of_features(table: Mapping[str, str], features: frozenset[str]) -> Iterator[str]:
    """The macros of each row whose features are all there."""
    return (macros for needed, macros in table.items() if features.issuperset(needed.split()))


def compare_and_swap(widest: int) -> Iterator[str]:
    return (f"__GCC_HAVE_SYNC_COMPARE_AND_SWAP_{n}" for n in (1, 2, 4, 8, 16) if n <= widest)


def int128(present: bool) -> dict[str, int]:
    return {"INT128": 128} if present else {}


def of_arm_c_language(target: Target) -> Iterator[str]:
    """What the Arm C Language Extensions define alike for Arm and AArch64."""
    machine = target.tuple
    yield "__ARM_BIG_ENDIAN" * (machine.endian == "big")
    yield "__ARM_FEATURE_UNALIGNED" * (not machine.strict_align)
    yield f"__ARM_SIZEOF_MINIMAL_ENUM={target.layout.enum_bits // 8}"
    yield f"__ARM_SIZEOF_WCHAR_T={target.layout.wchar_bits // 8}"
    yield "__ARM_FP16_FORMAT_IEEE __ARM_FP16_ARGS"
    parts = machine.branch_protection.split("+")
    yield "__ARM_FEATURE_BTI_DEFAULT" * ("bti" in parts)
    if "pac-ret" in parts:
        wide = machine.family == "aarch64"
        key = 2 if wide and "b-key" in parts else 1
        scope = 4 * ("leaf" in parts) + 8 * (wide and "pc" in parts)
        yield f"__ARM_FEATURE_PAC_DEFAULT={key + scope}"
