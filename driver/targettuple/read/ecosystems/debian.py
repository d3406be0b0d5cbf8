"""Debian's architectures, each with the baseline that Debian 12's compilers are built for."""

from __future__ import annotations

from . import Meaning

WHOSE = "Debian's architecture"

NAMES = {
    "alpha": Meaning("alpha-linux-gnu"),
    "amd64": Meaning("x86_64-linux-gnu"),
    "arc": Meaning("arc-linux-gnu"),
    "arm64": Meaning("aarch64-linux-gnu"),
    "arm64ilp32": Meaning("aarch64-linux-gnu_ilp32"),
    "armel": Meaning("armv5te-linux-gnueabi", {"float_abi": "soft"}),
    "armhf": Meaning("armv7a-linux-gnueabihf", {"fpu": "vfpv3-d16", "thumb": True}),
    "hppa": Meaning("hppa-linux-gnu"),
    "i386": Meaning("i686-linux-gnu", {"cpu": "i686"}),
    "ia64": Meaning("ia64-linux-gnu"),
    "loong64": Meaning("loongarch64-linux-gnu"),
    "m68k": Meaning("m68k-linux-gnu"),
    "mips": Meaning("mips-linux-gnu", {"arch": "mips32r2"}),
    "mips64": Meaning("mips64-linux-gnuabi64", {"arch": "mips64r2"}),
    "mips64el": Meaning("mips64el-linux-gnuabi64", {"arch": "mips64r2"}),
    "mips64r6": Meaning("mipsisa64r6-linux-gnuabi64"),
    "mips64r6el": Meaning("mipsisa64r6el-linux-gnuabi64"),
    "mipsel": Meaning("mipsel-linux-gnu", {"arch": "mips32r2"}),
    "mipsn32": Meaning("mips64-linux-gnuabin32", {"arch": "mips64r2"}),
    "mipsn32el": Meaning("mips64el-linux-gnuabin32", {"arch": "mips64r2"}),
    "mipsr6": Meaning("mipsisa32r6-linux-gnu"),
    "mipsr6el": Meaning("mipsisa32r6el-linux-gnu"),
    "powerpc": Meaning("powerpc-linux-gnu"),
    "ppc64": Meaning("powerpc64-linux-gnu"),
    "ppc64el": Meaning("powerpc64le-linux-gnu", {"cpu": "pwr8"}),
    "riscv64": Meaning("riscv64-linux-gnu", {"arch": "rv64gc"}),
    "s390x": Meaning("s390x-linux-gnu", {"cpu": "z196"}),
    "sh4": Meaning("sh4-linux-gnu"),
    "sparc64": Meaning("sparc64-linux-gnu"),
    "x32": Meaning("x86_64-linux-gnux32"),
}
# What a name may begin with, and what then replaces `linux-gnu` in the triple.
_SYSTEMS = {
    "": "linux-gnu",
    "musl-linux": "linux-musl",
    "uclibc-linux": "linux-uclibc",
    "hurd": "hurd-gnu",
    "kfreebsd": "kfreebsd-gnu",
}


def read(text: str) -> Meaning | None:
    system, _, arch = text.rpartition("-")
    if system not in _SYSTEMS or arch not in NAMES:
        return None
    return NAMES[arch].replace(triple=NAMES[arch].triple.replace("linux-gnu", _SYSTEMS[system]))
