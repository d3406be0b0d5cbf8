"""What one release of one compiler takes for a family: data, apart from the machine's facts."""

from __future__ import annotations

from .field import split_flag
from .record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import TypeAlias

    from .features import Changes

    # Each group of facts is stored once, under the releases that have it.
    Releases: TypeAlias = "Mapping[tuple[int, ...], Takes]"

# By dialect: its name in a message, and the release that is meant when a profile names none.
TITLES = {"clang": "clang", "gcc": "GCC"}
USUAL_RELEASES = {"clang": 22, "gcc": 12}
NEITHER = "neither " + " nor ".join(f"{TITLES[d]} {n}" for d, n in USUAL_RELEASES.items())


class Refusal(Record):
    """Where a compiler will not have a feature turned on, or off."""

    changes: Changes = {}
    cpus: frozenset[str] = frozenset()
    arches: frozenset[str] = frozenset()
    systems: frozenset[str] = frozenset()


class Takes(Record):
    flags: frozenset[str] = frozenset()  # the target flags that it heeds
    ignored: frozenset[str] = frozenset()  # those that it takes and does not use
    values: Mapping[str, frozenset[str]] = {}  # by flag, where there is a fixed list
    only_for: Mapping[str, frozenset[str]] = {}  # by flag, the groups of systems that take it
    cpus: frozenset[str] = frozenset()
    tunings: frozenset[str] = frozenset()  # scheduling models that are no processor
    extensions: frozenset[str] = frozenset()  # the names that may follow an architecture
    # The rows of the processors, and the features of the architectures, that it reads its own way.
    cpu_rows: Mapping[str, tuple[str, ...]] = {}
    arch_features: Mapping[str, str] = {}
    usual_cpus: Mapping[str, str] = {}  # by architecture
    passed_as: Mapping[str, str] = {}  # the processors that its driver renames
    # What a +modifier changes: on any processor, or by the processor that it follows.
    modifiers: Mapping[str, Changes] = {}
    modifiers_of: Mapping[str, Mapping[str, str]] = {}
    # By a feature and whether it is turned on: what else changes, and where that is refused.
    effects: Mapping[tuple[str, bool], Changes] = {}
    refusals: Mapping[tuple[str, bool], Refusal] = {}
    # By processor, the pairs of an architecture and a system that it is refused on.
    refused_cpus: Mapping[str, tuple[tuple[str, str], ...]] = {}


class Compiler:
    def __init__(self, dialect: str, release: int, releases: Releases, probed: int = 0) -> None:
        """`probed` is the release of a compiler that gave its own lists."""
        self.dialect = dialect
        self.release = release
        self.title = f"{TITLES[dialect]} {release}"  # whose rules these are
        self.title_of_lists = f"{TITLES[dialect]} {probed or release}"  # whose flags and CPUs
        groups = [group for having, group in releases.items() if release in having]
        # If not, it has not been questioned about this family, and no flag can be called wrong.
        self.is_known = bool(groups)
        self.takes = groups[0] if groups else Takes()
        for group in groups[1:]:
            self.takes = _joined(self.takes, group)

    def heeds(self, flag: str) -> bool:
        """Whether it is known to act on a target flag, whatever the value."""
        return flag in self.takes.flags or split_flag(flag)[0] in self.takes.flags

    def ignores(self, flag: str) -> bool:
        return split_flag(flag)[0] in self.takes.ignored

    def has_value(self, flag: str, value: str) -> bool:
        """Whether `value` is in the flag's list, if it has one."""
        return flag not in self.takes.values or value in self.takes.values[flag]

    def may_be_given(self, flag: str) -> bool:
        """Whether it takes a target flag, as far as is known."""
        return flag[1] not in "mE" or not self.is_known or self.heeds(flag)


def _joined(first: Takes, second: Takes) -> Takes:
    fields = {name: value | getattr(second, name) for name, value in first.as_dict().items()}
    for flag in first.values.keys() & second.values.keys():
        fields["values"][flag] = first.values[flag] | second.values[flag]
    return Takes(**fields)
