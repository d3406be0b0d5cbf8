"""What an AArch64 ELF file records, which is little."""

from ...model.elf import Header
from ...model.field import Facts
from .fields import FEATURES, POINTER_SIGNING, AArch64Tuple

_PAUTH = 0xC0000001  # a property with a platform and its version of the ABI
_OF_GO = {"lse": "lse", "crypto": "aes sha2"}


def read(header: Header, notes: list[str]) -> Facts:
    facts = Facts()
    facts[AArch64Tuple.ilp32] = header.bits == 32
    if not header.is_plain_data:
        signing = header.properties.get(_PAUTH, b"")
        numbers = [int.from_bytes(signing[at : at + 8], header.endian) for at in (0, 8)]
        facts[POINTER_SIGNING] = "{:#x}:{:#x}".format(*numbers) if any(numbers) else "none"
    if setting := header.go.get("GOARM64"):
        level, *options = setting.split(",")
        if level != "v8.0":
            options.append("lse")
        facts[AArch64Tuple.arch] = str(AArch64Tuple.arch.parse(f"arm{level.removesuffix('.0')}-a"))
        features = ["neon", *(_OF_GO[option] for option in options)]
        facts[AArch64Tuple.features] = FEATURES.of(" ".join(features))
    return facts
