"""x86 processors, features and feature flags."""

from __future__ import annotations

import re

from compilers import clang, installed, parse_macros, run

from .probes import (
    CHANGES,
    as_changes,
    cc1_line,
    clang_cpus,
    clang_options,
    clang_takes,
    each,
    enabled,
    family_modules,
    feature_table,
    gcc_choices,
    gcc_flags,
    gcc_takes,
    ir_features,
    llvm_features,
    roots,
    values_of,
)
from .writer import Modules, Tables, words

GCC = "x86_64-linux-gnu-gcc"
# Flags that switch features under another name.
RENAMING_FLAGS = """
    -m80387 -mno-80387 -msse4 -mno-sse4 -mapxf -mno-apxf -mgeneral-regs-only -mno-fp-ret-in-387
""".split()
# Clang adds these to SSE and AVX unless they are turned off, though neither needs them.
COMPANIONS = ("mmx", "popcnt", "crc32", "xsave")
# These choose how code is written, not what the processor has, and stay unmodelled.
MITIGATIONS = "lvi-cfi|retpoline"
GCC_NAMES = {"80387": "x87", "abm": "lzcnt"}


def _features(triple: str, cpu: str, *edits: str) -> set[str]:
    options = [word for edit in edits for word in ("-target-feature", edit)]
    return enabled(ir_features("-cc1", "-triple", triple, "-target-cpu", cpu, *options))


def _macros(triple: str, cpu: str, *edits: str) -> set[str]:
    options = [word for edit in edits for word in ("-target-feature", edit)]
    defined = parse_macros(
        clang("-cc1", "-triple", triple, "-target-cpu", cpu, *options, "-dM", "-E", "-").stdout
    )
    return {name for name in defined if not name.startswith(("__FLT", "__BFLT", "__GCC_HAVE"))}


def modules() -> Modules:
    descriptions = llvm_features("x86_64")

    def edits_of(flag: str) -> list[str]:
        return values_of("-target-feature", cc1_line("x86_64-linux-gnu", flag))

    named = [
        f for f in clang_options() if re.sub("^-m(no-)?", "", f) in descriptions and f[:2] == "-m"
    ]
    named = [flag for flag in named if not re.search(MITIGATIONS, flag)]
    flags = {flag: edits for flag, edits in each(edits_of, named + RENAMING_FLAGS).items() if edits}
    flags = {
        flag: edits
        for flag, edits in flags.items()
        if flag in RENAMING_FLAGS or [edit[1:] for edit in edits] == [re.sub("^-m(no-)?", "", flag)]
    }
    wide = clang_cpus("x86_64")
    by_clang = each(
        lambda name: _features("x86_64" if name in wide else "i386", name), clang_cpus("i386")
    )
    names = {edit[1:] for edits in flags.values() for edit in edits}.union(*by_clang.values())
    bare = ["-x87", *(f"-{name}" for name in COMPANIONS)]
    closures = each(
        lambda name: _features("i386", "i386", *bare, f"+{name}") | {name}, sorted(names)
    )
    closures |= {name: closures[name] | {"xsave"} for name in closures if name.startswith("xsave")}

    gcc_wide, gcc_cpus = gcc_choices(GCC, "-march=?"), gcc_choices(GCC, "-m32", "-march=?")
    gcc_cpus.remove("native")

    def as_gcc_has_it(name: str) -> set[str]:
        # In 32-bit mode GCC says that every core has SAHF; early ones lack it in 64-bit mode.
        mode = "-m64" if name in gcc_wide else "-m32"
        report = run(installed(GCC), mode, f"-march={name}", "-Q", "--help=target").stdout
        states = re.findall(r"^  -m(\S+)\s+\[(en|dis)abled\]", report, re.M)
        said = {GCC_NAMES.get(flag, flag) for flag, _ in states} & names
        on = {GCC_NAMES.get(flag, flag) for flag, state in states if state == "en"} & names
        # GCC has no flags for these, which every core with SSE has.
        unsaid = by_clang.get(name, {"cmov", "cx8"} if "sse" in on else set()) - said
        return set().union(*(closures[feature] for feature in on | unsaid))

    def rows(cpus: dict[str, set[str]]) -> dict[str, tuple[str, str]]:
        return {
            name: ("x86-64" if name in wide + gcc_wide else "i386", roots(features, closures))
            for name, features in cpus.items()
        }

    def macros_of(name: str) -> set[str]:
        return _macros("x86_64", "x86-64", "-sse", "-fxsr", *bare, *(f"+{f}" for f in name.split()))

    by_feature = each(macros_of, ["", *sorted(names)])
    own_macros = {
        name: words(
            by_feature[name].difference(
                by_feature[""], *(by_feature[f] for f in closures[name] - {name})
            )
        )
        for name in sorted(names)
    }

    anonymous = _macros("i386", "i386") & _macros("i386", "k8")

    def cpu_macros(name: str) -> str:
        return words(macro for macro in _macros("i386", name) - anonymous if macro[2].islower())

    tunings = {*gcc_choices(GCC, "-m32", "-mtune=?")}
    values = {"-march=": {*gcc_cpus, "native"}, "-mtune=": tunings}
    gcc_only = {
        flag: {GCC_NAMES.get(name, name): "no-" not in flag}
        for flag in sorted(gcc_flags(GCC)[0] - flags.keys())
        if (name := re.sub("^-m(no-)?", "", flag)) in names | GCC_NAMES.keys()
    }
    feature_flags = {flag: as_changes(edits) for flag, edits in flags.items()} | gcc_only
    facts: Tables = {
        "FEATURE_FLAGS": (CHANGES, "Flag -> the features that it turns on and off.", feature_flags),
        **feature_table(closures, descriptions),
    }
    macros: Tables = {
        "FEATURES": ("dict[str, str]", "Feature -> the macros that it alone defines.", own_macros),
        "CPUS": (
            "dict[str, str]",
            "Processor -> the macros that name it.",
            each(cpu_macros, by_clang),
        ),
    }
    return {"macro_tables": macros} | family_modules(
        facts,
        (
            clang_takes(
                "x86_64-linux-gnu", "i686-linux-gnu", "x86_64-apple-darwin", "x86_64-windows"
            ),
            rows(by_clang),
        ),
        (gcc_takes([GCC], values), rows(each(as_gcc_has_it, gcc_cpus))),
    )
