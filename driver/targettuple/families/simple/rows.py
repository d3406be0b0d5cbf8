"""One row for each simple target. The generator probes clang for everything else about it."""

from __future__ import annotations

from ...model.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping


class Row(Record):
    # For each architecture and byte order: `arch endian name…`. LLVM's own name comes first.
    variants: tuple[str, ...]
    cpu_flags: str = "-mcpu="
    abis: str = ""
    # hard or soft where there is no choice, and `either` where -msoft-float makes one.
    float_abi: str = "hard"
    # Flags outside the -m[no-]FEATURE pattern that only switch features.
    more_flags: str = ""
    cc1_options: str = ""
    # The `vendor-os` pairs that belong to this family alone.
    systems: str = ""
    # Whether LLVM gives its CPUs features that no module lists.
    hides_features: bool = False
    # By `arch endian`: the words of GNU, Debian, QEMU and the linker's -m, with - for none.
    elsewhere: Mapping[str, str] = {}
    machines: tuple[int, ...] = ()  # ELF's e_machine
    kernel: str = ""  # Linux's ARCH
    # What GCC and GNU as are told besides the CPU and the ABI; None where that is not known.
    gcc: str | None = None
    assembler: str | None = None
    # The module that holds the few rules which no table can.
    rules: str = "family"
    # For a target that clang does not know: `pointer-bits long-double char-sign`.
    types: str = ""


