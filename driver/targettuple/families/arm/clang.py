"""How clang's driver spells an Arm tuple."""

from __future__ import annotations

from .._spelling import raw
from . import tables
from .extensions import OF_THE_FPU
from .fields import DIVIDERS, FEATURES, FPUS, features_of_arch, profile_of, version_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.target import Target

SPELLED = "endian arch cpu tune abi float_abi fpu eabi".split()
_MODIFIERS = {
    "fullfp16": "fp16",
    **{name: name for name in tables.MODIFIERS if name in FEATURES and name != "fp16"},
}
_APPLE_ARCHES = {
    "armv6k": "armv6",
    **{
        arch: f"arm{tables.ARCHES[arch][0]}"
        for arch in "armv4t armv7-a armv7s armv7k armv6-m armv7-m armv7e-m".split()
    },
}


def compiler(target: Target, problems: list[str], warnings: list[str]) -> list[str]:
    machine, wanted = target.tuple, target.tuple.features
    cpu = str(target.backend and target.backend.cpu)
    start = features_of_arch(machine.arch) if cpu == "generic" else FEATURES.of(tables.CPUS[cpu][1])
    if cpu != "generic" and version_of(machine.arch) >= 8:
        start |= {"fp16fml"} if "fullfp16" in start else set()
    fpu = FEATURES.of(FPUS[machine.fpu])
    have = FEATURES.supported(start - OF_THE_FPU | fpu)
    added = [name for name in sorted(wanted - have) if name in _MODIFIERS]
    # Clang brings NEON back for an extension that is left on, whatever the FPU.
    surplus = (start - OF_THE_FPU | ({"fp16fml"} if "fullfp16" in added else set())) - wanted
    removed = [name for name in sorted(surplus) if name in _MODIFIERS]
    modifiers = "".join(
        [
            *(f"+{_MODIFIERS[name]}" for name in added),
            *(f"+no{_MODIFIERS[name]}" for name in removed),
        ]
    )
    dividers = next(
        name
        for name, row in DIVIDERS.items()
        if set(row.split()) == wanted & {"hwdiv", "hwdiv-arm"}
    )
    rest = wanted - have - FEATURES.close(added) - {"hwdiv", "hwdiv-arm"}
    if version_of(machine.arch) < 8:
        rest |= wanted & {"aes", "sha2"}
    words = (
        [f"-march={machine.arch}{modifiers}", "-mcpu=generic"]
        if cpu == "generic"
        else [f"-mcpu={cpu}{modifiers}"]
    )
    if machine.arch == "iwmmxt2" or (machine.arch, cpu) == ("iwmmxt", "generic"):
        problems.append(f"the architecture {machine.arch}")
    if machine.execute_only and machine.arch == "armv6-m" and machine.pic != "none":
        problems.append("execute-only code with PIC on armv6-m")
    if machine.arch == "armv7k" and cpu != "generic":
        words.append("-march=armv7k")
    if machine.object_format == "macho":
        usual = tables.ARCHES[machine.arch][1] if machine.arch != "armv7k" else "cortex-a7"
        if machine.arch not in _APPLE_ARCHES:
            problems.append(
                f"cpu {cpu}{modifiers} on Apple's systems, where the triple alone chooses"
            )
        if profile_of(machine.arch) == "m" and machine.os != "none":
            problems.append(f"{machine.os} on an M-profile core, which it takes for bare metal")
        words = ["-arch", _APPLE_ARCHES.get(machine.arch, "")]
        if cpu != usual or modifiers:
            words.append(f"-mcpu={cpu}{modifiers}")
    return [
        f"-m{machine.endian}-endian",
        *words,
        f"-mfpu={machine.fpu.removeprefix('crypto-' * (version_of(machine.arch) < 8))}",
        f"-mfloat-abi={machine.float_abi}",
        f"-mabi={machine.abi}",
        *["-meabi", machine.eabi] * bool(machine.eabi),
        *[f"-mhwdiv={dividers}"] * bool((start ^ wanted) & {"hwdiv", "hwdiv-arm"}),
        *raw(f"+{name}" for name in sorted(rest)),
    ]
