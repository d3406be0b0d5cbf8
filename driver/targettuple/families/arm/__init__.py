"""32-bit Arm: the A, R and M profiles, in Arm or Thumb state and either byte order."""

from __future__ import annotations

from ...model.family import CORE_FIELDS, OF_ANY_GCC, Family
from ...model.machine import BITS
from . import backend, dialects, fields, names, rules, tables, validation
from .fields import ArmTuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

    from ...model.field import Key
    from ...model.machine import FloatAbi


class Arm(Family[ArmTuple]):
    name = "arm"
    machine = ArmTuple
    features = fields.FEATURES
    cpus = tables.CPUS
    gcc_flags_that_show_a_cpu = ("-mfloat-abi=softfp", "-mfpu=auto")
    requests = (BITS, fields.HWDIV)
    feature_flags = fields.FEATURE_FLAGS
    feature_groups = {"crypto": ("aes", "sha2")}
    facts = fields.FACTS
    dialects = {"clang": dialects.Clang(), "gcc": dialects.Gcc()}
    systems = ("apple", "windows", "uefi")
    object_formats = ("elf", "macho", "coff")
    arch_names = ("arm", "armv7a", "thumbv7m")
    triples = """
        arm-linux-gnueabihf arm-none-eabi arm-linux-gnueabi arm-none-eabihf arm-linux-musleabi
        arm-linux-musleabihf armv7a-linux-gnueabihf armv7a-linux-gnueabi armv7a-linux-androideabi
        arm-linux-androideabi armv7a-none-eabi armv7r-none-eabi thumbv6m-none-eabi
        thumbv7m-none-eabi thumbv7em-none-eabihf thumbv8m.main-none-eabihf arm-unknown-freebsd
        arm-unknown-freebsd-gnueabihf arm-unknown-netbsd arm-unknown-netbsd-eabi
        armv6-unknown-netbsd-eabihf arm-unknown-openbsd armv7-unknown-openbsd arm-unknown-haiku
        armv7-unknown-haiku arm-linux-ohos arm-unknown-rtems-eabi armv7-apple-ios
        armv7k-apple-watchos armv7-pc-windows-msvc armv7-w64-mingw32
    """
    of_the_processor = (ArmTuple.fpu,)
    configured = {
        "clang": (*CORE_FIELDS, ArmTuple.fpu, ArmTuple.strict_align),
        "gcc": (*OF_ANY_GCC, ArmTuple.fpu, ArmTuple.thumb),
    }
    pinned = (ArmTuple.thumb, ArmTuple.strict_align, ArmTuple.tp)
    of_a_function = (ArmTuple.thumb, ArmTuple.branch_protection, ArmTuple.strict_align)
    driver_keeps_name = True
    prefers_apples_devices = True
    bare_metal_gcc = "arm-none-eabi"
    rust_settings = (ArmTuple.thumb,)
    rust_features = ("+strict-align",)
    rust_targets_fix_features = True

    read_arch = staticmethod(names.read_arch)
    other_width = staticmethod(names.other_width)
    words = staticmethod(names.words)
    spell = staticmethod(names.spell)
    features_of_arch = staticmethod(fields.features_of_arch)
    choose_processor = staticmethod(rules.choose_processor)
    complete = staticmethod(rules.complete)
    finish = staticmethod(rules.finish)
    usual_wchar = staticmethod(rules.usual_wchar)
    wide_wchar = staticmethod(rules.wide_wchar)
    validate = staticmethod(validation.validate)
    llvm_conflicts = staticmethod(validation.llvm_conflicts)
    llvm_lacks = staticmethod(backend.llvm_lacks)
    arch_of_llvm = staticmethod(backend.arch_of_llvm)
    sizes = staticmethod(backend.sizes)
    lower = staticmethod(backend.lower)

    def driver_respells(self, draft: Completion) -> bool:
        return True

    def as_request(self, recorded: Facts) -> Facts:
        """An object lists only the extensions that are optional in its architecture."""
        if (arch := recorded.get(ArmTuple.arch)) and ArmTuple.features in recorded:
            graph = fields.FEATURES
            base = (f for f in fields.features_of_arch(arch) if not graph.needs(f) & {"fpregs"})
            recorded[ArmTuple.features] |= frozenset(base)
            if "hwdiv" in recorded[ArmTuple.features] and arch == "armv7-a":
                recorded[ArmTuple.features] |= {"hwdiv-arm"}
        return recorded

    def is_too_narrow(self, machine: ArmTuple) -> bool:
        return machine.os != "fuchsia"  # which has a 32-bit Arm port

    def float_abi_with_fpu(self) -> FloatAbi:
        return "softfp"

    def flag_that_limits(self, machine: ArmTuple, feature: str | None) -> str | None:
        if feature and "fpregs" in self.features.needs(feature):
            return f"-mfpu={machine.fpu}"
        return super().flag_that_limits(machine, feature)

    def conventions(self, machine: ArmTuple) -> Collection[Key[object]]:
        usual = super().conventions(machine)
        either_state = fields.has_thumb2(machine.arch) and fields.profile_of(machine.arch) != "m"
        return (
            (*usual, ArmTuple.thumb) if either_state and machine.object_format == "elf" else usual
        )

    def forbids_pic(self, machine: ArmTuple) -> bool:
        return machine.execute_only


FAMILY = Arm()

if TYPE_CHECKING:
    from ...model.completion import Completion
    from ...model.field import Facts
    from ...model.parts import Parts
    from . import (
        attribute,
        clang,
        device,
        gnu,
        instructions,
        languages,
        linking,
        macros,
        objects,
        qemu,
        rust_tables,
    )

    Parts[ArmTuple](
        clang,
        gnu,
        qemu,
        macros,
        attribute,
        objects,
        linking,
        rust_tables,
        languages,
        instructions,
        device=device,
    )
