"""RISC-V ISA strings: their grammar, what extensions imply, and the canonical spelling."""

from __future__ import annotations

from ...errors import nearest
from ...model.compiler import USUAL_RELEASES
from ...model.features import FeatureGraph
from ...model.startup import lru_cache
from .. import load
from . import tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Set

    from ...model.compiler import Compiler

FEATURES = FeatureGraph(tables.FEATURES)
# Extensions that only name a group: having all of its parts is having it.
GROUPS = tuple("a b zk zkn zks zvkn zvknc zvkng zvks zvksc zvksg xqci".split())
# The release of clang from which the parts give the name, where that is not every release.
_LATE_GROUPS = {"a": 21, "b": 21, "xqci": 22}

_ORDER = "iemafdqlcbkjtpvnh"
_GENERAL = ("i", "m", "a", "f", "d", "zicsr", "zifencei")
# Earlier ratified versions, which GCC writes, with what was split off from each later.
OLDER_VERSIONS = {
    "i2p0": ("zicsr", "zifencei"),
    **dict.fromkeys(("e1p9", "a2p0", "f2p0", "d2p0", "q2p0"), ()),
}
_RIVALS = (
    ("i", "e"),
    ("f", "zfinx"),
    ("zcd", "zcmp"),
    ("zcd", "zcmt"),
    ("zcd", "xqccmp"),
    ("zcd", "xqciac"),
    ("zcd", "xqcicm"),
    ("zcd", "xqccmt"),
    ("zcmp", "xqccmp"),
    ("zcmt", "xqccmt"),
    ("zcf", "zclsd"),
    ("xwchc", "d"),
    ("xwchc", "zcb"),
)
_DIGITS = "0123456789"


def canonical(text: str) -> str:
    """The one spelling of what `text` means. A ValueError says what is wrong with it."""
    return spell(*parse(text))


def extensions_of(arch: str) -> frozenset[str]:
    return parse(arch)[1]


@lru_cache(4096)
def parse(text: str) -> tuple[int, frozenset[str]]:
    bits, named = _read(text)
    extensions = close(bits, frozenset(named))
    if problem := next(problems(bits, extensions), None):
        raise ValueError(problem)
    return bits, extensions


def _read(text: str) -> tuple[int, set[str]]:
    if text != text.lower():
        raise ValueError(f"an ISA string is lower case; write {text.lower()}")
    head = text.partition("_")[0]
    if head in tables.PROFILES:
        base, row = tables.PROFILES[head]
        found, named = set(row.split()), set(row.split()) - {"zicsr"}
    elif head.startswith(("rv32", "rv64")) and head[4:5] in ("i", "e", "g"):
        base, found = head[:4], set(_GENERAL if head[4] == "g" else ())
        named = found & set(_ORDER)
    else:
        close_to = nearest(head, tables.PROFILES, 0.8)
        hint = f"did you mean '{close_to}'?" if close_to else "for example rv64gc or rva23u64"
        raise ValueError(f"it begins with rv32 or rv64 and then i, e or g, or is a profile; {hint}")
    for name, version in as_typed(text):
        if name in named:
            raise ValueError(f"it has '{name}' already; remove one")
        named.add(name)
        found |= {name, *_check_version(name, version)}
    return int(base[2:]), found


def as_typed(text: str) -> list[tuple[str, str]]:
    """The extensions that an ISA string names after `g` or its profile, each with its version."""
    head, *parts = text.split("_")
    if head not in tables.PROFILES and (letters := head[4:].removeprefix("g")):
        parts.insert(0, letters)
    return [pair for part in parts for pair in _split(part)]


def version_in(compiler: Compiler, name: str) -> str:
    return compiler.takes.versions.get(name) or tables.VERSIONS[name]


def in_full(version: str) -> str:
    return version if "p" in version else f"{version}p0"


def _split(part: str) -> Iterator[tuple[str, str]]:
    """Each extension between two underscores, with its version."""
    if not part:
        raise ValueError("an extension must follow each '_'")
    while part and part[0] not in "zsx":
        rest = part[1:].lstrip(_DIGITS)
        if rest != part[1:] and rest[:1] == "p" and rest[1:2].isdigit():
            rest = rest[1:].lstrip(_DIGITS)
        yield part[0], part[1 : len(part) - len(rest)]
        part = rest
    if part:
        name = part.rstrip(_DIGITS)
        if name != part and name[-1] == "p" and name[-2:-1].isdigit():
            name = name[:-1].rstrip(_DIGITS)
        yield name, part[len(name) :]


def _check_version(name: str, version: str) -> tuple[str, ...]:
    """What else this version of an extension holds."""
    if name not in tables.VERSIONS:
        close_to = len(name) > 1 and nearest(name, tables.VERSIONS, 0.85)
        hint = f"did you mean '{close_to}'?" if close_to else "see `targettuple list features`"
        raise ValueError(f"{load('riscv').no_compiler()} knows the extension '{name}'; {hint}")
    full = in_full(version)
    if not version or full == tables.VERSIONS[name]:
        return ()
    if name + full in OLDER_VERSIONS:
        return OLDER_VERSIONS[name + full]
    family = load("riscv")
    if family.releases_with("clang", lambda clang: version_in(clang, name) == full):
        return ()
    raise ValueError(
        f"{family.no_compiler()} has version {full.replace('p', '.')} of the extension "
        f"'{name}'; write {name}{tables.VERSIONS[name]}"
    )


