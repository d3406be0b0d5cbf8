"""RISC-V ISA strings: their grammar, what extensions imply, and the canonical spelling."""

from __future__ import annotations

from functools import lru_cache

from ...errors import nearest
from ...model.compiler import NEITHER
from ...model.features import FeatureGraph
from . import tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

FEATURES = FeatureGraph(tables.FEATURES)
# Extensions that only name a group: having all of its parts is having it.
GROUPS = tuple("a b zk zkn zks zvkn zvknc zvkng zvks zvksc zvksg xqci".split())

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
    ("zcmp", "xqccmp"),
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
    head, *parts = text.split("_")
    if head in tables.PROFILES:
        base, row = tables.PROFILES[head]
        found, named = set(row.split()), set(row.split())
    elif head.startswith(("rv32", "rv64")) and head[4:5] in ("i", "e", "g"):
        base, found = head[:4], set(_GENERAL if head[4] == "g" else ())
        named = found & set(_ORDER)
        parts.insert(0, head[4:].removeprefix("g") or "-")
    else:
        close_to = nearest(head, tables.PROFILES, 0.8)
        hint = f"did you mean '{close_to}'?" if close_to else "for example rv64gc or rva23u64"
        raise ValueError(f"it begins with rv32 or rv64 and then i, e or g, or is a profile; {hint}")
    for name, version in (pair for part in parts if part != "-" for pair in _split(part)):
        if name in named:
            raise ValueError(f"it has '{name}' already; remove one")
        named.add(name)
        found |= {name, *_check_version(name, version)}
    return int(base[2:]), found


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
        raise ValueError(f"{NEITHER} knows the extension '{name}'; {hint}")
    full = version if "p" in version else f"{version}p0"
    if not version or full == tables.VERSIONS[name]:
        return ()
    if name + full not in OLDER_VERSIONS:
        raise ValueError(
            f"{NEITHER} has version {full.replace('p', '.')} of the extension "
            f"'{name}'; write {name}{tables.VERSIONS[name]}"
        )
    return OLDER_VERSIONS[name + full]


def without_vendors(text: str) -> tuple[str, list[str]]:
    """An ISA string less the `x` extensions that no table has, and those as they were written."""
    head, *parts = text.split("_")
    if head.startswith("rv") and head not in tables.PROFILES and "x" in head and "z" not in head:
        head, _, last = head.partition("x")
        parts.insert(0, f"x{last}")
    unknown = [part for part in parts if _is_a_vendors(part)]
    return "_".join([head, *(part for part in parts if part not in unknown)]), unknown


def _is_a_vendors(part: str) -> bool:
    """A name that is much like a known one is a slip."""
    is_named = part[:1] == "x" and part[1:2].isalpha() and part.isalnum() and part.islower()
    return is_named and not nearest(next(_split(part))[0], tables.VERSIONS, 0.9)


@lru_cache(4096)
def close(bits: int, names: frozenset[str]) -> frozenset[str]:
    """Add all that follows, including what follows only from several extensions together."""
    found = set(FEATURES.close(names))
    floats = {"zcd"} if "d" in found else set()
    floats |= {"zcf"} if "f" in found and bits == 32 else set()
    if "c" in found:
        found |= floats
    if "zce" in found:
        found |= floats - {"zcd"}
    if "zca" in found and floats <= found:
        found.add("c")
    if {"zcb", "zcmp", "zcmt"} | (floats - {"zcd"}) <= found:
        found.add("zce")
    for group in reversed(GROUPS):
        if FEATURES.needs(group) - {group, *GROUPS} <= found:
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
    return name in tables.EXPERIMENTAL


@lru_cache(4096)
def spell(bits: int, features: frozenset[str]) -> str:
    """Versions are left out, except where an extension is not ratified and so needs one."""
    text = f"rv{bits}"
    for name in ordered(features):
        version = tables.VERSIONS[name] if is_experimental(name) else ""
        if len(name) > 1 or version or (len(text) > 4 and text[-1].isdigit()):
            text += "_"
        text += name + version
    return text


def spell_briefly(bits: int, features: frozenset[str]) -> str:
    """As a person would: every letter, and no longer name that another implies."""
    letters = frozenset(name for name in features if len(name) == 1)
    needed = set(FEATURES.roots(features & tables.VERSIONS.keys())) | letters
    for name in sorted(needed - letters):
        if name in close(bits, frozenset(needed - {name})):
            needed.remove(name)
    return spell(bits, frozenset(needed))