ROWS = {
    "powerpc": Row(
        (
            "powerpc big powerpc ppc ppc32 powerpcspe",
            "powerpc little powerpcle ppcle ppc32le",
            "powerpc64 big powerpc64 ppc64 ppu",
            "powerpc64 little powerpc64le ppc64le",
        ),
        abis="elfv1 elfv2",
        float_abi="either",
        systems="ibm-aix unknown-lv2",
        rules="powerpc",
        gcc="-m{bits} -m{endian}-endian",
        assembler="-a{bits} -m{endian} -many",
        elsewhere={
            "powerpc big": "powerpc powerpc ppc elf32ppc",
            "powerpc little": "powerpcle powerpcle - elf32lppc",
            "powerpc64 big": "powerpc64 powerpc64 ppc64 elf64ppc",
            "powerpc64 little": "powerpc64le powerpc64le ppc64le elf64lppc",
        },
        kernel="powerpc",
        machines=(20, 21),
    ),
    "systemz": Row(
        ("s390x big s390x systemz",),
        "-march=",
        float_abi="either",
        systems="ibm-zos",
        gcc="-m64",
        assembler="-m64 -march={cpu}",
        elsewhere={"s390x big": "s390x s390x s390x elf64_s390"},
        kernel="s390",
        machines=(22,),
    ),
    "loongarch": Row(
        ("loongarch32 little loongarch32", "loongarch64 little loongarch64"),
        "-march=",
        "lp64d lp64f lp64s ilp32d ilp32f ilp32s",
        # Even without PIC, external data is reached through the GOT: there are no copy relocations.
        cc1_options="-fno-direct-access-external-data",
        rules="loongarch",
        gcc="",
        assembler="-mabi={abi}",
        elsewhere={
            "loongarch32 little": "loongarch32 - - elf32loongarch",
            "loongarch64 little": "loongarch64 loongarch64 loongarch64 elf64loongarch",
        },
        kernel="loongarch",
        machines=(258,),
    ),
    "sparc": Row(
        ("sparc big sparc", "sparc little sparcel", "sparcv9 big sparcv9 sparc64"),
        float_abi="either",
        hides_features=True,
        gcc="-m{bits}",
        assembler="-{bits}",
        elsewhere={
            "sparc big": "sparc sparc sparc32plus elf32_sparc",
            "sparcv9 big": "sparc64 sparc64 sparc64 elf64_sparc",
        },
        kernel="sparc",
        machines=(2, 18, 43),
    ),
    "wasm": Row(
        ("wasm32 little wasm32", "wasm64 little wasm64"),
        more_flags="-pthread",
        rules="wasm",
        systems="unknown-wasi unknown-wasip1 unknown-wasip2 unknown-wasip3 unknown-emscripten",
        elsewhere={"wasm32 little": "wasm32 - - wasm32", "wasm64 little": "wasm64 - - wasm64"},
    ),
    "avr": Row(
        ("avr little avr",),
        "-mmcu=",
        float_abi="soft",
        rules="avr",
        gcc="",
        assembler="-mmcu={cpu}",
        elsewhere={"avr little": "avr - - -"},
        machines=(83,),
    ),
    "msp430": Row(
        ("msp430 little msp430",),
        "",
        float_abi="soft",
        more_flags="-mhwmult=none -mhwmult=16bit -mhwmult=32bit -mhwmult=f5series",
        elsewhere={"msp430 little": "msp430 - - msp430elf"},
        machines=(105,),
    ),
    "hexagon": Row(
        ("hexagon little hexagon",),
        cc1_options="-mqdsp6-compat -mllvm -machine-sink-split=0",
        elsewhere={"hexagon little": "hexagon - hexagon hexagonelf"},
        kernel="hexagon",
        machines=(164,),
    ),
    "bpf": Row(
        ("bpf little bpfel bpf bpf_le", "bpf big bpfeb bpf_be"),
        float_abi="soft",
        elsewhere={"bpf little": "bpf - - -", "bpf big": "bpf - - -"},
        machines=(247,),
    ),
    "lanai": Row(("lanai big lanai",), float_abi="soft", machines=(244,)),
    "ve": Row(("ve little ve",), "", machines=(251,)),
    "xcore": Row(("xcore little xcore",), "", float_abi="soft", machines=(203,)),
    "amdgpu": Row(
        ("amdgcn little amdgcn", "r600 little r600"),
        "-mcpu=",
        systems="amd-amdhsa amd-amdpal mesa-mesa3d",
        rules="amdgpu",
        elsewhere={"amdgcn little": "amdgcn - - elf64_amdgpu"},
        machines=(224,),
    ),
    "nvptx": Row(
        ("nvptx little nvptx", "nvptx64 little nvptx64"),
        "-march=",
        systems="nvidia-cuda nvidia-nvcl",
        elsewhere={"nvptx64 little": "nvptx - - -"},
    ),
    "spirv": Row(
        tuple(
            f"{arch} little {arch} " + " ".join(f"{arch}{gap}1.{minor}" for minor in minors)
            for arch, gap, minors in (
                ("spirv", "", "56"),
                ("spirv32", "v", "0123456"),
                ("spirv64", "v", "0123456"),
            )
        ),
        "",
        systems="unknown-vulkan amd-amdhsa",
        rules="spirv",
    ),
    # Clang's front end knows these, and the reference build has no code generator for them.
    "spir": Row(("spir little spir", "spir64 little spir64"), ""),
    "m68k": Row(
        ("m68k big m68k",),
        "",
        elsewhere={"m68k big": "m68k m68k m68k -"},
        kernel="m68k",
        machines=(4,),
    ),
    "csky": Row(
        ("csky little csky",),
        "",
        float_abi="either",
        elsewhere={"csky little": "csky - - -"},
        kernel="csky",
        machines=(252,),
    ),
    "xtensa": Row(
        ("xtensa little xtensa",),
        "",
        elsewhere={"xtensa little": "xtensa - xtensa -"},
        kernel="xtensa",
        machines=(94,),
    ),
    "arc": Row(
        ("arc little arc",),
        "",
        elsewhere={"arc little": "arc arc - -"},
        kernel="arc",
        machines=(93, 195),
    ),
    # Debian and GCC know these.
    "alpha": Row(
        ("alpha little alpha",),
        types="64 binary128 signed",
        elsewhere={"alpha little": "alpha alpha alpha -"},
        kernel="alpha",
        machines=(36902,),
    ),
    "avr32": Row(
        ("avr32 big avr32",),
        float_abi="soft",
        types="32 binary64 unsigned",
        elsewhere={"avr32 big": "avr32 avr32 - -"},
    ),
    "hppa": Row(
        ("hppa big hppa hppa1.1 hppa2.0",),
        types="32 binary64 signed",
        elsewhere={"hppa big": "hppa hppa hppa -"},
        kernel="parisc",
        machines=(15,),
    ),
    "ia64": Row(
        ("ia64 little ia64",),
        types="64 x87 signed",
        elsewhere={"ia64 little": "ia64 ia64 - -"},
        kernel="ia64",
        machines=(50,),
    ),
    "m32r": Row(
        ("m32r big m32r", "m32r little m32rle"),
        float_abi="soft",
        types="32 binary64 signed",
        elsewhere={"m32r big": "m32r m32r - -", "m32r little": "m32rle - - -"},
        machines=(88,),
    ),
    "microblaze": Row(
        ("microblaze big microblaze", "microblaze little microblazeel"),
        float_abi="soft",
        types="32 binary64 signed",
        elsewhere={
            "microblaze big": "microblaze - microblaze -",
            "microblaze little": "microblazeel - microblazeel -",
        },
        kernel="microblaze",
        machines=(189,),
    ),
    "nios2": Row(
        ("nios2 little nios2",),
        float_abi="soft",
        types="32 binary64 signed",
        elsewhere={"nios2 little": "nios2 nios2 nios2 -"},
        kernel="nios2",
        machines=(113,),
    ),
    "or1k": Row(
        ("or1k big or1k",),
        float_abi="soft",
        types="32 binary64 signed",
        elsewhere={"or1k big": "or1k or1k or1k -"},
        kernel="openrisc",
        machines=(92,),
    ),
    "s390": Row(
        ("s390 big s390",),
        types="32 binary128 unsigned",
        elsewhere={"s390 big": "s390 s390 - -"},
        kernel="s390",
    ),
    "sh": Row(
        ("sh4 little sh4", "sh4 big sh4eb", "sh3 little sh3", "sh3 big sh3eb"),
        types="32 binary64 signed",
        elsewhere={
            "sh4 little": "sh4 sh4 sh4 -",
            "sh4 big": "sh4eb sh4eb sh4eb -",
            "sh3 little": "sh3 sh3 - -",
            "sh3 big": "sh3eb sh3eb - -",
        },
        kernel="sh",
        machines=(42,),
    ),
    "tilegx": Row(
        ("tilegx little tilegx",),
        float_abi="soft",
        types="64 binary64 signed",
        elsewhere={"tilegx little": "tilegx tilegx - -"},
        machines=(191,),
    ),
}

# Name -> (family, arch, byte order).
WORDS = {
    word: (family, arch, endian)
    for family, row in ROWS.items()
    for arch, endian, *words in map(str.split, row.variants)
    for word in words
}
