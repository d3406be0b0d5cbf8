"""The request: a tuple with any field unset, changed by mutators."""

from __future__ import annotations

from ..errors import TargetError, remedy
from .family import Cpu
from .features import NONE
from .field import show
from .origin import COMMAND_LINE, FIRST_CONFIG, TRIPLE, Origin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal, Self, TypeAlias

    from .family import Family
    from .field import Value
    from .name import Name
    from .target import TargetTuple

    Edit: TypeAlias = tuple[str, bool, Origin]  # a feature, and whether it is turned on


class Draft:
    """A target being described. Each mutator changes one field and returns the draft."""

    def __init__(self, family: Family, name: Name | None = None) -> None:
        self.family = family
        self.name = name
        self.values: dict[str, Value] = {"family": family.name}
        self.origins: dict[str, Origin] = {}
        self.typed: dict[str, Value] = {}
        self.history: list[tuple[str, Value, Origin]] = []
        self.feature_edits: list[Edit] = []
        self.cpus: dict[str, Cpu] = {}
        self.unmodelled: list[tuple[str, ...]] = []
        self.build_flags: list[tuple[str, ...]] = []
        self.link_flags: list[str] = []
        self.warnings: list[str] = []
        self.notes: list[str] = []
        self.tools: dict[str, str] = {}
        if name:
            self.values.update(name.named)
            self.values.update(name.states)
            origin = Origin("triple", f"the triple {name.text}", TRIPLE)
            self.origins = dict.fromkeys(("family", *name.states), origin)

    def copy(self) -> Draft:
        """An independent draft that says the same."""
        twin = Draft(self.family)
        twin._adopt(self)
        return twin

    def _adopt(self, other: Draft) -> None:
        self.__dict__ = {
            name: state.copy() if type(state) in (dict, list) else state
            for name, state in vars(other).items()
        }

    def set(self, field: str, value: Value, origin: Origin | None = None) -> Self:
        """Set any field by name. Raises TargetError for a field or value that the family lacks."""
        origin = origin or self._call(f"{field}={show(value)}")
        spec = self.family.fields.get(field)
        if spec is None:
            hint = remedy(field, self.family.fields, "see targettuple-config(5)")
            raise TargetError(f"{origin.text}: {self.family.name} has no field '{field}'; {hint}")
        typed = value
        try:
            value = spec.parse(value)
        except ValueError as problem:
            # Names outside the tables: a CPU that a config defines, an OS that the triple gave.
            defined = field in ("cpu", "tune") and value in self.cpus
            if not defined and (value is None or value != self.values.get(field)):
                unknown = f"'{show(value)}' is not a valid {field} for {self.family.name}"
                if field == "arch" and origin.kind != "flag" and value in self.family.cpus:
                    raise TargetError(f"{origin.text}: that is a CPU; write cpu: {value}") from None
                if (
                    field in ("arch", "cpu")
                    and not callable(spec.values)
                    and not self.family.is_simple
                ):
                    unknown += ": neither clang nor GCC knows it"
                raise TargetError(f"{origin.text}: {unknown}; {problem}") from None
        self.put(field, value, origin)
        self.typed[field] = typed
        return self

    def put(self, field: str, value: Value, origin: Origin) -> None:
        """Set a value that is known to be canonical, and remember the one that it displaces."""
        if field in self.origins:
            self.history.append((field, self.values[field], self.origins[field]))
            self.typed.pop(field, None)
        self.values[field] = value
        self.origins[field] = origin

    def set_endian(self, endian: Literal["little", "big"]) -> Self:
        return self.set("endian", endian)

    def set_arch(self, arch: str) -> Self:
        return self.set("arch", arch)

    def set_cpu(self, cpu: str) -> Self:
        return self.set("cpu", cpu)

    def set_abi(self, abi: str) -> Self:
        return self.set("abi", abi)

    def set_float_abi(self, float_abi: Literal["soft", "softfp", "hard"]) -> Self:
        return self.set("float_abi", float_abi)

    def enable(self, feature: str) -> Self:
        """Turn on a feature and all that it needs."""
        return self.turn(feature, True, self._call(f"+{feature}"))

    def disable(self, feature: str) -> Self:
        """Turn off a feature and all that needs it."""
        return self.turn(feature, False, self._call(f"-{feature}"))

    def turn(self, feature: str, on: bool, origin: Origin) -> Self:
        graph = self.family.features
        if feature in self.family.feature_groups:
            self.feature_edits += ((f, on, origin) for f in self.family.feature_groups[feature])
            return self
        if feature not in graph:  # a config folds its text to lower case, and fast-MFLR is not
            feature = next((name for name in graph.rows if name.lower() == feature), feature)
        if feature not in graph and (on or feature != NONE):
            hint = remedy(feature, graph.rows, "see `targettuple list features`")
            raise TargetError(
                f"{origin.text}: {self.family.name} has no feature '{feature}'; {hint}"
            )
        self.feature_edits.append((feature, on, origin))
        return self

    def pin(self, target: TargetTuple, text: str = "the tuple") -> Self:
        """Set every field as `target` has it, more weakly than any later flag or mutator."""
        origin = Origin("config", text, FIRST_CONFIG)
        for field in self.family.defaults:
            self.put(field, getattr(target, field), origin)
        if target.cpu not in self.family.cpus:
            self.cpus[target.cpu] = Cpu(target.arch, "")
        self.turn(NONE, False, origin)
        for feature in self.family.features.roots(target.features):
            self.turn(feature, True, origin)
        return self

    def _call(self, text: str) -> Origin:
        """Each mutator call is stronger than all before it."""
        calls = len(self.history) + len(self.origins) + len(self.feature_edits)
        return Origin("api", text, COMMAND_LINE + calls)
