"""The entries of a compile_commands.json, written on any system. Nothing in it is ever run."""

from __future__ import annotations

import io
import json
import ntpath
import os
import re
from collections.abc import Iterator, Sequence
from typing import BinaryIO, TextIO

from ..errors import UsageError
from ..model.programs import DIALECTS, WRAPPERS, program_name, split_program
from . import flag_files, quoting
from .line import Line

_PIECE = 1 << 20
_NOT_SPACE = re.compile(r"\S")
_decode = json.JSONDecoder().raw_decode
_NOT_JSON = "it is not valid JSON"
_NO_LIST = "it is not a compile database, which is a list of commands"
_OTHER_TOOLS = frozenset("as nasm yasm ml rc windres".split())
_DRIVE = re.compile(r'"?(?:[A-Za-z]:[\\/]|\\\\\w)')
# Unquoted, a shell would have no use for a drive letter, or for a backslash inside a word.
_SHELL_QUOTED = re.compile(r"""(?<![\w\\])'[^']*'|\\["\\]|"(?:[^"\\]|\\.)*+\"""")
_WINDOWS_PATH = re.compile(r"(?:[\s=@]|-[IL]|-isystem)[A-Za-z]:[\\/]|[\w.]\\\w|(?i:\.exe)\s")
# Windows starts a program whose path has spaces even if it has no quotes.
_UNQUOTED_PROGRAM = re.compile(r'[A-Za-z]:(?:(?! -)[^"]){1,260}?\.(?i:exe)(?=\s|$)')


class MalformedError(UsageError):
    """The file as a whole is no compile database."""


def entries(file: BinaryIO) -> Iterator[object]:
    """One at a time. As clang's tools do, this takes the comma that ends a fragment from `-MJ`."""
    encoding = json.detect_encoding(file.peek(4)[:4])  # type: ignore[attr-defined]
    text = _Text(io.TextIOWrapper(file, encoding, "surrogateescape"))
    is_list = text.takes("[")
    if not is_list and not text.begins_with("{"):
        raise MalformedError(_NO_LIST if text.begins_with(*'"0123456789tfn') else _NOT_JSON)
    while not (text.takes("]") if is_list else text.is_over()):
        entry = text.value()
        if not text.takes(",") and not (is_list and text.begins_with("]")):
            raise MalformedError(f"{_NOT_JSON}: a comma or ] is missing" if is_list else _NO_LIST)
        yield entry
    if not text.is_over():
        raise MalformedError(f"{_NOT_JSON}: something follows the list")


class _Text:
    """JSON that is read a piece at a time, since a database may be larger than memory allows."""

    def __init__(self, stream: TextIO) -> None:
        self._stream, self._piece, self._at = stream, "", 0
        self._lines_before = 0

    def value(self) -> object:
        self.is_over()
        while True:
            try:
                found, self._at = _decode(self._piece, self._at)
            except json.JSONDecodeError as problem:
                line = self._lines_before + problem.lineno
                if not self._read_more():
                    raise MalformedError(f"{_NOT_JSON}: {problem.msg}, on line {line}") from None
            except (ValueError, RecursionError) as problem:
                raise MalformedError(f"{_NOT_JSON}: {problem}") from None
            else:
                return found

    def is_over(self) -> bool:
        """Also passes over white space."""
        while not (found := _NOT_SPACE.search(self._piece, self._at)):
            if not self._read_more():
                return True
        self._at = found.start()
        return False

    def begins_with(self, *marks: str) -> bool:
        return not self.is_over() and self._piece[self._at] in marks

    def takes(self, mark: str) -> bool:
        found = self.begins_with(mark)
        self._at += found
        return found

    def _read_more(self) -> bool:
        rest = self._piece[self._at :]
        try:
            more = self._stream.read(max(_PIECE, len(rest)))
        except UnicodeError as problem:
            raise MalformedError(f"{_NOT_JSON}: {problem}") from None
        self._lines_before += self._piece.count("\n", 0, self._at)
        self._piece, self._at = rest + more, 0
        return bool(more)


class Command:
    """One entry. `beside` is the database's own folder."""

    def __init__(self, entry: object, beside: str) -> None:
        fields = entry if isinstance(entry, dict) else {}
        given = fields.get("arguments") or fields.get("command")
        self.directory = fields.get("directory", "")
        self.beside = beside
        if isinstance(given, str) and isinstance(self.directory, str):
            given = _split(given.strip(), self.directory)
        if not isinstance(given, list) or set(map(type, (*given, self.directory))) != {str}:
            given = []
        if not given:
            raise UsageError("it needs `arguments` as a list of strings, or `command` as a string")
        self.arguments: list[str] = given
        self.program = next((word for word in given if program_name(word) not in WRAPPERS), "")
        self._kind = split_program(self.program)[1]
        self.is_a_compiler = self._kind not in _OTHER_TOOLS

    def line(self) -> Line:
        words, program = self.words(), self.program
        if self._kind not in (*DIALECTS, "zig"):
            # A script of any name, such as emcc, says what it builds for if it is given a triple.
            if not any(word.startswith(("--target", "-target")) for word in words):
                why = "is not a name of clang or GCC, so its target is unknown"
                raise UsageError(f"'{program}' {why}")
            words = ["cc", *words[words.index(program) + 1 :]] if program in words else words
        line = Line(words)
        line.configs = [
            path if os.path.isfile(path := self.locate(name)) else name for name in line.configs
        ]
        line.config_user_dir = line.config_user_dir and self.locate(line.config_user_dir)
        line.config_system_dir = line.config_system_dir and self.locate(line.config_system_dir)
        return line

    def words(self) -> Sequence[str]:
        return flag_files.expand(self.arguments, self.locate)

    def locate(self, name: str) -> str:
        """The file that the command means. The build may have been made on another machine."""
        path = os.path.join(self.beside, self.directory, name)
        if os.path.exists(path):
            return path
        candidates = [os.path.join(self.beside, self.directory, name.replace("\\", "/"))]
        if not os.path.isdir(os.path.join(self.beside, self.directory)):
            # The database lies in the build's top folder, which is `directory` or is above it.
            parts = ntpath.normpath(ntpath.join(self.directory, name)).split("\\")
            depth = ntpath.normpath(self.directory).count("\\") + 1
            candidates += (os.path.join(self.beside, *parts[n:]) for n in range(1, depth + 1)[-32:])
        return next(filter(os.path.isfile, candidates), path)


def _split(command: str, directory: str) -> list[str]:
    if not _is_from_windows(command, directory):
        return quoting.as_shell(command, "its command")
    if program := _UNQUOTED_PROGRAM.match(command):
        return [program[0], *quoting.as_windows(command[program.end() :])]
    return quoting.as_windows(command)


def _is_from_windows(command: str, directory: str) -> bool:
    if _DRIVE.match(directory) or _DRIVE.match(command):
        return True
    if "\\" not in command.replace('\\"', "") and "'" not in command:
        return False  # both would read it alike
    return bool(_WINDOWS_PATH.search(_SHELL_QUOTED.sub("", command)))
