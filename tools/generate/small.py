"""The tables of each small family: its platforms, processors, features and their flags."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import combinations
from typing import Any

from compilers import FUNCTION, clang, in_parallel, in_use, installed, parse_macros, run
from sweep.facts import layout_of
from sweep.observe import needs_an_assembler
from targettuple import families
from targettuple.families.small import Small
from targettuple.families.small.rows import SOFT_FLOAT, UNNAMED, Platform, Variation
from targettuple.model import platforms
from targettuple.model.compiler import Refusal, Takes
from targettuple.model.features import read_edit
from targettuple.model.field import GIVEN

from . import small_macros
from .probes import (
    as_changes,
    cc1_line,
    clang_cpus,
    clang_takes,
    each,
    enabled,
    feature_table,
    flag_table,
    gcc_takes,
    llvm_features,
    register_flags,
    values_of,
)
from .releases import Survey, graph_of, table_of
from .writer import Tables, words

Facts = dict[str, Any]

# Clang's driver takes these besides the names that its front end lists.
OTHER_CPUS = {
    "loongarch": ["la64v1.0", "la64v1.1", "la32v1.0", "la32rv1.0"],
    "powerpc": ["G3", "G4", "G4+", "G5", "common", "405"],
}
# `probe` asks the running kernel.
HOST_CPUS = ("probe", "native")
# Flags outside the -m[no-]FEATURE pattern that only switch features.
OTHER_FLAGS = {
    "wasm": ["-pthread", "-fwasm-exceptions"],
    "msp430": [f"-mhwmult={kind}" for kind in ("none", "16bit", "32bit", "f5series")],
}
MORE_CONTEXTS = {"hexagon": ["hexagon -mhvx"]}  # in which more flags are taken
SOFT = f"+{SOFT_FLOAT}"
OTHER_FEATURES = {"amdgpu": ["xnack", "sramecc"]}
UNSAID = {"powerpc": ["hard-float"]}  # releases before 21 list these only when they are off
# The front end passes these edits on under the backend's names.
RENAMED = {"pcrel": "pcrelative-memops", "prefixed": "prefix-instrs"}
# Systems whose C libraries change a default.
LIBCS = {"linux": ("musl", "android", "ohos")}
FORMATS = {"m:a": "xcoff", "m:l": "goff", "m:o": "macho"}
# By family: its GCCs, and their releases that can be had.
GCCS = {
    "powerpc": (["powerpc64le-linux-gnu-gcc", "powerpc-linux-gnu-gcc"], (12, 14, 15)),
    "systemz": (["s390x-linux-gnu-gcc"], (12, 14)),
    "sparc": (["sparc64-linux-gnu-gcc"], (12, 14)),
    "loongarch": (["loongarch64-linux-gnu-gcc"], (14,)),
    "xtensa": (["xtensa-lx106-elf-gcc"], (12,)),
}


class Prober:
    def __init__(self, name: str) -> None:
        family: object = families.load(name)
        assert isinstance(family, Small)
        self.name, self.family = name, family
        self.variants = {(v.arch, v.endian): v.spellings[0] for v in family.variants}
        self.arch_of = {word: v.arch for v in family.variants for word in v.spellings}
        self.words_of_arch = {arch: word for (arch, _), word in reversed(self.variants.items())}
        self.other_flags = OTHER_FLAGS.get(name, [])
        self.widest = list(self.variants.values())[-1 if name != "amdgpu" else 0]
        complaint = clang("-target", self.widest, "-S", "-x", "c", "-", "-o", "-").stderr
        self.has_backend = not re.search("No available targets|llvm-spirv", complaint)
        self.cpu_flag = next((f for f, v in family.fields["cpu"].flags.items() if v is GIVEN), "")

    def compile(self, triple: str, *flags: str) -> tuple[list[str], str] | None:
        """The cc1 line and the IR, if clang gets as far as it can for this target."""
        action: tuple[str, ...] = ("-S",) if needs_an_assembler(triple) else ("-c",)
        printing = ("-mllvm", "-print-after=always-inline", "-o", "/dev/null")
        if self.name == "amdgpu":  # the oldest GPUs take a plain function only once it is optimised
            action = (*action, "-O2")
        how = (*action, *printing) if self.has_backend else ("-S", "-emit-llvm", "-o", "-")
        result = clang(
            "-target",
            triple,
            *flags,
            "-v",
            "-fno-crash-diagnostics",
            *how,
            "-x",
            "c",
            "-",
            stdin=FUNCTION,
        )
        line = re.search(r" -cc1 -triple .*", result.stderr)
        return (
            (line[0].split(), result.stderr + result.stdout)
            if line and not result.returncode and "datalayout" in result.stderr + result.stdout
            else None
        )

    def features(self, triple: str, *flags: str) -> set[str] | None:
        result = self.compile(triple, *flags)
        if not result:
            return None
        listed = re.findall(r'"target-features"="([^"]*)"', result[1])[:1]
        unsaid = [f"+{name}" for name in UNSAID.get(self.name, ()) if in_use["clang"] < 21]
        return enabled([*unsaid, *",".join(listed).split(",")])

    def facts(self, triple: str, *flags: str) -> Facts | None:
        if not (result := self.compile(triple, *flags)):
            return None
        line, text = result
        macros = parse_macros(clang("-target", triple, *flags, "-dM", "-E", "-x", "c", "-").stdout)
        layout, data_layout = layout_of(macros), data_layout_of(text)
        level = int(next(iter(values_of("-pic-level", line)), 0))
        others = [
            (self.compile(triple, *flags, flag) or result)[0] for flag in ("-fno-pic", "-fPIC")
        ]
        stem = {"wasm": "wasm", "spirv": "spirv"}.get(self.name, "elf")
        return {
            "cpu": next(iter(values_of("-target-cpu", line)), UNNAMED),
            "abi": next(iter(values_of("-target-abi", line)), None),
            "object_format": next(
                (FORMATS[part] for part in data_layout.split("-") if part in FORMATS), stem
            ),
            "data_layout": data_layout,
            "pointer": layout["pointer_bits"],
            "integer": layout["int_bits"],
            "long": layout["long_bits"],
            "long_double": layout["long_double_format"],
            "long_double_bits": layout["long_double_bits"],
            "size_t": int(macros["__SIZEOF_SIZE_T__"]) * 8,
            "ptrdiff_t": int(macros["__SIZEOF_PTRDIFF_T__"]) * 8,
            "int128": "__SIZEOF_INT128__" in macros,
            "wchar": f"{'' if layout['wchar_signed'] else 'u'}int{layout['wchar_bits']}",
            "char_signed": layout["char_signed"],
            "short_enums": "-fshort-enums" in line,
            "pic": "pie" if "-pic-is-pie" in line else "pic" if level else "none",
            "pic_level": level,
            "pic_is_fixed": values_of("-pic-level", others[0])
            == values_of("-pic-level", others[1]),
        }

    # Processors

    def find_cpus(self) -> None:
        words_of_arch = self.words_of_arch
        listed = {cpu for word in words_of_arch.values() for cpu in clang_cpus(word)}
        names = (
            sorted({*listed, *OTHER_CPUS.get(self.name, ())} - {*HOST_CPUS})
            if self.cpu_flag
            else []
        )
        # NVPTX shares one list with AMD's processors.
        names = [name for name in names if self.name != "nvptx" or name.startswith("sm_")]
        self.cpus: dict[str, tuple[str, set[str]]] = {UNNAMED: ("", set())}
        self.llvm_names: dict[str, str] = {}

        def ask(cpu: str) -> dict[str, set[str]]:
            # Clang drops, in silence, a GPU that is another architecture's.
            passing = {
                a: w
                for a, w in words_of_arch.items()
                if "-target-cpu" in (cc1_line(w, self.cpu_flag + cpu) or ())
            }
            found = {
                arch: self.features(word, self.cpu_flag + cpu) for arch, word in passing.items()
            }
            return {arch: features for arch, features in found.items() if features is not None}

        for cpu, by_arch in each(ask, names).items():
            if by_arch:
                arch = max(by_arch, key=lambda name: len(by_arch[name]))
                self.cpus[cpu] = "" if len(by_arch) == len(words_of_arch) else arch, by_arch[arch]
                passed = values_of(
                    "-target-cpu", cc1_line(words_of_arch[arch], self.cpu_flag + cpu)
                )[0]
                self.llvm_names |= {cpu: passed} if passed != cpu else {}

    def extreme_cpu(self, arch: str, pick: Any) -> list[str]:
        """The flag for the CPU with the most features, or the fewest."""
        fitting = [
            cpu for cpu, (own, _) in self.cpus.items() if own in ("", arch) and cpu != UNNAMED
        ]
        if not fitting or not self.cpu_flag:
            return []
        return [self.cpu_flag + pick(fitting, key=lambda cpu: len(self.cpus[cpu][1]))]

    # Platforms

    def platform(self, arch: str, triple: str) -> Facts | None:
        richest = self.extreme_cpu(arch, max)
        # A system may need a CPU to be named.
        facts = self.facts(triple) or (
            (named := self.facts(triple, *richest)) and named | {"cpu": UNNAMED}
        )
        if not facts:
            return None
        abis = self.family.fields["abi"].flags.items()
        layouts = {abi: self.compile(triple, flag) for flag, abi in abis}
        # Each ABI that it takes, with its data layout if that is another.
        facts["abis"] = {
            abi: data_layout_of(result[1]).replace(facts["data_layout"], "")
            for abi, result in layouts.items()
            if result
        }
        cpu = facts["cpu"]
        self.cpus.setdefault(cpu, ("", self.features(triple) or set()))
        always: set[str] = set()
        for flags in (self.extreme_cpu(arch, pick) for pick in (min, max)):
            if flags and (found := self.features(triple, *flags)) is not None:
                always |= edits_between(self.cpus[flags[0].partition("=")[2]][1], found)
        by_default = edits_between(self.cpus[cpu][1], self.features(triple) or set()) - always
        return facts | {
            "compiles": True,
            "features": as_changes(sorted(always)),
            "default_features": as_changes(sorted(by_default)),
        }

    def refused_platform(self, arch: str, endian: Any) -> Facts:
        """Where this release needs a system to be named, the usual one gives the types."""
        facts = self.family.platform(arch, endian, "", None).as_dict() | {"compiles": False}
        return {k: v for k, v in facts.items() if k not in ("arch", "endian", "resized")}

    def platforms(self) -> tuple[list[Platform], list[Variation]]:
        plain, variations = [], []
        portable = (f"unknown-{name}" for name in platforms.PORTABLE_SYSTEMS)
        systems = [*portable, *self.family.own_systems]
        for (arch, endian), word in self.variants.items():
            base = self.platform(arch, word) or self.refused_platform(arch, endian)
            plain.append(Platform(arch, endian, **base, resized=self.resized(word)))
            found = each(partial(self.platform, arch), [f"{word}-{system}" for system in systems])
            for triple, facts in found.items():
                system = triple.rpartition("-")[2]
                variations.append(Variation(arch, endian, system, None, changes(base, facts)))
                for libc in LIBCS.get(system, ()) if facts else ():
                    changed = changes(facts or {}, self.platform(arch, f"{triple}-{libc}"))
                    variations.append(Variation(arch, endian, system, libc, changed))
        return plain, [variation for variation in variations if variation.changes]

    def refused_cpus(self) -> dict[str, tuple[tuple[str, str], ...]]:
        """By processor, the architectures and the family's own systems that do not take it."""
        systems = [*self.family.own_systems, "unknown-none"] if self.family.own_systems else []

        def refusing(cpu: str) -> tuple[tuple[str, str], ...]:
            flags = [] if cpu == UNNAMED else [self.cpu_flag + cpu]
            return tuple(
                (arch, system.partition("-")[2])
                for arch, word in sorted(self.words_of_arch.items())
                for system in systems
                if self.cpus[cpu][0] in ("", arch) and not self.compile(f"{word}-{system}", *flags)
            )

        return {cpu: places for cpu, places in each(refusing, sorted(self.cpus)).items() if places}

    def resized(self, word: str) -> dict[str, str]:
        found = {}
        for bits in ("32", "64"):
            line = cc1_line(word, f"-m{bits}", *self.extreme_cpu("", min))
            other = self.arch_of.get("".join(values_of("-triple", line)).partition("-")[0])
            if other not in (None, self.arch_of[word]):
                found[bits] = str(other)
        return found

    # Flags

    def feature_flags(self, heeded: Iterable[str]) -> dict[str, list[str]]:
        """The flags that do nothing but pass features to the front end."""
        arch = self.arch_of[self.widest]

        def edits(flag: str) -> list[str] | None:
            poorest, richest = (edits_on(self.extreme_cpu(arch, pick), flag) for pick in (min, max))
            poorest = edits_on([], flag) or poorest
            # What a flag passes must not depend on the CPU, as the version in -mhvx does.
            return None if poorest and richest and poorest[0] != richest[0] else richest or poorest

        def edits_on(context: list[str], flag: str) -> list[str]:
            plain = cc1_line(self.widest, *context) or []
            line = cc1_line(self.widest, *context, flag) or plain
            if without_features(line) != without_features(plain) and flag not in self.other_flags:
                return []
            before, after = (values_of("-target-feature", some) for some in (plain, line))
            withdrawn = [f"-{name}" for name in sorted(enabled(before) - enabled(after))]
            added = [e[0] + RENAMED.get(e[1:], e[1:]) for e in after if e not in before]
            return list(dict.fromkeys(added + withdrawn))

        # AIX's flags for TLS are fields, though older releases pass them as plain features.
        candidates = [
            f
            for f in sorted(heeded)
            if not re.search("=|-float$|^-E|endian|^-m(aix)?(32|64)$|hvx|^-maix-s[hm]", f)
            or "quad" in f
        ]
        probed = each(edits, [*candidates, *self.other_flags])
        found = {
            flag: own
            for flag, own in probed.items()
            if own is not None and probed.get(opposite(flag), []) is not None
        }
        # A flag that restates the default passes nothing new, and is the opposite of one that does.
        for flag, own in list(found.items()):
            twin = opposite(flag)
            if own and found.get(twin) == []:
                found[twin] = ["-+"[own[0][0] == "-"] + own[0][1:]]
        # The values of one flag exclude each other.
        choices = [flag for flag in self.other_flags if "=" in flag]
        alternatives = [edit[1:] for flag in choices for edit in found[flag] if edit[0] == "+"]
        for flag in choices:
            found[flag] = [f"{'-+'[f'+{name}' in found[flag]]}{name}" for name in alternatives]
        return {
            flag: own if opposite(flag) not in found else [max(own, key=partial(_names, flag))]
            for flag, own in found.items()
            if own
        }


