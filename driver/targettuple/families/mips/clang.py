"""How clang's driver spells a MIPS tuple."""

from __future__ import annotations

from .._spelling import byte_order, changes, for_clang, raw
from . import tables
from .fields import FEATURES, ISAS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.target import Target, TargetTuple

CORE = "endian arch cpu tune abi float_abi fp_mode single_float odd_spreg nan abs gpopt".split()
SPELLED = [*CORE, "local_sdata", "extern_sdata", "embedded_data", "indirect_jump"]


def fpu(machine: TargetTuple) -> list[str]:
    """The flags that clang, GCC and GNU as spell alike."""
    words = [
        f"-m{machine.float_abi}-float",
        f"-m{'single' if machine.single_float else 'double'}-float",
    ]
    if machine.fp_mode:
        words.append(f"-mfp{machine.fp_mode}")
    return [*words, f"-mnan={machine.nan}"]


def compiler(target: Target, problems: list[str], warnings: list[str]) -> list[str]:
    machine = target.tuple
    cpu = str(target.backend and target.backend.cpu)
    bits, release = ISAS[machine.arch]
    if release < 2 and "2008" in (machine.nan, machine.abs):
        problems.append(f"IEEE 754-2008 on {machine.arch}")
    words = [
        byte_order(machine),
        f"-march={cpu}",
        f"-mabi={machine.abi.replace('o32', '32').replace('n64', '64')}",
    ]
    # It rejects -mfp64 for o32 before release 2, even where the ISA implies it.
    implied = "-mfp64" if release < 2 and machine.abi == "o32" else ""
    # On a named core it takes `legacy` for its opposite, though that is the default.
    misread = (
        ("-mnan=legacy", "-mabs=legacy") if cpu not in ISAS and machine.nan == "legacy" else ()
    )
    words += (
        word for word in (*fpu(machine), f"-mabs={machine.abs}") if word not in (implied, *misread)
    )
    if implied and machine.fp_mode == "64" and bits == 64 and not machine.single_float:
        words += raw(["-fpxx"])
    if machine.fp_mode or not machine.odd_spreg:
        words.append("-modd-spreg" if machine.odd_spreg else "-mno-odd-spreg")
    if machine.indirect_jump:  # its driver forgets that Octeon+ has the barriers
        words += (
            raw(["+use-indirect-jump-hazard"]) if cpu == "octeon+" else ["-mindirect-jump=hazard"]
        )
    if not machine.abicalls:
        words.append("-mgpopt" if machine.gpopt else "-mno-gpopt")
    # Its driver takes the flags for these only with -mgpopt, and LLVM takes them always.
    options = (
        [option for option in target.backend.llvm_options if "data=" in option]
        if target.backend
        else []
    )
    words += (word for option in options for word in ("-mllvm", option))
    # Where the backend has given up an Octeon, it has given up its instructions too.
    start = FEATURES.of(tables.CPUS[cpu][1]) | (machine.features & {"cnmips", "cnmipsp"})
    return words + for_clang(machine, changes(machine, start, every=True))
