"""Give each tool the options that we emit for it, and compare what it builds with the tuple."""

from __future__ import annotations

import importlib
import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

import targettuple
from compilers import installed, llvm_tool, of_release, run, upstream_clang
from targettuple import Target, TargetError
from targettuple.emit import macros
from targettuple.emit._options import chooses_pic, pic_flags

from . import gcc
from .departure import ACCEPTED
from .effects import build_options, compare_code, compare_objects
from .facts import differing
from .gcc_lines import TRIPLES
from .judge import Verdict
from .lines import LARGE, to_cc1, value
from .objects import check_object, facts_in
from .observe import Answers, Observation, describe_object, observe_clang

# Toolchains of one family whose own defaults differ.
PREFIXES = {
    "mips": ("mips-linux-gnu", "mips64el-linux-gnuabi64", "mipsisa32r6el-linux-gnu"),
    "arm": ("arm-linux-gnueabi", "arm-linux-gnueabihf", "arm-none-eabi"),
    "aarch64": ("aarch64-linux-gnu",),
    "riscv": ("riscv64-linux-gnu",),
    "x86": ("x86_64-linux-gnu", "i686-linux-gnu"),
}
# The one of each family that the newer releases of GCC have too.
NEWER = {name: prefixes[0] for name, prefixes in PREFIXES.items()} | {"mips": "mipsel-linux-gnu"}
# Clang's doubts about a name or a choice, however it is spelled.
OF_THE_TARGET = "no target microcontroller|is deprecated|mismatch between arch|by current library"
MODULE = "define i32 @f(i32 %a) { ret i32 %a }\n"

Differences = Iterator[tuple[str, tuple[Any, Any]]]


def draw(random: Random) -> list[str]:
    """A line that resolves, under clang's rules or GCC's."""
    while True:
        name = random.choice((*LARGE, "small", "gcc", "gcc"))
        line = importlib.import_module(f"sweep.{name}").draw(random)
        line += "--toolchain", "debian-gcc" if name == "gcc" else "llvm"
        try:
            targettuple.resolve(line)
        except TargetError:
            continue
        return list(line)


def observe_tool(command: Sequence[str]) -> Observation:
    """Run a tool whose last word is its input's text, or a cc1 line that makes its input."""
    *words, source = command
    with tempfile.TemporaryDirectory() as folder:
        if source.startswith("-triple"):
            run(
                upstream_clang(),
                "-cc1",
                *source.split(),
                "-emit-obj",
                "-o",
                "in",
                "-",
                stdin="int v;",
                cwd=folder,
            )
        else:
            Path(folder, "in").write_text(source)
        result = run(*words, "in", "-o", "out", cwd=folder)
        if result.returncode or not os.path.exists(f"{folder}/out"):
            return {"error": result.stderr.strip()[-200:] or "failed"}
        return {
            "warnings": result.stderr.strip(),
            "object": describe_object(Path(folder, "out").read_bytes()),
        }


def judge(answers: Answers, line: Sequence[str]) -> Verdict:
    target = targettuple.resolve(line)
    verdict = Verdict(line)

    def options(name: str) -> list[str] | None:
        try:
            return targettuple.render(target, name).text.split()
        except TargetError:
            verdict.notes.append(f"--emit={name} says that it cannot")
            return None

    if target.backend and (cc1 := options("cc1")):
        verdict.differences |= _by_llvm(answers, target, cc1, options("clang"), options("llc"))
        verdict.differences |= _by_linkers(answers, target, " ".join(cc1), options("ld"))
    if (
        target.tuple.family in PREFIXES
        and target.tuple.os in ("linux", "none")
        and target.tuple.object_format == "elf"
    ):
        verdict.differences |= _by_gnu(answers, target, options("gcc"), options("as"))
        if line[-1] == "debian-gcc" and (compiler := options("gcc")):
            verdict.differences |= _as_the_line_itself(answers, line[:-2], compiler)
    return verdict


def _with_pic(target: Target, dialect: str, options: list[str]) -> list[str]:
    """The options leave the profile's PIC model unsaid, and other compilers have other models."""
    return options if chooses_pic(target) else [*options, *pic_flags(target.tuple, dialect)]


