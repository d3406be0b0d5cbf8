"""What a MIPS ELF file records: its header's flags, and .MIPS.abiflags, which says more."""

from __future__ import annotations

import struct
from typing import Any

from ...model.elf import GNU_ATTRIBUTES, MIPS_ABI_FLAGS, Header
from .fields import FEATURES, ISAS

_HEADER_ISAS = (
    "mips1 mips2 mips3 mips4 mips5 mips32 mips64 mips32r2 mips64r2 mips32r6 mips64r6".split()
)
_HEADER_ABIS = {2: "o64", 3: "eabi", 4: "eabi"}
_HEADER_EXTENSIONS = {0x04000000: "mips16", 0x02000000: "micromips"}
_N32, _NAN_2008, _ABICALLS = 0x20, 0x400, 0x6
_FP_ABI_TAG = 4
_EXTENSIONS = {
    **{
        0x1: "dsp",
        0x2: "dspr2",
        0x4: "eva",
        0x20: "mips3d",
        0x40: "mt",
        0x100: "virt",
        0x200: "msa",
    },
    **{0x400: "mips16", 0x800: "micromips", 0x2000: "dspr3", 0x8000: "crc", 0x20000: "ginv"},
}
# By isa_ext, the processors that have instructions of their own.
_CORES = (
    "- xlr octeon2 octeon+ loongson3a octeon r5900 r4650 r4010 vr4100 r3900 r10000 sb1 vr4111 "
    "vr4120 vr5400 vr5500 loongson2e loongson2f octeon3"
).split()
# By fp_abi. Zero is code with no floating point, which suits any.
_FLOAT: dict[int, dict[str, Any]] = {
    1: {"float_abi": "hard", "single_float": False, "fp_mode": "32"},
    2: {"float_abi": "hard", "single_float": True},
    3: {"float_abi": "soft"},
    5: {"float_abi": "hard", "single_float": False, "fp_mode": "xx"},
    **{code: {"float_abi": "hard", "single_float": False, "fp_mode": "64"} for code in (4, 6, 7)},
}


def read(header: Header, notes: list[str]) -> dict[str, Any]:
    if header.is_plain_data:
        return {}
    flags = header.flags
    usual = "n64" if header.bits == 64 else "n32" if flags & _N32 else "o32"
    facts: dict[str, Any] = {
        "abi": _HEADER_ABIS.get(flags >> 12 & 15, usual),
        "arch": _HEADER_ISAS[flags >> 28],
        "nan": "2008" if flags & _NAN_2008 else "legacy",
        "abicalls": bool(flags & _ABICALLS),
    }
    features = {name for bit, name in _HEADER_EXTENSIONS.items() if flags & bit}
    if MIPS_ABI_FLAGS in header.sections:
        order = "<" if header.endian == "little" else ">"
        level, release, fp_abi, core, extensions = struct.unpack_from(
            f"{order}2xBB3xBII8x", header.sections[MIPS_ABI_FLAGS]
        )
        facts["arch"] = f"mips{level}" + f"r{release}" * (release > 1)
        features |= {name for bit, name in _EXTENSIONS.items() if extensions & bit}
        if 0 < core < len(_CORES):
            facts["core"] = _CORES[core]
            # GNU as calls this core release 5, and GCC release 2.
            facts["arch"] = "mips64r2" if facts["core"] == "octeon3" else facts["arch"]
            features |= {"cnmips"} if _CORES[core].startswith("octeon") else set()
    else:
        fp_abi = header.attributes(GNU_ATTRIBUTES, b"gnu", lambda tag: tag % 2 == 1).get(
            _FP_ABI_TAG, 0
        )
    if facts["arch"] not in ISAS:
        raise ValueError("no such ISA")
    facts |= _FLOAT.get(fp_abi, {})
    if facts["abi"] != "o32":
        facts.pop("fp_mode", None)  # only o32 has a choice to record
    return facts | {"features": FEATURES.close(features)}
