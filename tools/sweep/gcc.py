"""Command lines for Debian's GCCs, judged by acceptance and by the macros that name the target."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random

import targettuple
from compilers import FUNCTION, installed, parse_macros, run
from targettuple import families
from targettuple.emit import macros
from targettuple.families.arm import tables as arm

from .judge import Departure, Verdict, check_object
from .lines import both_ways, draw_line, value, with_modifiers
from .observe import Answers, Observation, describe_object

TRIPLES = (
    "mipsel-linux-gnu mips-linux-gnu mips64el-linux-gnuabi64 mipsisa32r6el-linux-gnu "
    "arm-linux-gnueabi arm-linux-gnueabihf aarch64-linux-gnu riscv64-linux-gnu "
    "i686-linux-gnu x86_64-linux-gnu"
).split()
# ISA, ABI, byte order, float ABI, FPU and NaN mode, and instruction set.
COMPARED = re.compile(
    r"__BYTE_ORDER__|__SIZEOF_(POINTER|LONG|LONG_DOUBLE|WCHAR_T)__|__CHAR_UNSIGNED__"
    r"|__mips(16|64|_isa_rev|_(hard|soft|single)_float|_nan2008|_dsp|_dspr2|_msa|_micromips)?"
    r"|_MIPS_(SIM|ARCH)|__mips_fpr"
    r"|__ARM_(ARCH|ARCH_PROFILE|FP|NEON|PCS_VFP|SIZEOF_MINIMAL_ENUM)|__thumb2?__"
    r"|__ARM_FEATURE_(CRYPTO|AES|SHA2|SHA3|SM4|CRC32|DOTPROD|DSP|IDIV|MVE|ATOMICS|SVE2?|MATMUL_INT8)"
    r"|__ARM_FEATURE_(FP16_SCALAR_ARITHMETIC|BTI_DEFAULT|PAC_DEFAULT)"
    r"|__riscv_(xlen|flen|float_abi_\w+|abi_rve|[iemafdcv]|zb[abcs])"
    r"|__(aarch64|x86_64|i386|MMX|SSE\d?(_\d|A|_MATH)?|SSSE3|AVX2?|AVX512(F|BW|VL)|AES|BMI2?|FMA|POPCNT)__"
)

_NEEDS = {
    "__AVX512F__": "__FMA__",
    "__AVX512BW__": "__FMA__",
    "__AVX512VL__": "__FMA__",
    "__AES__": "__SSE2__",
    "__ARM_FEATURE_MATMUL_INT8": "__ARM_NEON",
    "__ARM_FEATURE_SHA3": "__ARM_FEATURE_SHA2",
}

Groups = list[tuple[float, Sequence[str]]]


def _values(family: str, flag: str) -> list[str]:
    values = families.load(family).tables.GCC_VALUES[flag].split()
    return [flag + value for value in values if value not in ("native", "from-abi")]


def _mips(random: Random) -> Groups:
    isas = [f"-mips{isa}" for isa in "1 2 3 4 32 32r2 32r5 32r6 64 64r2 64r6".split()]
    return [
        (0.25, ["-EL", "-EB"]),
        (0.35, [f"-mabi={abi}" for abi in "32 32 n32 64 64 o32".split()]),
        (0.3, isas),
        (0.3, _values("mips", "-march=")),
        (0.25, "-msoft-float -mhard-float -msoft-float -msingle-float -mdouble-float".split()),
        (0.2, ["-mfp32", "-mfpxx", "-mfp64"]),
        (0.15, ["-mnan=2008", "-mnan=legacy"]),
        (0.25, [*both_ways("dsp dspr2 msa micromips"), "-mips16"]),
        (0.03, ["-mcpu=mips32r2", "-m32"]),
    ]


def _arm(random: Random) -> Groups:
    def modified(flag: str) -> list[str]:
        choices = []
        for choice in random.sample(_values("arm", flag), 2):
            owner = choice.partition("=")[2] + "+"
            offered = [
                key.removeprefix(owner) for key in arm.GCC_MODIFIERS if key.startswith(owner)
            ]
            choices.append(with_modifiers(random, choice, offered))
        return choices

    return [
        (0.1, ["-mbig-endian", "-mlittle-endian", "-mbig-endian", "-EB"]),
        (0.45, [*modified("-march=") * 9, "-march=armv7a"]),
        (0.35, modified("-mcpu=")),
        (0.3, _values("arm", "-mfpu=")),
        (0.4, _values("arm", "-mfloat-abi=")),
        (0.35, ["-mthumb", "-marm"]),
        (0.06, ["-mabi=aapcs", "-mabi=aapcs-linux"]),
    ]


def _aarch64(random: Random) -> Groups:
    names = families.load("aarch64").part("tables").GCC_MODIFIERS.replace(" tme", "").split()
    modifiers = [prefix + name for name in names for prefix in ("", "", "no")]

    def modified(flag: str) -> list[str]:
        return [
            with_modifiers(random, c, modifiers) for c in random.sample(_values("aarch64", flag), 2)
        ]

    return [
        (0.15, ["-mbig-endian", "-mlittle-endian"]),
        (0.45, modified("-march=")),
        (0.4, modified("-mcpu=")),
        (0.15, ["-mabi=lp64", "-mabi=ilp32", "-mabi=lp64", "-mabi=aapcs"]),
        (0.2, ["-mgeneral-regs-only", "-mbranch-protection=standard", "-mbranch-protection=bti"]),
    ]


def _riscv(random: Random) -> Groups:
    base = random.choice(("rv64i", "rv64i", "rv32i", "rv64g", "rv32g", "rv32e"))
    letters = [
        n
        for n in ("cv" if "g" in base else "mafdc")
        if random.random() < (0.2 if n == "v" else 0.7)
    ]
    long = [n for n in "zicsr zifencei zba zbb zbs zicond zcb".split() if random.random() < 0.12]
    return [
        (0.7, ["_".join([f"-march={base}{''.join(letters)}", *long])]),
        (0.55, _values("riscv", "-mabi=")),
        (0.2, _values("riscv", "-mcpu=")),
        (0.15, _values("riscv", "-mcmodel=")),
        (0.08, ["-mbig-endian", "-mlittle-endian"]),
    ]


def _x86(random: Random) -> Groups:
    features = "mmx sse sse2 sse3 ssse3 sse4.2 sse4a avx avx2 avx512f avx512vl aes bmi fma popcnt"
    return [
        (0.35, ["-m32", "-m64", "-mx32", "-m16"]),
        (0.6, [*_values("x86", "-march="), "-march=znver5"]),
        (0.5, both_ways(features)),
        (0.15, ["-mfpmath=sse", "-mfpmath=387", "-mlong-double-64", "-mlong-double-128"]),
    ]


_GROUPS: dict[str, Callable[[Random], Groups]] = {
    "mips": _mips,
    "arm": _arm,
    "aarch64": _aarch64,
    "riscv": _riscv,
    "x86": _x86,
}


def draw(random: Random) -> list[str]:
    triple = random.choice(TRIPLES)
    family = targettuple.draft(triple).family.name
    return draw_line(random, triple, *_GROUPS[family](random))


def observe_gcc(command: Sequence[str]) -> Observation:
    source = ("-x", "c", "-")
    with tempfile.TemporaryDirectory() as folder:
        result = run(*command, "-c", *source, "-o", "f.o", stdin=FUNCTION, cwd=folder)
        if result.returncode:
            return {"error": re.findall(r"(?:rror|sorry, unimplemented): (.*)|$", result.stderr)[0]}
        built = describe_object(Path(folder, "f.o").read_bytes())
    defined = parse_macros(run(*command, "-dM", "-E", "-nostdinc", *source).stdout)
    return {
        "warnings": re.findall(r"arning: (.*)", result.stderr),
        "object": built,
        "macros": {n: v for n, v in defined.items() if COMPARED.fullmatch(n)},
    }


def compared(defined: dict[str, str]) -> dict[str, str]:
    """The compilers spell one number in several ways, and GCC says 0 where clang says nothing."""

    def plain(value: str) -> str:
        letter = re.fullmatch("'(.)'", value)
        return str(ord(letter[1]) if letter else int(value, 16) if value[:2] == "0x" else value)

    kept = {name: plain(value) for name, value in defined.items() if COMPARED.fullmatch(name)}
    versionless = {n: "1" for n in kept if re.fullmatch(r"__riscv_([a-z]|z\w+)", n)}
    if "__mips_soft_float" in kept:
        kept.pop("__mips_fpr", None)
    for name in ("CRYPTO",) if "__aarch64__" in kept else ("AES", "SHA2"):
        kept.pop(f"__ARM_FEATURE_{name}", None)
    # They also differ on when to announce what the current state cannot reach.
    if "__ARM_FP" in kept:
        kept["__ARM_FP"] = str(int(kept["__ARM_FP"]) & ~2)
    if "__thumb__" in kept and "__thumb2__" not in kept:
        kept = {name: value for name, value in kept.items() if not re.match("__ARM_(F|NEON)", name)}
    if int(kept.get("__ARM_ARCH", 8)) < 8:
        kept.pop("__ARM_FEATURE_CRYPTO", None)
    if int(kept.get("__ARM_ARCH", 7)) < 7:
        kept.pop("__ARM_NEON", None)
    return {
        name: value for name, value in (kept | versionless).items() if value != "0" or "fpr" in name
    }


def differences(
    line: Sequence[str], toolchain: str, gcc: Observation
) -> dict[str, tuple[object, object]]:
    """Where GCC only warns, --strict may go either way, but the target must be GCC's."""
    try:
        ours = targettuple.resolve([*line, "--toolchain", toolchain])
    except targettuple.TargetError as problem:
        return {} if "error" in gcc or gcc["warnings"] else {"accepted": (str(problem), True)}
    if "error" in gcc:
        return {} if ours.warnings else {"accepted": (True, gcc["error"])}
    if ours.warnings and not gcc["warnings"]:
        return {"accepted": (ours.warnings[0], True)}
    mine, theirs = compared(macros.define(ours)), compared(gcc["macros"])
    return check_object(ours, gcc["object"]) | {
        n: (mine.get(n), theirs.get(n))
        for n in sorted(mine | theirs)
        if mine.get(n) != theirs.get(n)
    }


