"""AArch64 architectures, processors and extensions."""

from __future__ import annotations

import re

from compilers import clang, installed, macros

from .probes import (
    cc1_line,
    clang_cpus,
    clang_takes,
    each,
    enabled,
    family_modules,
    feature_table,
    gcc_assembly,
    gcc_choices,
    gcc_takes,
    llvm_features,
    register_flags,
    roots,
    triple_features,
    values_of,
)
from .writer import Modules, Tables

TRIPLE = "aarch64-none-elf"
GCC = "aarch64-linux-gnu-gcc"
# Spellings that clang takes and does not list.
OTHER_MODIFIERS = ["rdma"]
# Modifiers that stand for several features and, in LLVM, for one more that only names the group.
GROUPS = ["crypto"]
# What a feature needs shows only through its modifier, and these have none.
NEEDS = {"fptoint": ["fp-armv8"], "altnzcv": ["flagm"], "rcpc-immo": ["rcpc"]}
# The compilers differ on half precision.
GCC_BASES = {"armv8-r": "armv8-r+nofp16", "armv9-a": "armv9-a+fp16fml"}
_VERSION = re.compile(r"v(\d)(\.\d+)?([ar])")


def _split(features: set[str]) -> tuple[set[str], set[str]]:
    versions = {name for name in features if _VERSION.fullmatch(name)}
    return versions, features - versions - set(GROUPS)


def _arch_of(*flags: str) -> str:
    passed = enabled(values_of("-target-feature", cc1_line(TRIPLE, *flags)))
    return _VERSION.sub(r"armv\1\2-\3", _split(passed)[0].pop())


def _passed_as(cpu: str) -> str:
    return values_of("-target-cpu", cc1_line(TRIPLE, f"-mcpu={cpu}"))[0]


def _features(flag: str) -> set[str]:
    return _split(triple_features(TRIPLE, flag))[1]


def modules() -> Modules:
    descriptions = llvm_features("aarch64")
    listed = clang("-target", TRIPLE, "--print-supported-extensions").stdout
    names = [
        n for n in re.findall(r"^    ([a-z]\S*)", listed, re.M) + OTHER_MODIFIERS if n not in GROUPS
    ]
    pulled = each(lambda name: _features(f"-march=armv8-a+nofp+{name}"), names)
    # A modifier's own feature is the one that no smaller modifier also gives.
    modifiers = {}
    for name, features in pulled.items():
        own = features.difference(*(other for other in pulled.values() if other < features))
        modifiers[name] = name if name in own else max(own, key=lambda f: f in descriptions)
    closures = {modifiers[name]: features for name, features in pulled.items()}

    arch_names = [_VERSION.sub(r"armv\1\2-\3", v) for v in descriptions if _VERSION.fullmatch(v)]
    arches = each(lambda name: _split(triple_features(TRIPLE, f"-march={name}")), arch_names)
    by_clang = each(
        lambda name: (_arch_of(f"-mcpu={name}"), _features(f"-mcpu={name}")), clang_cpus("aarch64")
    )

    def as_gcc_has_it(name: str) -> tuple[str, set[str]]:
        arch, *extras = re.findall(r"\.arch (\S+)", gcc_assembly(GCC, f"-mcpu={name}"))[0].split(
            "+"
        )
        # To GCC, crypto is the same two extensions on every architecture.
        named = [part for extra in extras for part in extra.replace("crypto", "aes sha2").split()]
        defined = macros([installed(GCC)], f"-mcpu={name}") or {}
        if "__ARM_FEATURE_FP16_SCALAR_ARITHMETIC" not in defined:
            named = [extra for extra in named if not extra.startswith("fp16")]
        if "__ARM_FEATURE_FP16_FML" in defined:
            named.append("fp16fml")
        flag = "+".join(
            (f"-march={GCC_BASES.get(arch, arch)}", *(n for n in named if n in modifiers))
        )
        return arch, _features(flag)

    gcc_cpus = gcc_choices(GCC, "-mcpu=?")
    by_gcc = each(as_gcc_has_it, gcc_cpus)
    for _, features in (*arches.values(), *by_clang.values()):
        closures |= {name: {name, *NEEDS.get(name, ())} for name in features - closures.keys()}

    registers = register_flags(TRIPLE)
    closures |= {name: {name} for name in registers.values()}

    def rows(cpus: dict[str, tuple[str, set[str]]]) -> dict[str, tuple[str, str]]:
        return {name: (arch, roots(features, closures)) for name, (arch, features) in cpus.items()}

    values = {
        "-march=": set(gcc_choices(GCC, "-march=?")),
        "-mcpu=": set(gcc_cpus),
        "-mtune=": set(gcc_cpus),
    }
    facts: Tables = {
        "ARCHES": (
            "dict[str, tuple[str, str]]",
            "Architecture -> (LLVM's features for it and for those that it includes, features).",
            {name: (" ".join(sorted(v)), roots(f, closures)) for name, (v, f) in arches.items()},
        ),
        "MODIFIERS": ("dict[str, str]", "+modifier -> feature.", modifiers),
        "REGISTER_FLAGS": ("dict[str, str]", "Flag -> the feature that it turns on.", registers),
        **feature_table(closures, descriptions),
    }
    llvm = clang_takes("aarch64-linux-gnu", "arm64-apple-darwin", "aarch64-windows").replace(
        passed_as={name: cpu for name, cpu in each(_passed_as, by_clang).items() if name != cpu},
        extensions=frozenset((*modifiers, *GROUPS)),
    )
    gcc = gcc_takes([GCC], values).replace(
        arch_features={
            name: roots(_features(f"-march={base}"), closures) for name, base in GCC_BASES.items()
        },
        extensions=frozenset(gcc_choices(GCC, "-march=armv8-a+?")),
    )
    return family_modules(facts, (llvm, rows(by_clang)), (gcc, rows(by_gcc)))
