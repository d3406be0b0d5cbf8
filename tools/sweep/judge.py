"""Decide whether we agree with clang on one line, as docs/departures.md defines agreement."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Protocol

from elftools.elf.enums import ENUM_E_MACHINE

import targettuple
from targettuple import Target, families
from targettuple.compare import linking
from targettuple.emit import macros
from targettuple.model.elf import ATTRIBUTES, MIPS_ABI_FLAGS, Header

from .observe import Answers, Observation, observe_clang

# Macros that the driver sets for the language or the debugger, not for the target.
_NOT_OF_THE_TARGET = re.compile(
    r"__GNUC|__GXX_|__GCC_(ATOMIC|HAVE_DWARF|ASM)|_MSC_|_MSVC_|__SSP|__STDC|__BLOCKS__|__block"
    r"|__(SEH|ARM_DWARF_EH|USING_SJLJ_EXCEPTIONS|NO_MATH_ERRNO|PRAGMA_REDEFINE_EXTNAME)|__declspec"
    r"|TARGET_(OS|IPHONE)_|_+(cdecl|fastcall|pascal|stdcall|thiscall)$|__STRICT_ANSI__|__VERSION__"
    r"|_CRT_USE_BUILTIN_OFFSETOF|_M_FP_|_MSC_EXTENSIONS|_INTEGRAL_MAX_BITS"
    r"|_OPEN_DEFAULT|_UNIX03_WITHDRAWN|__NO_INLINE__|__OPTIMIZE__|_XOPEN_SOURCE|_REENTRANT"
    r"|__EMSCRIPTEN_PTHREADS__"
    r"|_ISO_VOLATILE|_M_IX86_FP|__HAVE_FUNCTION_MULTI_VERSIONING"
)
# Macros that describe the compiler, the C language or the limits that follow from a type's size.
_OF_THE_COMPILER = re.compile(
    r"__(U?INT|FLT|DBL|LDBL|BFLT|DECIMAL|CHAR(8|16|32)|WINT|SIZE_|PTRDIFF|SIG_ATOMIC|BITINT|BOOL)"
    r"|__(L?LONG|LONG_LONG|SCHAR|SHRT|WCHAR|POINTER)_(MAX|WIDTH|TYPE)__|__SIZEOF_WINT_T__"
    r"|__(clang|llvm|ATOMIC|CLANG_|OPENCL|MEMORY_SCOPE|FPCLASS|FINITE|NO_INLINE|OBJC|CONSTANT_CF)"
    r"|__GCC_(CON|DE)STRUCTIVE|__BIGGEST_ALIGNMENT__|__(APPLE_CC|KPRINTF_ATTRIBUTE|DYNAMIC)__"
    r"|__\w+_cc_version|__(nonnull|null|strong|weak|unsafe|seg_|SEG_|PTRAUTH)|__NO_MATH_INLINES"
    r"|__ARM_ACLE|__FUNCTION_MULTI|__(REGISTER|USER_LABEL)_PREFIX__|__riscv_v_intrinsic"
    r"|_(XOPEN|LARGEFILE(64)?|GNU)_SOURCE|__EXTENSIONS__|__(SIZEOF_)?FLOAT128__|_CHAR_UNSIGNED"
)
_SECTIONS = {
    ".MIPS.abiflags": MIPS_ABI_FLAGS,
    ".ARM.attributes": ATTRIBUTES,
    ".riscv.attributes": ATTRIBUTES,
}
_SYSTEM_MACROS = {
    **{
        name.lower(): f"__{name}__"
        for name in "FreeBSD NetBSD OpenBSD DragonFly HAIKU OHOS rtems Fuchsia managarm".split()
    },
    "hurd": "__gnu_hurd__",
    "kfreebsd": "__FreeBSD_kernel__",
    "solaris": "__sun",
    "linux": "__linux__",
}


@dataclass
class Departure:
    """One of the three ways in which we differ from clang, recognised from clang's own answer.

    Where another line tells clang what this one means, we must agree with clang on `instead`.
    Otherwise `excuses` matches the names of the facts that may differ.
    """

    kind: int
    name: str
    instead: Sequence[str] | None = None
    excuses: str = "$^"


class Subject(Protocol):
    """What a family's module in this folder provides."""

    draw: Callable[..., list[str]]

    def departures(self, line: Sequence[str], clang: Observation) -> Iterator[Departure]: ...
    def implied(self, clang: Observation, features: set[str]) -> set[str]: ...
    def faults(self, target: Target, ours: Observation) -> Iterator[str]: ...


