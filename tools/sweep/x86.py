"""x86 command lines, and the rules that recognise our departures from clang on them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from random import Random

from compilers import in_use
from targettuple import families
from targettuple.families.x86 import tables
from targettuple.families.x86.fields import FEATURES, NEED_64_BITS

from .departure import Ask, Departure, refusal
from .facts import Facts, enabled
from .lines import (
    both_ways,
    draw_line,
    known,
    last,
    retarget,
    takes,
    to_cc1,
    value,
    with_features,
    without,
)
from .observe import Observation

WORDS = "x86_64 x86_64 x86_64 x86_64 amd64 i386 i486 i586 i686 i686".split()
SYSTEMS = (
    "linux-gnu "
    * 6
    + "pc-linux-gnu linux-musl linux-android linux-android29 none-elf elf unknown-freebsd netbsd "
    "openbsd pc-windows-msvc w64-mingw32 pc-cygwin apple-darwin apple-darwin21 apple-macos10.15 "
    "apple-macosx10.9 apple-ios13 pc-solaris2.11 haiku rtems hurd-gnu"
).split()
WHOLE = (
    "x86_64-linux-gnux32 x86_64-linux-muslx32 x86_64h-apple-macos x86_64-scei-ps4 x86_64-sie-ps5 "
    "x86_64-unknown-uefi x86_64-fuchsia x86_64-dragonfly i586-intel-elfiamcu i386-linux-code16 "
    "x86_64-linux-ohos x86_64-apple-ios14-macabi"
).split()
CLANG = takes("x86", "clang")
LLVM_CPUS = sorted(CLANG.cpus)
FEATURE_FLAGS = [flag for flag in tables.FEATURE_FLAGS if flag in CLANG.flags]
COMMON = both_ways("mmx sse sse2 sse3 sse4.2 sse4 avx avx2 avx512f popcnt xsave 80387")
SWITCHES = [
    *both_ways("red-zone"),
    *(f"-mlong-double-{bits}" for bits in (64, 80, 128)),
    *(f"-mcmodel={model}" for model in "small kernel medium large".split()),
    *"-mfpmath=sse -mfpmath=387 -mregparm=3".split(),
    *"-malign-double -msoft-float -mgeneral-regs-only".split(),
    *"-mapx-features=egpr,ndd -mno-apx-features=ndd -EL".split(),
]


def draw(random: Random) -> list[str]:
    triple = f"{random.choice(WORDS)}-{random.choice(SYSTEMS)}"
    return draw_line(
        random,
        random.choice(WHOLE) if random.random() < 0.1 else triple,
        (0.2, "-m32 -m32 -m64 -m64 -mx32 -m16".split()),
        (0.6, [f"-march={cpu}" for cpu in LLVM_CPUS]),
        (0.12, [f"-mtune={cpu}" for cpu in (*LLVM_CPUS, "generic")]),
        (0.5, FEATURE_FLAGS),
        (0.3, FEATURE_FLAGS),
        (0.35, COMMON),
        (0.3, SWITCHES),
    )


def implied(facts: Facts, features: set[str]) -> set[str]:
    return set() if "avx512f" in features else {"evex512"}  # which alone does nothing


def departures(line: Sequence[str], ask: Ask) -> Iterator[Departure]:
    clang = ask(line)
    triple, mode = line[1], last(line, "-m16", "-m32", "-mx32", "-m64")
    if triple.startswith("amd64-apple"):
        yield Departure(
            3, "rejects amd64 on Apple's systems", retarget(line, triple.replace("amd", "x86_"))
        )
    march = value(line, "-march=")
    if re.match("i[456]86-apple", triple) and march not in ("", clang.get("cpu")):
        plain = retarget(line, re.sub("^i.86", "i386", triple))
        releases = (flag for flag in line if re.search("-version-min=|-mtargetos=", flag))
        named = ask([*line[:2], *filter(None, [mode]), *releases])
        if "triple" in named:
            plain += to_cc1("-triple", named["triple"])
        yield Departure(1, "replaces -march and -mcpu on Apple's systems", plain)
    if "apple" in triple and clang.get("macros", {}).get("__SIZEOF_LONG_DOUBLE__") == "12":
        yield Departure(
            1,
            "resizes long double when its default is named",
            without(line, "-mlong-double-64", "-mlong-double-80", "-mlong-double-128"),
        )
    if "-marm64x" in line and "-marm64x" in CLANG.flags:
        yield refusal("takes -marm64x, and compiles for AArch64", kind=7)
    wchar_flags = "-fshort-wchar", "-fno-short-wchar"
    if "solaris" in triple and last(line, *wchar_flags) == "-fno-short-wchar":
        yield Departure(1, "changes wchar_t when its default is named", without(line, *wchar_flags))
    if "error" not in clang and "Debian" in clang["macros"]["__VERSION__"]:
        of_cpu = FEATURES.of(tables.CPUS[clang["cpu"]][1])
        if "sse2" in of_cpu and {"+sse2", "-sse2"}.isdisjoint(clang["features"]):
            meant = with_features(line, ["-sse2"])
            yield Departure(6, "takes SSE2 from a core in the front end alone", meant)
    if last(line, "-msoft-float", "-mno-soft-float", "-mhard-float") == "-msoft-float":
        yield Departure(
            4,
            "avoids floats that the source does not ask for",
            without(line, "-msoft-float"),
            carried=["-msoft-float"],
        )
    yield from _of_vector_widths(line, clang)
    is_narrow = "error" not in clang and "__x86_64__" not in clang["macros"]
    of_wide = last(line, *both_ways("uintr")) == "-muintr" or last(
        line, "-mapx-features=", "-mapxf"
    )
    if is_narrow and of_wide and enabled(clang["features"]) & NEED_64_BITS:
        yield refusal("takes a mode that the system does not have")
    if triple.endswith("code16") and mode in ("-m64", "-mx32"):
        yield Departure(
            1, "keeps 16-bit mode on x86-64", retarget(line, triple.replace("code16", "gnu"))
        )
    if triple.endswith("muslx32") and mode == "-mx32":
        yield Departure(1, "drops musl with -mx32", without(line, "-m16", "-m32", "-mx32", "-m64"))
    if mode in ("-m16", "-mx32") and re.search(
        "apple|android|ohos|windows|mingw|cygwin|uefi", triple
    ):
        yield refusal("takes a mode that the system does not have")


def _of_vector_widths(line: Sequence[str], clang: Observation) -> Iterator[Departure]:
    """Before release 22, AVX-512 and AVX10 also came in a 256-bit form."""
    on = enabled(clang.get("features", ()))
    if last(line, "-mevex512", "-mno-evex512") and "-mevex512" in CLANG.flags:
        flags = [flag for flag in line if flag in ("-mevex512", "-mno-evex512")]
        yield Departure(7, "has AVX-512 in a second width", without(line, *flags), carried=flags)
    if any(re.fullmatch(r"avx10\.\d-256", f) and f.replace("256", "512") not in on for f in on):
        wide = [re.sub(r"^(-mavx10\.\d)(-256)?$", r"\1-512", flag) for flag in line]
        meant = [re.sub(r"^(-mno-avx10\.\d).*", r"\1-256", flag) for flag in wide]
        yield Departure(7, "has AVX10 in a width that no processor has", meant)
    if "evex512" in on and "avx512f" not in on:
        values = {"macro __EVEX512__": None}
        yield Departure(1, "leaves a feature on without what it needs", values=values)
    for index, flag in enumerate(line):
        if (found := re.fullmatch(r"-m(avx10\.\d)(-...)?", flag)) and f"{found[1]}-256" in on:
            family = families.load("x86")
            graph = family.graph_in(family.compiler("clang", in_use["clang"]))
            needed = graph.needs(found[1])
            later = (tables.FEATURE_FLAGS.get(other, {}) for other in line[index:])
            if any(not state and f in needed for changes in later for f, state in changes.items()):
                parts = [f"-m{name}" for name in known("x86", graph.rows[found[1]][0].split())]
                meant = [*line[:index], *parts, *line[index + 1 :]]
                yield Departure(1, "keeps a feature that was turned off", meant)
