"""Ask a GCC what it takes: its target flags, their values, and what each of its CPUs turns on."""

from __future__ import annotations

import re
from collections.abc import Mapping

from ..errors import Error
from ..model.dialect import PROCESSOR_FLAGS
from ..model.family import AnyFamily, Cpu
from ..model.machine import TargetTuple
from ..model.toolchain import Toolchain
from ..pipeline.assemble import assemble
from ..pipeline.freeze import freeze
from ..read.line import Line
from .abilities import Abilities
from .compiler import NO_SOURCE, Compiler
from .listings import read_choices, read_completions
from .questions import cpu_flags


class GccAbilities(Abilities):
    def __init__(self, gcc: Compiler, family: AnyFamily, base: Toolchain) -> None:
        super().__init__(gcc, family, base)
        takes = self.bundled.takes
        self._flags, self._values = read_completions(gcc.answer("--completion=-m"))
        for flag in self._flags.intersection(PROCESSOR_FLAGS):
            # A 64-bit GCC lists the 32-bit CPUs only in their own mode.
            modes = [[], ["-m32"]] if "-m32" in self._flags else [[]]
            if listed := {name for mode in modes for name in self._choices(*mode, f"{flag}?")}:
                self._values[flag] = listed
        # Where the tables have no list, as for an ISA string, GCC's is only of examples.
        for flag in takes.flags - takes.values.keys():
            self._values.pop(flag, None)
        self.cpu_flag = next((flag for flag in cpu_flags(family) if flag in self._values), "")
        usual = takes.cpus | takes.values.get(self.cpu_flag, frozenset())
        self._is_bundled = gcc.release == self.bundled.release and self.cpus() <= usual

    def flags(self) -> set[str]:
        """A GCC before 9 lists none, and none lists the two that its driver alone reads."""
        if not self._flags:
            return set()
        return self._flags | (self.bundled.takes.flags & {"-EL", "-EB"})

    def values(self) -> Mapping[str, set[str]]:
        return self._values

    def cpus(self) -> set[str]:
        return self._values.get(self.cpu_flag, set()) - {"native"}

    def extensions(self) -> set[str]:
        if self.family.fields["arch"].separator:
            return self._choices(f"-march={min(self._values.get('-march=', ['']))}+?")
        return set(re.findall(r"^\t(\w+)\s+\d+\.\d", self.compiler.answer("-march=help"), re.M))

    def describe(self, cpu: str) -> Cpu | None:
        if self._is_bundled and cpu in self.bundled.takes.cpus:
            return None
        flags = self.cpu_flag + cpu, *self.family.gcc_flags_that_show_a_cpu
        return self._by_switches(cpu) if self.cpu_flag == "-march=" else self._by_arch(flags)

    def _choices(self, *flags: str) -> set[str]:
        return set(read_choices(self.compiler.log(*flags, "-fsyntax-only", *NO_SOURCE)))

    def _by_arch(self, flags: tuple[str, ...]) -> Cpu | None:
        """The driver restates a CPU as an architecture, for the compiler or the assembler."""
        restated = re.findall(
            r'^ .*-march=([^\s"]+)', self.compiler.log(*flags, "-###", "-c", *NO_SOURCE), re.M
        )
        if not restated:
            return None
        separator = self.family.fields["arch"].separator or "_"
        arch, *extensions = restated[-1].split(separator)
        # An extension that the tables lack is left out: the tuple then claims less, never more.
        known = [more for more in extensions if self._read(arch + separator + more, flags[1:])]
        machine = self._read(separator.join((arch, *known)), flags[1:])
        return Cpu(machine.arch, machine.features) if machine else None

    def _read(self, arch: str, flags: tuple[str, ...]) -> TargetTuple | None:
        line = Line(["-target", self.compiler.triple, f"-march={arch}", *flags])
        try:
            return freeze(*assemble(line, self.base)).tuple
        except Error:
            return None

    def _by_switches(self, name: str) -> Cpu | None:
        """A CPU that is itself an architecture shows in which flags it enables."""
        family, plainest = self.family, self.family.gcc_plainest_cpu
        listing = self.compiler.answer(self.cpu_flag + name, "-Q", "--help=target")
        states = dict(re.findall(r"^  (-m\S+)\s+\[(enabled|disabled)\]", listing, re.M))
        if not plainest or name not in re.findall(r"^  -march=\s+(\S+)", listing, re.M):
            return None
        start = self.as_bundled(name if name in family.cpus else plainest)
        shown = {
            feature: state == "enabled"
            for flag, state in states.items()
            for feature, on in family.feature_flags.get(flag, {}).items()
            if on
            and len(family.feature_flags[flag]) == 1
            and family.linking.is_instructions(feature)
        }
        kept = start.features - shown.keys()
        return Cpu(start.arch, family.features.close(kept.union(filter(shown.get, shown))))
