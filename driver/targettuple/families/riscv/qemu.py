"""QEMU's RISC-V processor, with just the target's extensions."""

from __future__ import annotations

from . import isa

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.problem import Report
    from .fields import RiscVTuple

_ALWAYS = isa.FEATURES.of("i e m a d c zcd zcf b zbc h zicsr zifencei zicntr zihpm zihintpause")
_OPTIONAL = ("m", "a", "f", "d", "c", "zba", "zbb", "zbc", "zbs")
# Extension -> QEMU's property.
_PROPERTIES = {
    **{
        name: name
        for name in "v zbkb zbkc zbkx zk zkn zknd zkne zknh zkr zks zksed zksh zkt".split()
    },
    **{name: name.capitalize() for name in ("zfh", "zfhmin", "zve32f", "zve64f")},
}


def cpu(machine: RiscVTuple, report: Report) -> str | None:
    features = machine.features
    asked = isa.FEATURES.roots(features & _PROPERTIES.keys())
    lengths = [int(name[3:-1]) for name in features if name.startswith("zvl")]
    lacking = features - _ALWAYS - isa.FEATURES.close(asked)
    report.problems += (
        f"the extension {name}" for name in isa.ordered(lacking) if not name.startswith("zvl")
    )
    options = [f"{_PROPERTIES[name]}=true" for name in asked]
    # Its default has these. Those of the base stay, since a C library may assume them.
    options += (f"{name}=false" for name in _OPTIONAL if name not in features)
    if lengths:
        options += f"vlen={max(128, *lengths)}", "vext_spec=v1.0"
    return ",".join([machine.arch[:4], *options])
