"""The bugs. Each is a plausible slip that changes few answers."""

from typing import NamedTuple


class Bug(NamedTuple):
    subject: str  # of the sweep that should find it
    file: str  # under driver/targettuple
    right: str  # text that the file has once
    wrong: str


BUGS = {
    "apple-arm-ignores-mcpu": Bug(
        "arm",
        "families/arm/rules.py",
        "    _drop_the_weaker_of_arch_and_cpu(draft)\n    draft",
        '    if draft[Arm.vendor] == "apple" and draft.asked(Arm.cpu):\n'
        "        draft.drop(Arm.cpu)\n"
        "    _drop_the_weaker_of_arch_and_cpu(draft)\n    draft",
    ),
    "armv8.2-ignores-an-fpu-without-neon": Bug(
        "arm",
        "families/arm/extensions.py",
        "        kept = (draft.features - FPU_FEATURES) | fpu\n",
        '        if draft[Arm.arch] == "armv8.2-a" and fpu and "neon" not in fpu:\n'
        "            return\n"
        "        kept = (draft.features - FPU_FEATURES) | fpu\n",
    ),
    "x86-gcc-takes-the-first-march": Bug(
        "gcc",
        "pipeline/flags.py",
        "    _edit(draft, compiler, flags, ",
        '    if (draft.family.name, toolchain.dialect) == ("x86", "gcc"):\n'
        '        later = [flag for flag in flags if flag.spelling.startswith("-march=")][1:]\n'
        "        flags = [flag for flag in flags if flag not in later]\n"
        "    _edit(draft, compiler, flags, ",
    ),
    "mips-fpr-is-64-under-soft-float": Bug(
        "mips",
        "families/mips/macros.py",
        'mode = machine.fp_mode or ("64" if wide else "32")',
        'mode = machine.fp_mode or "64"',
    ),
    "mips-fpxx-keeps-odd-registers": Bug(
        "mips",
        "families/mips/rules.py",
        'draft[Mips.fp_mode] != "xx", "follows',
        'True, "follows',
    ),
    "mips-n64-without-pic": Bug(
        "mips",
        "families/mips/rules.py",
        'draft[Mips.abi] == "n64" and draft[Mips.pic] == "none"',
        "False",
    ),
    "mips-gcc-options-omit-the-fpu-mode": Bug(
        "emitted",
        "families/mips/__init__.py",
        "MipsTuple.tune, MipsTuple.fp_mode, ",
        "MipsTuple.tune, ",
    ),
    "mips-fp32-links-with-fp64": Bug(
        "pairs", "families/mips/linking.py", '== {"32", "64"}', '== {"32", "64", "xx"}'
    ),
    "arm-mcpu-discards-the-modifiers-of-march": Bug(
        "arm",
        "families/arm/dialects.py",
        "draft.modifiers[Arm.cpu.name] = super().modifiers(draft)",
        "pass",
    ),
    "aarch64-crypto-is-always-narrow": Bug(
        "aarch64",
        "families/aarch64/dialects.py",
        "if not on or self.has_wide_crypto(draft) else",
        "if not on else",
    ),
    "aarch64-fp16-brings-fml-on-armv9": Bug(
        "aarch64",
        "families/aarch64/dialects.py",
        ' and not includes(draft[AArch64.arch], "v9a")',
        "",
    ),
    "riscv-march-forgets-the-cores-alignment": Bug(
        "riscv", "families/riscv/rules.py", " | (cpu.features - tables.VERSIONS.keys())", ""
    ),
    "riscv-single-float-abi-is-soft": Bug(
        "riscv", "families/riscv/rules.py", 'abi[-1] in "fd"', 'abi[-1] == "d"'
    ),
    "x86-companions-beat-a-flag": Bug(
        "x86", "families/x86/rules.py", "draft.features | refused", "draft.features"
    ),
    "x86-medium-model-takes-all-data-for-large": Bug(
        "x86", "families/x86/backend.py", 'machine.code_model == "medium"', "False"
    ),
    "powerpc-spe-keeps-a-wide-long-double": Bug(
        "small",
        "families/powerpc/__init__.py",
        '"binary64" if "spe" in draft.features else ',
        "",
    ),
    "loongarch-single-float-keeps-doubles": Bug(
        "small", "families/loongarch/__init__.py", 'on("f") | off("d", "lsx")', 'on("f")'
    ),
    "macho-has-small-pic": Bug(
        "aarch64", "pipeline/platform.py", 'draft[Tuple.object_format] == "macho" or ', ""
    ),
}
