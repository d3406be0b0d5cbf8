"""x86 processors, features and feature flags."""

from __future__ import annotations

import re
from collections.abc import Sequence

from compilers import clang, in_use, installed, parse_macros, run

from .probes import (
    as_changes,
    cc1_line,
    clang_cpus,
    clang_options,
    clang_takes,
    each,
    enabled,
    feature_table,
    flag_table,
    gcc_choices,
    gcc_flags,
    gcc_takes,
    ir_features,
    llvm_features,
    values_of,
)
from .releases import Survey, graph_of, table_of
from .writer import Tables, words

GCC = "x86_64-linux-gnu-gcc"
GCC_RELEASES = (12, 14, 15)
# Flags that switch features under another name.
RENAMING_FLAGS = """
    -m80387 -mno-80387 -msse4 -mno-sse4 -mapxf -mno-apxf -mgeneral-regs-only -mno-fp-ret-in-387
""".split()
# Clang adds these to SSE and AVX unless they are turned off, though neither needs them.
COMPANIONS = ("mmx", "popcnt", "crc32", "xsave")
# These choose how code is written, not what the processor has, and stay unmodelled.
MITIGATIONS = "lvi-cfi|retpoline"
# Until clang 22, LLVM had AVX-512 and AVX10 in two widths. No processor has only the narrow one.
TWO_WIDTHS = {
    "avx512f": "avx512f evex512",
    **{name: f"{name}-256 {name}-512" for name in ("avx10.1", "avx10.2")},
}
_WIDTH = "-(256|512)$"
GCC_NAMES = {"80387": "x87", "abm": "lzcnt"}


def _features(triple: str, cpu: str, *edits: str) -> set[str]:
    found = enabled(ir_features("-cc1", "-triple", triple, "-target-cpu", cpu, *_options(edits)))
    return set(filter(None, map(_plain_name, found)))


def _plain_name(feature: str) -> str:
    """The tuple's word for it, or nothing for one that only chooses the width."""
    return "" if feature.endswith(("-256", "evex512")) else feature.removesuffix("-512")


def _spelled() -> dict[str, str]:
    return TWO_WIDTHS if in_use["clang"] < 22 else {}


def _options(edits: Sequence[str]) -> list[str]:
    spelled = (edit[0] + n for edit in edits for n in _spelled().get(edit[1:], edit[1:]).split())
    return [word for edit in spelled for word in ("-target-feature", edit)]


def _macros(triple: str, cpu: str, *edits: str) -> set[str]:
    options = _options(edits)
    defined = parse_macros(
        clang("-cc1", "-triple", triple, "-target-cpu", cpu, *options, "-dM", "-E", "-").stdout
    )
    return {name for name in defined if not name.startswith(("__FLT", "__BFLT", "__GCC_HAVE"))}


def by_clang() -> Survey:
    descriptions = llvm_features("x86_64")

    def edits_of(flag: str) -> list[str]:
        edits = values_of("-target-feature", cc1_line("x86_64-linux-gnu", flag))
        return [re.sub(_WIDTH, "", edit) for edit in edits if "evex512" not in edit]

    named = [
        f for f in clang_options() if re.sub("^-m(no-)?", "", f) in descriptions and f[:2] == "-m"
    ]
    named += [flag for flag in clang_options() if "avx10" in flag and flag not in named]
    named = [flag for flag in named if not re.search(MITIGATIONS, flag)]
    flags = {flag: edits for flag, edits in each(edits_of, named + RENAMING_FLAGS).items() if edits}
    flags = {
        flag: edits
        for flag, edits in flags.items()
        if flag in RENAMING_FLAGS
        or [edit[1:] for edit in edits] == [re.sub(f"^-m(no-)?|{_WIDTH}", "", flag)]
    }
    wide = clang_cpus("x86_64")
    cpus = each(
        lambda name: _features("x86_64" if name in wide else "i386", name), clang_cpus("i386")
    )
    names = {edit[1:] for edits in flags.values() for edit in edits}.union(*cpus.values())
    bare = ["-x87", *(f"-{name}" for name in COMPANIONS)]
    closures = each(
        lambda name: _features("i386", "i386", *bare, f"+{name}") | {name}, sorted(names)
    )
    closures |= {name: closures[name] | {"xsave"} for name in closures if name.startswith("xsave")}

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

    feature_flags = {flag: as_changes(edits) for flag, edits in flags.items()}
    facts: Tables = {
        **flag_table(feature_flags),
        **feature_table(closures, descriptions),
    }
    macros: Tables = {
        "FEATURES": ("dict[str, str]", "Feature -> the macros that it alone defines.", own_macros),
        "CPUS": (
            "dict[str, str]",
            "Processor -> the macros that name it.",
            each(cpu_macros, cpus),
        ),
    }
    takes = clang_takes(
        "x86_64-linux-gnu", "i686-linux-gnu", "x86_64-apple-darwin", "x86_64-windows"
    ).replace(
        cpu_rows={name: _row(name in wide, features) for name, features in cpus.items()},
        spelled={name: words for name, words in _spelled().items() if name in names},
    )
    lines = [f"x86_64-linux-gnu {flag}" for flag in flags if "-mno-" not in flag]
    lines += (f"i386-linux-gnu -march={name}" for name in cpus)
    return Survey(takes, {"tables": facts, "macro_tables": macros}, lines)


def _row(is_wide: bool, features: set[str]) -> tuple[str, str]:
    return "x86-64" if is_wide else "i386", words(features)


def by_gcc(tables: Tables) -> Survey:
    graph, by_clang = graph_of(tables), table_of(tables, "CPUS")
    names = graph.rows.keys()
    wide, cpus = gcc_choices(GCC, "-march=?"), gcc_choices(GCC, "-m32", "-march=?")
    cpus.remove("native")

    def as_gcc_has_it(name: str) -> tuple[str, str]:
        # In 32-bit mode GCC says that every core has SAHF; early ones lack it in 64-bit mode.
        mode = "-m64" if name in wide else "-m32"
        report = run(installed(GCC), mode, f"-march={name}", "-Q", "--help=target").stdout
        states = re.findall(r"^  -m(\S+)\s+\[(en|dis)abled\]", report, re.M)
        said = {GCC_NAMES.get(flag, flag) for flag, _ in states} & names
        on = {GCC_NAMES.get(flag, flag) for flag, state in states if state == "en"} & names
        if ("apxf", "en") in states:
            on |= table_of(tables, "FEATURE_FLAGS")["-mapxf"].keys()
        # GCC has no flags for the rest. Every core with SSE has these two.
        arch, usual = by_clang.get(name, ("", "cmov cx8" if "sse" in on else ""))
        return _row(name in wide or arch == "x86-64", on | (graph.of(usual) - said))

    values = {"-march=": {*cpus, "native"}, "-mtune=": gcc_choices(GCC, "-m32", "-mtune=?")}
    own_flags = {
        flag: {GCC_NAMES.get(name, name): "no-" not in flag}
        for flag in sorted(gcc_flags(GCC)[0])
        if (name := re.sub("^-m(no-)?", "", flag)) in names | GCC_NAMES.keys()
    }
    takes = gcc_takes([GCC], values).replace(cpu_rows=each(as_gcc_has_it, cpus))
    return Survey(takes, {"tables": flag_table(own_flags)})
