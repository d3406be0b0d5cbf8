description: Debian 12's GCC 12
extends: gcc-12
loader_root: /usr/{triple}
rules:
  - match: {os: linux}
    defaults: {pic: pie}

  - match: {family: mips, os: linux}
    defaults: {arch: mips32r2}
  # Only the little-endian compilers are built without madd4, and -EB does not change that.
  - match: {family: mips, os: linux, named.endian: little}
    defaults: {madd4: false}
  - match: {family: mips, os: linux, abi: [n32, n64]}
    defaults: {arch: mips64r2}
  - match: {family: mips, os: linux, abi: o32, float_abi: hard, single_float: false}
    defaults: {fp_mode: xx}
  - match: {family: mips, os: linux, named.arch: [mips32r6, mips64r6]}
    defaults: {arch: mips32r6, tune: mips32r6, madd4: true}
  - match: {family: mips, os: linux, named.arch: [mips32r6, mips64r6], abi: [n32, n64]}
    defaults: {arch: mips64r6, tune: mips64r6}
  - match: {family: mips, os: linux, named.arch: [mips32r6, mips64r6], abi: o32, float_abi: hard}
    defaults: {fp_mode: 32}
  - match: {family: mips, named.arch: [mips32r6, mips64r6], arch: [mips32r6, mips64r6], float_abi: hard, single_float: false}
    defaults: {fp_mode: 64}

  - match: {family: arm, os: linux, named.suffix: eabi}
    defaults: {arch: armv5te}
  - match: {family: arm, os: linux, named.suffix: eabihf}
    defaults: {thumb: true}

  - match: {family: x86, os: linux, named.bits: 32, arch: i386}
    defaults: {cpu: i686}
  - match: {family: x86, os: linux, bits: 32}
    defaults: {cpu: i686}
