"""x86, in 16-bit, 32-bit and 64-bit mode."""

from __future__ import annotations

from ...model.family import CORE_FIELDS, OF_ANY_GCC, Family
from ...model.platforms import APPLE_SYSTEMS
from . import backend, dialects, fields, names, rules, tables, validation
from .fields import X86Tuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

    from ...model.compiler import Compiler
    from ...model.field import Key
    from ...model.values import Value

# What Linux or macOS calls a feature, where that is not LLVM's name with other punctuation.
_HOST_NAMES = {
    "bmi": ("bmi1",),
    "crc32": ("sse4_2",),
    "fsgsbase": ("rdwrfsgs",),
    "lzcnt": ("abm",),
    "pclmul": ("pclmulqdq",),
    "prfchw": ("3dnowprefetch", "prefetchw"),
    "rdrnd": ("rdrand",),
    "sahf": ("lahf_lm",),
    "sha": ("sha_ni",),
    "shstk": ("user_shstk",),
    "sse3": ("pni",),
    "x87": ("fpu",),
}
# macOS says only that there is XSAVE, and archspec then assumes some of these.
_UNREPORTED_BY_MACOS = ("xsaveopt", "xsavec", "xsaves")


class X86(Family[X86Tuple]):
    name = "x86"
    machine = X86Tuple
    features = fields.FEATURES
    cpus = tables.CPUS
    gcc_plainest_cpu = "x86-64"
    requests = (fields.MODE, fields.IAMCU, fields.USE_X87, fields.CL_ARCH)
    feature_flags = tables.FEATURE_FLAGS
    feature_list_flags = {"-mapx-features=": True, "-mno-apx-features=": False}
    dialects = {"clang": dialects.Clang(), "gcc": dialects.Gcc()}
    systems = ("apple", "windows", "uefi", "ps4", "ps5", "elfiamcu")
    object_formats = ("elf", "macho", "coff")
    arch_names = ("x86_64", "i686")
    triples = """
        x86_64-linux-gnu i686-linux-gnu x86_64-linux-gnux32 x86_64-linux-musl x86_64-linux-android
        i686-linux-android x86_64-unknown-freebsd i386-unknown-netbsd i386-unknown-openbsd
        i586-unknown-haiku x86_64-apple-macos x86_64-pc-windows-msvc i686-pc-windows-msvc
        x86_64-w64-mingw32 i686-w64-mingw32 x86_64-unknown-uefi x86_64-elf i386-elf
    """
    configured = {
        "clang": (*CORE_FIELDS, X86Tuple.features),
        "gcc": (*OF_ANY_GCC, X86Tuple.features, X86Tuple.cf_protection, X86Tuple.long_double),
    }
    pinned = (X86Tuple.cf_protection, X86Tuple.lvi_cfi)
    of_a_function = (X86Tuple.fpmath,)
    host_lists_all_features = True
    gnu_vendor = "pc"
    rust_ignores = (X86Tuple.long_double,)

    read_arch = staticmethod(names.read_arch)
    words = staticmethod(names.words)
    spell = staticmethod(names.spell)
    arch_for_clang = staticmethod(names.arch_for_clang)
    choose_processor = staticmethod(rules.choose_processor)
    complete = staticmethod(rules.complete)
    has_one_pic_model = staticmethod(rules.has_one_pic_model)
    usual_wchar = staticmethod(rules.usual_wchar)
    validate = staticmethod(validation.validate)
    llvm_conflicts = staticmethod(validation.llvm_conflicts)
    llvm_lacks = staticmethod(backend.llvm_lacks)
    sizes = staticmethod(backend.sizes)
    lower = staticmethod(backend.lower)

    def host_names(self, feature: str, system: str) -> tuple[str, ...]:
        if system in APPLE_SYSTEMS and feature in _UNREPORTED_BY_MACOS:
            return ()
        return feature, *_HOST_NAMES.get(feature, ())

    def flag_for(self, field: Key[object], value: Value, compiler: Compiler) -> str | None:
        if field is X86Tuple.abi:
            return fields.MODE_FLAGS.get(str(value))
        return super().flag_for(field, value, compiler)

    def conventions(self, machine: X86Tuple) -> Collection[Key[object]]:
        return *super().conventions(machine), X86Tuple.cf_protection

    def forbids_pic(self, machine: X86Tuple) -> bool:
        return machine.code_model == "kernel"


FAMILY = X86()

if TYPE_CHECKING:
    from collections.abc import Collection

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

    Parts[X86Tuple](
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
