"""AArch64, with Apple's and Windows' variants of it."""

from __future__ import annotations

from ...model.family import CORE_FIELDS, OF_ANY_GCC, Family
from . import backend, dialects, fields, names, rules, tables, validation
from .fields import AArch64Tuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

    from ...model.compiler import Compiler
    from ...model.field import Key
    from ...model.values import Value

# What Linux calls a feature, where that is not LLVM's name.
_KERNEL_NAMES = {
    "dotprod": "asimddp",
    "fp-armv8": "fp",
    "fullfp16": "fphp",
    "lse": "atomics",
    "neon": "asimd",
    "rdm": "asimdrdm",
}


class AArch64(Family[AArch64Tuple]):
    name = "aarch64"
    machine = AArch64Tuple
    features = fields.FEATURES
    cpus = tables.CPUS
    feature_flags = fields.FEATURE_FLAGS
    feature_groups = {"crypto": ("aes", "sha2")}
    dialects = {"clang": dialects.Clang(), "gcc": dialects.Gcc()}
    systems = ("apple", "windows", "uefi")
    object_formats = ("elf", "macho", "coff")
    arch_names = ("aarch64",)
    triples = """
        aarch64-linux-gnu aarch64-none-elf aarch64_be-linux-gnu aarch64-linux-musl
        aarch64-linux-android aarch64-unknown-freebsd aarch64-unknown-openbsd
        aarch64-unknown-fuchsia arm64-apple-macos arm64-apple-ios arm64_32-apple-watchos
        aarch64-pc-windows-msvc aarch64-w64-mingw32
    """
    configured = {
        "clang": (*CORE_FIELDS, AArch64Tuple.outline_atomics, AArch64Tuple.features),
        "gcc": (
            *(*OF_ANY_GCC, AArch64Tuple.abi, AArch64Tuple.branch_protection),
            *(AArch64Tuple.fix_cortex_a53_835769, AArch64Tuple.features),
        ),
    }
    pinned = (
        AArch64Tuple.strict_align,
        AArch64Tuple.outline_atomics,
        AArch64Tuple.fix_cortex_a53_835769,
        AArch64Tuple.branch_protection,
    )
    of_a_function = (AArch64Tuple.branch_protection, AArch64Tuple.strict_align)
    prefers_apples_devices = True
    headline = (AArch64Tuple.ilp32,)
    sets_pointer_size = (AArch64Tuple.abi, AArch64Tuple.ilp32)
    rust_features = ("+strict-align",)

    read_arch = staticmethod(names.read_arch)
    other_width = staticmethod(names.other_width)
    words = staticmethod(names.words)
    spell = staticmethod(names.spell)
    arch_for_driver = staticmethod(names.arch_for_driver)
    features_of_arch = staticmethod(fields.features_of_arch)
    choose_processor = staticmethod(rules.choose_processor)
    finish = staticmethod(rules.finish)
    has_one_pic_model = staticmethod(rules.has_one_pic_model)
    usual_wchar = staticmethod(rules.usual_wchar)
    wide_wchar = staticmethod(rules.wide_wchar)
    validate = staticmethod(validation.validate)
    llvm_conflicts = staticmethod(backend.llvm_conflicts)
    arch_of_llvm = staticmethod(backend.arch_of_llvm)
    sizes = staticmethod(backend.sizes)
    lower = staticmethod(backend.lower)

    def is_too_narrow(self, machine: AArch64Tuple) -> bool:
        return False

    def host_names(self, feature: str, system: str) -> tuple[str, ...]:
        return (_KERNEL_NAMES.get(feature, feature),)

    def flag_for(self, field: Key[object], value: Value, compiler: Compiler) -> str | None:
        if field is AArch64Tuple.ilp32:
            return "-mabi=ilp32" if value else "-mabi=lp64"
        return super().flag_for(field, value, compiler)

    def conventions(self, machine: AArch64Tuple) -> Collection[Key[object]]:
        """Distributions turn on protections and workarounds, which must not go unasked."""
        own = AArch64Tuple.branch_protection, AArch64Tuple.fix_cortex_a53_835769
        return *super().conventions(machine), *own, AArch64Tuple.outline_atomics

    def forbids_pic(self, machine: AArch64Tuple) -> bool:
        return machine.code_model == "large"


FAMILY = AArch64()

if TYPE_CHECKING:
    from collections.abc import Collection

    from ...model.field import Key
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

    Parts[AArch64Tuple](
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
