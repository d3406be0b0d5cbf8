"""Which of a user's flags each compiler takes."""

from __future__ import annotations

from ..model.field import split_flag
from ..model.startup import lru_cache
from ..read.compiler_options import OF_SPEC_FILES, look_up, name_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..model.compiler import Compiler
    from ..model.target import Target

_FOR_CLANGS_INSIDES = ("-Xclang", "-Xarch_", "-mllvm", "--target=", "--ld-path=", "-Weverything")


def goes_to(compiler: Compiler, target: Target, flag: Sequence[str]) -> bool:
    """Whether to give a compiler one of the flags that a target carries."""
    if dialect := target.only_for.get(flag[0]):
        return dialect == compiler.dialect
    return takes(compiler, flag)


def takes(compiler: Compiler, flag: Sequence[str]) -> bool:
    """`flag` is an option with its values."""
    return _takes(compiler, flag[0])


@lru_cache(8192)
def _takes(compiler: Compiler, word: str) -> bool:
    if word.startswith(_FOR_CLANGS_INSIDES):
        return compiler.dialect == "clang"
    if word[1:].startswith("arch:"):  # cl's /arch: or -arch:
        return False
    if word[0] != "-" or word.startswith(("-D", "-U", "-I", "-L", "-l", "-Wl,", "-Wp,", "-Wa,")):
        return True
    option = look_up(word)
    if option.is_for_target and word[1] in "mE":
        return compiler.may_be_given(word) and compiler.has_value(*split_flag(word))
    from . import dialect_tables as tables

    plain = _plain_form(option.spelling)
    name = name_of(plain)
    if compiler.dialect == "gcc":
        return name not in tables.ONLY_CLANGS
    if plain.startswith("-W"):
        return plain in tables.CLANGS_WARNINGS or name in tables.CLANGS_WARNINGS
    # An option that neither knows is a later GCC's, more likely than not.
    if not option.is_known or word in tables.ONLY_GCCS or name in tables.ONLY_GCCS:
        return False
    return not word.startswith(OF_SPEC_FILES) and not word.startswith(tables.ONLY_GCCS_PREFIXES)


def _plain_form(spelling: str) -> str:
    """Each form of a warning's option stands or falls with the plain one."""
    for form in ("-Wno-error=", "-Werror=", "-Wno-"):
        if spelling.startswith(form):
            spelling = "-W" + spelling.removeprefix(form)
    return spelling
