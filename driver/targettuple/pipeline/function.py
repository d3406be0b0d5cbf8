"""One function's target, from `__attribute__((target(...)))`. The module's tuple stays as it is."""

from __future__ import annotations

from .. import families
from ..errors import TargetError, remedy
from ..families.signature import signature
from ..model.draft import Draft
from ..model.origin import COMMAND_LINE, Origin
from ..model.target import Function, Target
from .freeze import freeze


def derive(target: Target, attribute: str) -> Function:
    machine = target.tuple
    family = families.load(machine.family)
    origin = Origin("config", f'target("{attribute}")', COMMAND_LINE)
    settings, edits = family.part("attribute").read(machine, _items(attribute, origin))
    for name in (*settings, *(name for name, _ in edits)):
        _refuse_if_for_the_whole_object(target, name, origin)

    draft = Draft(family).pin(machine)
    draft.feature_edits = [(name, on, origin) for name, on, _ in draft.feature_edits]
    if "cpu" in settings and machine.tune == machine.cpu and "tune" not in settings:
        del draft.values["tune"], draft.origins["tune"]
    if "fpmath" in draft.values and machine.fpmath == "sse":  # it follows the function's features
        del draft.values["fpmath"], draft.origins["fpmath"]
    for field, value in settings.items():
        draft.set(field, value, origin)
    features = family.part("attribute").start(machine, draft)
    for name, on in edits:
        draft.turn(name, on, origin)
        for part in family.parts_of(name) if not on else ():
            features = family.features.turn(features, part, False)
        features = family.features.turn(features, name, on)
    # The set is final, so it is pinned as a complete config's would be.
    draft.feature_edits = [
        ("none", False, origin),
        *((name, True, origin) for name in family.features.roots(features)),
    ]
    derived = freeze(draft, target.toolchain)
    if changed := {
        name for name, _ in signature(derived.tuple).items() ^ signature(machine).items()
    }:
        raise TargetError(
            f"{origin.text} would change {min(changed)}, which holds for the whole object"
        )
    if derived.backend is None:
        raise TargetError(*(f"{origin.text}: {loss}" for loss in derived.losses))
    backend = derived.backend
    return Function(backend.cpu, backend.tune_cpu, backend.features)


def _items(attribute: str, origin: Origin) -> list[str]:
    items = [item.strip() for item in attribute.strip().strip('"').replace(";", ",").split(",")]
    if not all(items):
        raise TargetError(f"{origin.text} has an empty item; write, for example, arch=NAME,FEATURE")
    return items


def _refuse_if_for_the_whole_object(target: Target, name: str, origin: Origin) -> None:
    family = families.load(target.tuple.family)
    if name in family.features or name in (
        "cpu",
        "tune",
        "arch",
        "thumb",
        "branch_protection",
        "fpmath",
        "strict_align",
    ):
        return
    by_flag = [
        field
        for flag in (f"-m{name}", f"-m{name}=", f"-{name}")
        for field, _ in family.flags.get(flag, ())
    ]
    by_feature = family.field_of_llvm_feature(f"+{name}")
    fields = [
        *by_flag,
        *[name.replace("-", "_")] * (name.replace("-", "_") in family.fields),
        *([by_feature[0]] if by_feature else []),
    ]
    if fields:
        raise TargetError(
            f"{origin.text}: {fields[0]} holds for the whole object; set it with a flag"
        )
    hint = remedy(name, family.features.rows, "see `targettuple list features`")
    raise TargetError(f"{origin.text}: {family.name} has no feature or setting '{name}'; {hint}")
