"""AArch64 architectures, processors and extensions."""

from __future__ import annotations

import re
from collections.abc import Container

from compilers import clang, in_use, installed, macros, using
from targettuple.model.compiler import RELEASES

from .probes import (
    cc1_line,
    clang_cpus,
    clang_takes,
    each,
    enabled,
    feature_table,
    gcc_assembly,
    gcc_choices,
    gcc_takes,
    llvm_features,
    register_flags,
    triple_features,
    values_of,
)
from .releases import Survey
from .writer import Tables, words

TRIPLE = "aarch64-none-elf"
GCC = "aarch64-linux-gnu-gcc"
GCC_RELEASES = (12, 14, 15)
# Spellings that clang takes and does not list.
OTHER_MODIFIERS = ["rdma"]
# Modifiers that stand for several features and, in LLVM, for one more that only names the group.
GROUPS = ["crypto"]
# What a feature needs shows only through its modifier, and these have none.
NEEDS = {"fptoint": ["fp-armv8"], "altnzcv": ["flagm"], "rcpc-immo": ["rcpc"]}
# The extensions on which the compilers' architectures differ: the macro for each, and since when.
GCC_ANNOUNCES = {
    "fp16": ("FP16_SCALAR_ARITHMETIC", 12),
    "fp16fml": ("FP16_FML", 12),
    "sve": ("SVE", 12),
    "sve2": ("SVE2", 12),
    "dotprod": ("DOTPROD", 12),
    "rcpc": ("RCPC", 14),
    "ls64": ("LS64", 12),
    "mops": ("MOPS", 15),
    "cssc": ("CSSC", 15),
}
# GCC's modifiers for features to which clang gives none.
GCC_MODIFIERS = {"frintts": "fptoint", "flagm2": "altnzcv", "rcpc2": "rcpc-immo", "xs": "xs"}
# These only tune, and some releases list them among a core's features.
TUNINGS = {"zcm", "zcz"}
# What LLVM's backend takes from a version, though the driver of clang 18 does not list it.
OF_VERSIONS = {"v8.4a": {"flagm"}, "v8.5a": {"sb", "ssbs", "predres"}}
_VERSION = re.compile(r"v(\d)(\.\d+)?([ar])")


def _split(features: set[str]) -> tuple[set[str], set[str]]:
    versions = {name for name in features if _VERSION.fullmatch(name)}
    return versions, features - versions - set(GROUPS) - TUNINGS


def _arch_of(*flags: str) -> str:
    passed = enabled(values_of("-target-feature", cc1_line(TRIPLE, *flags)))
    return _VERSION.sub(r"armv\1\2-\3", _split(passed)[0].pop())


def _passed_as(cpu: str) -> str:
    return values_of("-target-cpu", cc1_line(TRIPLE, f"-mcpu={cpu}"))[0]


def _features(flag: str) -> set[str]:
    return _split(triple_features(TRIPLE, flag))[1]


def _modifiers() -> dict[str, tuple[str, set[str]]]:
    """By +modifier, its own feature and all that it turns on."""
    described = llvm_features("aarch64")
    listed = clang("-target", TRIPLE, "--print-supported-extensions").stdout
    names = {*re.findall(r"^    ([a-z]\S*)", listed, re.M), *OTHER_MODIFIERS} - {*GROUPS}
    pulled = each(lambda name: _features(f"-march=armv8-a+nofp+{name}"), sorted(names))

    def own_feature(name: str) -> str:
        """The one that no smaller modifier also gives."""
        own = pulled[name].difference(*(other for other in pulled.values() if other < pulled[name]))
        return name if name in own else max(sorted(own), key=described.__contains__)

    return {name: (own_feature(name), features) for name, features in pulled.items() if features}


