"""The processor families. Each is a folder, which is loaded only when a target needs it."""

from __future__ import annotations

from ..errors import nearest
from ..model.startup import import_module, lru_cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.family import AnyFamily

# Family -> (how its architectures' names begin, its numbers in ELF's e_machine).
# The first match wins, so `aarch64` comes before `arm` for the sake of `arm64`.
_INDEX: dict[str, tuple[tuple[str, ...], tuple[int, ...]]] = {
    "mips": (("mips", "xc32", "pic32"), (8, 10)),
    "aarch64": (("aarch64", "arm64"), (183,)),
    "arm": (("arm", "thumb", "xscale", "iwmmxt"), (40,)),
    "riscv": (("riscv",), (243,)),
    "x86": (("x86", "amd64", *(f"i{generation}86" for generation in range(3, 10))), (3, 6, 62)),
    "powerpc": (("powerpc", "ppc", "ppu"), (20, 21)),
    "systemz": (("s390x", "systemz"), (22,)),
    "loongarch": (("loongarch",), (258,)),
    "sparc": (("sparc",), (2, 18, 43)),
    "wasm": (("wasm",), ()),
    "avr32": (("avr32",), ()),
    "avr": (("avr",), (83,)),
    "msp430": (("msp430",), (105,)),
    "hexagon": (("hexagon",), (164,)),
    "bpf": (("bpf",), (247,)),
    "lanai": (("lanai",), (244,)),
    "ve": (("ve",), (251,)),
    "xcore": (("xcore",), (203,)),
    "amdgpu": (("amdgcn", "r600"), (224,)),
    "nvptx": (("nvptx",), ()),
    "spirv": (("spirv",), ()),
    "spir": (("spir",), ()),
    "m68k": (("m68k",), (4,)),
    "csky": (("csky",), (252,)),
    "xtensa": (("xtensa",), (94,)),
    "arc": (("arc",), (93, 195)),
    "alpha": (("alpha",), (36902,)),
    "hppa": (("hppa",), (15,)),
    "ia64": (("ia64",), (50,)),
    "m32r": (("m32r",), (88,)),
    "microblaze": (("microblaze",), (189,)),
    "nios2": (("nios2",), (113,)),
    "or1k": (("or1k",), (92,)),
    "s390": (("s390",), ()),
    "sh": (("sh3", "sh4"), (42,)),
    "tilegx": (("tilegx",), (191,)),
}


def names() -> tuple[str, ...]:
    return tuple(_INDEX)


@lru_cache(None)
def load(name: str) -> AnyFamily:
    family: AnyFamily = import_module(f"{__name__}.{name}").FAMILY
    return family


def load_all() -> list[AnyFamily]:
    return [load(name) for name in _INDEX]


def known_triples() -> list[str]:
    return [triple for family in load_all() for triple in family.triples.split()]


def name_for_arch(word: str) -> str | None:
    """The family that an architecture's name would belong to. No family is loaded."""
    for name, (prefixes, _) in _INDEX.items():
        if word.startswith(prefixes):
            return name
    return None


def name_for_machine(machine: int) -> str | None:
    """The family of an ELF header's e_machine."""
    return next((name for name, (_, machines) in _INDEX.items() if machine in machines), None)


def family_of_arch(word: str) -> AnyFamily | None:
    name = name_for_arch(word)
    return load(name) if name else None


def knows_arch(word: str) -> bool:
    family = family_of_arch(word)
    return bool(family and family.read_arch(word, ""))


def unknown_arch(word: str) -> str:
    close = nearest(word, [name for family in load_all() for name in family.arch_names], 0.7)
    hint = f"did you mean '{close}'?" if close else "see `targettuple list triples`"
    return f"'{word}' is not an architecture that targettuple knows; {hint}"
