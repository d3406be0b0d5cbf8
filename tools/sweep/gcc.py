"""Decide whether we agree with one of Debian's GCCs on a line."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from compilers import installed, parse_macros, run
from targettuple import Target
from targettuple.emit import macros

from . import gcc_report
from .departure import ACCEPTED, REFUSED, Meaning, meaning_of
from .facts import Differences, Facts, differing, resolve
from .gcc_departures import departures
from .gcc_lines import TRIPLES, draw
from .judge import Verdict
from .objects import check_object
from .observe import FUNCTIONS, STDIN, Answers, Observation, describe_object

__all__ = ["GccJudge", "draw"]

# In objdump's listing: less the address, and the label that it guesses for a branch.
_INSTRUCTION = re.compile(r"^\s+\w+:([^<\n]*)", re.M)
_OBJECTED = "refused, or warned of"
# ISA, ABI, byte order, float ABI, FPU and NaN mode, and instruction set.
COMPARED = re.compile(
    r"__BYTE_ORDER__|__SIZEOF_(POINTER|LONG|LONG_DOUBLE|WCHAR_T)__|__CHAR_UNSIGNED__"
    r"|__mips(16|64|_isa_rev|_(hard|soft|single)_float|_nan2008|_dsp|_dspr2|_msa|_micromips)?"
    r"|_MIPS_(SIM|ARCH)|__mips_fpr"
    r"|__ARM_(ARCH|ARCH_PROFILE|FP|NEON|PCS_VFP|SIZEOF_MINIMAL_ENUM)|__thumb2?__"
    r"|__ARM_FEATURE_(CRYPTO|AES|SHA2|SHA3|SM4|CRC32|DOTPROD|DSP|IDIV|MVE|ATOMICS|SVE2?|MATMUL_INT8)"
    r"|__ARM_FEATURE_(FP16_SCALAR_ARITHMETIC|BTI_DEFAULT|PAC_DEFAULT)"
    r"|__riscv_(xlen|flen|float_abi_\w+|abi_rve|[iemafdcv]|zb[abcs])"
    r"|__(aarch64|x86_64|i386|MMX|SSE\d?(_\d|A|_MATH)?|SSSE3|AVX2?|AVX512(F|BW|VL)|AES|BMI2?|FMA|POPCNT)__"
)


def observe_gcc(command: Sequence[str]) -> Observation:
    """The object and its instructions, the macros that name the target, and GCC's own report."""
    # With -pipe the report would go to the assembler, and nothing else changes.
    command = [word for word in command if word != "-pipe"]
    with tempfile.TemporaryDirectory() as folder:
        errors = []
        for text in FUNCTIONS.values():
            action = "-O2", "-c", *STDIN, "-o", "f.o"
            result = run(*command, *action, stdin=text, cwd=folder)
            if not result.returncode:
                break
            errors.append(re.findall(r"(?:rror|sorry, unimplemented): (.*)|$", result.stderr)[0])
            # An error in the options comes for any function.
            of_options = re.search(r"^(cc1|\S+-gcc(-\d+)?): error", result.stderr, re.M)
            if len(errors) == len(FUNCTIONS) or of_options:
                return {"error": errors[-1]}
        built = describe_object(Path(folder, "f.o").read_bytes())
        code = run(
            f"{Path(command[0]).name.removesuffix('gcc')}objdump", "-dr", "f.o", cwd=folder
        ).stdout
    defined = parse_macros(run(*command, "-dM", "-E", "-nostdinc", *STDIN).stdout)
    report = run(*command, "-Q", "--help=target").stdout
    return {
        "function": list(FUNCTIONS)[len(errors)],
        "warnings": re.findall(r"arning: (.*)", result.stderr),
        "object": built,
        "instructions": [" ".join(text.split()) for text in _INSTRUCTION.findall(code)],
        "macros": {n: v for n, v in defined.items() if COMPARED.fullmatch(n)},
        "report": gcc_report.parse(report),
    }


