"""The options with which a compiler finds a probed GCC's headers and libraries."""

from __future__ import annotations

from .. import families
from ..errors import Error
from ..model.installation import MULTILIB, CLibrary
from ..model.machine import TargetTuple
from ..model.record import Record
from ..pipeline.assemble import assemble
from ..pipeline.freeze import freeze
from ..read.line import Line
from ..read.triple import read_triple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ..model.installation import Installation
    from ..model.target import Target

_NO_START_FILES = ("-nostartfiles", "-nostdlib")
_USUAL_START = "crt0.o"  # clang adds this one itself


class Libraries(Record):
    for_compiling: Sequence[str] = ()
    for_linking: Sequence[str] = ()
    # The user's own flags that these stand for.
    instead_of: Sequence[str] = ()


def installation_for(target: Target) -> Installation | None:
    """A GCC has libraries only for its own family and system."""
    toolchain = target.toolchain
    if not toolchain.installation or not toolchain.default_triple:
        return None
    own = read_triple(toolchain.default_triple)
    same = (own.family, own.named["named.os"]) == (target.tuple.family, target.tuple.os)
    return toolchain.installation if same else None


def find(target: Target, dialect: str, warnings: list[str]) -> Libraries:
    installation = installation_for(target)
    if not installation:
        return Libraries()
    given = [*("=".join(flag) for flag in target.build_flags), *target.link_flags]
    specs = [flag for flag in given if flag.lstrip("-").startswith("specs=")]
    multilib = _multilib(target, installation, warnings)
    if dialect == "gcc":
        usual = installation.libraries[0].specs if installation.libraries and not specs else ()
        return Libraries([f"--specs={name}" for name in usual])
    if target.tuple.os != "none":
        linker = f"--ld-path={installation.binutils}ld"
        return Libraries([f"--gcc-install-dir={installation.gcc_folder}"], [linker])
    library = _library(installation, specs)
    options = [flag for flag in given if flag.startswith(("--oslib=", "--crt0="))]
    headers = _headers(library, multilib) if library and "-nostdinc" not in given else ()
    return Libraries(
        [*headers, *_types(target, installation)],
        list(_linking(installation, library or CLibrary(), multilib, given)) if multilib else [],
        [*specs, *options] if library else [],
    )


def _library(installation: Installation, specs: Sequence[str]) -> CLibrary | None:
    names = {flag.partition("=")[2] for flag in specs}
    return next((row for row in installation.libraries if not names or names == {*row.specs}), None)


def _multilib(target: Target, installation: Installation, warnings: list[str]) -> str | None:
    """The folder of the most capable libraries that link with the target's code and run on it."""
    from ..families.compatibility import abi_clashes, facts_of, shortfalls

    machine, toolchain = target.tuple, target.toolchain
    if len(installation.multilibs) > 1 and not families.load(machine.family).tuple_shows_multilib:
        return None
    ours, fitting = facts_of(machine), {}
    for multilib in installation.multilibs:
        try:
            built = freeze(*assemble(Line(multilib.flags), toolchain)).tuple
        except Error:
            continue
        theirs = facts_of(built)
        theirs.values.pop(TargetTuple.short_enums.name)  # a linker only warns of that
        if not abi_clashes(theirs, ours) and not any(shortfalls(theirs, ours)):
            alike = sum(
                built.value_of(row) == machine.value_of(row) for row in built.fields.values()
            )
            fitting[multilib.folder] = built.arch == machine.arch, len(built.features), alike
    if not fitting:
        warnings.append(
            f"none of the libraries of toolchain {toolchain.name} both links with this target and "
            f"runs on it; `targettuple diff` with a multilib's flags shows why"
        )
        return None
    return max(fitting, key=fitting.__getitem__)


def _in(multilib: str | None, path: str) -> str:
    return path.replace(MULTILIB, multilib or ".").removesuffix("/.")


def _headers(library: CLibrary, multilib: str | None) -> Iterator[str]:
    """They follow clang's own, which stand in for GCC's."""
    yield "-nostdlibinc"
    yield from (f"-cxx-isystem{_in(multilib, path)}" for path in library.cxx_include)
    yield from (f"-idirafter{path}" for path in library.include)


def _types(target: Target, installation: Installation) -> Iterator[str]:
    for row in installation.types:
        if row.pointer_bits == target.layout.pointer_bits:
            yield from (f"-U{row.macro}", f"-D{row.macro}={row.type}")


def _linking(
    installation: Installation, library: CLibrary, multilib: str, given: Sequence[str]
) -> Iterator[str]:
    """GCC's own linker is the one that its libraries and a vendor's scripts were written for."""
    yield f"--ld-path={installation.binutils}ld"
    yield from ("--rtlib=libgcc", "--unwindlib=none", "-stdlib=libstdc++")
    yield "-Wl,-z,noexecstack"  # clang's objects say so, and ld would warn that GCC's do not
    folders = library.folders or [f"{installation.gcc_folder}/{MULTILIB}"]
    for folder in (_in(multilib, path) for path in folders):
        yield from (f"-B{folder}", f"-L{folder}")
    start = list(library.start_files)
    libraries = [flag for flag in library.link_flags if flag.startswith("-l")]
    yield from (flag for flag in library.link_flags if flag not in libraries)
    for flag in given:  # picolibc's own options
        option, _, value = flag.partition("=")
        if option == "--oslib":
            libraries.append(f"-l{value}")
        elif option == "--crt0":
            start = [f"crt0-{value}.o" if name == _USUAL_START else name for name in start]
    if not any(flag in given for flag in _NO_START_FILES):
        if _USUAL_START not in start:
            yield "-nostartfiles"
        yield from (f"-l:{name}" for name in start if name != _USUAL_START)
    if libraries and "-nostdlib" not in given:
        # These come before the project's objects, so only a group that stays open lets them serve.
        own_libc = any(name.startswith("-lc_") for name in libraries)
        yield from ("-nolibc", "-Wl,--start-group", *libraries, *([] if own_libc else ["-lc"]))
