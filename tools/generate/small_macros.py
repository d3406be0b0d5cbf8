"""A small family's predefined macros: those of each processor, feature and platform."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache, partial
from typing import TYPE_CHECKING

from compilers import clang, parse_macros
from sweep.facts import is_of_the_target
from sweep.lines import to_cc1
from targettuple.families.small.rows import UNNAMED
from targettuple.model import platforms

from .probes import each
from .writer import Tables, words

if TYPE_CHECKING:
    from .small import Prober

# emit/macros.py defines these for every family.
_SHARED = re.compile(
    r"__SIZEOF_|__(CHAR_BIT|ORDER|BYTE_ORDER|LITTLE_ENDIAN|BIG_ENDIAN|W?CHAR_UNSIGNED)_|_+I?LP(32|64)"
    r"|__(PIC|pic|PIE|pie|ELF)__|_*(unix|linux|gnu_linux|sun|svr4|SVR4|GLIBC|MACH|GNU|gnu_hurd)_*$"
    r"|__(\w+BSD|DragonFly|tune_i386|HAIKU|Fuchsia|rtems|managarm|ANDROID|OHOS|wasi_|EMSCRIPTEN)"
    r"|_AIX$"
)
# The family's own macros.py decides these, as they depend on more than one thing.
BY_RULE = {
    "powerpc": r"_CALL_ELF|__STRUCT_PARM|__LONG_?DOUBLE|_SOFT_|__NO_FPRS__|__RSQRTE|__SPE__"
    r"|_AIX\d|__NO_LWSYNC__|__EXTABI__|__GCC_HAVE_SYNC\w+_16",
    "loongarch": r"__loongarch_(arch|tune|\w+_float|frlen|lp64|simd_width)",
    "systemz": r"__VX__",
    "amdgpu": r"__AMDGCN_(CUMODE__|WAVEFRONT_SIZE)",
    "sparc": r"SOFT_FLOAT|__sparc_?v[89]|__GCC_HAVE_SYNC",
}


def tables(prober: Prober, features: Sequence[str], cpus: Sequence[str]) -> Tables:
    by_rule = re.compile(BY_RULE.get(prober.name, "$"))

    @cache
    def defined(triple: str, more: tuple[str, ...]) -> frozenset[str]:
        macros = parse_macros(clang("-target", triple, *more, "-dM", "-E", "-x", "c", "-").stdout)
        own = (
            n
            for n in macros
            if is_of_the_target(n, macros[n]) and not (_SHARED.match(n) or by_rule.match(n))
        )
        return frozenset(n if macros[n] == "1" else f"{n}={macros[n]}" for n in own)

    def naming(cpu: str) -> tuple[str, ...]:
        return () if cpu == UNNAMED or not prober.cpu_flag else (prober.cpu_flag + cpu,)

    def word_for(cpu: str) -> str:
        own = [
            prober.words_of_arch.get(prober.cpus[cpu][0], prober.widest),
            *prober.variants.values(),
        ]
        return next((word for word in own if defined(word, naming(cpu))), own[0])

    def with_and_without(name: str) -> frozenset[str]:
        on, off = (to_cc1("-target-feature", sign + name) for sign in "+-")
        for arch, word in prober.words_of_arch.items():
            for cpu in (prober.extreme_cpu(arch, max), prober.extreme_cpu(arch, min)):
                having, lacking = defined(word, (*cpu, *on)), defined(word, (*cpu, *off))
                if having and lacking and having - lacking:
                    return having - lacking
        return frozenset()

    def is_named(macro: str, feature: str) -> bool:
        return re.sub("[_-]", "", macro.lower()).endswith(feature.replace("-", ""))

    def owner(macro: str) -> str:
        """The feature that it is named for, or else the one that takes the fewest others along."""
        losing = [name for name in lost if macro in lost[name]]
        having_macros = [n for n in losing if any(is_named(other, n) for other in lost[n])]
        named = [name for name in losing if is_named(macro, name)]
        return min(named or having_macros or losing, key=lambda name: (len(lost[name]), -len(name)))

    lost = each(with_and_without, features)
    owners = {macro: owner(macro) for macros in lost.values() for macro in macros}
    of_features = frozenset(owners)

    by_cpu = each(lambda cpu: defined(word_for(cpu), naming(cpu)) - of_features, cpus)
    of_cpus = {}
    for cpu, macros in by_cpu.items():
        peers = [m for other, m in by_cpu.items() if m and word_for(other) == word_for(cpu)]
        of_cpus[cpu] = macros - frozenset.intersection(macros, *peers)

    systems = ["unknown-none", *(f"unknown-{name}" for name in platforms.PORTABLE_SYSTEMS)]
    rows = {}
    for (arch, endian), word in prober.variants.items():
        richest = prober.extreme_cpu(arch, max)
        triples = [f"{word}-{system}" for system in (*systems, *prober.family.own_systems)]
        every = each(partial(defined, more=tuple(richest)), triples)
        fitting = (cpu for cpu in of_cpus if prober.cpus[cpu][0] in ("", arch))
        of_any_cpu = frozenset().union(*map(of_cpus.__getitem__, fitting))
        found = {triple: macros - of_features - of_any_cpu for triple, macros in every.items()}
        for triple, macros in found.items():
            if macros and (triple == triples[0] or macros != found[triples[0]]):
                rows[arch, endian, triple.rpartition("-")[2]] = words(macros)
    by_feature = {name: words(m for m in owners if owners[m] == name) for name in sorted(lost)}
    return {
        "PLATFORMS": (
            "dict[tuple[str, str, str], str]",
            "By architecture, byte order and system.",
            rows,
        ),
        "CPUS": ("dict[str, str]", "By processor.", {c: words(m) for c, m in of_cpus.items() if m}),
        "FEATURES": ("dict[str, str]", "By feature.", {f: m for f, m in by_feature.items() if m}),
    }
