"""OpenWrt's package architectures. A name with no FPU in it is soft float on Arm and MIPS."""

from __future__ import annotations

from . import Meaning

WHOSE = "OpenWrt's architecture"

_OF_ARM = """
    arm1176jzf-s_vfp arm926ej-s fa526 mpcore xscale cortex-a5_vfpv4 cortex-a7 cortex-a7_vfpv4
    cortex-a7_neon-vfpv4 cortex-a8_vfpv3 cortex-a9 cortex-a9_neon cortex-a9_vfpv3-d16
    cortex-a15_neon-vfpv4
""".split()


def _on(word: str, suffix: str = "", **baseline: str) -> Meaning:
    is_big = word in ("armeb", "mips", "mips64", "powerpc", "powerpc64")
    order = {"endian": "big" if is_big else "little"}
    return Meaning(f"{word}-openwrt-linux-musl{suffix}", baseline | order)


def _arm(cpu: str, fpu: str = "") -> Meaning:
    if fpu:
        return _on("arm", "eabihf", cpu=cpu, fpu="vfpv2" if fpu == "vfp" else fpu)
    return _on("arm", "eabi", cpu=cpu, float_abi="soft")


def _mips(word: str, core: str, float_abi: str = "soft") -> Meaning:
    """Its packages are tuned for the core, and use none of its extensions."""
    return _on(word, arch="mips32r2", tune=core, float_abi=float_abi)


NAMES = {
    # GCC, which builds them, gives these cores no cryptography.
    **{
        f"aarch64_{core}": _on("aarch64", cpu=f"{core}+nocrypto")
        for core in ("cortex-a53", "cortex-a72", "cortex-a76")
    },
    "aarch64_generic": _on("aarch64"),
    **{f"arm_{name}": _arm(*name.split("_")) for name in _OF_ARM},
    "armeb_xscale": _on("armeb", "eabi", cpu="xscale", float_abi="soft"),
    "i386_pentium-mmx": _on("i486", cpu="pentium-mmx"),
    "i386_pentium4": _on("i486", cpu="pentium4"),
    "loongarch64_generic": _on("loongarch64"),
    "mips64_mips64r2": _on("mips64", arch="mips64r2", abi="n64", float_abi="soft"),
    "mips64_octeonplus": _on("mips64", cpu="octeon+", abi="n64", float_abi="soft"),
    "mips64el_mips64r2": _on("mips64el", arch="mips64r2", abi="n64", float_abi="soft"),
    "mips_24kc": _mips("mips", "24kc"),
    "mips_4kec": _mips("mips", "4kec"),
    "mips_mips32": _on("mips", arch="mips32", float_abi="soft"),
    "mipsel_24kc": _mips("mipsel", "24kc"),
    "mipsel_24kc_24kf": _mips("mipsel", "24kc", "hard"),
    "mipsel_74kc": _mips("mipsel", "74kc"),
    "mipsel_mips32": _on("mipsel", arch="mips32", float_abi="soft"),
    "powerpc64_e5500": _on("powerpc64", cpu="e5500"),
    "powerpc_464fp": _on("powerpc", cpu="464fp"),
    "powerpc_8540": _on("powerpc", cpu="8540", float_abi="soft"),
    "powerpc_8548": _on("powerpc", cpu="8548", float_abi="soft"),
    "riscv64_generic": _on("riscv64", arch="rv64gc"),
    "riscv64_riscv64": _on("riscv64", arch="rv64gc"),
    "x86_64": _on("x86_64"),
}
read = NAMES.get
