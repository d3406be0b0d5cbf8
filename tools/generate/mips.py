"""MIPS processors and extensions, from clang's and GCC's predefined macros."""

from __future__ import annotations

from compilers import installed, macros, upstream_clang

from .probes import (
    clang_cpus,
    clang_takes,
    each,
    feature_table,
    gcc_compiles,
    gcc_flags,
    gcc_takes,
    llvm_features,
)
from .releases import Survey
from .writer import Tables, words

GCC = "mipsel-linux-gnu-gcc"
GCC_RELEASES = (12, 14)
# The rest of LLVM's features are ISAs, CPUs and fields of the tuple.
FEATURES = """
    cnmips cnmipsp crc dsp dspr2 dspr3 eva ginv micromips mips16 mips3d msa mt sym32
    use-tcc-in-div virt
""".split()
NEEDS = {"dspr2": {"dsp"}, "dspr3": {"dspr2"}, "cnmipsp": {"cnmips"}}
FEATURE_MACROS = {"__mips_dsp": "dsp", "__mips_dspr2": "dspr2", "__mips_msa": "msa"}
CORRECTIONS = {
    # No macro tells the Octeon+ instructions from the first Octeon's.
    "octeon": ("mips64r2", "cnmips"),
    **dict.fromkeys(("octeon+", "octeon2", "octeon3"), ("mips64r2", "cnmips cnmipsp")),
    # The PlayStation Portable's core, which only its own GCC knows.
    "allegrex": ("mips2", ""),
}


def _row(defined: dict[str, str] | None) -> tuple[str, str]:
    assert defined
    level, release = defined["__mips"], defined.get("__mips_isa_rev", "1")
    isa = f"mips{level}" + (f"r{release}" if release != "1" else "")
    return isa, words(name for macro, name in FEATURE_MACROS.items() if macro in defined)


def _gcc_macros(cpu: str) -> dict[str, str] | None:
    modes = ("-mfp32", "-mfp64", "-msoft-float")
    return next(filter(None, (macros([installed(GCC)], f"-march={cpu}", m) for m in modes)), None)


def by_clang() -> Survey:
    def row(name: str) -> tuple[str, str]:
        if name.startswith("mips") or name in CORRECTIONS:
            return CORRECTIONS.get(name, (name, ""))
        # Clang's __mips gives the ABI's width, not the CPU's.
        compiler = [upstream_clang(), "--no-default-config", "-target", "mips"]
        arch = _row(_gcc_macros(name))[0]
        compiler += ["-mabi=64"] if "64" in arch else []
        return arch, _row(macros(compiler, f"-march={name}"))[1]

    takes = clang_takes("mips-linux-gnu", "mips-elf -mno-abicalls -mgpopt")
    described = llvm_features("mips")
    facts = feature_table({name: NEEDS.get(name, set()) for name in FEATURES}, described)
    lines = [f"mips-linux-gnu -m{flag}" for flag in ("dspr2", "msa", "soft-float", "single-float")]
    cpus = each(row, clang_cpus("mips"))
    return Survey(takes.replace(cpu_rows=cpus), {"tables": facts}, lines)


def by_gcc(tables: Tables) -> Survey:
    spellings = sorted(gcc_flags(GCC)[1]["-march="] - {"native", "from-abi"})
    by_spelling = each(_gcc_macros, spellings)
    # GCC reports the CPU by its canonical name.
    canonical = {name: (m or {})["_MIPS_ARCH"].strip('"') for name, m in by_spelling.items()}
    cpus = {name: _row(by_spelling[name]) for name in canonical.values()} | CORRECTIONS
    # The assembler lacks a few of GCC's processors.
    soft = "-msoft-float", "-mno-loongson-mmi"
    taken = each(lambda name: gcc_compiles(GCC, f"-march={name}", *soft), spellings)
    aliases = {name: cpu for name, cpu in canonical.items() if name != cpu}
    facts: Tables = {
        "CPU_ALIASES": ("dict[str, str]", "GCC's other spellings of those names.", aliases)
    }
    takes = gcc_takes([GCC], {"-march=": filter(taken.__getitem__, spellings)})
    return Survey(takes.replace(cpu_rows=cpus), {"tables": facts})
