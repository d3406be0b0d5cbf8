"""Arguments for `llc`."""

from __future__ import annotations

from ._llvm import backend_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Target


def render(target: Target, warnings: list[str]) -> str:
    backend = backend_for("llc", target, warnings)
    options = {
        "-mtriple": backend.triple,
        "-mcpu": backend.cpu,
        "-mattr": ",".join(backend.features),
        "-target-abi": backend.abi,
        "-float-abi": backend.float_abi,
        "-relocation-model": backend.relocation_model,
    }
    words = [f"{option}={value}" for option, value in options.items() if value]
    return " ".join([*words, *backend.llvm_options, *backend.llc_options])
