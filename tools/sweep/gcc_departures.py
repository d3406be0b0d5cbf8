"""The rules that recognise our departures from GCC, and what we answer instead."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from targettuple.families.arm import tables as arm
from targettuple.families.arm.fields import ARCH_ALIASES
from targettuple.families.x86 import tables as x86
from targettuple.families.x86.fields import FEATURES as X86_FEATURES

from .departure import Ask, Departure, refusal
from .gcc_lines import TRIPLES
from .gcc_report import Report
from .lines import last, value, without
from .observe import Observation

# By family, the groups in which GCC's driver looks at every flag, and not only at the last.
_GROUPS = {
    "mips": (
        "-march=",
        r"-mips(?!16)",
        "-mabi=",
        "-m(single|double)-float",
        "-m(soft|hard)-float",
        "-mfp",
    ),
    "arm": ("-march=",),
    "aarch64": ("-march=", "-m(big|little)-endian"),
    "riscv": ("-march=", "-m(big|little)-endian"),
    "x86": (),
}
# GCC sees no conflict between an -march and an -mcpu of these pairs.
_ALIKE = ({"armv5te", "armv5tej"}, {"armv6k", "armv6kz"})
_NO_THREAD_REGISTER = re.compile(r"armv[45]|armv6(j|t2)?\b|.*-m\b|iwmmxt")


def departures(line: Sequence[str], ask: Ask) -> Iterator[Departure]:
    family, gcc = TRIPLES[line[1]], ask(line)
    for group in _GROUPS[family]:
        flags = [word for word in line if re.match(group, word)]
        overridden = set(flags) - set(flags[-1:])
        # A value that GCC does not know is an error wherever it stands.
        if overridden and not gcc.get("error", "").startswith("unrecognized"):
            meant = [word for word in line if word not in overridden]
            yield Departure(5, "heeds a flag that a later one overrides", meant)
    if "error" in gcc:
        return
    if family == "arm":
        yield from _arm(line, gcc)
    defined = gcc["macros"]
    if family == "x86":
        if value(line, "-mfpmath=") == "sse" and "__SSE__" not in defined:
            yield refusal("takes SSE arithmetic with no SSE", kind=5)
        yield from _x86_features(line, gcc["report"])
    if (
        family == "riscv"
        and value(line, "-mcmodel=") == "large"
        and defined["__riscv_xlen"] == "32"
    ):
        yield refusal("takes the large model for rv32", kind=7)
    signed = {"non-leaf": "pac-ret", "all": "pac-ret+leaf"}.get(
        value(line, "-msign-return-address=")
    )
    if signed and not value(line, "-mbranch-protection="):
        meant = [*without(line, "-msign-return-address="), f"-mbranch-protection={signed}"]
        yield Departure(5, "signs return addresses, and defines no macro for it", meant)
    if family == "aarch64":
        yield from _aarch64_features(line, defined)


def _aarch64_features(line: Sequence[str], defined: dict[str, str]) -> Iterator[Departure]:
    modifiers = (value(line, "-march=") or value(line, "-mcpu=")).split("+")[1:]
    if "-mgeneral-regs-only" in line:
        modifiers.append("nofp")
    for name, macro, takers in (
        ("dotprod", "__ARM_FEATURE_DOTPROD", ("nofp", "nosimd")),
        ("i8mm", "__ARM_FEATURE_MATMUL_INT8", ("nofp", "nosimd")),
        ("sha3", "__ARM_FEATURE_SHA3", ("nosha2",)),
    ):
        deciding = [m for m in modifiers if m.endswith(name) or m in takers]
        if macro in defined and deciding and deciding[-1] in takers:
            yield Departure(
                5, "leaves a feature on without what it needs", values={f"macro {macro}": None}
            )
        elif name == "sha3" and macro in defined and "__ARM_FEATURE_SHA2" not in defined:
            yield Departure(
                5,
                "leaves a feature on without what it needs",
                values={"macro __ARM_FEATURE_SHA2": "1"},
            )
    for name, bringers in (("aes", ("aes", "crypto")), ("sha2", ("sha2", "sha3", "crypto"))):
        macro = f"__ARM_FEATURE_{name.upper()}"
        deciding = [modifier for modifier in modifiers if modifier.endswith(bringers)]
        deciding = [m for m in deciding if m == f"no{name}" or not m.startswith("no")]
        if macro in defined and deciding[-1:] == [f"no{name}"]:
            yield Departure(
                5, "keeps cryptography that was turned off", values={f"macro {macro}": None}
            )


def _arm(line: Sequence[str], gcc: Observation) -> Iterator[Departure]:
    arch, *modifiers = value(line, "-march=").split("+")
    others = without(line, "-march=")
    if arch == "armv7":
        meant = [*others, "+".join(["-march=armv7-a", *modifiers]), "-mthumb"]
        yield Departure(5, "has an Armv7 of no profile", meant)
    if arch == "armv6z":
        meant = [*others, "+".join(["-march=armv6kz", *modifiers])]
        yield Departure(5, "has an Armv6Z without Armv6K", meant)
    cpu = value(line, "-mcpu=").partition("+")[0]
    if cpu and {ARCH_ALIASES.get(arch, arch), arm.CPUS[cpu][0]} in _ALIKE:
        yield Departure(5, "reports -march and records the core's architecture", others)
    if {"sb", "predres"} & {*modifiers} and "__ARM_NEON" not in gcc["macros"]:
        kept = [modifier for modifier in modifiers if modifier not in ("sb", "predres")]
        meant = [*others, "+".join([f"-march={arch}", *kept])]
        yield Departure(5, "records NEON for +sb or +predres", meant)
    report = gcc["report"]
    if report["-mtp="] == "cp15" and _NO_THREAD_REGISTER.match(report["-march="]):
        yield refusal("reads a thread register that the core lacks", kind=5)


def _x86_features(line: Sequence[str], report: Report) -> Iterator[Departure]:
    """The flag that came last decides: a feature brings what it needs, or goes with it."""
    on = {name for name in x86.FEATURES if report.get(f"-m{name}")}
    off = {name for name in x86.FEATURES if report.get(f"-m{name}") is False}
    for name in sorted(on):
        needed = X86_FEATURES.needs(name)
        bringing = [f"-m{other}" for other in X86_FEATURES.dependants(name)]
        taken = {*needed, *(["xsave"] if needed & {"avx", "amx-tile"} else [])}
        # Its driver drops a -mno-X that a later -mX undoes.
        taking = [f"-mno-{n}" for n in taken if last(line, f"-m{n}", f"-mno-{n}") != f"-m{n}"]
        if name == "xsave":
            bringing += (f"-m{other}" for other in ("amx-tile", *X86_FEATURES.dependants("avx")))
        if last(line, *bringing, *taking) in taking:
            # What the feature brought stays, if that has all that it needs.
            sound = [n for n in sorted(needed & on) if not X86_FEATURES.needs(n) & off]
            # GCC's driver would drop a -mno-X of the line for a later -mX.
            kept = [f"-m{other}" for other in sound if f"-mno-{other}" not in line]
            mending = [*kept, f"-mno-{name}"]
        elif needed & off:
            mending = [f"-m{other}" for other in sorted(needed & off)]
        else:
            continue
        yield Departure(5, "leaves a feature on without what it needs", [*line, *mending])
