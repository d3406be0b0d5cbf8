"""The base of a small family: one that runs on generated tables and, at most, a few rules.

It has the interface of every family. To grow, a family overrides a method or adds a part's file.
"""

from __future__ import annotations

from ...model import platforms
from ...model.compiler import BACKEND
from ...model.completion import Completion
from ...model.family import OF_ANY_GCC, Family, Sizes, Words
from ...model.features import FeatureGraph
from ...model.machine import BITS
from ...model.machine import TargetTuple as Tuple
from ...model.name import SUFFIX, WORD, Arch
from ...model.problem import Problem
from .dialects import Driver
from .fields import SmallTuple
from .rows import SOFT_FLOAT, UNNAMED, platform_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence
    from typing import TypeVar

    from ...model.compiler import Compiler
    from ...model.field import Facts
    from ...model.machine import Endian, FloatAbi, WideChar
    from ...model.target import Backend
    from ...model.toolchain import Toolchain
    from .rows import Platform, Tables, Variant

    Machine = TypeVar("Machine", bound=SmallTuple)

_LONG_DOUBLE_BITS = {"binary32": 32, "binary64": 64, "binary128": 128, "ibm128": 128}


class Small(Family["Machine"]):
    variants: Sequence[Variant]  # the usual one first
    tables: Tables
    own_systems: Sequence[str] = ()  # the `vendor-os` pairs that belong to this family alone
    only_float_abi: FloatAbi = "hard"  # where no flag chooses
    kernel: str | None = None  # Linux's ARCH
    cc1_options: Sequence[str] = ()
    # What GCC and GNU as are told besides the CPU and the ABI, or None where that is not known.
    # `{bits}`, `{endian}`, `{cpu}` and `{abi}` stand for the tuple's.
    gcc_options: Sequence[str] | None = None
    assembler_options: Sequence[str] | None = None
    more_feature_flags: Mapping[str, Mapping[str, bool]] = {}  # that the generator cannot find
    in_gcc = True
    # The changes of features that clang must not be told of.
    unspoken: Mapping[str, bool] = {}

    dialects = dict.fromkeys(("clang", "gcc"), Driver())
    # Little is known of how these are configured, so no flag is left out.
    configured = dict.fromkeys(
        ("clang", "gcc"), (*OF_ANY_GCC, Tuple.abi, Tuple.tune, Tuple.features)
    )
    tuple_shows_multilib = False
    llvm_lists_all_features = False
    driver_pads_resized_name = False

    def __init__(self) -> None:
        super().__init__()
        self.features = FeatureGraph(self.tables.FEATURES)
        self.feature_flags = {**self.tables.FEATURE_FLAGS, **self.more_feature_flags}
        self.cpus = self.tables.CPUS
        self.in_upstream_llvm = self.tables.HAS_BACKEND
        self.has_float_flags = bool(self.machine.float_abi.flags)
        self.arch_names = [word for variant in self.variants for word in variant.spellings]
        # Apple's systems and Windows once ran on several of these, though LLVM has forgotten.
        self.systems = "apple", "windows", *(pair.partition("-")[2] for pair in self.own_systems)
        self.object_formats = platforms.OBJECT_FORMATS  # `validate` narrows it by the system
        self._platforms: dict[object, Platform] = {}

    # Facts

    def variant(self, arch: str, endian: Endian) -> Variant | None:
        return next((v for v in self.variants if (v.arch, v.endian) == (arch, endian)), None)

    def platform(
        self, arch: str, endian: Endian, os: str, libc: str | None, clang: Compiler | None = None
    ) -> Platform:
        """As `clang` has it, or else the usual release."""
        if (key := (arch, endian, os, libc, clang)) not in self._platforms:
            found = platform_in(self.tables.PLATFORMS, self.tables.VARIATIONS, *key[:4])
            own = clang.takes.platforms if clang else {}
            for system in (("", None), (os, None), (os, libc)):
                found = found.replace(**own.get((found.arch, found.endian, *system), {}))
            self._platforms[key] = found
        return self._platforms[key]

    def has_compiler(self, compiler: Compiler) -> bool:
        return self.in_gcc or compiler.dialect != "gcc"

    def platform_of(self, machine: Tuple, clang: Compiler | None = None) -> Platform:
        return self.platform(machine.arch, machine.endian, machine.os, machine.libc, clang)

    def platform_for(self, facts: Facts) -> Platform:
        order: Endian = facts.get(Tuple.endian) or self.variants[0].endian
        clang = facts.clang if isinstance(facts, Completion) else None
        return self.platform(facts[Tuple.arch], order, facts[Tuple.os], facts[Tuple.libc], clang)

    def features_of_arch(self, arch: str, compiler: Compiler | None = None) -> frozenset[str]:
        return frozenset()

    def read_arch(self, word: str, suffix: str) -> Arch | None:
        variant = next((variant for variant in self.variants if word in variant.spellings), None)
        if not variant:
            return None
        reading, usual = Arch(), next(v for v in self.variants if v.arch == variant.arch)
        reading.states[Tuple.arch] = variant.arch
        if variant is not usual or word.endswith(("el", "le")):
            reading.states[Tuple.endian] = variant.endian
        if suffix in ("sf", "abiv2") and self.has_float_flags:
            reading.states[Tuple.float_abi] = "soft"
            reading.misread = "ignores the soft-float suffix" if suffix == "sf" else ""
        plain = self.platform(variant.arch, variant.endian, "none", None)
        reading.suggests[BITS] = str(plain.pointer)
        return reading

    # Completion

    def choose_processor(self, draft: Completion) -> None:
        self._choose_variant(draft)
        platform, why = self.platform_for(draft), _usual(draft)
        if draft.get(SmallTuple.abi) is None:
            draft.drop(SmallTuple.abi)  # `abi: null` leaves the choice to the platform
        name = draft.fill(Tuple.cpu, platform.cpu, why)
        self.choose_abi(draft, platform)
        cpu = draft.cpu_row(name)
        draft.fill(Tuple.tune, cpu.tune or name, "the CPU")
        draft.start_features(cpu.features, f"cpu {name}")
        changes = [*platform.features.items()]
        if not draft.asked(Tuple.cpu):
            changes += platform.default_features.items()
        for feature, on in changes:
            draft.switch(feature, on, why)

    def _choose_variant(self, draft: Completion) -> None:
        arch = draft.fill(Tuple.arch, self.variants[0].arch, "usual for the family")
        usual = next(variant.endian for variant in self.variants if variant.arch == arch)
        endian = draft.fill(Tuple.endian, usual, f"usual for {arch}")
        if BITS in draft and not draft.outranks(Tuple.arch, BITS) and self.variant(arch, endian):
            plain = self.platform(arch, endian, "none", None)
            if other := plain.resized.get(draft[BITS]):
                draft.set(Tuple.arch, other, draft.origin(BITS))
            elif draft[BITS] != str(plain.pointer):
                why = f"{arch} has no such variant"
                draft.overridden.append(f"{draft.cite(BITS)} has no effect: {why}")

    def choose_abi(self, draft: Completion, platform: Platform) -> None:
        draft.fill(SmallTuple.abi, platform.abi, _usual(draft))
        if self.has_float_flags:
            draft.fill(Tuple.float_abi, "hard", "usual for the family")
        else:
            draft.force(Tuple.float_abi, self.only_float_abi, f"{self.name} has no other")

    def complete(self, draft: Completion) -> None:
        platform, why = self.platform_for(draft), _usual(draft)
        draft.fill(Tuple.char_signed, platform.char_signed, why)
        draft.fill(Tuple.short_enums, platform.short_enums, why)
        if platform.pic_is_fixed:
            draft.force(Tuple.pic, platform.pic, f"{draft[Tuple.os]} has one PIC model here")
            draft.force(Tuple.pic_level, platform.pic_level, why, quietly=True)
        elif Tuple.pic not in draft and not draft.offered(Tuple.pic):
            draft.force(Tuple.pic, platform.pic, why)
            draft.fill(Tuple.pic_level, platform.pic_level, why)

    def usual_object_format(self, facts: Facts) -> str:
        usual = platforms.usual_object_format(facts[Tuple.os])
        return self.platform_for(facts).object_format if usual == "elf" else usual

    def usual_wchar(self, facts: Facts) -> WideChar:
        return self.platform_for(facts).wchar

    def wide_wchar(self, facts: Facts) -> WideChar:
        if facts[Tuple.os] == "zos":
            return "uint32"
        return "int32" if self.platform_for(facts).integer == 32 else "int16"

    # Validation

    def validate(self, machine: Machine) -> Iterator[Problem]:
        platform = self.platform_of(machine)
        if machine.endian != platform.endian:
            yield Problem(Tuple.endian, Tuple.arch, why=f"it is {platform.endian}-endian")
        if machine.cpu in self.cpus and self.cpu(machine.cpu).arch not in ("", machine.arch):
            yield Problem(Tuple.cpu, Tuple.arch, why="that CPU is another architecture's")
        if machine.abi and machine.abi not in platform.abis and self.in_upstream_llvm:
            yield Problem(SmallTuple.abi, Tuple.arch, why="it has no such ABI")
        usual = platforms.usual_object_format(machine.os)
        if machine.object_format not in ("elf", platform.object_format, usual):
            yield Problem(Tuple.object_format, why=f"it does not exist for {self.name}")

    def llvm_conflicts(self, machine: Machine, llvm: Compiler) -> Iterator[Problem]:
        refusing = llvm.takes.refused_cpus.get(machine.cpu, ())
        if not self.platform_of(machine, llvm).compiles:
            yield Problem(Tuple.os, Tuple.arch, why=f"{llvm.title} cannot compile for it")
        elif (machine.arch, platforms.group_of(machine.os)) in refusing:
            yield Problem(Tuple.cpu, Tuple.os, why="name a CPU that the system runs on")

    def llvm_lacks(self, machine: Machine, toolchain: Toolchain) -> Iterator[str]:
        is_built = (
            self.in_upstream_llvm and BACKEND not in toolchain.compiler(self, "clang").takes.lacks
        )
        if not is_built and self.name not in toolchain.more_backends:
            yield self.name
        elif platforms.usual_object_format(machine.os) != "elf":
            yield f"{machine.arch} on {machine.os}"

    # At the exit

    def sizes(self, machine: Machine) -> Sizes:
        platform, kind = self.platform_of(machine), self.long_double(machine)
        bits = _LONG_DOUBLE_BITS.get(kind, platform.long_double_bits)
        return Sizes(platform.pointer, platform.long, bits, kind, platform.integer)

    def sizes_in(self, machine: Machine, clang: Compiler) -> Sizes:
        own, sizes = self.platform_of(machine, clang), self.sizes(machine)
        usual = self.platform_of(machine)
        if own.pointer != usual.pointer:
            sizes = sizes.replace(pointer=own.pointer, long=own.long)
        if own.long_double == usual.long_double:
            return sizes
        return sizes.replace(long_double=own.long_double_bits, long_double_format=own.long_double)

    def long_double(self, machine: Machine) -> str:
        return self.platform_of(machine).long_double

    def spell(self, draft: Completion) -> tuple[str, str | None]:
        variant = self.variant(draft[Tuple.arch], draft[Tuple.endian])
        assert variant, "validation has refused any other"
        word = draft.named(WORD)
        lone_suffix = draft.named(SUFFIX) == "sf" and not draft[Tuple.libc]
        spelled = word if word and word in variant.spellings else variant.spellings[0]
        return spelled, "" if lone_suffix else None

    def known_cpu(self, machine: Machine, tool: Compiler | None = None) -> str:
        """The processor to tell a tool of: for one that it lacks, the platform's."""
        tool = tool or self.compiler("clang")
        takes_it = self.is_cpu_of(tool, machine.cpu)
        if tool.dialect == "gcc":  # `rejected` speaks of those of clang's that it lacks
            takes_it = takes_it or machine.cpu in self.compiler("clang").takes.cpus
        usual = self.platform_of(machine, tool).cpu
        is_described = machine.cpu in self.cpus or machine.cpu in tool.takes.cpu_rows
        return machine.cpu if is_described and takes_it else usual

    def is_cpu_of(self, compiler: Compiler, name: str) -> bool:
        known = compiler.takes.cpus
        return not known or name in known or self.gcc_cpu(name) in known

    def gcc_cpu(self, cpu: str) -> str:
        return cpu

    def type_flags(self, machine: Machine) -> list[str]:
        """The flags, alike in both drivers, that choose among the family's C types."""
        return []

    def own_macros(self, machine: Machine, clang: Compiler) -> Iterator[str]:
        """Those that depend on more than its platform, its processor or one feature."""
        return iter(())

    def own_cc1_options(self, machine: Machine) -> list[str]:
        if machine.float_abi == "soft" and self.has_float_flags:
            return [*self.cc1_options, "-msoft-float"]
        return list(self.cc1_options)

    def lower(self, machine: Machine, base: Backend, llvm: Compiler, losses: list[str]) -> Backend:
        platform, cpu = self.platform_of(machine, llvm), self.known_cpu(machine, llvm)
        if cpu != machine.cpu:
            losses.append(
                f"{llvm.title} does not know the CPU {machine.cpu}; its options use {cpu}"
            )
        can_tune = self.tables.TUNES and machine.tune in llvm.takes.cpus
        tune = machine.tune if machine.tune != machine.cpu and can_tune else None
        if machine.tune != machine.cpu and not tune:
            losses.append(f"{llvm.title} cannot tune {self.name} code for {machine.tune}")
        # What LLVM may start with, and so must be told of if the tuple lacks it.
        changes = platform.features, platform.default_features, self.soft_changes(llvm)
        soft = machine.float_abi == "soft"
        implied = self.cpu(cpu, llvm).features.union(
            name for some in changes for name, on in some.items() if on or soft
        )
        passed_as = llvm.takes.passed_as
        implied |= self.surplus_of_renamed_cpu(machine, llvm)
        implied -= {name for name, on in self.unspoken.items() if not on}
        return base.replace(
            cpu=None if cpu == UNNAMED else passed_as.get(cpu, cpu),
            tune_cpu=tune and passed_as.get(tune, tune),
            abi=machine.abi,
            features=(*self.features.for_llvm(machine.features, implied), *base.features),
            data_layout=self.data_layout(machine, llvm),
            float_abi=machine.float_abi if self.has_float_flags else None,
            cc1_options=(*base.cc1_options, *self.own_cc1_options(machine)),
        )

    def surplus_of_renamed_cpu(self, machine: Machine, llvm: Compiler) -> frozenset[str]:
        """What the tuple lacks of the processor whose name LLVM is told in place of its own."""
        name = llvm.takes.passed_as.get(machine.cpu, "")
        return (
            self.cpu(name, llvm).features - machine.features if name in self.cpus else frozenset()
        )

    def soft_changes(self, clang: Compiler) -> Mapping[str, bool]:
        return clang.takes.effects.get((SOFT_FLOAT, True), {})

    def data_layout(self, machine: Machine, llvm: Compiler) -> str:
        platform = self.platform_of(machine, llvm)
        return platform.abis.get(machine.abi or "") or platform.data_layout

    def words(self, machine: Machine) -> Words:
        variant = self.variant(machine.arch, machine.endian) or self.variants[0]
        debian = variant.debian if self.has_debians_abi(machine) else None
        meson = variant.meson or variant.arch
        return Words(variant.gnu, "", debian, variant.qemu, self.kernel, meson)

    def has_debians_abi(self, machine: Machine) -> bool:
        usual = self.platform(machine.arch, machine.endian, "linux", "gnu")
        usual_floats = machine.float_abi == "hard" or self.only_float_abi == "soft"
        return machine.abi == usual.abi and usual_floats

    def code_generator(self, machine: Machine) -> str:
        return machine.arch


def _usual(draft: Completion) -> str:
    return f"usual for {draft[Tuple.arch]} on {draft[Tuple.os]}"


if TYPE_CHECKING:
    from ...model.parts import Parts
    from . import clang, gnu, macros, objects, qemu

    Parts[SmallTuple](clang, gnu, qemu, macros, objects=objects)
