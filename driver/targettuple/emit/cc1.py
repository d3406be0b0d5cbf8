"""Arguments for `clang -cc1`."""

from __future__ import annotations

from ._llvm import backend_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Backend, Target


def render(target: Target, warnings: list[str]) -> str:
    return " ".join(arguments(backend_for("clang -cc1", target, warnings)))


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
