"""What a compiler takes, as a profile's `takes` has it: each list that is not the bundled one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from ..emit.yaml import scalar
from ..model.compiler import TITLES
from ..model.family import AnyFamily, Cpu
from ..model.learned import ANY_ARCH
from ..model.toolchain import Toolchain
from .compiler import Compiler, in_parallel


class Abilities:
    """`base` is the profile under which the compiler's own restatement of a CPU is read."""

    def __init__(self, compiler: Compiler, family: AnyFamily, base: Toolchain) -> None:
        self.compiler, self.family, self.base = compiler, family, base
        self.bundled = base.compiler(family)

    def flags(self) -> set[str]:
        raise NotImplementedError

    def cpus(self) -> set[str]:
        raise NotImplementedError

    def extensions(self) -> set[str]:
        """The names that may follow an architecture."""
        raise NotImplementedError

    def describe(self, cpu: str) -> Cpu | None:
        """What a CPU turns on, where the compiler shows that."""
        raise NotImplementedError

    def values(self) -> Mapping[str, set[str]]:
        """By flag, its fixed list."""
        return {}

    def layouts(self) -> Mapping[str, str]:
        return {}

    def as_yaml(self, warnings: list[str]) -> Iterator[str]:
        if not self.bundled.is_known or not self.flags():
            return
        lines = list(self._news(warnings))
        # Even an empty entry says that this release has been asked.
        if lines or self.compiler.release != self.bundled.release:
            yield f"  {self.family.name}:" + ("" if lines else " {}")
            yield from lines

    def _news(self, warnings: list[str]) -> Iterator[str]:
        takes, tabled, cpus = self.bundled.takes, self.family.cpus, sorted(self.cpus())
        described = zip(cpus, in_parallel(self.describe, cpus), strict=True)
        found = {name: cpu for name, cpu in described if cpu}
        usable = found.keys() | (tabled.keys() & cpus)
        if unknown := sorted({*cpus} - usable):
            title = f"{TITLES[self.compiler.dialect]} {self.compiler.release}"
            warnings.append(f"{title} does not say what {', '.join(unknown)} turn on")
        for key, names, usual in (
            ("flags", self.flags(), takes.flags),
            ("cpus", usable, takes.cpus),
            ("extensions", self.extensions() if takes.extensions else set(), takes.extensions),
        ):
            if names and names != usual:
                yield f"    {key}: {_words(sorted(names))}"
        values = [
            (flag, *sorted(listed))
            for flag, listed in sorted(self.values().items())
            if frozenset(listed) != takes.values.get(flag)
        ]
        rows = [
            (name, cpu.arch or ANY_ARCH, *self.family.features.roots(cpu.features))
            for name, cpu in found.items()
            if name not in tabled or cpu != self.as_bundled(name)
        ]
        layouts = [pair for pair in sorted(self.layouts().items()) if pair[0] != pair[1]]
        for key, entries in (("values", values), ("rows", rows), ("layouts", layouts)):
            if entries:
                yield f"    {key}:"
                yield from (f"      - {_words(entry)}" for entry in entries)

    def as_bundled(self, name: str) -> Cpu:
        return self.family.cpu(name, self.bundled).replace(tune=None)


def _words(names: Iterable[str]) -> str:
    """One string, which loads faster than a list."""
    return scalar(" ".join(names))