def by_clang() -> Survey:
    descriptions, modifiers = llvm_features("aarch64"), _modifiers()
    closures = dict(modifiers.values())
    arch_names = [_VERSION.sub(r"armv\1\2-\3", v) for v in descriptions if _VERSION.fullmatch(v)]
    arches = each(lambda name: _split(triple_features(TRIPLE, f"-march={name}")), arch_names)
    cpus = each(
        lambda name: (_arch_of(f"-mcpu={name}"), _features(f"-mcpu={name}")), clang_cpus("aarch64")
    )
    if in_use["clang"] == 18:
        for arch, features in (*((n, f) for n, (_, f) in arches.items()), *cpus.values()):
            features.update(*(OF_VERSIONS.get(version, ()) for version in arches[arch][0]))
        cpus["generic"] = "armv8-a", _features("-mcpu=generic")
    for _, features in (*modifiers.values(), *arches.values(), *cpus.values()):
        closures |= {name: {name, *NEEDS.get(name, ())} for name in features - closures.keys()}
    registers = register_flags(TRIPLE)
    closures |= {name: {name} for name in registers.values()}
    facts: Tables = {
        "ARCHES": (
            "dict[str, tuple[str, str]]",
            "Architecture -> (LLVM's features for it and for those that it includes, features).",
            {name: (words(versions), words(f)) for name, (versions, f) in arches.items()},
        ),
        "MODIFIERS": (
            "dict[str, str]",
            "+modifier -> feature.",
            {name: feature for name, (feature, _) in modifiers.items()},
        ),
        "REGISTER_FLAGS": ("dict[str, str]", "Flag -> the feature that it turns on.", registers),
        **feature_table(closures, descriptions),
    }
    takes = clang_takes("aarch64-linux-gnu", "arm64-apple-darwin", "aarch64-windows").replace(
        cpu_rows={name: (arch, words(features)) for name, (arch, features) in cpus.items()},
        passed_as={name: cpu for name, cpu in each(_passed_as, cpus).items() if name != cpu},
        extensions=frozenset((*modifiers, *GROUPS)),
    )
    lines = [
        *(f"{TRIPLE} -march=armv9.4-a+bf16+i8mm+sve2+{name}" for name in ("crypto", *modifiers)),
        *(f"{TRIPLE} -mcpu={name}" for name in cpus),
        f"{TRIPLE} -march=armv9.5-a+gcs -mbranch-protection=standard -msve-vector-bits=256",
    ]
    return Survey(takes, {"tables": facts}, lines)


def by_gcc(tables: Tables) -> Survey:
    cpus = gcc_choices(GCC, "-mcpu=?")
    arches = gcc_choices(GCC, "-march=?")
    values = {"-march=": arches, "-mcpu=": cpus, "-mtune=": cpus}
    with using("clang", max(RELEASES["clang"])):  # which says what GCC's modifiers turn on
        known = _modifiers().keys()
        takes = gcc_takes([GCC], values).replace(
            cpu_rows=each(lambda name: _as_gcc_has_it(f"-mcpu={name}", known), cpus),
            arch_features=each(lambda name: _as_gcc_has_it(f"-march={name}", known)[1], arches),
            extensions=frozenset(gcc_choices(GCC, "-march=armv8-a+?")),
        )
    own = {name: GCC_MODIFIERS[name] for name in sorted(takes.extensions & GCC_MODIFIERS.keys())}
    described = llvm_features("aarch64")
    features = feature_table({name: {name} for name in own.values()}, described)
    return Survey(takes, {"tables": {"MODIFIERS": (*tables["MODIFIERS"][:2], own), **features}})


def _as_gcc_has_it(flag: str, modifiers: Container[str]) -> tuple[str, str]:
    """GCC restates a processor for the assembler. Its macros say what that leaves unsaid."""
    arch, *extras = re.findall(r"\.arch (\S+)", gcc_assembly(GCC, flag))[0].split("+")
    # To GCC, crypto is the same two extensions on every architecture.
    named = [part for extra in extras for part in extra.replace("crypto", "aes sha2").split()]
    named = [name for name in named if name.removeprefix("no") in modifiers]
    defined = macros([installed(GCC)], flag) or {}
    for name, (macro, since) in GCC_ANNOUNCES.items():
        if in_use["gcc"] >= since:
            named.append(name if f"__ARM_FEATURE_{macro}" in defined else f"no{name}")
    features = _features("+".join((f"-march={arch}", *named)))
    return arch, words(features | {GCC_MODIFIERS[name] for name in extras if name in GCC_MODIFIERS})
