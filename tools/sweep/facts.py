"""The facts on which we must agree with clang, as clang gives them and as we do."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import targettuple
from targettuple import Target
from targettuple.emit import macros

from .departure import ACCEPTED, NO_BACKEND, REFUSED, WARNED, Meaning

# By name. A macro's is `macro NAME`.
Facts = dict[str, Any]
# The name of a fact -> (our value, the one expected).
Differences = dict[str, tuple[Any, Any]]

# Macros that the driver sets for the language or the debugger, not for the target.
NOT_OF_THE_TARGET = re.compile(
    r"__GNUC|__GXX_|__GCC_(ATOMIC|HAVE_DWARF|ASM)|_MSC_|_MSVC_|__SSP|__STDC|__BLOCKS__|__block"
    r"|__(SEH|ARM_DWARF_EH|USING_SJLJ_EXCEPTIONS|NO_MATH_ERRNO|PRAGMA_REDEFINE_EXTNAME)|__declspec"
    r"|TARGET_(OS|IPHONE)_|_+(cdecl|fastcall|pascal|stdcall|thiscall)$|__STRICT_ANSI__|__VERSION__"
    r"|_CRT_USE_BUILTIN_OFFSETOF|_M_FP_|_MSC_EXTENSIONS|_INTEGRAL_MAX_BITS"
    r"|_OPEN_DEFAULT|_UNIX03_WITHDRAWN|__NO_INLINE__|__OPTIMIZE__|_XOPEN_SOURCE|_REENTRANT"
    r"|__EMSCRIPTEN_PTHREADS__|UNICODE$|__PASCAL_STRINGS__|__CONSTANT_CFSTRINGS__|_THREAD_SAFE"
    r"|__WASM_EXCEPTIONS__"
    r"|_ISO_VOLATILE|_M_IX86_FP|__HAVE_FUNCTION_MULTI_VERSIONING"
)
# Macros that describe the compiler, the C language or the limits that follow from a type's size.
_OF_THE_COMPILER = re.compile(
    r"__(U?INT(?!R_)|FLT|DBL|LDBL|BFLT|DECIMAL|CHAR(8|16|32)|WINT|SIZE_|PTRDIFF|SIG_ATOMIC|BITINT|BOOL)"
    r"|__(L?LONG|LONG_LONG|SCHAR|SHRT|WCHAR|POINTER)_(MAX|MIN|WIDTH|TYPE)__|__SIZEOF_WINT_T__"
    r"|__(clang|llvm|ATOMIC|CLANG_|OPENCL|MEMORY_SCOPE|FPCLASS|FINITE|NO_INLINE|OBJC|CONSTANT_CF)"
    r"|__GCC_(CON|DE)STRUCTIVE|__BIGGEST_ALIGNMENT__|__(APPLE_CC|KPRINTF_ATTRIBUTE|DYNAMIC|STATIC)__"
    r"|__\w+_cc_version|__(nonnull|null|strong|weak|unsafe|seg_|SEG_|PTRAUTH)|__NO_MATH_INLINES"
    r"|__ARM_ACLE|__FUNCTION_MULTI|__(REGISTER|USER_LABEL)_PREFIX__|__riscv_v_intrinsic"
    r"|_(XOPEN|LARGEFILE(64)?|GNU)_SOURCE|__EXTENSIONS__|__(SIZEOF_)?FLOAT128__|_CHAR_UNSIGNED"
)
_OF_THE_BACKEND = ("triple", "cpu", "abi", "data_layout")


def layout_of(defined: dict[str, str]) -> dict[str, Any]:
    formats = {"24": "binary32", "53": "binary64", "64": "x87", "106": "ibm128", "113": "binary128"}
    return {
        "endian": "big" if "BIG" in defined["__BYTE_ORDER__"] else "little",
        "pointer_bits": int(defined["__SIZEOF_POINTER__"]) * 8,
        "int_bits": int(defined["__SIZEOF_INT__"]) * 8,
        "long_bits": int(defined["__SIZEOF_LONG__"]) * 8,
        "long_double_bits": int(defined["__SIZEOF_LONG_DOUBLE__"]) * 8,
        "long_double_format": formats[defined["__LDBL_MANT_DIG__"]],
        "char_signed": "__CHAR_UNSIGNED__" not in defined,
        "wchar_bits": int(defined["__SIZEOF_WCHAR_T__"]) * 8,
        "wchar_signed": "__WCHAR_UNSIGNED__" not in defined,
    }


def resolve(line: Sequence[str], toolchain: str) -> Target | str:
    """Our target, or the message with which we refuse the line."""
    try:
        return targettuple.resolve([*line, "--toolchain", toolchain])
    except targettuple.Error as problem:
        return str(problem)


def enabled(edits: Sequence[str]) -> set[str]:
    return {edit[1:] for edit in edits if edit[0] == "+"}


def is_of_the_target(macro: str, value: str | None) -> bool:
    if (value or "").startswith(("__builtin", "bcopy")):  # another compiler's name for a function
        return False
    return not NOT_OF_THE_TARGET.match(macro) and not _OF_THE_COMPILER.match(macro)


def expected_facts(meaning: Meaning) -> Facts:
    """All that can be checked with no compiler at hand."""
    if meaning.outcome != ACCEPTED:
        return {"outcome": meaning.outcome}
    clang = meaning.answer
    facts = {
        "outcome": ACCEPTED,
        **{name: clang[name] for name in _OF_THE_BACKEND},
        "features": sorted(enabled(clang["features"])),
        **layout_of(clang["macros"]),
        **{f"macro {name}": value for name, value in clang["macros"].items()},
        **meaning.values,
    }
    if meaning.carried:
        facts["unmodelled"] = True
    return facts


def compare_facts(
    ours: Target | str, expected: Facts, implied: Callable[[Facts, set[str]], set[str]]
) -> Differences:
    """`implied` gives the features that LLVM adds to a set, and that neither side need list."""
    if expected["outcome"] == WARNED:
        is_warned = isinstance(ours, str) or any("clang" in text for text in ours.warnings)
        return {} if is_warned else {"outcome": (ACCEPTED, WARNED)}
    if isinstance(ours, str):
        return {} if expected["outcome"] == REFUSED else {"outcome": (ours, expected["outcome"])}
    outcome = ACCEPTED if ours.backend else NO_BACKEND
    if outcome != expected["outcome"]:
        return {"outcome": (outcome, expected["outcome"])}
    if not ours.backend:
        return {}
    mine: Facts = {
        **{name: getattr(ours.backend, name) for name in _OF_THE_BACKEND},
        "endian": ours.tuple.endian,
        **ours.layout.as_dict(),
        **{f"macro {name}": value for name, value in macros.define(ours).items()},
    }
    del mine["enum_bits"]  # no macro gives it; the tests compile sizeof
    if "unmodelled" in expected:
        mine["unmodelled"] = bool(ours.unmodelled)
    names = set(mine)
    # All that we define must be clang's, and we must define all of its own.
    defined = {n.removeprefix("macro "): v for n, v in expected.items() if n.startswith("macro ")}
    names.update(f"macro {name}" for name, text in defined.items() if is_of_the_target(name, text))
    found = differing({n: mine.get(n) for n in names}, {n: expected.get(n) for n in names})
    have, wanted = enabled(ours.backend.features), set(expected["features"])
    surplus = have - wanted - implied(expected, wanted)
    lacking = wanted - have - implied(expected, have)
    if surplus or lacking:
        found["features"] = sorted(surplus), sorted(lacking)
    return found


def differing(ours: Mapping[str, Any], theirs: Mapping[str, Any]) -> Differences:
    names = sorted(ours.keys() | theirs.keys(), key=lambda name: (" " in name, name))
    return {n: (ours.get(n), theirs.get(n)) for n in names if ours.get(n) != theirs.get(n)}