def _names(flag: str, edit: str) -> bool:
    return edit == f"+{flag[2:]}"


def opposite(flag: str) -> str:
    return f"-m{flag[5:]}" if flag.startswith("-mno-") else f"-mno-{flag[2:]}"


def data_layout_of(module: str) -> str:
    return str(re.findall(r'datalayout = "(.*)"', module)[0])


def edits_between(before: set[str], after: set[str]) -> set[str]:
    return {f"+{name}" for name in after - before} | {f"-{name}" for name in before - after}


def changes(base: Facts, facts: Facts | None) -> Facts:
    return (
        {key: value for key, value in facts.items() if base.get(key) != value}
        if facts
        else {"compiles": False}
    )


def without_features(line: Sequence[str]) -> list[str]:
    return [
        w
        for before, w in zip(["", *line], line, strict=False)
        if "-target-feature" not in (before, w)
    ]


def flag_effects(
    prober: Prober, flags: dict[str, str]
) -> tuple[dict[str, set[str]], dict[tuple[str, bool], Refusal]]:
    """For each edit: what else it changes, and the edits, CPUs and platforms that refuse it."""
    triple, arch = prober.widest, prober.arch_of[prober.widest]
    # One CPU stands for all that clang passes on under its name.
    cpus = sorted({prober.llvm_names.get(c, c) for c in prober.cpus} - {UNNAMED})
    cpus = [cpu for cpu in cpus if cpu in prober.cpus]
    richest = prober.extreme_cpu(arch, max)
    effects: dict[str, set[str]] = {}
    refusals: dict[str, Refusal] = {}

    @cache
    def by_cpu(word: str, *flags: str) -> dict[str, set[str] | None]:
        def ask(cpu: str) -> set[str] | None:
            own = prober.words_of_arch.get(prober.cpus[cpu][0]) if cpu else None
            return prober.features(own or word, *([prober.cpu_flag + cpu] if cpu else []), *flags)

        return each(ask, cpus or [""])

    def takes(word: str, flag: str) -> bool:
        most = prober.extreme_cpu(prober.arch_of[word.partition("-")[0]], max)
        return bool(prober.compile(word, *most, flag) or prober.compile(word, flag))

    for edit, flag in flags.items():
        taking = [word for word in prober.variants.values() if takes(word, flag)]
        word = triple if triple in taking or not taking else taking[0]
        plain, results = by_cpu(word), by_cpu(word, flag)
        effects[edit] = set().union(
            *(
                edits_between(plain[cpu] or set(), got)
                for cpu, got in results.items()
                if got is not None
            )
        ) - {edit}
        failing = {cpu for cpu, got in results.items() if got is None}
        refusals[edit] = Refusal(
            cpus=frozenset(c for c in prober.cpus if prober.llvm_names.get(c, c) in failing),
            arches=frozenset(
                prober.arch_of[w] for w in prober.variants.values() if w not in taking
            ),
            systems=frozenset(
                system.partition("-")[2]
                for system in prober.family.own_systems
                if not any(takes(f"{w}-{system}", flag) for w in taking)
            ),
        )
    usable = [edit for edit, flag in flags.items() if prober.compile(triple, *richest, flag)]
    pairs = [
        (a, b) for a, b in combinations(usable, 2) if a[1:] != b[1:] and not (a[0] == b[0] == "-")
    ]
    for (a, b), taken in zip(
        pairs,
        in_parallel(lambda p: prober.compile(triple, *richest, flags[p[0]], flags[p[1]]), pairs),
        strict=True,
    ):
        if not taken:
            refusals[a] = refusals[a].replace(changes={**refusals[a].changes, **as_changes([b])})
    return effects, {read_edit(e): row for e, row in sorted(refusals.items()) if row != Refusal()}


