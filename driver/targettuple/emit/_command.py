"""All that one compiler is given for a target, in the order that it is given."""

from __future__ import annotations

from .. import families
from ._gcc_releases import for_the_oldest_gcc
from ._llvm import require_backend
from ._options import handed_on, of_the_tuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..model.target import Target


class Options:
    def __init__(self, target: Target, dialect: str, warnings: list[str]) -> None:
        self.dialect = dialect
        if dialect == "gcc":
            target, self.machine = for_the_oldest_gcc(target, warnings)
        else:
            self.machine = _for_clang(target, warnings)
        self._target, self._warnings = target, warnings
        self.headers: Sequence[str] = ()
        self.libraries: Sequence[str] = ()
        self._replaced: Sequence[str] = ()
        if target.toolchain.installation:
            from ._libraries import find

            found = find(target, dialect, warnings)
            self.headers, self.libraries = found.for_compiling, found.for_linking
            self._replaced = found.instead_of

    def of_the_user(self, flags: Sequence[Sequence[str]]) -> list[str]:
        """Those of `flags` that this compiler takes, and that nothing here stands for."""
        rest = [flag for flag in flags if "=".join(flag) not in self._replaced]
        return handed_on(self._target, self.dialect, rest, self._warnings)

    def for_compiling(self) -> list[str]:
        flags = *self._target.carried, *self._target.build_flags
        return [*self.machine, *self.headers, *self.of_the_user(flags)]

    def only_for_linking(self, words: Sequence[str]) -> list[str]:
        """Clang would warn of these in a step that does not link."""
        if words and self.dialect == "clang":
            return ["--start-no-unused-arguments", *words, "--end-no-unused-arguments"]
        return list(words)

    def words(self) -> list[str]:
        return self.for_compiling() + self.only_for_linking(self.libraries)


def _for_clang(target: Target, warnings: list[str]) -> list[str]:
    family = families.load(target.tuple.family)
    if not target.backend and not family.in_upstream_llvm and family.compiler("clang").is_known:
        warnings += target.losses  # its front end still parses for the target
    else:
        require_backend("clang", target, warnings)
    return [f"--target={target.spellings.for_clang}", *of_the_tuple(target, "clang", warnings)]
