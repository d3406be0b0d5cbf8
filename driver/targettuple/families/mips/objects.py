"""What a MIPS ELF file records: its header's flags, and .MIPS.abiflags, which says more."""

from __future__ import annotations

import struct

from ...model.elf import ABI_FLAGS, GNU_ATTRIBUTES, Header
from ...model.field import Facts
from ...model.machine import CORE
from .fields import FEATURES, ISAS, OTHER_EXTENSIONS
from .fields import MipsTuple as Mips

_HEADER_ISAS = (
    "mips1 mips2 mips3 mips4 mips5 mips32 mips64 mips32r2 mips64r2 mips32r6 mips64r6".split()
)
_HEADER_ABIS = {2: "o64", 3: "eabi", 4: "eabi"}
_HEADER_EXTENSIONS = {0x04000000: "mips16", 0x02000000: "micromips"}
_N32, _NAN_2008, _ABICALLS = 0x20, 0x400, 0x6
_FP_ABI_TAG = 4
# By their bits in .MIPS.abiflags.
_EXTENSIONS = {
    0x1: "dsp",
    0x2: "dspr2",
    0x4: "eva",
    0x20: "mips3d",
    0x40: "mt",
    0x100: "virt",
    0x200: "msa",
    0x400: "mips16",
    0x800: "micromips",
    0x2000: "dspr3",
    0x8000: "crc",
    0x20000: "ginv",
}
# By isa_ext, the processors that have instructions of their own.
_CORES = (
    "- xlr octeon2 octeon+ loongson3a octeon r5900 r4650 r4010 vr4100 r3900 r10000 sb1 vr4111 "
    "vr4120 vr5400 vr5500 loongson2e loongson2f octeon3"
).split()
# Extensions that no feature stands for.
_OTHERS = {
    **{0x8: "mcu", 0x10: "mdmx", 0x80: "smartmips", 0x1000: "xpa", 0x4000: "mips16e2"},
    **{0x40000: "loongson-mmi", 0x80000: "loongson-cam", 0x100000: "loongson-ext"},
    0x200000: "loongson-ext2",
}
# The header's own field for a processor. Loongson's later cores are only there.
_HEADER_CORES = {
    **{0x81: "r3900", 0x82: "r4010", 0x83: "vr4100", 0x85: "r4650", 0x87: "vr4120"},
    **{0x88: "vr4111", 0x8A: "sb1", 0x8B: "octeon", 0x8C: "xlr", 0x8D: "octeon2"},
    **{0x8E: "octeon3", 0x91: "vr5400", 0x92: "r5900", 0x98: "vr5500", 0x99: "rm9000"},
    **{0xA0: "loongson2e", 0xA1: "loongson2f", 0xA2: "gs464", 0xA3: "gs464e", 0xA4: "gs264e"},
}
# The values of fp_abi. Zero is code with no floating point, which suits any.
_SINGLE_FLOAT, _SOFT_FLOAT = 2, 3
_FP_MODES = {1: "32", 4: "64", 5: "xx", 6: "64", 7: "64"}


def read(header: Header, notes: list[str]) -> Facts:
    facts, flags = Facts(), header.flags
    if header.is_plain_data:
        return facts
    usual = "n64" if header.bits == 64 else "n32" if flags & _N32 else "o32"
    facts[Mips.abi] = _HEADER_ABIS.get(flags >> 12 & 15, usual)
    facts[Mips.arch] = _HEADER_ISAS[flags >> 28]
    facts[Mips.nan] = "2008" if flags & _NAN_2008 else "legacy"
    facts[Mips.abicalls] = bool(flags & _ABICALLS)
    features = {name for bit, name in _HEADER_EXTENSIONS.items() if flags & bit}
    if named := _HEADER_CORES.get(flags >> 16 & 255):
        facts[CORE] = named
    if ABI_FLAGS in header.sections:
        order = "<" if header.endian == "little" else ">"
        level, release, fp_abi, core, extensions = struct.unpack_from(
            f"{order}2xBB3xBII8x", header.sections[ABI_FLAGS]
        )
        facts[Mips.arch] = f"mips{level}r{release}" if release > 1 else f"mips{level}"
        features |= {name for bit, name in _EXTENSIONS.items() if extensions & bit}
        if others := frozenset(name for bit, name in _OTHERS.items() if extensions & bit):
            facts[OTHER_EXTENSIONS] = others
        if 0 < core < len(_CORES):
            facts[CORE] = _CORES[core]
            if facts[CORE] == "octeon3":  # GNU as calls this core release 5, and GCC release 2
                facts[Mips.arch] = "mips64r2"
            if facts[CORE].startswith("octeon"):
                features.add("cnmips")
    else:
        fp_abi = header.numbers(GNU_ATTRIBUTES, b"gnu").get(_FP_ABI_TAG, 0)
    if facts[Mips.arch] not in ISAS:
        raise ValueError("no such ISA")
    if "hardfloat" in header.go.values():
        facts[Mips.float_abi] = "hard"
    if fp_abi == _SOFT_FLOAT:
        facts[Mips.float_abi] = "soft"
    elif fp_abi == _SINGLE_FLOAT or fp_abi in _FP_MODES:
        facts[Mips.float_abi] = "hard"
        facts[Mips.single_float] = fp_abi == _SINGLE_FLOAT
    if fp_abi in _FP_MODES and facts[Mips.abi] == "o32":  # only o32 has a choice to record
        facts[Mips.fp_mode] = _FP_MODES[fp_abi]
    facts[Mips.features] = FEATURES.close(features)
    return facts
