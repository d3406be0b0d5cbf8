"""A dialect is how one driver, clang's or GCC's, reads flags. Its quirks end here.

Each family has a subclass for each driver. It changes the requests into plain edits before the
family's rules see them, and afterwards says what the driver itself would object to.
"""

from __future__ import annotations

from .compiler import Lack
from .machine import TargetTuple
from .problem import Problem
from .record import Generic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import TypeVar

    from .compiler import Compiler
    from .completion import Completion
    from .draft import Draft
    from .field import Facts, Key

    Machine = TypeVar("Machine", bound=TargetTuple, contravariant=True)

PROCESSOR_FLAGS = ("-march=", "-mcpu=", "-mtune=")
NO_CHOICE_OF_PIC = Problem(
    TargetTuple.pic, TargetTuple.os, why="there is no choice of PIC model there"
)


class Dialect(Generic["Machine"]):
    # Fields whose flags the driver counts as one group, so that the last of either wins.
    one_group: tuple[Key[object], ...] = ()
    # Flags whose earlier values the driver never looks at, so that a bad one does no harm.
    reads_only_the_last: tuple[str, ...] = ()

    def known_part(self, draft: Draft, own: Compiler, flag: str) -> str:
        """For a compiler that was named or probed, a flag less any part that no table has."""
        return flag

    def read_flags(self, draft: Draft, flags: Sequence[str]) -> None:
        """See all the target flags of one line, even those that later ones override."""

    def edit(self, draft: Completion) -> None:
        """Before the processor is chosen, restate requests that this driver reads its own way."""

    def edit_features(self, draft: Completion) -> None:
        """Turn features on and off. This waits for the processor, as `+fp` depends on it."""
        draft.apply(draft.feature_edits)

    def edit_code(self, draft: Completion) -> None:
        """Before the platform settles PIC, refuse what the driver would."""
        # For MSVC, even a flag that only restates the platform's model is an error.
        pic = TargetTuple.pic
        if rejects_pic(draft) and by_flag(draft, pic) and draft[pic] != "none":
            draft.refuse(NO_CHOICE_OF_PIC)

    def adjust(self, draft: Completion) -> None:
        """With every field filled, restate what depends on the last of them."""

    def review(self, draft: Completion, machine: Machine) -> None:
        """Refuse, or warn of, what the driver would reject though the machine exists."""


def by_flag(draft: Draft, field: Key[object]) -> bool:
    """Whether a flag gave the field its value. Only a dialect may ask."""
    return field.name in draft.origins and bool(draft.origin(field).flag)


def rejects_pic(facts: Facts) -> bool:
    """Whether the target is Windows as MSVC has it."""
    return facts[TargetTuple.os] == "windows" and facts[TargetTuple.libc] not in ("gnu", "cygnus")


def object_to(draft: Completion, objection: str) -> None:
    """Warn that the toolchain's compiler rejects or misreads the line."""
    draft.warnings.append(f"{draft.compiler.title} {objection}")


def require(
    draft: Completion,
    what: str,
    objection: str,
    has: Callable[[Compiler], bool],
    stops_it: bool = False,
) -> None:
    """Note it if the toolchain's compiler lacks something, with the releases that have it."""
    if not has(draft.compiler):
        having = draft.family.releases_with(draft.compiler.dialect, has)
        draft.lacks.append(Lack(what, objection, having, stops_it))
