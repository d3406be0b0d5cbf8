"""Ask a GCC what it takes: its target flags, their values, and what each of its CPUs turns on."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

from ..emit.yaml import scalar
from ..errors import Error
from ..model.dialect import PROCESSOR_FLAGS
from ..model.family import AnyFamily, Cpu
from ..model.field import GIVEN
from ..model.machine import TargetTuple
from ..model.toolchain import Toolchain
from ..pipeline.assemble import assemble
from ..pipeline.freeze import freeze
from ..read.line import Line
from .compiler import Compiler
from .listings import read_choices, read_completions

_NOTHING = ("-x", "c", os.devnull)


class Abilities:
    """`base` is the profile under which GCC's own restatement of a CPU is read."""

    def __init__(self, gcc: Compiler, family: AnyFamily, base: Toolchain) -> None:
        self.gcc, self.family, self.base = gcc, family, base
        self.bundled = family.compiler("gcc")
        self.flags, self.values = read_completions(gcc.answer("--completion=-m"))
        self.flags |= self.bundled.takes.flags & {"-EL", "-EB"}  # which the driver alone reads
        for flag in self.flags.intersection(PROCESSOR_FLAGS):
            if listed := self._choices(f"{flag}?"):
                self.values[flag] = listed
        # Where the tables have no list, as for an ISA string, GCC's is only of examples.
        for flag in self.bundled.takes.flags - self.bundled.takes.values.keys():
            self.values.pop(flag, None)
        ways = family.fields["cpu"].flags.items()
        self.cpu_flag = next((f for f, v in ways if v is GIVEN and f in self.values), "")

    def are_news(self) -> bool:
        """Whether they say more than the tables do. A GCC before 9 does not list its flags."""
        takes = self.bundled.takes
        if not self.bundled.is_known or not self.flags - {"-EL", "-EB"}:
            return False
        more_cpus = self._cpus() - takes.cpus - takes.values.get(self.cpu_flag, frozenset())
        return bool(
            self.gcc.release != self.bundled.release or self.flags - takes.flags or more_cpus
        )

    def as_yaml(self, warnings: list[str]) -> Iterator[str]:
        cpus = sorted(self._cpus())
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            found = {n: cpu for n, cpu in zip(cpus, pool.map(self._cpu, cpus), strict=True) if cpu}
        usable = found.keys() | (self.family.cpus.keys() & cpus)
        if unknown := sorted({*cpus} - usable):
            warnings.append(
                f"GCC {self.gcc.release} does not say what {', '.join(unknown)} turn on"
            )
        yield from ("takes:", f"  {self.family.name}:")
        for key, names in (
            ("flags", self.flags),
            ("cpus", usable),
            ("extensions", self._extensions()),
        ):
            if names:
                yield f"    {key}: {_words(sorted(names))}"
        values = [(flag, *sorted(self.values[flag])) for flag in sorted(self.values)]
        rows = [
            (name, cpu.arch, *self.family.features.roots(cpu.features))
            for name, cpu in found.items()
            if name not in self.family.cpus or cpu != self._as_bundled(name)
        ]
        for key, entries in (("values", values), ("rows", rows)):
            yield f"    {key}:" if entries else f"    {key}: []"
            yield from (f"      - {_words(entry)}" for entry in entries)

    def _cpus(self) -> set[str]:
        return self.values.get(self.cpu_flag, set()) - {"native"}

    def _as_bundled(self, name: str) -> Cpu:
        return self.family.cpu(name, self.bundled).replace(tune=None)

    def _choices(self, flag: str) -> set[str]:
        return set(read_choices(self.gcc.log(flag, "-fsyntax-only", *_NOTHING)))

    def _extensions(self) -> set[str]:
        """The names that may follow an architecture, where GCC lists them for all at once."""
        if not self.bundled.takes.extensions:
            return set()
        if self.family.fields["arch"].separator:
            return self._choices(f"-march={min(self.values.get('-march=', ['']))}+?")
        return set(re.findall(r"^\t(\w+)\s+\d+\.\d", self.gcc.answer("-march=help"), re.M))

    def _cpu(self, name: str) -> Cpu | None:
        flags = self.cpu_flag + name, *self.family.gcc_flags_that_show_a_cpu
        return self._by_switches(name) if self.cpu_flag == "-march=" else self._by_arch(flags)

    def _by_arch(self, flags: tuple[str, ...]) -> Cpu | None:
        """The driver restates a CPU as an architecture, for the compiler or the assembler."""
        restated = re.findall(
            r'^ .*-march=([^\s"]+)', self.gcc.log(*flags, "-###", "-c", *_NOTHING), re.M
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
        line = Line(["-target", self.gcc.triple, f"-march={arch}", *flags])
        try:
            return freeze(*assemble(line, self.base)).tuple
        except Error:
            return None

    def _by_switches(self, name: str) -> Cpu | None:
        """A CPU that is itself an architecture shows in which flags it enables."""
        family, plainest = self.family, self.family.gcc_plainest_cpu
        listing = self.gcc.answer(self.cpu_flag + name, "-Q", "--help=target")
        states = dict(re.findall(r"^  (-m\S+)\s+\[(enabled|disabled)\]", listing, re.M))
        if not plainest or name not in re.findall(r"^  -march=\s+(\S+)", listing, re.M):
            return None
        start = self._as_bundled(name if name in family.cpus else plainest)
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


def _words(names: Iterable[str]) -> str:
    """One string, which loads faster than a list."""
    return scalar(" ".join(names))