def compared(defined: dict[str, str]) -> dict[str, str]:
    """The macros that clang and GCC define by the same rule, since ours follow clang's.

    They spell one number in several ways, and GCC says 0 where clang says nothing.
    """

    def plain(value: str) -> str:
        letter = re.fullmatch("'(.)'", value)
        return str(ord(letter[1]) if letter else int(value, 16) if value[:2] == "0x" else value)

    kept = {name: plain(value) for name, value in defined.items() if COMPARED.fullmatch(name)}
    versionless = {n: "1" for n in kept if re.fullmatch(r"__riscv_([a-z]|z\w+)", n)}
    for name in ("CRYPTO",) if "__aarch64__" in kept else ("AES", "SHA2"):
        kept.pop(f"__ARM_FEATURE_{name}", None)
    # They also differ on when to announce what the current state cannot reach.
    if "__ARM_FP" in kept:
        kept["__ARM_FP"] = str(int(kept["__ARM_FP"]) & ~2)
    if "__thumb__" in kept and "__thumb2__" not in kept:
        kept = {name: value for name, value in kept.items() if not re.match("__ARM_(F|NEON)", name)}
    if int(kept.get("__ARM_ARCH", 8)) < 8:
        kept.pop("__ARM_FEATURE_CRYPTO", None)
    if int(kept.get("__ARM_ARCH", 7)) < 7:
        kept.pop("__ARM_NEON", None)
    return {
        name: value for name, value in (kept | versionless).items() if value != "0" or "fpr" in name
    }


def expected_facts(meant: Meaning) -> Facts:
    if meant.values.get("outcome") == REFUSED:
        return {"outcome": REFUSED}
    if "error" in meant.answer:
        return {"outcome": _OBJECTED}
    gcc = meant.answer
    return {
        "outcome": ACCEPTED,
        "warns": bool(gcc["warnings"]),
        "object": gcc["object"],
        **gcc_report.facts_of(TRIPLES[meant.line[1]], gcc["report"], meant.line),
        **{f"macro {name}": value for name, value in compared(gcc["macros"]).items()},
        **meant.values,
    }


def compare_facts(ours: Target | str, expected: Facts) -> Differences:
    """What GCC refuses we refuse or warn of, and what it takes in silence so do we."""
    if expected["outcome"] != ACCEPTED:
        objects = isinstance(ours, str) or (ours.warnings and expected["outcome"] == _OBJECTED)
        return {} if objects else {"outcome": (ACCEPTED, expected["outcome"])}
    if isinstance(ours, str):
        return {} if expected["warns"] else {"outcome": (ours, ACCEPTED)}
    if ours.warnings and not expected["warns"]:
        return {"outcome": (ours.warnings[0], ACCEPTED)}
    mine: Facts = {f"macro {n}": value for n, value in compared(macros.define(ours)).items()}
    theirs = {name: value for name, value in expected.items() if name.startswith("macro ")}
    fields = ours.tuple.as_dict()
    for name, value in expected.items():
        if name.startswith("feature "):
            mine[name], theirs[name] = name.removeprefix("feature ") in fields["features"], value
        elif name not in ("outcome", "warns", "object") and not name.startswith(
            ("macro ", "check ")
        ):
            mine[name], theirs[name] = fields[name], value
    return differing(mine, theirs) | check_object(ours, expected["object"], expected)


def ask(answers: Answers, line: Sequence[str]) -> Observation:
    """`line` begins with -target and the triple of the GCC to ask."""
    return answers.ask(observe_gcc, installed(f"{line[1]}-gcc"), *line[2:])


def meaning(answers: Answers, line: Sequence[str]) -> Meaning:
    return meaning_of(line, partial(ask, answers), departures)


class GccJudge:
    def __init__(self, toolchain_of: Callable[[str], str], answers: Answers) -> None:
        self.toolchain_of = toolchain_of
        self.answers = answers

    def __call__(self, line: Sequence[str]) -> Verdict:
        meant, own = meaning(self.answers, line), ask(self.answers, line)
        verdict = Verdict(line, "error" in own, expected_facts(meant))
        if verdict.expected != expected_facts(Meaning(line, own, {}, ())):
            verdict.departures += meant.departures
        ours = resolve(line, self.toolchain_of(installed(f"{line[1]}-gcc")))
        verdict.differences = compare_facts(ours, verdict.expected)
        return verdict
