"""TI's MSP430, whose devices differ in their hardware multiplier."""

from __future__ import annotations

from ...model.field import GIVEN, Field
from ...model.machine import LITTLE
from ...model.values import word
from ..small import Small
from ..small.fields import SmallTuple, architectures
from ..small.rows import Variant
from . import tables
from .device_tables import DEVICES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterator

    from ...model.compiler import Compiler
    from ...model.completion import Completion

VARIANTS = (Variant("msp430", LITTLE, gnu="msp430", emulation="msp430elf"),)


def _device(text: str) -> str:
    """TI's own GCC reads a list of devices that grows, so any name of their form is taken."""
    if not word(text.replace("-", "_")).lower().startswith(("msp430", "cc430", "rf430")):
        raise ValueError("write a part number, such as msp430f5529")
    return word(text.lower())


class Msp430Tuple(SmallTuple):
    arch = architectures(VARIANTS)
    mcu: Field[str | None] = Field("the device", _device, {"-mmcu=": GIVEN}, nullable=True, since=2)


class Msp430(Small[Msp430Tuple]):
    name = "msp430"
    machine = Msp430Tuple
    variants = VARIANTS
    tables = tables
    only_float_abi = "soft"
    triples = "msp430-elf"
    gcc_options = ()

    more_feature_flags = {"-mhwmult=auto": dict.fromkeys(tables.FEATURES, False)}

    def choose_processor(self, draft: Completion) -> None:
        super().choose_processor(draft)
        flags = [edit.origin.flag for edit in draft.feature_edits if edit.origin.flag]
        if flags[-1:] == ["-mhwmult=auto"]:  # which leaves the choice to the device
            draft.feature_edits = [edit for edit in draft.feature_edits if not edit.origin.flag]
        device = draft.get(Msp430Tuple.mcu)
        if device and device not in DEVICES:
            draft.warnings.append(f"clang does not know {device}, so its multiplier is not known")
        elif device and draft.clang.release == 18 and not device.startswith("msp430"):
            draft.problems.append(f"clang 18 does not know {device}; it is in clang 19 to 23")
        elif device and (multiplier := DEVICES[device]):
            draft.switch(multiplier, True, draft.origin(Msp430Tuple.mcu))

    def devices(self) -> Collection[str]:
        return DEVICES

    def type_flags(self, machine: Msp430Tuple) -> list[str]:
        """A device brings its multiplier, unless a flag names another."""
        chosen = (
            f
            for f, on in tables.FEATURE_FLAGS.items()
            if machine.features == {n for n in on if on[n]}
        )
        return [*chosen][:1] if machine.mcu or machine.features else []

    def own_macros(self, machine: Msp430Tuple, clang: Compiler) -> Iterator[str]:
        return _device_macros(machine)

    def own_cc1_options(self, machine: Msp430Tuple) -> list[str]:
        return [f"-D{macro}" for macro in _device_macros(machine)]


def _device_macros(machine: Msp430Tuple) -> Iterator[str]:
    if machine.mcu:  # TI's headers keep the i of one series in lower case
        yield f"__{machine.mcu.upper().replace('MSP430I', 'MSP430i')}__"


FAMILY = Msp430()
