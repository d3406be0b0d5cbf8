"""Tables for a target that clang does not know, from its row alone."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .rows import Row


class Tables:
    HAS_BACKEND = TUNES = False
    CPUS: dict[str, tuple[str, ...]] = {"default": ("", "")}
    FEATURES: dict[str, tuple[str, str]] = {}
    FEATURE_FLAGS = CPU_FLAGS = EFFECTS = CONFLICTS = WIDTHS = dict[str, str]()
    CLANG_FLAGS = CLANG_IGNORES = ""

    def __init__(self, row: Row) -> None:
        bits, long_double, char = row.types.split()
        facts = {
            **{
                "cpu": None,
                "abi": None,
                "abis": {},
                "format": "elf",
                "features": "",
                "default_features": "",
            },
            **{
                "pointer": int(bits),
                "long": int(bits),
                "int": 32,
                "size_t": int(bits),
                "ptrdiff_t": int(bits),
                "wchar": "int32",
            },
            **{"long_double": long_double, "long_double_bits": 128},
            **{"char_signed": char == "signed", "short_enums": False},
            **{"pic": "none", "pic_level": 0, "pic_is_fixed": False},
        }
        self.PLATFORMS = {" ".join(variant.split()[:2]): facts for variant in row.variants}