@dataclass
class Verdict:
    line: Sequence[str]
    clang: Observation
    departures: list[Departure] = field(default_factory=list)
    differences: dict[str, tuple[Any, Any]] = field(default_factory=dict)  # (ours, clang's)


def layout_of(macros: dict[str, str]) -> dict[str, Any]:
    formats = {"24": "binary32", "53": "binary64", "64": "x87", "106": "ibm128", "113": "binary128"}
    return {
        "endian": "big" if "BIG" in macros["__BYTE_ORDER__"] else "little",
        "pointer_bits": int(macros["__SIZEOF_POINTER__"]) * 8,
        "int_bits": int(macros["__SIZEOF_INT__"]) * 8,
        "long_bits": int(macros["__SIZEOF_LONG__"]) * 8,
        "long_double_bits": int(macros["__SIZEOF_LONG_DOUBLE__"]) * 8,
        "long_double_format": formats[macros["__LDBL_MANT_DIG__"]],
        "char_signed": "__CHAR_UNSIGNED__" not in macros,
        "wchar_bits": int(macros["__SIZEOF_WCHAR_T__"]) * 8,
        "wchar_signed": "__WCHAR_UNSIGNED__" not in macros,
    }


def facts_of(clang: Observation) -> Observation:
    """The part of an answer that can be checked with no compiler at hand."""
    if "error" in clang:
        return clang
    kept = {key: clang[key] for key in ("triple", "cpu", "abi", "data_layout")}
    kept["features"] = [edit for edit in clang["features"] if edit[0] == "+"]
    return kept | {"layout": list(layout_of(clang["macros"]).values())}


def resolve(line: Sequence[str], toolchain: str) -> Target | str:
    try:
        return targettuple.resolve([*line, "--toolchain", toolchain])
    except targettuple.TargetError as problem:
        return str(problem)


def compare_facts(subject: Subject, ours: Target | str, clang: Observation) -> dict[str, Any]:
    """Compare with `facts_of` an answer."""
    if isinstance(ours, str) or ours.backend is None:
        refusal = ours if isinstance(ours, str) else "no backend"
        return {} if "error" in clang else {"accepted": (refusal, True)}
    if "error" in clang:
        return {"accepted": (True, clang["error"])}
    backend = ours.backend
    layout = {"endian": ours.tuple.endian, **ours.layout.as_dict()}
    del layout["enum_bits"]  # no macro gives it; the tests compile sizeof
    pairs = {
        key: (getattr(backend, key), clang[key]) for key in ("triple", "cpu", "abi", "data_layout")
    }
    theirs_by_name = dict(zip(layout, clang["layout"], strict=True))
    pairs |= {key: (value, theirs_by_name[key]) for key, value in layout.items()}
    mine, theirs = (
        {f[1:] for f in fs if f[0] == "+"} for fs in (backend.features, clang["features"])
    )
    pairs["features"] = (
        sorted(mine - theirs - subject.implied(clang, theirs)),
        sorted(theirs - mine - subject.implied(clang | {"features": backend.features}, mine)),
    )
    return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}


def compare_macros(ours: Target, clang: dict[str, str]) -> dict[str, Any]:
    """All that we define must be clang's, and for a deep family we must define all of its own."""
    mine = macros.define(ours)
    names = set(mine)
    if ours.tuple.family in families.DEEP:
        names |= {
            name
            for name in clang
            if not _NOT_OF_THE_TARGET.match(name) and not _OF_THE_COMPILER.match(name)
        }
    return {
        f"macros {n}": (mine.get(n), clang.get(n))
        for n in sorted(names)
        if mine.get(n) != clang.get(n)
    }


def facts_in(family: str, described: dict[str, Any]) -> dict[str, Any]:
    """What `check` reads from an object that `describe_object` has described."""
    order: Any = "little" if described["little"] else "big"
    sections = {
        kind: bytes.fromhex(described[name])
        for name, kind in _SECTIONS.items()
        if name in described
    }
    machine = ENUM_E_MACHINE.get(described["machine"], described["machine"])
    header = Header(machine, described["class"], order, described["flags"], False, sections)
    return {
        "family": family,
        "endian": order,
        **families.load(family).part("objects").read(header, []),
    }


