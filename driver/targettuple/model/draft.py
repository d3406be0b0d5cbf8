"""The request: a tuple with any field unset, changed by mutators."""

from __future__ import annotations

from ..errors import TargetError, remedy
from .family import Cpu
from .features import NONE, Edit
from .field import Facts, Field
from .machine import TargetTuple
from .origin import COMMAND_LINE, FIRST_CONFIG, TRIPLE, UNSET, Origin
from .values import show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self, TypeVar, overload

    from .compiler import Compiler, Lack
    from .family import AnyFamily
    from .features import Changes
    from .field import Key
    from .field_names import FieldName
    from .machine import Endian, FloatAbi
    from .name import Name
    from .values import Value

    T = TypeVar("T")


class Modifier:
    """What follows a processor's name, as `nodsp` does in `cortex-m33+nodsp`."""

    __slots__ = ("field", "origin", "text")

    def __init__(self, text: str, field: Key[str], origin: Origin) -> None:
        self.text = text
        self.field = field
        self.origin = origin


class Draft(Facts):
    """A target being described. Each mutator changes one field and returns the draft."""

    def __init__(self, family: AnyFamily, name: Name | None = None) -> None:
        self.family = family
        self.name = name
        self.values = {"family": family.name}
        self.origins: dict[str, Origin] = {}
        self.history: list[tuple[str, Value, Origin]] = []  # the values that were displaced
        self.typed: dict[str, str] = {}  # each value as it was written, without its modifiers
        self.modifiers: dict[str, list[Modifier]] = {}
        self.feature_edits: list[Edit] = []
        self.cpus: dict[str, Cpu] = {}  # those that configs define, or that only a probe knows
        self.unmodelled: list[tuple[str, ...]] = []
        self.named_dialect = ""  # of the compiler that the line or a config names, if one does
        self.only_for: dict[str, str] = {}  # a vendor's flags, each with that dialect
        self.build_flags: list[tuple[str, ...]] = []
        self.link_flags: list[str] = []
        self.lacks: list[Lack] = []
        self.warnings: list[str] = []
        self.notes: list[str] = []
        self.tools: dict[str, tuple[str, ...]] = {}
        self.chooses_toolchain = False
        if name:
            self.values.update(name.named)
            self.values.update(name.states)
            origin = Origin("triple", name.title, TRIPLE)
            self.origins = dict.fromkeys(("family", *name.states), origin)
            for feature in name.features:
                self.feature_edits.append(Edit(feature, True, origin))
            for field, value in name.baseline.items():
                self.set(self.row(field, origin), value, origin)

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

    # Mutators

    if TYPE_CHECKING:

        @overload
        def set(self, field: Field[T], value: T, origin: Origin | None = None) -> Self: ...
        @overload
        def set(self, field: FieldName, value: Value, origin: Origin | None = None) -> Self: ...

    def set(self, field: Field[Any] | str, value: Any, origin: Origin | None = None) -> Self:
        """Set a field, by its row or its name. Raises TargetError for what the family lacks."""
        name = field if isinstance(field, str) else field.name
        origin = origin or self._call(f"{name}={show(value)}")
        row = self.row(name, origin)
        try:
            canonical = row.parse(value)
        except ValueError as hint:
            canonical = show(value).partition(row.separator)[0] if row.separator else value
            if not self._is_outside_the_tables(name, canonical):
                raise self._invalid(name, value, origin, str(hint)) from None
        self._put(name, canonical, origin)
        self.typed[name] = text = value if type(value) is str else show(value)
        if row.separator and row.separator in text:
            self.typed[name], *more = text.lower().split(row.separator)
            self.modifiers[name] = [Modifier(word, row, origin) for word in more if word]
        elif self.modifiers:
            self.modifiers.pop(name, None)
        return self

    def set_endian(self, endian: Endian) -> Self:
        return self.set(TargetTuple.endian, endian)

    def set_arch(self, arch: str) -> Self:
        return self.set(TargetTuple.arch, arch)

    def set_cpu(self, cpu: str) -> Self:
        return self.set(TargetTuple.cpu, cpu)

    def set_abi(self, abi: str) -> Self:
        return self.set("abi", abi)

    def set_float_abi(self, float_abi: FloatAbi) -> Self:
        return self.set(TargetTuple.float_abi, float_abi)

    def enable(self, feature: str) -> Self:
        """Turn on a feature and all that it needs."""
        return self.turn(feature, True, self._call(f"+{feature}"))

    def disable(self, feature: str) -> Self:
        """Turn off a feature and all that needs it."""
        return self.turn(feature, False, self._call(f"-{feature}"))

    def turn(self, feature: str, on: bool, origin: Origin) -> Self:
        graph = self.family.features
        if feature in self.family.feature_groups:
            self.feature_edits += (Edit(f, on, origin) for f in self.family.feature_groups[feature])
            return self
        if feature not in graph:  # a config folds its text to lower case, and fast-MFLR is not
            feature = next((name for name in graph.rows if name.lower() == feature), feature)
        if feature not in graph and (on or feature != NONE):
            hint = remedy(feature, graph.rows, "see `targettuple list features`")
            raise TargetError(
                f"{origin.text}: {self.family.name} has no feature '{feature}'; {hint}"
            )
        self.feature_edits.append(Edit(feature, on, origin))
        return self

    def change(self, changes: Changes, origin: Origin) -> None:
        for feature, on in changes.items():
            self.turn(feature, on, origin)

    def carry_for_its_compiler(self, own: Compiler, flag: str, what: str) -> None:
        """Keep a flag that no table has, to give it back to the compiler that it came with."""
        self.unmodelled.append((flag,))
        self.only_for[flag] = self.named_dialect or own.dialect
        nobody = self.family.no_compiler()
        self.warnings.append(f"{nobody} has {what}; it is carried, and its effect is not known")

    def drop(self, field: Key[object]) -> None:
        """Unset a field that a stronger request has made obsolete."""
        name = field.name
        if name in self.origins:
            self.history.append((name, self.values.pop(name), self.origins.pop(name)))
            self.typed.pop(name, None)
            self.modifiers.pop(name, None)

    def pin(self, machine: TargetTuple) -> Self:
        """Set every field as `machine` has it, more weakly than any later flag or mutator."""
        origin = Origin("config", "the tuple", FIRST_CONFIG)
        for name, row in machine.fields.items():
            self._put(name, machine.value_of(row), origin)
        if machine.cpu not in self.family.cpus:
            self.cpus[machine.cpu] = Cpu(machine.arch, frozenset())
        self.turn(NONE, False, origin)
        for feature in self.family.features.roots(machine.features):
            self.turn(feature, True, origin)
        return self

    # What it holds

    def row(self, name: str, origin: Origin) -> Field[Any]:
        """The field or request that a user named."""
        if name not in self.family.fields:
            hint = remedy(name, self.family.fields, "see targettuple-config(5)")
            raise TargetError(f"{origin.text}: {self.family.name} has no field '{name}'; {hint}")
        return self.family.fields[name]

    def named(self, key: Key[T]) -> T | None:
        """What the triple alone said."""
        return self.values.get("named." + key.name)

    def modifiers_of(self, field: Key[str]) -> list[Modifier]:
        return self.modifiers.get(field.name, [])

    def origin(self, key: Key[object]) -> Origin:
        return self.origins[key.name]

    def layer(self, key: Key[object]) -> int:
        """How strongly a field is set."""
        origin = self.origins.get(key.name)
        return origin.layer if origin else UNSET

    def outranks(self, key: Key[object], other: Key[object]) -> bool:
        """Whether one field was set by something stronger than the other was."""
        return self.layer(key) > self.layer(other)

    def asked(self, key: Key[object]) -> bool:
        """Whether a flag, a config or a mutator set the field."""
        return self.layer(key) > TRIPLE

    def pinned_at(self) -> int:
        """The layer of the last complete config or stored tuple, which lists every feature."""
        layers = [edit.origin.layer for edit in self.feature_edits if edit.feature == NONE]
        return layers[-1] if layers else UNSET

    def is_pinned(self, field: Key[object]) -> bool:
        """Whether such a config or tuple set the field, which is then taken as it is."""
        return self.layer(field) == self.pinned_at() != UNSET

    def _put(self, name: str, value: object, origin: Origin) -> None:
        if name in self.origins:
            self.history.append((name, self.values[name], self.origins[name]))
        self.values[name] = value
        self.origins[name] = origin

    def _is_outside_the_tables(self, name: str, value: object) -> bool:
        """A config may define a CPU, and a triple may name any OS."""
        if name in ("cpu", "tune") and value in self.cpus:
            return True
        return value is not None and value == self.values.get(name)

    def _invalid(self, name: str, value: object, origin: Origin, hint: str) -> TargetError:
        if name == "arch" and not origin.flag and value in self.family.cpus:
            return TargetError(f"{origin.text}: that is a CPU; write cpu: {value}")
        unknown = f"'{show(value)}' is not a valid {name} for {self.family.name}"
        listed = name in ("arch", "cpu") and not callable(self.family.fields[name].values)
        if listed and all(compiler.is_known for compiler in self.family.compilers()):
            unknown += f": {self.family.no_compiler()} knows it"
            hint += ", or `probe` a compiler that does" if self.named_dialect else ""
        return TargetError(f"{origin.text}: {unknown}; {hint}")

    def _call(self, text: str) -> Origin:
        """Each mutator call is stronger than all before it."""
        calls = len(self.history) + len(self.origins) + len(self.feature_edits)
        return Origin("api", text, COMMAND_LINE + calls)
