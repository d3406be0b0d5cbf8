description: an example of a vendor whose mips-linux-gnu is little-endian
extends: llvm
default_triple: mips-linux-gnu
rules:
  - match: {family: mips, os: linux}
    defaults: {endian: little}
  - match: {family: mips, os: linux, abi: o32}
    defaults: {cpu: mips32r5}