def check_object(ours: Target, described: dict[str, Any]) -> dict[str, Any]:
    """An object must pass `check --against` the line that built it."""
    if "class" not in described:
        return {}
    facts, board = facts_in(ours.tuple.family, described), linking.facts_of(ours.tuple)
    clashes = [*linking.abi_clashes(facts, board), *linking.shortfalls(facts, board)]
    return {f"check {clash.field}": (clash.second, clash.first) for clash in clashes}


class Judge:
    def __init__(self, subject: Subject, clang: str, toolchain: str, answers: Answers) -> None:
        self.subject = subject
        self.clang = clang
        self.toolchain = toolchain
        self.answers = answers

    def __call__(self, line: Sequence[str]) -> Verdict:
        ours = resolve(line, self.toolchain)
        compiled = None
        if not isinstance(ours, str) and ours.backend:
            options = targettuple.render(ours, "cc1").text.split()
            compiled = self.answers.ask(observe_clang, self.clang, "-cc1", *options)
        verdict = self._against(line, line, ours, compiled, [])
        if compiled and not isinstance(ours, str):
            faults = (
                [compiled["error"]] if "error" in compiled else self.subject.faults(ours, compiled)
            )
            verdict.differences |= {f"our cc1 options: {fault}": ("", "") for fault in faults}
        return verdict

    def _against(
        self,
        line: Sequence[str],
        meant: Sequence[str],
        ours: Target | str,
        compiled: Observation | None,
        taken: list[Departure],
    ) -> Verdict:
        clang = self.answers.ask(observe_clang, self.clang, "--no-default-config", *meant)
        differences = compare_facts(self.subject, ours, facts_of(clang))
        if compiled and "error" not in compiled and "error" not in clang:
            differences |= compare_objects(compiled, clang)
        if not isinstance(ours, str) and ours.backend and "error" not in clang:
            differences |= compare_macros(ours, clang["macros"])
            differences |= check_object(ours, clang["object"])
        no_backend = not isinstance(ours, str) and ours.backend is None
        candidates = chain(self.subject.departures(meant, clang), _of_systems(meant, clang))
        for departure in candidates if differences or no_backend else ():
            if departure.instead and departure.instead != meant and len(taken) < 8:
                return self._against(line, departure.instead, ours, compiled, [*taken, departure])
            left = {k: v for k, v in differences.items() if not re.fullmatch(departure.excuses, k)}
            if no_backend and departure.excuses == "no backend":
                left.pop("accepted", None)
            if left != differences or (no_backend and departure.excuses == "no backend"):
                differences, no_backend, taken = left, False, [*taken, departure]
            if not differences and not no_backend:
                break
        if no_backend:
            differences["accepted"] = "with no backend", clang.get("error", True)
        for departure in taken:
            differences = {
                k: v for k, v in differences.items() if not re.fullmatch(departure.excuses, k)
            }
        return Verdict(line, clang, taken, differences)


def _of_systems(line: Sequence[str], clang: Observation) -> Iterator[Departure]:
    """Clang pairs any architecture with any system, and then may compile as if for none."""
    if "uefi" in line[1] and "error" in clang:
        yield Departure(3, "has UEFI only on x86-64 (`backend` is null)", excuses="no backend")
    if re.search("-(fuchsia|ps[45])", clang.get("triple", "")) and "_LP64" not in clang["macros"]:
        yield Departure(2, "takes a mode that the system does not have", excuses="accepted")
    if "elfiamcu" in clang.get("triple", "") and "__x86_64__" in clang["macros"]:
        yield Departure(2, "takes a mode that the system does not have", excuses="accepted")
    for word, macro in _SYSTEM_MACROS.items():
        if word in clang.get("triple", "") and macro not in clang["macros"]:
            excuses = (
                r"macros (_*(unix|linux|gnu_linux|sun|svr4|SVR4|OHOS\w*|\w+BSD)_*|"
                + f"{macro}|__Fuchsia.*|__(GLIBC|GNU|MACH|tune_i386)__)"
            )
            yield Departure(3, "omits the system's macros", excuses=excuses)


def compare_objects(ours: Observation, clang: Observation) -> dict[str, Any]:
    pairs = {"cc1 data_layout": (ours["data_layout"], clang["data_layout"])}
    for part in ("object", "macros"):
        for key in sorted(ours[part].keys() | clang[part].keys()):
            if not _NOT_OF_THE_TARGET.match(key):
                pairs[f"{part} {key}"] = ours[part].get(key), clang[part].get(key)
    return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}
