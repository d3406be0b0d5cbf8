"""What one release of one compiler takes for a family: data, apart from the machine's facts."""

from __future__ import annotations

from .field import split_flag
from .record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence
    from typing import Any, TypeAlias

    from .features import Changes

    # Each group of facts is stored once, under the releases that have it.
    Releases: TypeAlias = "Mapping[tuple[int, ...], Takes]"

# By dialect: its name in a message, the bundled releases, and the one meant when none is named.
TITLES = {"clang": "clang", "gcc": "GCC"}
RELEASES = {"clang": (18, 19, 20, 21, 22, 23), "gcc": (12, 14, 15)}
USUAL_RELEASES = {"clang": 22, "gcc": 12}
BACKEND = "a code generator"  # among what a release lacks


def nearest_release(wanted: int, releases: Iterable[int]) -> int:
    """Of two as near, the earlier, whose options the later one also takes."""
    return min(releases, key=lambda release: (abs(release - wanted), release))


def titled(dialect: str, releases: Sequence[int]) -> str:
    """As in `clang 19 to 23`, or `GCC 12 and 15`."""
    first, last = releases[0], releases[-1]
    if len(releases) > 2 and [n for n in RELEASES[dialect] if first <= n <= last] == [*releases]:
        return f"{TITLES[dialect]} {first} to {last}"
    return f"{TITLES[dialect]} {' and '.join(map(str, releases))}"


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
    # The family's features and architectures that it has no word for, and its words for others.
    lacks: frozenset[str] = frozenset()
    spelled: Mapping[str, str] = {}
    experimental: frozenset[str] = frozenset()  # the extensions that it takes only as drafts
    # Where it differs from the family's other tables.
    needs: Mapping[str, str] = {}
    feature_flags: Mapping[str, Changes] = {}
    versions: Mapping[str, str] = {}
    platforms: Mapping[tuple[str, str, str, str | None], Mapping[str, object]] = {}
    macro_rows: Mapping[tuple[str, object], str] = {}  # by table and key
    lacks_macros: frozenset[str] = frozenset()
    layouts: Mapping[str, str] = {}  # a probed clang's data layouts, by the bundled release's


class Lack(Record):
    """Something that a line asks for, and that the toolchain's compiler does not have."""

    what: str
    objection: str  # what follows the compiler's name in a message
    releases: Sequence[int]  # those of the same compiler that have it
    stops_it: bool  # whether it was on the line itself, so that the compiler would fail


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
        self.takes = _joined(groups)

    def heeds(self, flag: str) -> bool:
        """Whether it is known to act on a target flag, whatever the value."""
        return flag in self.takes.flags or split_flag(flag)[0] in self.takes.flags

    def ignores(self, flag: str) -> bool:
        return split_flag(flag)[0] in self.takes.ignored

    def has_value(self, flag: str, value: str) -> bool:
        """Whether `value` is in the flag's list, if it has one."""
        return flag not in self.takes.values or value in self.takes.values[flag]

    def row(self, cpu: str, usual: Mapping[str, tuple[str, ...]]) -> tuple[str, ...]:
        return self.takes.cpu_rows.get(cpu) or usual[cpu]

    def knows_cpu(self, name: str) -> bool:
        return name in self.takes.cpus or name in self.takes.tunings

    def in_its_words(self, edits: Iterable[str]) -> tuple[str, ...]:
        """Edits such as `+sve`, as it spells them, and less those that it has no word for."""
        lacks, spelled = self.takes.lacks, self.takes.spelled
        known = [edit for edit in edits if edit[1:] not in lacks]
        if not spelled:
            return tuple(known)
        return tuple(e[0] + name for e in known for name in spelled.get(e[1:], e[1:]).split())

    def may_be_given(self, flag: str) -> bool:
        """Whether it takes a target flag, as far as is known."""
        return flag[1] not in "mE" or not self.is_known or self.heeds(flag)


def _joined(groups: Sequence[Takes]) -> Takes:
    fields: dict[str, Any] = {}
    values: dict[str, frozenset[str]] = {}
    systems: dict[str, frozenset[str]] = {}
    for group in groups:
        for name, value in vars(group).items():
            if value:
                fields[name] = fields[name] | value if name in fields else value
        for joined, lists in ((values, group.values), (systems, group.only_for)):
            for flag, some in lists.items():
                joined[flag] = joined[flag] | some if flag in joined else some
    return Takes().replace(**fields | {"values": values, "only_for": systems})
