"""The header of an LLVM module, which carries the tuple through link-time optimisation."""

from __future__ import annotations

from .. import families
from ..families.signature import signature
from ..model.values import show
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
    family, facts = families.load(target.tuple.family), signature(target.tuple)
    # A field with a value that links with any other has a flag of its own, to leave out then.
    apart = {key.name: facts.pop(key.name) for key in family.neutral_values if key.name in facts}
    flags = {FLAG: ",".join(f"{name}={show(value)}" for name, value in facts.items())}
    flags |= {f"{FLAG}.{name}": show(value) for name, value in apart.items()}
    if backend.abi and family.llvm_records_abi:
        flags["target-abi"] = backend.abi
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
