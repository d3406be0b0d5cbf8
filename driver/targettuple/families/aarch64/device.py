"""An AArch64 processor, from the kernel's names for its features."""

from __future__ import annotations

from ...model.device import CpuInfo, Processor
from ...model.field import Facts
from .fields import FEATURES, features_of_arch

# Feature -> all that the kernel must list for it.
_LISTED = {
    **{name: name for name in "bf16 bti cssc dit flagm i8mm mops mte sb ssbs sve sve2".split()},
    **{name: name for name in "sme sme2 sve2p1 wfxt hbc lse128".split()},
    "aes": "aes pmull",
    "complxnum": "fcma",
    "crc": "crc32",
    "dotprod": "asimddp",
    "f32mm": "svef32mm",
    "f64mm": "svef64mm",
    "fp-armv8": "fp",
    "fp16fml": "asimdfhm",
    "fullfp16": "fphp asimdhp",
    "jsconv": "jscvt",
    "lse": "atomics",
    "neon": "asimd",
    "pauth": "paca",
    "rand": "rng",
    "rcpc": "lrcpc",
    "rcpc3": "lrcpc3",
    "rdm": "asimdrdm",
    "sha2": "sha1 sha2",
    "sha3": "sha3 sha512",
    "sm4": "sm3 sm4",
    "sve2-aes": "sveaes svepmull",
    "sve2-bitperm": "svebitperm",
    "sve2-sha3": "svesha3",
    "sve2-sm4": "svesm4",
}
# What each version adds, of all that a program can use and the kernel lists.
_VERSIONS = {
    "armv8.1-a": "atomics asimdrdm crc32",
    "armv8.2-a": "dcpop",
    "armv8.3-a": "jscvt fcma lrcpc paca",
    "armv8.4-a": "asimddp flagm dit uscat ilrcpc",
    "armv8.5-a": "sb flagm2 frint dcpodp",
    "armv8.6-a": "bf16 i8mm ecv",
}
# By implementer, the cores that have no more than Armv8.0.
_OF_ARMV8_0 = {"0x41": ("0xd03", "0xd04", "0xd07", "0xd08", "0xd09"), "0x53": ("0x001", "0x002")}


def read(info: CpuInfo, program: Facts | None) -> Processor | None:
    listed = info.shared("features")
    # To a 32-bit program, a 64-bit kernel describes its cores in Arm's words.
    if program and "neon" in listed and {*info.values("cpu architecture")} <= {"8", "AArch64"}:
        listed |= {"fp", "asimd"}
    if "asimd" not in listed:
        return None
    # Some kernels list the first core's features for all, as on the Exynos 9810.
    cores = zip(info.values("cpu implementer"), info.values("cpu part"), strict=False)
    if any(part in _OF_ARMV8_0.get(maker, ()) for maker, part in cores):
        listed &= {"fp", "asimd", "crc32", "aes", "pmull", "sha1", "sha2"}
    arch = "armv8-a"
    for version, added in _VERSIONS.items():
        if not listed.issuperset(added.split()):
            break
        arch = version
    of_arch = features_of_arch(arch)
    absent = frozenset(name for name, words in _LISTED.items() if not listed >= {*words.split()})
    present = frozenset(n for n in _LISTED.keys() - absent if not FEATURES.needs(n) & absent)
    edits = [f"-{name}" for name in FEATURES.foundations(of_arch & absent)]
    edits += (f"+{name}" for name in FEATURES.roots(present - of_arch))
    return Processor({"arch": arch, "cpu": "generic"}, edits)
