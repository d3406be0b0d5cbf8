"""Each family's class of tuple. `isinstance` with one lets a type checker see its fields."""

from .families.aarch64.fields import AArch64Tuple
from .families.alpha import AlphaTuple
from .families.amdgpu import AmdGpuTuple
from .families.arc import ArcTuple
from .families.arm.fields import ArmTuple
from .families.avr import AvrTuple
from .families.avr32 import Avr32Tuple
from .families.bpf import BpfTuple
from .families.csky import CSkyTuple
from .families.hexagon import HexagonTuple
from .families.hppa import HppaTuple
from .families.ia64 import Ia64Tuple
from .families.lanai import LanaiTuple
from .families.loongarch import LoongArchTuple
from .families.m32r import M32rTuple
from .families.m68k import M68kTuple
from .families.microblaze import MicroBlazeTuple
from .families.mips.fields import MipsTuple
from .families.msp430 import Msp430Tuple
from .families.nios2 import Nios2Tuple
from .families.nvptx import NvptxTuple
from .families.or1k import Or1kTuple
from .families.powerpc import PowerPcTuple
from .families.riscv.fields import RiscVTuple
from .families.s390 import S390Tuple
from .families.sh import SuperHTuple
from .families.sparc import SparcTuple
from .families.spir import SpirTuple
from .families.spirv import SpirVTuple
from .families.systemz import SystemZTuple
from .families.tilegx import TileGxTuple
from .families.ve import VeTuple
from .families.wasm import WasmTuple
from .families.x86.fields import X86Tuple
from .families.xcore import XCoreTuple
from .families.xtensa import XtensaTuple

__all__ = [
    "AArch64Tuple",
    "AlphaTuple",
    "AmdGpuTuple",
    "ArcTuple",
    "ArmTuple",
    "Avr32Tuple",
    "AvrTuple",
    "BpfTuple",
    "CSkyTuple",
    "HexagonTuple",
    "HppaTuple",
    "Ia64Tuple",
    "LanaiTuple",
    "LoongArchTuple",
    "M32rTuple",
    "M68kTuple",
    "MicroBlazeTuple",
    "MipsTuple",
    "Msp430Tuple",
    "Nios2Tuple",
    "NvptxTuple",
    "Or1kTuple",
    "PowerPcTuple",
    "RiscVTuple",
    "S390Tuple",
    "SparcTuple",
    "SpirTuple",
    "SpirVTuple",
    "SuperHTuple",
    "SystemZTuple",
    "TileGxTuple",
    "VeTuple",
    "WasmTuple",
    "X86Tuple",
    "XCoreTuple",
    "XtensaTuple",
]
