"""Ask a GCC where its headers, libraries and binutils are."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Iterator, Sequence

from ..emit.yaml import scalar, sequence
from ..model.installation import MULTILIB, CLibrary, CType, Installation, Multilib
from ..model.record import Record
from .compiler import Compiler, read_macros

# The usual ways to choose a C library on bare metal, the plainest first.
_SPECS = (
    (),
    ("picolibc.specs",),
    ("nano.specs",),
    *(
        (*size, system)
        for size in ((), ("nano.specs",))
        for system in ("nosys.specs", "rdimon.specs", "semihost.specs", "sim.specs")
    ),
)
_SIZED_TYPE = re.compile(r"__(U?)INT(?:_LEAST|_FAST)?(\d+)_TYPE__")
_OF_THE_DRIVER = re.compile(r"-l(c|gcc)$|-m|-X$|-plugin|--(start|end)-group|--sysroot")


def survey(gcc: Compiler, is_bare_metal: bool) -> Installation:
    folder = _real(os.path.dirname(gcc.answer("-print-libgcc-file-name")))
    multilibs = [
        Multilib(row.partition(";")[0], [f"-{flag}" for flag in row.split("@")[1:]])
        for row in gcc.answer("-print-multi-lib").splitlines()
    ]
    sysroot = gcc.answer("-print-sysroot")
    found = Installation(
        folder,
        _binutils(gcc),
        _real(sysroot) if sysroot.strip("/") else None,
        multilibs,
    )
    if not is_bare_metal:  # there, clang finds the rest from GCC's folder
        return found
    present = (s for s in _SPECS if all(os.path.isabs(gcc.file(name)) for name in s))
    libraries = (_library(gcc, specs, folder) for specs in present)
    return found.replace(
        types=list(_types(gcc, multilibs)), libraries=[library for library in libraries if library]
    )


def _real(path: str) -> str:
    """GCC's paths have `..` after links."""
    return os.path.realpath(path)


def _binutils(gcc: Compiler) -> str:
    """They are beside the compiler, with its prefix, or else under the name of its target."""
    beside = gcc.path[: gcc.path.rfind("gcc")] if "gcc" in os.path.basename(gcc.path) else ""
    if beside and any(os.path.exists(f"{beside}objcopy{end}") for end in ("", ".exe")):
        return beside
    return f"{gcc.triple}-"


def _library(gcc: Compiler, specs: Sequence[str], gcc_folder: str) -> CLibrary | None:
    options = [f"--specs={name}" for name in specs]
    own = gcc_folder + os.sep
    include = [path for path in _search_path(gcc, "c", options) if not path.startswith(own)]
    if not any(os.path.exists(os.path.join(path, "stdio.h")) for path in include):
        return None
    of_cxx = [p for p in _search_path(gcc, "c++", options) if p not in include and "c++" in p]
    line = re.search(r"^ \S*(?:collect2|ld)\S* (.*)", gcc.log(*options, "-###", os.devnull), re.M)
    words = shlex.split(line[1]) if line else []
    # The lines are those of the default multilib, whose folder is the parent of the others.
    folders = [_real(word[2:]) for word in words if word.startswith("-L")]
    objects = [word for word in words if word.endswith(".o")]
    others = [
        _default_script(word[2:], folders) if word.startswith("-T") else word
        for before, word in zip(["", *words], words, strict=False)
        if word.startswith(("-l", "-T", "--")) and not _OF_THE_DRIVER.match(word) and before != "-m"
    ]
    return CLibrary(
        specs,
        include,
        [f"{path}/{MULTILIB}" if os.path.basename(path) == gcc.triple else path for path in of_cxx],
        [f"{path}/{MULTILIB}" for path in dict.fromkeys(folders) if os.path.isdir(path)],
        [os.path.basename(path) for path in objects],
        [word if word.startswith("-l") else f"-Wl,{word}" for word in dict.fromkeys(others)],
    )


def _default_script(name: str, folders: Sequence[str]) -> str:
    """As with GCC, a project's own -T replaces it."""
    paths = (os.path.join(folder, name) for folder in folders)
    return f"--default-script={next(filter(os.path.exists, paths), name)}"


def _search_path(gcc: Compiler, language: str, options: Sequence[str]) -> list[str]:
    log = gcc.log(*options, "-E", "-v", "-x", language, "-")
    listed = log.partition("#include <...> search starts here:")[2].partition("End of search")[0]
    return [_real(line.strip()) for line in listed.splitlines() if line.strip()]


def _types(gcc: Compiler, multilibs: Sequence[Multilib]) -> Iterator[CType]:
    """For each exact, least and fast width, clang takes the first type that has just that size."""
    seen = set()
    for multilib in (multilibs[0], multilibs[-1], multilibs[min(1, len(multilibs) - 1)]):
        output = gcc.answer(*multilib.flags, "-dM", "-E", "-x", "c", "-")
        macros = read_macros(output)
        pointer = int(macros["__SIZEOF_POINTER__"]) * 8
        if pointer in seen:
            continue
        seen.add(pointer)
        names = {8: "char"}
        for name in ("long long", "long", "short", "int"):
            names[int(macros[f"__SIZEOF_{name.upper().replace(' ', '_')}__"]) * 8] = name
        for macro, spelled in sorted(macros.items()):
            sized = _SIZED_TYPE.fullmatch(macro)
            kind = " ".join(w for w in spelled.split() if w not in ("signed", "unsigned", "int"))
            if sized and (kind or "int") != names[int(sized[2])]:
                yield CType(pointer, macro, spelled)


def as_yaml(installation: Installation) -> Iterator[str]:
    yield "installation:"
    for key, value in installation.as_dict().items():
        if isinstance(value, str):
            yield f"  {key}: {scalar(value)}"
        elif value:
            yield f"  {key}:"
            for row in value:
                yield from _row(row)


def _row(row: Record) -> Iterator[str]:
    pairs = [
        f"{key}: {scalar(value) if isinstance(value, str | int) else sequence(value)}"
        for key, value in row.as_dict().items()
        if value
    ]
    if isinstance(row, CLibrary):
        yield from (f"    {' ' if index else '-'} {pair}" for index, pair in enumerate(pairs))
    else:
        yield f"    - {{{', '.join(pairs)}}}"
