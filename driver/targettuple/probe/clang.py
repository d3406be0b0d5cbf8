"""Ask a clang what it takes: its target flags, its CPUs, and what each new CPU turns on."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cached_property

from .. import families
from ..errors import TargetError
from ..model.family import AnyFamily, Cpu
from ..model.machine import BITS
from ..model.toolchain import Toolchain
from ..pipeline.freeze import freeze
from ..pipeline.recover import draft_of_module
from ..read.compiler_options import is_listed
from ..read.triple import read_triple
from .abilities import Abilities
from .compiler import NO_SOURCE, Compiler, in_parallel
from .questions import cpu_flags

_UNKNOWN = re.compile(r"error: unknown argument:? '([^'=]*=?)")
_NOT_FOR_THIS_TARGET = re.compile(r"(?:unsupported option|unused during compilation:) '([^'=]*=?)")


class ClangAbilities(Abilities):
    def __init__(
        self, clang: Compiler, family: AnyFamily, base: Toolchain, layouts: Mapping[str, str]
    ) -> None:
        super().__init__(clang, family, base)
        self._layouts = layouts
        self.cpu_flag = next(iter(cpu_flags(family)), "")
        # One triple of each width, since each has its own CPUs.
        by_width: dict[object, str] = {}
        for triple in family.triples.split():
            by_width.setdefault(read_triple(triple).named.get(f"named.{BITS.name}"), triple)
        self.triples = list(by_width.values())

    def layouts(self) -> Mapping[str, str]:
        return self._layouts

    def flags(self) -> set[str]:
        return self._flags

    @cached_property
    def _flags(self) -> set[str]:
        """Those of the bundled release that it knows, and any other that it uses here."""
        usual = self.bundled.takes.flags
        of_others = (other.takes.flags for other in self.family.every_compiler())
        offered = self.compiler.offered_flags
        more = {flag for flag in offered if not is_listed(flag)} - usual
        if self.compiler.release != self.bundled.release:
            more |= offered.intersection(frozenset().union(*of_others)) - usual
            usual -= {*_UNKNOWN.findall(self._complaints(usual - offered))}
        return {*usual, *(more - {*_NOT_FOR_THIS_TARGET.findall(self._complaints(more))})}

    def _complaints(self, flags: frozenset[str] | set[str]) -> str:
        given = [f"{flag}1" if flag.endswith("=") else flag for flag in sorted(flags)]
        words = "-target", self.triples[0], *given, "-###", "-c", *NO_SOURCE
        return self.compiler.log(*words) if flags else ""

    def cpus(self) -> set[str]:
        """The front end's list is not quite the driver's, so each difference is tried."""
        usual = self.bundled.takes.cpus
        if not self.cpu_flag or not (listed := set().union(*map(self._listed, self.triples))):
            return set()
        # Some families share one list.
        others = {name for f in families.load_all() if f is not self.family for name in f.cpus}
        listed -= (others - self.family.cpus.keys()) | {"native", "probe"}
        is_bundled = self.compiler.release == self.bundled.release
        doubtful = sorted(listed - usual if is_bundled else listed ^ usual)
        taken = zip(doubtful, in_parallel(self._takes_cpu, doubtful), strict=True)
        return {*(listed | usual)} - {name for name, is_taken in taken if not is_taken}

    def _listed(self, triple: str) -> set[str]:
        bogus = "-Xclang", "-target-cpu", "-Xclang", "?"
        message = self.compiler.log("-target", triple, *bogus, "-fsyntax-only", *NO_SOURCE)
        return {
            cpu for found in re.findall(r"values are: (.*)", message) for cpu in found.split(", ")
        }

    def _takes_cpu(self, cpu: str) -> bool:
        flag = self.cpu_flag + cpu
        return cpu == "generic" or any(self.compiler.observe_clang(t, flag) for t in self.triples)

    def extensions(self) -> set[str]:
        listing = self.compiler.answer("-target", self.triples[0], "--print-supported-extensions")
        listing = re.sub(r"^\w+ Profiles\n(    .*\n)*", "", listing, flags=re.M)
        listed = set(re.findall(r"^(?:    |\t)([a-z][\w.-]*)", listing, re.M))
        # Some spellings are taken and not listed, so none of the bundled ones is dropped.
        return listed | self.bundled.takes.extensions

    def describe(self, cpu: str) -> Cpu | None:
        if cpu in self.family.cpus:
            return None
        modules = (self.compiler.observe_clang(t, self.cpu_flag + cpu) for t in self.triples)
        if not (module := next(filter(None, modules), None)):
            return None
        family, triple = self.family, module.cc1[module.cc1.index("-triple") + 1]
        if not family.llvm_lists_all_features:
            # The features do not show the architecture, so the family must be able to do without.
            if all(arch for arch, *_ in family.cpus.values()):
                return None
            named = {family.feature_of_llvm(edit[1:]) for edit in module.features if edit[0] == "+"}
            return Cpu("", family.features.close(named & family.features.rows.keys()))
        try:
            machine = freeze(draft_of_module(triple, None, None, module.features), self.base).tuple
        except TargetError:
            return None
        return Cpu(machine.arch, machine.features)