def _under(toolchain: str, target: Target) -> Target:
    """The same tuple, under another profile."""
    word = targettuple.render(target, "tuple").text
    return targettuple.resolve(["--tuple", word, "--toolchain", toolchain])


def _by_llvm(
    answers: Answers,
    target: Target,
    cc1: list[str],
    clang: list[str] | None,
    llc: list[str] | None,
) -> Differences:
    """Upstream's driver and Debian's must build what cc1 does."""
    drivers = {"clang": upstream_clang(), "Debian's clang": installed("clang-22")}
    line: list[str] = []
    build: list[str] = []
    if clang and not target.unmodelled:
        triple, options = clang[0].removeprefix("--target="), _with_pic(target, "clang", clang[1:])
        line = ["--no-default-config", "-target", triple, *options]
        first = answers.ask(observe_clang, upstream_clang(), *line)
        build = [] if "error" in first else build_options(first)
    built = answers.ask(observe_clang, upstream_clang(), "-cc1", *cc1, *build)
    if "error" in built:
        yield "cc1 refuses", ("", built["error"])
        return
    for name, program in drivers.items() if line else ():
        alike = [] if name == "clang" else to_cc1(*build)
        seen = answers.ask(observe_clang, program, *line, *alike)
        if "error" in seen:
            yield f"{name} refuses", ("", seen["error"])
            continue
        for warning in sorted({*seen["warnings"]} - {*built["warnings"]}):
            asked = "-Wbranch" in warning and target.tuple.as_dict()["branch_protection"] != "none"
            if not asked and not re.search(OF_THE_TARGET, warning):
                yield f"{name} warns", ("", warning)
        found = compare_objects(built, seen) | differing(
            {"abi": built["abi"]}, {"abi": seen["abi"]}
        )
        # Two releases may schedule code otherwise, so each driver is held against its own cc1.
        own = built
        if name != "clang":
            of_cc1 = targettuple.render(_under("debian-clang", target), "cc1").text.split()
            # A tuple does not keep the triple's spelling, so that comes from the target's options.
            own = answers.ask(observe_clang, program, "-cc1", *cc1[:2], *of_cc1[2:], *build)
        found |= {"cc1": ("", own["error"])} if "error" in own else compare_code(own, seen)
        yield from ((f"{name} {key}", pair) for key, pair in found.items() if "__clang" not in key)
    if llc and "class" in built["object"]:
        seen = answers.ask(observe_tool, llvm_tool("llc"), *llc, "-filetype=obj", MODULE)
        # The backend has doubts about some tuples, and voices them under clang too.
        if built["warnings"] or (
            "is not a recognized" in seen.get("warnings", "") and target.tuple.family not in LARGE
        ):
            seen = seen | {"warnings": ""}
        yield from _as_the_tuple_has_it("llc", target, seen, built["object"])


def _by_linkers(
    answers: Answers, target: Target, cc1: str, options: list[str] | None
) -> Differences:
    machine = target.tuple
    if not options or machine.object_format != "elf":
        return
    linkers = [] if targettuple.render(target, "ld").warnings else [installed("ld.lld-22")]
    if machine.family in PREFIXES and machine.os in ("linux", "none"):
        bare_arm = (machine.family, machine.os) == ("arm", "none")
        linkers.append(installed(f"{PREFIXES[machine.family][-1 if bare_arm else 0]}-ld"))
    for linker in linkers:
        # --be8 is for a final link.
        seen = answers.ask(
            observe_tool, linker, *options, *(["-e0"] if "--be8" in options else ["-r"]), cc1
        )
        if "error" in seen:
            yield f"{os.path.basename(linker)} refuses", (" ".join(options), seen["error"])


