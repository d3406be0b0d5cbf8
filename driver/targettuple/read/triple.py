"""Read a triple as LLVM does: parts may be missing, out of order or followed by a version."""

from __future__ import annotations

from .. import families
from ..errors import TargetError, nearest
from ..model import platforms
from ..model.name import SUFFIX, WORD, Name
from ..model.startup import lru_cache
from ..model.values import version, word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from ..model.values import Value

_SYSTEM_WORDS = (*platforms.SYSTEM_ALIASES, *platforms.SYSTEMS)
_ENVIRONMENT_WORDS = tuple(platforms.ENVIRONMENTS)
# Words that name Windows and its environment at once.
_WINDOWS_FLAVOURS = {"mingw": "gnu", "cygwin": "cygnus", "msys": "cygnus"}
_NOTHING = ("", "unknown", "none")
# Other ecosystems' names that begin as an architecture does, and where Zig puts a version.
_NOT_LLVMS = ("armel", "armhf", "ppc64el", "arm64-v8a")
_BEFORE_ZIGS_DOT = frozenset((*_SYSTEM_WORDS, *_ENVIRONMENT_WORDS, "visionos"))

_FITS: tuple[Callable[[str], bool], ...] = (
    families.knows_arch,
    platforms.VENDORS.__contains__,
    lambda part: part.startswith((*_SYSTEM_WORDS, *_WINDOWS_FLAVOURS)),
    lambda part: part.startswith(_ENVIRONMENT_WORDS) or part.endswith(platforms.OBJECT_FORMATS),
)


def is_triple(text: str) -> bool:
    return any(map(families.knows_arch, text.split("-")[:4]))


@lru_cache(4096)
def read_triple(text: str) -> Name:
    try:
        if name := _read_foreign(text):
            return name
        word(text.replace("-", "_").replace("+", "_"))
        return _read_any(text)
    except ValueError as problem:
        raise TargetError(f"'{text}' is not a target triple: {problem}") from None


def _read_foreign(text: str) -> Name | None:
    """Another ecosystem's name. A usual triple is told from one without loading their tables."""
    arch, _, rest = text.partition("-")
    has_zigs_version = any(
        part.partition(".")[0] in _BEFORE_ZIGS_DOT for part in rest.split("-") if "." in part
    )
    is_odd = (
        text in _NOT_LLVMS or rest.startswith(("freestanding", "maccatalyst")) or has_zigs_version
    )
    is_llvms = not is_odd and families.knows_arch(arch)
    if is_llvms and ":" not in text:
        return None
    from .ecosystems import meaning_of

    if not (meaning := meaning_of(text)):
        return None
    return read_triple(meaning.triple).replace(
        text=text.rpartition(":")[2],
        whose=meaning.whose,
        baseline=meaning.baseline,
        toolchain=meaning.toolchain,
        misread=(),
        is_vague=False,
    )


def _read_any(text: str) -> Name:
    parts = text.split("-")
    if parts[1:] and parts[1].isdigit():  # LLVM would take the number for a vendor
        joined = text.replace("-", "_", 1)
        raise ValueError(
            f"did you mean {joined}?" if is_triple(joined) else f"{parts[1]} is no vendor"
        )
    if any(map(families.knows_arch, parts[:4])):
        return _read(text, _respell(_arrange(parts)))
    from .aliases import expand

    meant, cpu = expand(parts)
    name = _read(text, _respell(_arrange(meant)))
    cpus = {"cpu": cpu} if cpu in families.load(name.family).cpus else {}
    strange = name.named["named.os"] not in (*platforms.SYSTEMS, *platforms.UNHOSTED_SYSTEMS)
    doubt = f"{text} is {'-'.join(meant)}, and LLVM has no such system; this is bare metal"
    return name.replace(
        states={**name.states, **cpus},
        named={**name.named, "named.cpu": cpus.get("cpu", name.named["named.cpu"])},
        misread=(f"does not know '{parts[0]}'", *name.misread),
        doubts=(doubt,) if strange else name.doubts,
    )


def with_architecture(name: Name, arch: str) -> Name:
    """What `name` says about the system, on another architecture."""
    try:
        return _read(name.text, [word(arch), *name.parts[1:]])
    except ValueError as problem:
        raise TargetError(f"-arch {arch}: {problem}") from None


def _read(text: str, parts: list[str]) -> Name:
    arch, vendor, system, environment = [*parts, "", "", ""][:4]
    states: dict[str, Value] = {}
    if vendor not in _NOTHING:
        states["vendor"] = word(vendor)
    states |= _read_system(system)
    if "os" not in states and _is_system(vendor, alone=len(parts) == 2):
        states["os"] = states.pop("vendor")  # LLVM takes a system that it lacks for a vendor
    suffix, runtime = _read_environment(environment)
    states |= runtime

    family = families.family_of_arch(arch)
    reading = family and family.read_arch(arch, suffix)
    if not family or not reading:
        raise ValueError(families.unknown_arch(arch))
    states |= reading.states.values

    facts = {
        "vendor": "unknown",
        "os": "none",
        "libc": None,
        "os_variant": None,
        "cpu": None,
        SUFFIX.name: suffix or None,
    }
    facts_of_name = facts | states | reading.suggests.values | {WORD.name: arch}
    misread = [reading.misread] if reading.misread else []
    foreign = _longest_prefix(environment, _ENVIRONMENT_WORDS) in platforms.OTHER_ENVIRONMENTS
    if foreign and suffix != "threads":  # which clang's driver for WebAssembly reads for itself
        misread.append(f"does not know the environment '{environment}'")
    return Name(
        text,
        family.name,
        tuple(parts),
        states,
        {f"named.{key}": value for key, value in facts_of_name.items()},
        tuple(reading.features),
        not foreign,
        tuple(misread),
        tuple(_doubts(text, str(states.get("vendor", "")), system)),
        not environment and platforms.group_of(states.get("os")) == "none" and len(parts) > 1,
    )


