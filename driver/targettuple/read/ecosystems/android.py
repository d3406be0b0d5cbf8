"""Android's ABIs. Clang's defaults for these triples are the NDK's."""

from __future__ import annotations

from . import Meaning

WHOSE = "Android's ABI"

NAMES = {
    "armeabi": Meaning("armv5te-linux-androideabi", {"float_abi": "soft"}),
    "armeabi-v7a": Meaning("armv7a-linux-androideabi"),
    "arm64-v8a": Meaning("aarch64-linux-android"),
    "x86": Meaning("i686-linux-android"),
    "x86_64": Meaning("x86_64-linux-android"),
    "riscv64": Meaning("riscv64-linux-android"),
}
read = NAMES.get
