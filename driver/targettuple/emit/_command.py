"""All that one compiler is given for a target, in the order that it is given."""

from __future__ import annotations

from .. import families
from ..families._spelling import compiler_of
from ._arguments import refuse
from ._llvm import require_backend
from ._options import handed_on, of_the_tuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..model.target import Target


class Options:
    def __init__(self, target: Target, dialect: str, warnings: list[str]) -> None:
        self.dialect = dialect
        self._target, self._warnings = target, warnings
        self.machine = self._head() + of_the_tuple(target, dialect, warnings)
        self.headers: Sequence[str] = ()
        self.libraries: Sequence[str] = ()
        self._replaced: Sequence[str] = ()
        if target.toolchain.installation:
            from ._libraries import find

            found = find(target, dialect, warnings)
            self.headers, self.libraries = found.for_compiling, found.for_linking
            self._replaced = found.instead_of

    def _head(self) -> list[str]:
        target, family = self._target, families.load(self._target.tuple.family)
        if self.dialect == "gcc":
            gcc = compiler_of(target, "gcc")
            refuse(gcc.title, family.gnu.rejected(target.tuple, gcc))
            return []
        if not target.backend and not family.in_upstream_llvm and family.compiler("clang").is_known:
            self._warnings += target.losses  # its front end still parses for the target
        else:
            require_backend("clang", target, self._warnings)
        return [f"--target={target.spellings.for_clang}"]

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
