description: GCC's rules and stock defaults
extends: llvm
dialect: gcc
compiler: "{triple}-gcc"
rules:
  - match: {os: linux}
    defaults: {pic: none}

  # MIPS: the lowest ISA that the ABI allows.
  - match: {family: mips}
    defaults: {abi: o32, arch: mips1}
  - match: {family: mips, named.bits: 64}
    defaults: {abi: o64}
  - match: {family: mips, named.bits: 64, os: linux}
    defaults: {abi: n32}
  - match: {family: mips, named.bits: 64, named.suffix: abi64}
    defaults: {abi: n64}
  - match: {family: mips, named.cpu: r5900, named.bits: 64}
    defaults: {abi: n32}
  - match: {family: mips, named.cpu: allegrex}
    defaults: {abi: eabi}
  - match: {family: mips, cpu: r5900, os: linux}
    defaults: {single_float: false}
  - match: {family: mips, abi: [n32, n64, o64]}
    defaults: {arch: mips3}
  - match: {family: mips, named.arch: [mips32r6, mips64r6]}
    defaults: {arch: mips32r6}
  - match: {family: mips, named.arch: [mips32r6, mips64r6], abi: [n32, n64]}
    defaults: {arch: mips64r6}
  - match: {family: mips, abi: o32, float_abi: hard}
    defaults: {fp_mode: 32}
  - match: {family: mips, arch: [mips32r6, mips64r6], float_abi: hard}
    defaults: {fp_mode: 64}
  - match: {family: mips, float_abi: hard, single_float: true}
    defaults: {fp_mode: 32}
  - match: {family: mips, abi: o32, float_abi: hard, fp_mode: 32, arch: [mips1, mips2, mips3, mips4]}
    defaults: {odd_spreg: false}
  - match: {family: mips, abi: o32, float_abi: hard, fp_mode: 32, cpu: [loongson3a, gs464]}
    defaults: {odd_spreg: false}
  - match: {family: mips, cpu: r5900, fp_mode: 32}
    defaults: {odd_spreg: true}
  - match: {family: mips, cpu: [m5100, m5101], float_abi: hard}
    defaults: {nan: 2008}
  - match: {family: mips, gcc: [14, 15], os: linux, nan: 2008}
    defaults: {abs: 2008}
  - match: {family: mips, os.group: none}
    defaults: {abicalls: false, pic: none}

  # Arm: an FPU must be asked for, so a hard-float name brings the least that its architecture has.
  - match: {family: arm, os: linux}
    defaults: {abi: aapcs-linux}
  - match: {family: arm, named.suffix: eabi}
    defaults: {float_abi: soft}
  - match: {family: arm, os: linux, named.suffix: eabi}
    defaults: {arch: armv5t}
  - match: {family: arm, os: none, named.suffix: eabi}
    defaults: {cpu: arm7tdmi}
  - match: {family: arm, named.suffix: eabihf}
    defaults: {arch: armv7-a+fp}
  - match: {family: arm, named.suffix: eabihf, named.arch: [armv5te, armv6, armv6k, armv6kz]}
    defaults: {fpu: vfpv2}
  - match: {family: arm, named.suffix: eabihf, named.arch: [armv7-a, armv7ve, armv7-r, armv8-a]}
    defaults: {fpu: vfpv3-d16}
  - match: {family: arm, named.word: armv6hl}
    defaults: {fpu: vfpv2}
  - match: {family: arm, named.word: armv7hl}
    defaults: {fpu: vfpv3-d16}
  - match: {family: arm, arch.version: 6, arch.profile: null}
    defaults: {strict_align: false}
  - match: {family: arm, arch: [armv6, armv6k, armv6kz], thumb: true}
    defaults: {strict_align: true}
  - match: {family: arm, abi: aapcs, object_format: elf}
    defaults: {short_enums: true}

  - match: {family: aarch64}
    defaults: {outline_atomics: true}

  # RISC-V: the ISA and the ABI are both fixed when GCC is built, and neither follows the other.
  - match: {family: riscv, named.bits: 32}
    defaults: {arch: rv32gc}
  - match: {family: riscv, named.bits: 64}
    defaults: {arch: rv64gc}
  - match: {family: riscv, named.word: riscv32, os: linux}
    defaults: {abi: ilp32d}
  - match: {family: riscv, named.word: riscv64, os: linux}
    defaults: {abi: lp64d}

  # x86: the name gives the CPU.
  - match: {family: x86, named.bits: [64, x32]}
    defaults: {cpu: x86-64}
  - match: {family: x86, named.word: i386, arch: i386}
    defaults: {cpu: i386}
  - match: {family: x86, named.word: i486, arch: i386}
    defaults: {cpu: i486}
  - match: {family: x86, named.word: i586, arch: i386}
    defaults: {cpu: pentium}
  - match: {family: x86, named.word: i686, arch: i386}
    defaults: {cpu: pentiumpro}
  - match: {family: x86, code16: true}
    defaults: {features: [-bmi, -bmi2, -tbm]}

  # PowerPC cores with no FPU
  - match: {family: powerpc, cpu: [401, 403, 405, 440, 464, 476, 801, 821, 823, 860, e300c2, ec603e]}
    defaults: {float_abi: soft}