def less_the_unknown(text: str, listed: Set[str], with_vendors: bool) -> tuple[str, list[str]]:
    """An ISA string less some extensions that no table has, and those as they were written.

    They are the ones that its compiler has `listed` and, `with_vendors`, any other `x` extension.
    """
    head, *parts = text.split("_")
    if head.startswith("rv") and head not in tables.PROFILES and "x" in head and "z" not in head:
        head, _, last = head.partition("x")
        parts.insert(0, f"x{last}")
    unknown = [
        part
        for part in parts
        if part.rstrip("0123456789p") in listed
        or part in listed
        or (with_vendors and _is_a_vendors(part))
    ]
    return "_".join([head, *(part for part in parts if part not in unknown)]), unknown


def _is_a_vendors(part: str) -> bool:
    """A name that is much like a known one is a slip."""
    is_named = part[:1] == "x" and part[1:2].isalpha() and part.isalnum() and part.islower()
    return is_named and not nearest(next(_split(part))[0], tables.VERSIONS, 0.9)


def close(bits: int, names: frozenset[str]) -> frozenset[str]:
    """Add all that follows, including what follows only from several extensions together."""
    return _close(bits, names, FEATURES, USUAL_RELEASES["clang"])


@lru_cache(4096)
def _close(bits: int, names: frozenset[str], graph: FeatureGraph, clang: int) -> frozenset[str]:
    found = set(graph.close(names))
    if "xcheriot" in found:  # it brings the base e, in place of i
        found.discard("i")
    floats = {"zcd"} if "d" in found else set()
    floats |= {"zcf"} if "f" in found and bits == 32 else set()
    if "c" in found and clang >= 21:
        found |= floats
    if "zce" in found:
        found |= floats - {"zcd"}
    if "zca" in found and floats <= found and clang >= 22:
        found.add("c")
    if {"zcb", "zcmp", "zcmt"} | (floats - {"zcd"}) <= found and clang >= 22:
        found.add("zce")
    for group in reversed(GROUPS):
        if clang >= _LATE_GROUPS.get(group, 0) and FEATURES.needs(group) - {*GROUPS} <= found:
            found |= FEATURES.needs(group)
    return frozenset(found)


def parts_of(feature: str) -> list[str]:
    return FEATURES.rows[feature][0].split() if feature in (*GROUPS, "c", "zce") else []


def problems(bits: int, extensions: frozenset[str]) -> Iterator[str]:
    for first, second in _RIVALS:
        if first in extensions and second in extensions:
            source = " (from c with d)" if first == "zcd" and "c" in extensions else ""
            yield f"'{first}'{source} and '{second}' exclude each other"
    if "i" not in extensions and "e" not in extensions:
        yield "it needs the base i or e"
    if bits == 64:
        for name in sorted(extensions & tables.RV32_ONLY):
            yield f"'{name}' is only for rv32"
    if "zvl32b" in extensions and "zve32x" not in extensions:
        yield "a vector length needs v or a zve extension"
    if "xsfvfbfexp16e" in extensions and not extensions & {"zvfbfmin", "zvfbfa"}:
        yield "'xsfvfbfexp16e' needs zvfbfmin or zvfbfa"


@lru_cache(4096)
def _rank(name: str) -> tuple[int, int, str]:
    if len(name) == 1:
        return 0, _ORDER.index(name), name
    return 1 + "zsx".index(name[0]), _ORDER.find(name[1]) if name[0] == "z" else 0, name


def ordered(features: Iterable[str]) -> list[str]:
    return sorted(filter(tables.VERSIONS.__contains__, features), key=_rank)


def is_experimental(name: str) -> bool:
    """To the usual clang or, for one that it lacks, to any."""
    return name in tables.EXPERIMENTAL


@lru_cache(4096)
def spell(bits: int, features: frozenset[str], clang: Compiler | None = None) -> str:
    """Versions are left out, except where an extension is not ratified and so needs one."""
    text = f"rv{bits}"
    for name in ordered(features):
        if clang:
            version = version_in(clang, name) if name in clang.takes.experimental else ""
        else:
            version = tables.VERSIONS[name] if is_experimental(name) else ""
        if len(name) > 1 or version or (len(text) > 4 and text[-1].isdigit()):
            text += "_"
        text += name + version
    return text


def spell_briefly(bits: int, features: frozenset[str], clang: Compiler | None = None) -> str:
    """As a person would: every letter, and no longer name that another implies."""
    graph = load("riscv").graph_in(clang) if clang else FEATURES
    release = clang.release if clang else USUAL_RELEASES["clang"]
    named = features & tables.VERSIONS.keys()
    if clang:  # a group's parts say the same, and earlier releases take those too
        named -= {group for group in ("b", "xqci") if release >= _LATE_GROUPS[group]}
    needed = {*graph.roots(named), *(name for name in named if len(name) == 1)}
    for name in sorted(needed):
        if len(name) > 1 and name in _close(bits, frozenset(needed - {name}), graph, release):
            needed.remove(name)
    return spell(bits, frozenset(needed), clang)


def listed_by(clang: Compiler, bits: int, named: frozenset[str]) -> frozenset[str]:
    """What a release finds in some names. An early one does not see that `c` holds `zca`."""
    lacks = clang.takes.lacks
    parts = FEATURES.roots(FEATURES.close(named & lacks) - lacks)
    graph = load("riscv").graph_in(clang)
    return _close(bits, (named - lacks).union(parts), graph, clang.release) - lacks


def names_in(text: str) -> frozenset[str]:
    return frozenset(_read(text)[1])