def _is_system(part: str, alone: bool) -> bool:
    """Whether a second part is a system. To config.sub, many are if no third follows."""
    if part in platforms.UNHOSTED_SYSTEMS[1:]:
        return True
    if not alone or part in _NOTHING or part in platforms.VENDORS:
        return False
    from .aliases.tables import SYSTEMS

    return part.rstrip("0123456789.") in SYSTEMS or part in SYSTEMS


def _arrange(parts: list[str]) -> list[str]:
    """Put each recognised part in its slot. The others keep their order, around them."""
    settled = {slot for slot, part in enumerate(parts[:4]) if _FITS[slot](part)}
    for slot, fits in enumerate(_FITS):
        if slot in settled:
            continue
        loose = [i for i in range(len(parts) + 4) if i not in settled]
        source = next((i for i in loose if i < len(parts) and fits(parts[i])), None)
        if source is None:
            continue
        queue = [parts[i] for i in loose if i < len(parts)]
        here, there = loose.index(source), loose.index(slot)
        if there < here:
            moved, queue[here] = queue[here], ""
            _push(queue, there, moved)
        for index in range(here, there):
            _push(queue, index, "")
        placed = {i: parts[i] for i in settled} | dict(zip(loose, queue, strict=False))
        parts = [placed.get(i, "") for i in range(max(placed) + 1)]
        settled.add(slot)
    if len(parts) > 2 and parts[1:3] == ["none", ""]:
        parts[1:3] = "", "none"  # arm-none-eabi has no OS; it is not from a vendor called none
    parts = [part or "unknown" for part in parts]
    return [*parts[:3], "-".join(parts[3:])] if len(parts) > 4 else parts


def _push(queue: list[str], index: int, part: str) -> None:
    """Insert `part`, shifting later parts as far as the first gap."""
    queue.insert(index, part)
    if "" in queue[index + 1 :]:
        del queue[queue.index("", index + 1)]


def _respell(parts: list[str]) -> list[str]:
    """Replace the legacy spellings that LLVM replaces."""
    arch, vendor, system, environment = [*parts, "", "", ""][:4]
    if environment.startswith("androideabi"):
        environment = environment.replace("eabi", "", 1)
    if vendor == "suse" and environment == "gnueabi":
        environment = "gnueabihf"
    if flavour := _longest_prefix(system, _WINDOWS_FLAVOURS):
        system, environment = "windows", _WINDOWS_FLAVOURS[flavour]
    elif system.startswith(("windows", "win32")):
        system = "windows"
        environment = environment.removesuffix("coff").rstrip("-")
        if not _FITS[3](environment):
            environment = "msvc"
    elif system.startswith("uclinux") or (vendor == "uclinux" and system == "unknown"):
        vendor, system = vendor.replace("uclinux", "unknown"), "linux"
    elif vendor in ("unknown", "pc") and (system, environment) == ("unknown", "gnu"):
        system = "hurd"  # the GNU system itself
    return [part for part in (arch, vendor, system, environment) if part]


def _read_system(part: str) -> dict[str, Value]:
    known = _longest_prefix(part, _SYSTEM_WORDS)
    if not known:
        return {} if part in _NOTHING else {"os": word(part)}
    states: dict[str, Value] = {"os": platforms.SYSTEM_ALIASES.get(known, known)}
    release = part[len(known) :]
    if release[:1].isdigit() and (number := version(release)):
        states["os_version"] = number
    return states


def _read_environment(part: str) -> tuple[str, dict[str, Value]]:
    states: dict[str, Value] = {}
    for object_format in platforms.OBJECT_FORMATS:
        if part.endswith(object_format):
            states["object_format"] = object_format
            part = part.removesuffix(object_format).removesuffix("-")
            break
    if part in _NOTHING:
        return "", states
    known = _longest_prefix(part, _ENVIRONMENT_WORDS)
    release = part[len(known) :]
    if not known or not (release or "0")[0].isdigit():
        close = nearest(part, _ENVIRONMENT_WORDS)
        hint = f"did you mean '{close}'?" if close else "the usual ones are gnu, musl, eabi and elf"
        raise ValueError(f"'{part}' is not an environment; {hint}")
    libc, suffix = platforms.ENVIRONMENTS[known]
    if libc:
        states["libc"] = libc
    if release and (number := version(release)):
        states["libc_version"] = number
    if suffix in platforms.VARIANTS:
        states["os_variant"] = platforms.VARIANTS[suffix]
    return suffix.removesuffix("t64"), states


def _doubts(text: str, vendor: str, system: str) -> Iterable[str]:
    """LLVM takes a misspelt OS for a vendor, or for no OS at all, and says nothing."""
    if system.startswith(_SYSTEM_WORDS) or {system, vendor} & {*platforms.UNHOSTED_SYSTEMS[1:]}:
        return
    for part in (system, vendor):
        suspect = part not in _NOTHING and part not in platforms.VENDORS and len(part) > 3
        if suspect and (close := nearest(part.rstrip("0123456789."), platforms.SYSTEMS, 0.75)):
            doubt = f"'{part}' in {text} is no known OS, so this is bare metal"
            yield f"{doubt}; did you mean '{close}'?"


def _longest_prefix(part: str, words: Iterable[str]) -> str:
    return max(filter(part.startswith, words), key=len, default="")
