"""How clang's driver spells a MIPS tuple."""

from __future__ import annotations

from .._spelling import byte_order, changes, for_clang, raw
from . import tables
from .fields import FEATURES, ISAS
from .fields import MipsTuple as Mips

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.problem import Report
    from ...model.target import Target

CORE = (
    *(Mips.endian, Mips.arch, Mips.cpu, Mips.tune, Mips.abi, Mips.float_abi, Mips.fp_mode),
    *(Mips.single_float, Mips.odd_spreg, Mips.nan, Mips.abs, Mips.gpopt),
)
SPELLED = (*CORE, Mips.local_sdata, Mips.extern_sdata, Mips.embedded_data, Mips.indirect_jump)


def abi(machine: Mips) -> str:
    return "-mabi=" + {"o32": "32", "n64": "64"}.get(machine.abi, machine.abi)


def fpu(machine: Mips) -> list[str]:
    """The flags that clang, GCC and GNU as spell alike."""
    words = [
        f"-m{machine.float_abi}-float",
        f"-m{'single' if machine.single_float else 'double'}-float",
    ]
    if machine.fp_mode:
        words.append(f"-mfp{machine.fp_mode}")
    return [*words, f"-mnan={machine.nan}"]


def compiler(machine: Mips, target: Target, report: Report) -> list[str]:
    cpu, isa = str(target.backend and target.backend.cpu), ISAS[machine.arch]
    if isa.release < 2 and "2008" in (machine.nan, machine.abs):
        report.problems.append(f"IEEE 754-2008 on {machine.arch}")
    left_out = []
    # It rejects -mfp64 for o32 before release 2, even where the ISA implies it.
    if isa.release < 2 and machine.abi == "o32":
        left_out.append("-mfp64")
    # On a named core it takes `legacy` for its opposite, though that is the default.
    if cpu not in ISAS and machine.nan == "legacy":
        left_out += "-mnan=legacy", "-mabs=legacy"
    words = [byte_order(machine), f"-march={cpu}", abi(machine)]
    words += (word for word in (*fpu(machine), f"-mabs={machine.abs}") if word not in left_out)
    if cpu not in ISAS and (machine.nan, machine.abs) == ("2008", "legacy"):
        words += raw(target, {"abs2008": False})
    wide_fpu = machine.fp_mode == "64" and isa.bits == 64 and not machine.single_float
    if wide_fpu and "-mfp64" in left_out:
        words += raw(target, {"fpxx": False})
    if machine.fp_mode or not machine.odd_spreg:
        words.append("-modd-spreg" if machine.odd_spreg else "-mno-odd-spreg")
    if machine.indirect_jump and cpu == "octeon+":  # its driver forgets that this has the barriers
        words += raw(target, {"use-indirect-jump-hazard": True})
    elif machine.indirect_jump:
        words.append("-mindirect-jump=hazard")
    if not machine.abicalls:
        words.append("-mgpopt" if machine.gpopt else "-mno-gpopt")
    # Its driver takes the flags for these only with -mgpopt, and LLVM takes them always.
    for row in (Mips.local_sdata, Mips.extern_sdata, Mips.embedded_data):
        if option := row.llvm.get(machine.value_of(row)):
            words += "-mllvm", option
    # Where the backend has given up an Octeon, it has given up its instructions too.
    start = FEATURES.of(tables.CPUS[cpu][1]) | (machine.features & {"cnmips", "cnmipsp"})
    return words + for_clang(target, changes(machine, start, every=True))
