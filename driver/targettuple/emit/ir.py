"""The header of an LLVM module, which carries the tuple through link-time optimisation."""

from __future__ import annotations

from ..families.signature import signature
from ._llvm import backend_for
from .one_word import text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Target

METADATA = "targettuple"
FLAG = "targettuple.abi"
_MUST_BE_EQUAL = 1  # a module flag's behaviour on linking
# Far above the numbers in any text that follows the header.
_FIRST_NODE = 900_000


def render(target: Target, warnings: list[str]) -> str:
    backend = backend_for("LLVM", target, warnings)
    facts = signature(target.tuple)
    # FPXX goes with either FPU mode, so the mode has a flag of its own that it can leave out.
    mode = facts.pop("fp_mode", None)
    flags = {FLAG: ",".join(f"{name}={value}" for name, value in facts.items())}
    flags |= {f"{FLAG}.fp_mode": mode} if mode else {}
    flags |= {"target-abi": backend.abi} if backend.abi and target.tuple.family == "riscv" else {}
    nodes = [
        f'!{{!"{text_of(target.tuple)}"}}',
        *(f'!{{i32 {_MUST_BE_EQUAL}, !"{name}", !"{value}"}}' for name, value in flags.items()),
    ]
    numbers = [f"!{_FIRST_NODE + index}" for index in range(len(nodes))]
    lines = [
        f'target datalayout = "{backend.data_layout}"',
        f'target triple = "{backend.triple}"',
        "",
    ]
    if function := target.function:
        attributes = {
            "target-cpu": function.cpu,
            "target-features": ",".join(function.features),
            "tune-cpu": function.tune_cpu,
        }
        pairs = " ".join(f'"{name}"="{value}"' for name, value in attributes.items() if value)
        lines += f"attributes #0 = {{ {pairs} }}", ""
    lines += (
        f"!{METADATA} = !{{{numbers[0]}}}",
        f"!llvm.module.flags = !{{{', '.join(numbers[1:])}}}",
    )
    return "\n".join([*lines, *(f"{n} = {node}" for n, node in zip(numbers, nodes, strict=True))])
