"""Arguments for `clang -cc1`."""

from __future__ import annotations

from .. import families
from ..model.features import read_edit, spell_edit
from ._arguments import one_line, warn_of_unmodelled
from ._llvm import require_backend

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Backend, Target


def render(target: Target, warnings: list[str]) -> str:
    backend = require_backend("clang -cc1", target, warnings)
    features = (*backend.features, *_against_the_profile(target))
    words = arguments(backend.replace(features=features))
    family, left_out = families.load(target.tuple.family), []
    for flag in target.carried:
        own = flag[1::2] if flag[0] == "-Xclang" else family.front_end_options(flag[0])
        words += own
        left_out += [] if own else [" ".join(flag)]
    warn_of_unmodelled("clang -cc1", left_out, warnings)
    return one_line(words)


def _against_the_profile(target: Target) -> list[str]:
    """A compiler may have its profile's default built in, so a switch that undoes one says so."""
    family = families.load(target.tuple.family)
    of_the_profile = target.toolchain.offers(family)
    edits = []
    for key in family.pinned:
        features = family.fields[key.name].features
        if key.name in of_the_profile and features.keys() == {False} and target.tuple.value_of(key):
            edits.append(spell_edit(read_edit(features[False])[0], False))
    return edits


def arguments(backend: Backend) -> list[str]:
    words = ["-triple", backend.triple]
    for option, value in (
        ("-target-cpu", backend.cpu),
        ("-tune-cpu", backend.tune_cpu),
        ("-target-abi", backend.abi),
        *(("-target-feature", feature) for feature in backend.features),
        ("-mfloat-abi", backend.float_abi),
        ("-mrelocation-model", backend.relocation_model),
        *(("-mllvm", option) for option in backend.llvm_options),
    ):
        if value:
            words += option, value
    return [*words, *backend.cc1_options]