def is_known_to_clang(name: str) -> bool:
    word = next(iter(families.load(name).arch_names))
    return "unknown target triple" not in clang("-target", word, "-E", "-x", "c", "-").stderr


def by_clang(name: str) -> Survey | None:
    if not is_known_to_clang(name):
        return None
    prober = Prober(name)
    prober.find_cpus()
    plain, variations = prober.platforms()
    rows: list[Any] = [*(row.as_dict() for row in plain), *(row.changes for row in variations)]
    if all(row.get("cpu") != UNNAMED for row in rows):
        del prober.cpus[UNNAMED]  # clang always names one
    contexts = [
        " ".join([f"{word}{system}", *prober.extreme_cpu(arch, max)])
        for (arch, _), word in prober.variants.items()
        for system in ("", *(f"-{pair}" for pair in prober.family.own_systems[:1]))
    ]
    usual = clang_takes(*contexts, *MORE_CONTEXTS.get(name, ()))
    heeded = usual.flags
    feature_flags = prober.feature_flags(heeded) if prober.has_backend else {}
    if prober.has_backend:
        feature_flags |= {flag: [f"+{f}"] for flag, f in register_flags(prober.widest).items()}
    by_edit = {edits[0]: flag for flag, edits in reversed(feature_flags.items()) if len(edits) == 1}
    by_edit = {edit: flag for edit, flag in by_edit.items() if not flag.startswith("-ffixed")}
    if prober.family.has_float_flags and prober.has_backend:
        by_edit[SOFT] = "-msoft-float"
    effects, refusals = flag_effects(prober, by_edit)

    names = set(OTHER_FEATURES.get(name, ())).union(
        *(features for _, features in prober.cpus.values()),
        *(as_changes(edits) for edits in (*feature_flags.values(), *effects.values())),
        *(row.get(kind, ()) for row in rows for kind in ("features", "default_features")),
    )
    # One feature needs another if the effects of their flags agree on it, both ways.
    closures = {
        feature: {feature}
        | {
            e[1:]
            for e in effects.get(f"+{feature}", ())
            if e[0] == "+" and f"-{feature}" in effects.get(f"-{e[1:]}", ())
        }
        for feature in names
    }
    for edit, found in effects.items():
        needed = (
            {f"+{f}" for f in closures.get(edit[1:], ())}
            if edit[0] == "+"
            else {f"-{f}" for f in names if edit[1:] in closures[f]}
        )
        found -= needed
    cpu_flags = {
        f"-m{cpu.removeprefix(name)}": cpu
        for cpu in prober.cpus
        if f"-m{cpu.removeprefix(name)}" in heeded and cpu.startswith(f"{name}v")
    }
    tuned = prober.extreme_cpu(prober.arch_of[prober.widest], max)
    tunes = bool(tuned) and "-tune-cpu" in (
        cc1_line(prober.widest, *tuned, "-mtune=" + tuned[0].partition("=")[2]) or ()
    )
    cpus = {cpu: (arch, words(features)) for cpu, (arch, features) in prober.cpus.items()}
    facts: Tables = {
        "HAS_BACKEND": ("bool", "Whether LLVM has a code generator.", prober.has_backend),
        "TUNES": ("bool", "Whether it heeds -mtune.", tunes),
        "PLATFORMS": ("tuple[Platform, ...]", "Each variant with no system.", tuple(plain)),
        "VARIATIONS": ("tuple[Variation, ...]", "What each system changes.", tuple(variations)),
        "CPU_FLAGS": ("dict[str, str]", "Flag -> the processor that it names.", cpu_flags),
        **feature_table(closures, llvm_features(prober.widest)),
        **flag_table({flag: as_changes(edits) for flag, edits in feature_flags.items()}),
    }
    # Clang takes -mabi only with a value that it knows, so the question with any value fails.
    abi_flags = (
        flag for flag in prober.family.flags if flag.startswith("-mabi=") and prober.has_backend
    )
    takes = Takes(
        frozenset((*heeded, *abi_flags)),
        usual.ignored,
        usual.values,
        only_for=usual.only_for,
        cpu_rows=cpus,
        passed_as=prober.llvm_names,
        effects={
            read_edit(edit): as_changes(sorted(found))
            for edit, found in sorted(effects.items())
            if found or edit == SOFT
        },
        refusals=refusals,
        refused_cpus=prober.refused_cpus(),
    )
    lines = [*contexts, *(f"{prober.widest} {flag}" for flag in feature_flags if "-no" not in flag)]
    macros = small_macros.tables(prober, sorted(names), sorted(prober.cpus))
    return Survey(takes, {"tables": facts, "macro_tables": macros}, lines)


def by_gcc(name: str, tables: Tables) -> Survey:
    """A CPU that clang lacks has the features whose flags of the same name GCC turns on."""
    prober, by_clang = Prober(name), table_of(tables, "CPUS")
    family, cpu_flag = prober.family, prober.cpu_flag
    compilers = GCCS[name][0][: 1 if in_use["gcc"] == 15 else None]  # 15 has only the first
    takes = gcc_takes(compilers, {})
    named = takes.values.get(cpu_flag, frozenset()) - {*HOST_CPUS}

    def row(cpu: str) -> tuple[str, str]:
        report = run(installed(compilers[-1]), cpu_flag + cpu, "-Q", "--help=target").stdout
        found = re.findall(r"-m(\S+)\s+\[enabled\]", report)
        return "", words((graph_of(tables).rows.keys() & found) - {"secure-plt"})

    own = sorted(named - {*by_clang, *map(family.gcc_cpu, by_clang)})
    return Survey(takes.replace(cpus=named, cpu_rows=each(row, own)))