def departures(line: Sequence[str], gcc: Observation) -> Iterator[Departure]:
    """Where GCC contradicts itself or its flags."""
    groups = ["-march="]
    if line[1].startswith("mips"):
        groups += r"-mips(?!16)", "-mabi=", "-m(single|double)-float", "-m(soft|hard)-float", "-mfp"
    elif line[1].startswith(("aarch64", "riscv")):
        groups.append("-m(big|little)-endian")
    if any(len({word for word in line if re.match(group, word)}) > 1 for group in groups):
        yield Departure(1, "GCC's driver heeds a flag that a later one overrides", excuses=".*")
    defined = gcc.get("macros", {})
    for macro, needed in _NEEDS.items():
        if macro in defined and needed not in defined:
            yield Departure(1, "a feature is on without what it needs", excuses=f"{macro}|{needed}")
    words = " ".join(line)
    if re.search(r"\+no(aes|sha2)|-mno-sse2?( |$)", words):
        yield Departure(
            1, "cryptography outlives a flag that turns it off", excuses=".*_(AES|SHA2)_*"
        )
    if re.search(r"\+(predres|sb)", words):
        yield Departure(
            1, "the assembler records NEON for +predres or +sb", excuses="check features"
        )
    if {"__mips_msa", "__mips_single_float"} <= defined.keys():
        yield Departure(2, "takes MSA with single float, and dies on a double", excuses="accepted")
    if value(line, "-mfpmath=") == "sse" and defined and "__SSE__" not in defined:
        yield Departure(2, "SSE arithmetic with no SSE", excuses="accepted")
    if value(line, "-march=").partition("+")[0] == "armv7":
        yield Departure(
            3,
            "Armv7 with no profile is read as Armv7-A",
            excuses="__ARM_(ARCH_PROFILE|FEATURE_DSP)",
        )


def judge(line: Sequence[str], toolchain: str, gcc: Observation) -> Verdict:
    verdict = Verdict(line, gcc, [], dict(differences(line, toolchain, gcc)))
    for departure in departures(line, gcc):
        for fact in [name for name in verdict.differences if re.fullmatch(departure.excuses, name)]:
            del verdict.differences[fact]
            verdict.departures.append(departure)
    return verdict


class GccJudge:
    def __init__(self, toolchain_of: Callable[[str], str], answers: Answers) -> None:
        self.toolchain_of = toolchain_of
        self.answers = answers

    def __call__(self, line: Sequence[str]) -> Verdict:
        compiler = installed(f"{line[1]}-gcc")
        gcc = self.answers.ask(observe_gcc, compiler, *line[2:])
        return judge(line, self.toolchain_of(compiler), gcc)