def _by_gnu(
    answers: Answers, target: Target, compiler: list[str] | None, assembler: list[str] | None
) -> Differences:
    compiler = compiler and _with_pic(target, "gcc", compiler)
    if compiler and (release := _gcc_needed(target)):
        program = of_release("gcc", release, f"{NEWER[target.tuple.family]}-gcc")
        yield from _as_the_tuple_has_it("gcc", target, _by_gcc(answers, target, program, compiler))
        return  # the older GCC and its assembler are not expected to know this target
    for prefix in PREFIXES[target.tuple.family]:
        if compiler:
            seen = _by_gcc(answers, target, installed(f"{prefix}-gcc"), compiler)
            yield from _as_the_tuple_has_it("gcc", target, seen)
            if "macros" in seen:
                yield from _macros(answers, target, ["-target", prefix, *compiler])
        if assembler:
            seen = answers.ask(observe_tool, installed(f"{prefix}-as"), *assembler, "nop\n")
            yield from _as_the_tuple_has_it("as", target, seen)


def _gcc_needed(target: Target) -> int | None:
    """The release that the options say they need, if it is newer than the usual one."""
    warnings = " ".join(targettuple.render(target, "gcc").warnings)
    found = re.search(r"need GCC (\d+) or later", warnings)
    return int(found[1]) if found else None


def _by_gcc(answers: Answers, target: Target, program: str, options: list[str]) -> Observation:
    seen = answers.ask(gcc.observe_gcc, program, *options)
    # A carried flag is the user's own, and so is a warning that goes away with it.
    if seen.get("warnings") and target.unmodelled:
        ours = [word for word in options if word not in target.unmodelled]
        return answers.ask(gcc.observe_gcc, program, *ours)
    return seen


def _as_the_line_itself(answers: Answers, line: Sequence[str], options: list[str]) -> Differences:
    """Given our options, the line's own GCC must build what it builds for the line."""
    meaning = gcc.meaning(answers, line)
    ours = gcc.ask(
        answers, [*line[:2], *options, *(flag for flag in line if flag == "-ffunction-sections")]
    )
    if meaning.outcome != ACCEPTED or "error" in ours:
        return  # the gcc sweep judges the first, and `_by_gnu` the second
    mine, theirs = (facts_in(TRIPLES[line[1]], a["object"]) for a in (ours, meaning.answer))
    found = compare_code(ours, meaning.answer) | differing(mine, theirs)
    yield from ((f"the line's own gcc: {name}", pair) for name, pair in found.items())


def _macros(answers: Answers, target: Target, line: list[str]) -> Differences:
    """GCC's macros for our options must be ours for the same tuple under a GCC profile."""
    mine = gcc.compared(macros.define(_under("gcc", target)))
    if "_MIPS_ARCH" in mine:  # a core that GCC lacks goes by its ISA
        mine["_MIPS_ARCH"] = f'"{value(line, "-march=")}"'
    if target.tuple.arch == "armv7s":  # to clang it has no profile, and GCC is given Armv7-A
        mine["__ARM_ARCH_PROFILE"] = str(ord("A"))
    ours = {f"macro {name}": defined for name, defined in mine.items()}
    facts = gcc.expected_facts(gcc.meaning(answers, line))
    theirs = {name: defined for name, defined in facts.items() if name.startswith("macro ")}
    for name, (one, other) in differing(ours, theirs).items():
        yield f"gcc {name}", (one, f"{other} from {' '.join(line[1:])}")


def _as_the_tuple_has_it(
    tool: str, target: Target, seen: Observation, reference: dict[str, Any] | None = None
) -> Differences:
    if "error" in seen or seen["warnings"]:
        yield f"{tool} objects", ("", seen.get("error") or seen["warnings"])
        return
    # Where LLVM misstates a field, which the other sweeps check, llc must do so as cc1 does.
    usual = check_object(target, reference, {}) if reference else {}
    found = differing(check_object(target, seen["object"], {}), usual)
    yield from ((f"{tool} {key}", pair) for key, pair in found.items())
    facts = facts_in(target.tuple.family, seen["object"])
    # Passing `check` allows less than the tuple has. These must be no less.
    wanted = facts_in(target.tuple.family, reference) if reference else target.tuple.as_dict()
    for name in ("fp_mode", "nan", "abi", "arch") if reference else ("fp_mode", "nan"):
        if name in facts and facts[name] != wanted.get(name, facts[name]):
            yield f"{tool} {name}", (wanted[name], facts[name])
