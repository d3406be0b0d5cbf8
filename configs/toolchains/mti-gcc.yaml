description: one mips-mti-linux-gnu GCC for every MIPS32 and MIPS64 revision, ABI and byte order
extends: gcc
default_triple: mips-mti-linux-gnu
compiler: mips-mti-linux-gnu-gcc
rules:
  - match: {family: mips, vendor: mti}
    defaults: {abi: o32, arch: mips32r2}
  - match: {family: mips, vendor: mti, arch.bits: 64}
    defaults: {abi: n32}
  - match: {family: mips, vendor: mti, abi: [n32, n64]}
    defaults: {arch: mips64r2}
  - match:
      family: mips
      vendor: mti
      abi: o32
      float_abi: hard
      single_float: false
      arch: [mips2, mips3, mips4, mips32, mips32r2, mips32r3, mips32r5, mips64, mips64r2, mips64r3, mips64r5]
    defaults: {fp_mode: xx}
