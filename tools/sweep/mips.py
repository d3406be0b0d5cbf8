"""MIPS command lines, and the rules that recognise our departures from clang on them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from random import Random

from compilers import in_use
from targettuple import families
from targettuple.families.mips import tables

from .departure import WARNED, Ask, Departure, refusal, without_backend
from .facts import Facts
from .lines import (
    ENDIAN_FLAGS,
    PIC_FLAGS,
    both_ways,
    draw_line,
    last,
    retarget,
    takes,
    to_cc1,
    value,
    with_features,
    without,
)
from .observe import Observation

ARCHES = (
    "mips mipsel mips64 mips64el "
    * 6
    + "mipseb mips64eb mipsisa32r6 mipsisa32r6el mipsisa64r6 mipsisa64r6el mipsr6 mipsr6el "
    "mips64r6 mips64r6el mipsn32 mipsn32el mipsn32r6 mipsn32r6el mipsallegrex mipsallegrexel"
).split()
SYSTEMS = (
    "linux-gnu unknown-linux-gnu mti-linux-gnu img-linux-gnu linux-gnuabi64 "
    * 3
    + "linux-gnuabin32 mti-linux-gnuabin32 img-linux-gnuabi64 linux-musl "
    "linux-muslabi64 linux-muslabin32 "
    "openwrt-linux-musl oe-linux mti-linux linux-android linux-android21 linux-ohos linux-gnut64 "
    "gnu-linux -linux-gnu unknown-freebsd freebsd13.1 netbsd unknown-netbsd9.0 openbsd openbsd7.4 "
    "rtems unknown-rtems6 elf none-elf mti-elf img-elf sde-elf unknown-none sony-psp windows-gnu "
    "pc-windows-msvc w64-mingw32 linux-muslsf linux-uclibc"
).split()
CLANG = takes("mips", "clang")
LLVM_CPUS = sorted(CLANG.cpus)
ISA_FLAGS = [f"-{cpu}" for cpu in LLVM_CPUS if cpu.startswith("mips")]
RELEASES_32 = ("mips32", "mips32r2", "mips32r3", "mips32r5")
NARROW_ISAS = ("mips1", "mips2", *RELEASES_32)
CPU_GROUP = ("-march=", "-mcpu=", *ISA_FLAGS)
CPU_FLAGS = [
    *ISA_FLAGS * 2,
    *(f"{flag}{cpu}" for cpu in LLVM_CPUS for flag in ("-march=", "-mcpu=")),
    *"-march=24kc -march=vr4300 -march=octeon3 -march=74kf -march=mipsel".split(),
]
EXTENSIONS = [*both_ways("dsp dspr2 msa mt crc virt ginv micromips"), "-mips16", "-mno-mips16"]
SWITCHES = [
    *both_ways(
        "abicalls abicalls abicalls xgot long-calls madd4 odd-spreg gpopt local-sdata extern-sdata "
        "embedded-data check-zero-division ldc1-sdc1 relax-pic-calls unaligned-access strict-align "
        "branch-likely"
    ),
    *"-G0 -G8 -mfix4300 -mindirect-jump=hazard -mtune=mips32r2 -mtune=24kc".split(),
    *(f"-mcompact-branches={when}" for when in ("never", "always", "optimal")),
    "-G 4",
]
FP_MODES = "-mfp32", "-mfpxx", "-mfp64"
# Only these spellings make clang change the triple to fit the ABI.
_RESPELLING_ABIS = {"n64": "-mabi=64", "o32": "-mabi=32"}
RAW = [
    f"-Xclang -target-feature -Xclang {edit}"
    for edit in "+dspr3 +eva +mips3d +virt -mt +sym32".split()
]


def draw(random: Random) -> list[str]:
    arch = random.choice(ARCHES)
    triple = arch if random.random() < 0.02 else f"{arch}-{random.choice(SYSTEMS)}"
    return draw_line(
        random,
        triple,
        (0.3, ENDIAN_FLAGS),
        (0.4, [f"-mabi={abi}" for abi in ("32 o32 n32 64 n64 " * 6 + "eabi o64 65").split()]),
        (0.5, CPU_FLAGS),
        (0.12, ["-m32", "-m64"]),
        (0.25, "-msoft-float -mhard-float -mfloat-abi=soft -mfloat-abi=hard".split()),
        (0.08, ["-msingle-float", "-mdouble-float"]),
        (0.2, ["-mfp32", "-mfpxx", "-mfp64"]),
        (0.2, "-mnan=2008 -mnan=legacy -mabs=2008 -mabs=legacy".split()),
        (0.35, EXTENSIONS),
        (0.4, SWITCHES),
        (0.04, RAW),
    )


def implied(facts: Facts, features: set[str]) -> set[str]:
    found = set()
    cpu = facts["cpu"]
    release6 = cpu.endswith("r6") or cpu in ("i6400", "i6500")
    if release6:
        found |= {"nan2008", "abs2008"}
    if release6 or tables.CPUS[cpu][0] not in ("mips1", "mips2", *RELEASES_32):
        found.add("fp64")
    for feature, needed in (
        ("dspr3", {"dspr2", "dsp"}),
        ("dspr2", {"dsp"}),
        ("cnmipsp", {"cnmips"}),
    ):
        if feature in features:
            found |= needed
    return found | ({"msa"} if cpu in ("i6400", "i6500") else set())


def _class_is_wrong(clang: Observation) -> bool:
    return bool(clang["object"].get("class", 32) != (64 if clang["abi"] == "n64" else 32))


def departures(line: Sequence[str], ask: Ask) -> Iterator[Departure]:
    if for_assembler := [flag for flag in line if re.match("-Wa,-(m|-trap|-break)", flag)]:
        meant = without(line, *for_assembler)
        yield Departure(
            4, "lets the assembler's flags change C's code", meant, carried=for_assembler
        )
    yield from _misread_names(line, ask)
    yield from _beyond_llvm(line)
    clang = ask(line)
    if last(line, *FP_MODES) == "-mfp32":
        yield from _fp32_on_a_wide_isa(line, ask)
    yield from _misread_flags(line, clang)
    if "error" not in clang:
        yield from _of_the_object(line, clang)
        yield from _of_the_fpu(line, clang)


def _beyond_llvm(line: Sequence[str]) -> Iterator[Departure]:
    cpu = value(line, *CPU_GROUP)
    is_single = last(line, "-msingle-float", "-mdouble-float") == "-msingle-float"
    if (in_use["clang"], cpu) == (23, "r5900") and not is_single:
        yield Departure(7, "gives the R5900 two kinds of FPU", values={"outcome": WARNED})
    if in_use["clang"] == 21 and cpu in ("i6400", "i6500"):
        yield Departure(7, "forgets a core's release of the ISA", values={"outcome": WARNED})
    having = families.load("mips").releases_with("clang", lambda clang: clang.knows_cpu(cpu))
    if cpu in tables.CPUS and not having:
        nearest = "octeon+" if cpu.startswith("octeon") else tables.CPUS[cpu][0]
        extensions = [f"-m{name}" for name in tables.CPUS[cpu][1].split() if name.startswith("dsp")]
        meant = [*line[:2], *extensions, *without(line[2:], *CPU_GROUP), f"-march={nearest}"]
        yield Departure(3, "rejects a CPU that only GCC knows", meant)
    # FPXX and the even registers are o32's alone, so with them clang's refusal stands.
    even = last(line, "-modd-spreg", "-mno-odd-spreg") == "-mno-odd-spreg"
    has_one_abi = re.search("mingw|windows", line[1])
    if not even and not has_one_abi and last(line, *FP_MODES) != "-mfpxx":
        others = without(line[2:], "-mabi=")
        if value(line, "-mabi=") == "o64":
            yield without_backend("has no code generator", [*line[:2], *others, "-mabi=n32"])
        if value(line, "-mabi=") == "eabi":  # which has no abicalls unless it is told
            meant = [*line[:2], "-mno-abicalls", *others, "-mabi=32"]
            yield without_backend("has no code generator", meant)
    if last(line, *CPU_GROUP).endswith("mips5"):
        yield without_backend("has no code generator", [*without(line, *CPU_GROUP), "-mips4"])


def _misread_flags(line: Sequence[str], clang: Observation) -> Iterator[Departure]:
    error, cpu = clang.get("error", ""), value(line, *CPU_GROUP)
    if found := re.match(r"unsupported option '(-m(no-)?(\w+-s?data))'", error):
        yield Departure(3, "rejects GCC's small-data flags with abicalls", without(line, found[1]))
    if "-mindirect-jump=hazard' is unsupported" in error and cpu == "octeon+":
        meant = with_features(without(line, "-mindirect-jump="), ["+use-indirect-jump-hazard"])
        yield Departure(3, "rejects hazard barriers on Octeon+", meant)
    for flag in ("-mnan=", "-mabs="):
        if value(line, flag) == "legacy" and cpu in ("octeon", "octeon+", "p5600"):
            meant = without(line, flag)
            if flag == "-mabs=":
                meant = with_features(meant, ["-abs2008"])
            yield Departure(1, "ignores legacy NaNs on a CPU that has them", meant)
    if "-mno-abicalls" in line and last(line, "-mabicalls", "-mno-abicalls") == "-mabicalls":
        yield Departure(1, "lets an overridden flag turn off PIC", without(line, "-mno-abicalls"))
    if "-mmsa" in line and last(line, "-mmsa", "-mno-msa") == "-mno-msa":
        yield Departure(1, "lets an overridden -mmsa choose FP64", without(line, "-mmsa"))
    if re.search("mingw|windows", line[1]) and "requires '-mabicalls'" in error:
        yield Departure(3, "rejects a PIC flag that it would ignore", without(line, *PIC_FLAGS))
    if "+dspr3" in line and last(line, "-mdspr2", "-mno-dspr2") != "-mdspr2":
        yield Departure(
            1, "gives DSPr3 without the macros of DSPr2", [*without(line, "-mno-dsp"), "-mdspr2"]
        )
    dsp, dspr2 = last(line, "-mdsp", "-mno-dsp"), last(line, "-mdspr2", "-mno-dspr2")
    if (dsp, dspr2) == ("-mno-dsp", "-mdspr2"):
        loser = "-mdspr2" if last(line, dsp, dspr2) == dsp else "-mno-dsp"
        yield Departure(1, "keeps DSPr2 with DSP off", without(line, loser, "-mdsp"))


def _of_the_object(line: Sequence[str], clang: Observation) -> Iterator[Departure]:
    macros = clang["macros"]
    isa = tables.CPUS[clang["cpu"]][0]
    if macros.get("__mips_isa_rev") == "0" and clang["cpu"] == "p5600":
        values = {"macro __mips_isa_rev": "5"}
        yield Departure(7, "forgets a core's release of the ISA", values=values)
    if {"+msa", "+soft-float"} <= {*clang["features"]}:
        yield refusal("takes MSA with soft float", kind=7)
    if {"+mips16", "+micromips"} & {*clang["features"]} and isa not in (*NARROW_ISAS, "mips32r6"):
        yield refusal("takes compressed code for a 64-bit ISA, which it cannot write", kind=7)
    if "Debian" in macros["__VERSION__"] and not last(line, "-mmadd4", "-mno-madd4"):
        yield Departure(6, "avoids madd4 and does not say so", [*line, "-mno-madd4"])
    if "-g" in line and "msvc" in clang["triple"] and clang["function"] != "floats":
        yield Departure(
            3, "crashes on -g for z/OS, or for floats on MIPS Windows", without(line, "-g")
        )
    if "windows" in clang["triple"] and "class" in clang["object"]:
        yield refusal("writes an ELF object for Windows")
    if _class_is_wrong(clang):
        meant = [*without(line, "-mabi="), _RESPELLING_ABIS[clang["abi"]]]
        yield Departure(1, "writes 64-bit code into a 32-bit ELF file, or the reverse", meant)
    if clang["abi"] == "n32" and not re.match("mips(64|n32|isa64)", clang["triple"]):
        yield Departure(
            1, "writes corrupt relocations for n32 under a 32-bit name", [*line, "-mabi=n32"]
        )
    if "t64" in line[1] and clang["abi"] != "n64" and "_TIME_BITS" not in macros:
        meant = [*line, "-D_FILE_OFFSET_BITS=64", "-D_TIME_BITS=64"]
        if clang["triple"].endswith("-gnu"):
            meant = [*line, *to_cc1("-triple", f"{clang['triple']}t64")]
        yield Departure(1, "drops the 64-bit time_t with the ABI", meant)


def _of_the_fpu(line: Sequence[str], clang: Observation) -> Iterator[Departure]:
    macros = clang["macros"]
    odd_flags = "-modd-spreg", "-mno-odd-spreg"
    names_default = last(line, *odd_flags) == "-modd-spreg" and last(line, *FP_MODES) != "-mfpxx"
    if "__mips_soft_float" in macros and names_default:
        # The flag names the default, and only hides the fault below from one macro.
        meant = without(line, *odd_flags)
        yield Departure(1, "says FPXX in the macros and not in the object", meant)
    if "+single-float" in clang["features"] and "__mips_hard_float" in macros:
        yield Departure(1, "records single float as double", values={"check single_float": True})
    even_only = macros["_MIPS_SPFPSET"] == "16" and "+nooddspreg" not in clang["features"]
    if "+fpxx" not in clang["features"] and (macros["__mips_fpr"] == "0" or even_only):
        isa = tables.CPUS[clang["cpu"]][0]
        # With an FPU, the backend gives it the registers of a 64-bit ISA.
        by_isa = isa not in NARROW_ISAS and "__mips_hard_float" in macros
        wide = "+fp64" in clang["features"] or by_isa or isa.endswith("r6") or clang["abi"] != "o32"
        values = {
            "macro __mips_fpr": "64" if wide else "32",
            "macro _MIPS_FPSET": "32" if wide or "+single-float" in clang["features"] else "16",
            "macro _MIPS_SPFPSET": "16" if "+nooddspreg" in clang["features"] else "32",
        }
        yield Departure(1, "says FPXX in the macros and not in the object", values=values)


def _fp32_on_a_wide_isa(line: Sequence[str], ask: Ask) -> Iterator[Departure]:
    """The backend dies: at once, or as soon as it optimises."""
    clang = ask(line)
    cpu = clang.get("cpu") or value(line, *CPU_GROUP) or last(line, *CPU_GROUP)[1:]
    isa = tables.CPUS.get(cpu, ("mips1",))[0]
    other_fault = "error" in clang and "Cannot select" not in clang["error"]
    if isa in (*NARROW_ISAS, "mips32r6") or other_fault:
        return
    if "error" not in ask(without(line, *FP_MODES)):
        narrow = isa.replace("64", "32") if "64" in isa else "mips2"
        yield Departure(3, "dies on 32-bit FPU registers with a 64-bit ISA", [*line, f"-{narrow}"])


def _misread_names(line: Sequence[str], ask: Ask) -> Iterator[Departure]:
    triple = line[1]
    if "allegrex" in triple:
        other = last(line, *CPU_GROUP) not in ("", "-mips2")
        own = [] if other else ["-mips2", "-msingle-float"]
        meant = [line[0], triple.replace("allegrex", ""), *own, *line[2:]]
        yield Departure(3, "misreads a processor in the triple", _padded(meant, ask))
    if triple.endswith("uclibc"):
        yield Departure(3, "does not know uClibc", retarget(line, triple.replace("uclibc", "gnu")))
    if "r6" in triple and last(line, "-m32", "-m64") and not last(line, *CPU_GROUP):
        bits = "32" if triple.startswith(("mipsr6", "mipsisa32")) else "64"
        if bits != last(line, "-m32", "-m64")[2:]:
            order = "el" if "el-" in f"{triple}-" else ""
            word = f"mipsisa{96 - int(bits)}r6{order}"
            name = "-".join([word, *triple.split("-")[1:]])
            meant = _padded(retarget(line, name), ask)
            yield Departure(1, "drops the triple's release 6 with its width", meant)
    if triple.endswith("muslsf"):
        meant = [line[0], triple.removesuffix("sf"), "-msoft-float", *line[2:]]
        yield Departure(3, "takes muslsf for hard float", meant, _own_triple(line, ask))
    narrow = last(line, "-m32", "-m64") == "-m32"
    if triple.startswith("mipsn32") and not narrow and not value(line, "-mabi="):
        yield Departure(3, "takes mipsn32 for n64", [*line, "-mabi=n32"], _own_triple(line, ask))


def _padded(line: list[str], ask: Ask) -> list[str]:
    """A lone name is padded once it is respelled, as clang pads one for -EL."""
    if "-" in line[1]:
        return line
    respelling = last(line, *ENDIAN_FLAGS), last(line, "-m32", "-m64"), last(line, "-mabi=")
    spelled = ask([*line[:2], *filter(None, respelling)]).get("triple", "-")
    return line if "-" in spelled else [*line, *to_cc1("-triple", f"{spelled}--")]


def _own_triple(line: Sequence[str], ask: Ask) -> dict[str, str]:
    """The triple stays as clang spells it for the name that was typed."""
    respelling = last(line, *ENDIAN_FLAGS), last(line, "-m32", "-m64"), last(line, "-mabi=")
    plain = [*line[:2], *filter(None, respelling)]
    answer = ask(plain)
    if "error" not in answer and _class_is_wrong(answer):
        answer = ask([*plain, _RESPELLING_ABIS[answer["abi"]]])
    return {"triple": answer["triple"]} if "triple" in answer else {}
