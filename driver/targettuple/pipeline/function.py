"""One function's target, from `__attribute__((target(...)))`. The module's tuple stays as it is."""

from __future__ import annotations

from .. import families
from ..errors import TargetError, remedy
from ..families.signature import signature
from ..model.draft import Draft
from ..model.family import AnyFamily
from ..model.features import NONE, Edit
from ..model.machine import TargetTuple
from ..model.origin import COMMAND_LINE, Origin
from ..model.target import Function, Target
from .freeze import freeze

_PROCESSOR = TargetTuple.cpu, TargetTuple.tune, TargetTuple.arch


def derive(target: Target, attribute: str) -> Function:
    machine = target.tuple
    family = families.load(machine.family)
    origin = Origin("config", f'target("{attribute}")', COMMAND_LINE)
    settings, edits = family.attribute.read(machine, _items(attribute, origin))
    for name in (*settings, *(name for name, _ in edits)):
        _refuse_if_for_the_whole_object(family, name, origin)

    draft = Draft(family).pin(machine)
    if "cpu" in settings and machine.tune == machine.cpu and "tune" not in settings:
        draft.drop(TargetTuple.tune)
    for name, value in settings.items():
        draft.set(draft.row(name, origin), value, origin)
    features = family.attribute.start(machine, draft)
    for name, on in edits:
        draft.turn(name, on, origin)
        for part in family.parts_of(name) if not on else ():
            features = family.features.turn(features, part, False)
        features = family.features.turn(features, name, on)
    # The set is final, so it is pinned as a complete config's would be.
    draft.feature_edits = [
        Edit(NONE, False, origin),
        *(Edit(name, True, origin) for name in family.features.roots(features)),
    ]
    derived = freeze(draft, target.toolchain)
    if changed := signature(derived.tuple).items() ^ signature(machine).items():
        field = min(name for name, _ in changed)
        raise TargetError(f"{origin.text} would change {field}, which holds for the whole object")
    if derived.backend is None:
        raise TargetError(*(f"{origin.text}: {loss}" for loss in derived.losses))
    backend = derived.backend
    return Function(backend.cpu, backend.tune_cpu, backend.features)


def _items(attribute: str, origin: Origin) -> list[str]:
    items = [item.strip() for item in attribute.strip().strip('"').replace(";", ",").split(",")]
    if not all(items):
        raise TargetError(f"{origin.text} has an empty item; write, for example, arch=NAME,FEATURE")
    return items


def _refuse_if_for_the_whole_object(family: AnyFamily, name: str, origin: Origin) -> None:
    if name in family.features or any(name == k.name for k in (*_PROCESSOR, *family.of_a_function)):
        return
    spellings = f"-m{name}", f"-m{name}=", f"-{name}"
    rows = [row for flag in spellings for row in family.flags.get(flag, ())]
    if row := family.fields.get(name.replace("-", "_")):
        rows.append(row)
    if setting := family.field_of_llvm_feature(f"+{name}"):
        rows.append(setting[0])
    if rows:
        raise TargetError(
            f"{origin.text}: {rows[0].name} holds for the whole object; set it with a flag"
        )
    hint = remedy(name, family.features.rows, "see `targettuple list features`")
    raise TargetError(f"{origin.text}: {family.name} has no feature or setting '{name}'; {hint}")
