# Every other profile builds on this one. Every rule that matches applies, and a later one wins.
# A rule that tests `clang` is for those releases alone.
description: upstream clang 22
dialect: clang
compiler: clang
rules:
  # Platforms
  - match: {os: [linux, hurd, kfreebsd]}
    defaults: {libc: gnu}
  - match: {os: liteos, family: arm}
    defaults: {libc: ohos}
  - match: {os: windows}
    defaults: {libc: msvc}
  - match: {os: windows, named.object_format: [elf, macho], named.libc: null}
    defaults: {libc: null}
  - match: {libc: msvc}
    defaults: {libc_version: "19.33"}
  - match: {family: &deep [mips, arm, aarch64, riscv, x86], os.group: [linux, liteos, openbsd, fuchsia, apple, elfiamcu]}
    defaults: {pic: pie}
  - match: {family: *deep, object_format: macho}
    defaults: {pic: pie}
  - match: {family: *deep, os: [haiku, ps4, ps5]}
    defaults: {pic: pic}
  - match: {family: *deep, os: none, libc: android}
    defaults: {pic: pic}
  - match: {family: [mips, arm, aarch64, riscv], os: none, libc: android}
    defaults: {pic_level: 1}
  - match: {family: aarch64, os: windows}
    defaults: {pic: pic}
  - match: {family: x86, os: [windows, uefi], arch: x86-64}
    defaults: {pic: pic}
  - match: {family: x86, libc: itanium, arch: x86-64}
    defaults: {pic: pie}
  - match: {family: [arm, aarch64, riscv]}
    defaults: {char_signed: false}
  - match: {family: [arm, aarch64], os.group: [apple, windows]}
    defaults: {char_signed: true}
  - match: {os: macos}
    defaults: {os_version: "10.4"}
  - match: {os: ios}
    defaults: {os_version: 5}
  - match: {os: ios, family: aarch64}
    defaults: {os_version: 7}
  - match: {os: ios, os_variant: macabi}
    defaults: {os_version: "13.1"}
  - match: {os: watchos}
    defaults: {os_version: 2}
  - match: {os: xros}
    defaults: {os_version: 1}
  - match: {os: driverkit}
    defaults: {os_version: 19}
  - match: {os: openbsd, family: [mips, arm, aarch64, x86]}
    defaults: {pic_level: 1}
  - match: {os: openbsd, family: aarch64, endian: big}
    defaults: {pic_level: 2}
  - match: {os: openbsd, family: arm, named.endian: big}
    defaults: {pic_level: 2}
  - match: {os: openbsd, family: arm, named.thumb: true}
    defaults: {pic_level: 2}

  # MIPS: the ABI comes first, and the ISA follows it.
  - match: {family: mips}
    defaults: {endian: big, abi: o32, arch: mips32r2}
  - match: {family: mips, bits: 64}
    defaults: {abi: n64}
  - match: {family: mips, vendor: [mti, img], arch.bits: 32}
    defaults: {abi: o32}
  - match: {family: mips, vendor: [mti, img], arch.bits: 64}
    defaults: {abi: n64}
  - match: {family: mips, cpu: [octeon+, octeon2, octeon3], bits: 32}  # the one that clang forgets
    defaults: {abi: o32}
  - match: {family: mips, cpu: r5900, bits: 32, clang: 23}  # and another
    defaults: {abi: o32}
  - match: {family: mips, named.abi: n32, bits: 64}
    defaults: {abi: n32}
  - match: {family: mips, abi: [n32, n64, o64]}
    defaults: {arch: mips64r2}
  - match: {family: mips, vendor: img, named.libc: gnu}
    defaults: {arch: mips32r6}
  - match: {family: mips, vendor: img, named.libc: gnu, abi: [n32, n64, o64]}
    defaults: {arch: mips64r6}
  - match: {family: mips, named.arch: [mips32r6, mips64r6]}
    defaults: {arch: mips32r6}
  - match: {family: mips, named.arch: [mips32r6, mips64r6], abi: [n32, n64, o64]}
    defaults: {arch: mips64r6}
  - match: {family: mips, os: freebsd}
    defaults: {arch: mips2, float_abi: soft}
  - match: {family: mips, os: [freebsd, openbsd], abi: [n32, n64, o64]}
    defaults: {arch: mips3}
  - match: {family: mips, abi: eabi}
    defaults: {abicalls: false}
  # Processors that a name can hold, and that clang does not know.
  - match: {family: mips, cpu: [r5900, allegrex]}
    defaults: {single_float: true}
  - match: {family: mips, cpu: r5900, named.cpu: null, clang: 23}  # which knows this one
    defaults: {single_float: false}
  - match: {family: mips, named.cpu: r5900, bits: 64}
    defaults: {abi: n32}
  - match: {family: mips, named.word: [xc32, pic32, pic32mx]}
    defaults: {float_abi: soft, abicalls: false}
  # FPXX code links with FP32 code and with FP64 code.
  - match:
      family: mips
      abi: o32
      float_abi: hard
      single_float: false
      arch: [mips2, mips3, mips4, mips5, mips32, mips32r2, mips32r3, mips32r5, mips64, mips64r2, mips64r3, mips64r5]
    defaults: {fp_mode: xx}
  - match: {family: mips, cpu: p5600, abi: o32, float_abi: hard}
    defaults: {fp_mode: 32}
  - match: {family: mips, cpu: [octeon, octeon+, octeon2, octeon3], float_abi: hard}
    defaults: {fp_mode: 64}
  - match: {family: mips, cpu: r5900, single_float: false, float_abi: hard, clang: 23}
    defaults: {fp_mode: 64}
  - match: {family: mips, libc: android, cpu: mips32r6, abi: o32, clang: [18, 19]}
    defaults: {odd_spreg: false}
  - match: {family: mips, os.group: [none, freebsd, kfreebsd, netbsd, rtems, hurd], abi: [n32, n64]}
    defaults: {pic: pic}

  # Arm: the processor comes first, then the ABI, the float ABI and the FPU.
  - match: {family: arm}
    defaults: {arch: armv4t, abi: aapcs}
  - match: {family: arm, named.suffix: eabihf}
    defaults: {arch: armv6kz}
  - match: {family: arm, os: netbsd}
    defaults: {arch: armv4, abi: apcs-gnu}
  - match: {family: arm, os: netbsd, named.suffix: [eabi, eabihf]}
    defaults: {arch: armv5te, abi: aapcs}
  - match: {family: arm, os: haiku}
    defaults: {cpu: arm1176jzf-s}
  - match: {family: arm, os: openbsd}
    defaults: {cpu: cortex-a8}
  - match: {family: arm, os: fuchsia, clang: [22, 23]}
    defaults: {arch: armv8-a, thumb: true}
  - match: {family: arm, os: [freebsd, netbsd, openbsd, haiku], arch.spelled: armv6}
    defaults: {cpu: arm1176jzf-s}
  - match: {family: arm, os: [freebsd, netbsd, openbsd, haiku], arch.spelled: armv7}
    defaults: {cpu: cortex-a8}
  - match: {family: arm, os: windows, arch.version: [4, 5, 6, 7]}
    defaults: {cpu: cortex-a9}
  - match: {family: arm, os.group: apple, arch: armv6}
    defaults: {cpu: mpcore}
  - match: {family: arm, os.group: apple, arch: armv7k}
    defaults: {cpu: cortex-a7}
  - match: {family: arm, os.group: apple, arch: [armv5t, armv5te], named.arch: [armv5t, armv5te]}
    defaults: {cpu: arm926ej-s}
  - match: {family: arm, os: [freebsd, openbsd, fuchsia, haiku], named.suffix: null}
    defaults: {abi: aapcs-linux}
  - match: {family: arm, named.libc: [gnu, musl, uclibc], named.suffix: [eabi, eabihf]}
    defaults: {abi: aapcs-linux}
  - match: {family: arm, libc: [android, ohos]}
    defaults: {abi: aapcs-linux}
  - match: {family: arm, os.group: apple, arch.profile: [a, r, null]}
    defaults: {abi: apcs-gnu}
  - match: {family: arm, os.group: apple, named.suffix: eabi}
    defaults: {abi: aapcs}
  - match: {family: arm, os.group: apple, arch: armv7k}
    defaults: {abi: aapcs16}
  # On Apple's systems the triple sets the conventions, whichever core -march or -mcpu names.
  - match: {family: arm, os.group: apple, named.arch: armv7k}
    defaults: {abi: aapcs16}
  - match: {family: arm, named.suffix: eabi}
    defaults: {float_abi: softfp}
  - match: {family: arm, libc: android}
    defaults: {float_abi: softfp}
  - match: {family: arm, libc: android, arch.version: [4, 5, 6], clang: [18, 19]}
    defaults: {float_abi: soft}
  - match: {family: arm, os.group: [apple, freebsd, netbsd, liteos]}
    defaults: {float_abi: soft}
  - match: {family: arm, os.group: apple, arch.version: [6, 7]}
    defaults: {float_abi: softfp}
  - match: {family: arm, os.group: apple, named.arch: [armv6, armv7-a, armv7s]}
    defaults: {float_abi: softfp}
  - match: {family: arm, os: bridgeos}
    defaults: {float_abi: soft}
  - match: {family: arm, os: [openbsd, haiku]}
    defaults: {float_abi: softfp}
  - match: {family: arm, os: [windows, watchos]}
    defaults: {float_abi: hard}
  - match: {family: arm, os: fuchsia, clang: [22, 23]}
    defaults: {float_abi: hard}
  - match: {family: arm, os.group: apple, arch: armv7k}
    defaults: {float_abi: hard}
  - match: {family: arm, os.group: apple, named.arch: armv7k}
    defaults: {float_abi: hard}
  - match: {family: arm, os: none, object_format: macho, arch: armv7e-m}
    defaults: {float_abi: hard}
  - match: {family: arm, os.group: [apple, windows], cpu: generic, arch.version: [7, 8, 9], clang: [21, 22, 23]}
    defaults: {fpu: neon}
  - match: {family: arm, libc: android, arch.version: 7}
    defaults: {fpu: neon}
  - match: {family: arm, libc: android, arch.version: [8, 9], clang: [18, 19]}
    defaults: {fpu: neon}
  - match: {family: arm, object_format: macho, arch.version: 7}
    defaults: {thumb: true}
  - match: {family: arm, os.group: apple, named.arch: [armv7-a, armv7s, armv7k]}
    defaults: {thumb: true}
  - match: {family: arm, os.group: apple, named.arch: armv6}
    defaults: {thumb: false}
  - match: {family: arm, arch.version: 6}
    defaults: {strict_align: true}
  - match: {family: arm, os.group: [apple, netbsd], arch.version: 6, arch.profile: null}
    defaults: {strict_align: false}
  - match: {family: arm, vendor: apple, os: none, object_format: macho}
    defaults: {strict_align: true}
  - match: {family: arm, os.group: [none, freebsd, kfreebsd, openbsd, dragonfly, rtems, fuchsia, haiku, hurd, solaris, liteos, serenity, hermit, managarm], clang: 18}
    defaults: {strict_align: true}
  - match: {family: arm, clang: [18, 19, 20]}
    defaults: {tp: soft}

  # AArch64
  - match: {family: aarch64}
    defaults: {abi: aapcs}
  - match: {family: aarch64, os: linux, os_variant: pauthtest}
    defaults: {abi: pauthtest}
  - match: {family: aarch64, os.group: apple}
    defaults: {abi: darwinpcs, cpu: apple-a7}
  - match: {family: aarch64, os: ios, os.since: 18, clang: [22, 23]}
    defaults: {cpu: apple-a10}
  - match: {family: aarch64, os: ios, os.since: 26, clang: [22, 23]}
    defaults: {cpu: apple-a12}
  - match: {family: aarch64, os: watchos, clang: [22, 23]}
    defaults: {cpu: apple-s9}
  - match: {family: aarch64, os.group: apple, ilp32: true}
    defaults: {cpu: apple-s4}
  - match: {family: aarch64, os: watchos, os.since: 26, ilp32: true, clang: [22, 23]}
    defaults: {cpu: apple-s6}
  - match: {family: aarch64, os: xros}
    defaults: {cpu: apple-a12}
  - match: {family: aarch64, subarch: arm64e}
    defaults: {cpu: apple-a12}
  - match: {family: aarch64, os: macos}
    defaults: {cpu: apple-m1}
  - match: {family: aarch64, os_variant: [macabi, simulator], ilp32: false}
    defaults: {cpu: apple-m1}
  # On GNU/Linux clang asks whether it has found a libgcc with the helpers. This assumes Debian's.
  - match: {family: aarch64, os: linux, named.libc: gnu, named.suffix: [null, _ilp32], named.word: [aarch64, aarch64_be], vendor: unknown, endian: little, ilp32: false}
    defaults: {outline_atomics: true}
  - match: {family: aarch64, os: linux, libc: [gnu, musl], endian: little, clang: [18, 19]}
    defaults: {outline_atomics: true}
  - match: {family: aarch64, os: fuchsia}
    defaults: {outline_atomics: true}
  - match: {family: aarch64, os: [freebsd, openbsd, haiku, hurd, managarm], clang: [22, 23]}
    defaults: {outline_atomics: true}
  - match: {family: aarch64, libc: android}
    defaults: {outline_atomics: true}
  - match: {family: aarch64, libc: [android, ohos], arch: [armv8-a, armv8-r]}
    defaults: {fix_cortex_a53_835769: true}
  - match: {family: aarch64, os: liteos, arch: [armv8-a, armv8-r]}
    defaults: {fix_cortex_a53_835769: true}
  - match: {family: aarch64, os: fuchsia, arch: [armv8-a, armv8-r], cpu: [generic, cortex-a53]}
    defaults: {fix_cortex_a53_835769: true}
  - match: {family: aarch64, libc: [android, ohos], clang: &early [18, 19, 20, 21]}
    defaults: {fix_cortex_a53_835769: true}
  - match: {family: aarch64, os: liteos, clang: *early}
    defaults: {fix_cortex_a53_835769: true}
  - match: {family: aarch64, os: fuchsia, cpu: [generic, cortex-a53], clang: *early}
    defaults: {fix_cortex_a53_835769: true}
  - match: {family: aarch64, os: openbsd}
    defaults: {strict_align: true}
  - match: {family: aarch64, os: openbsd, clang: [21, 22, 23]}
    defaults: {branch_protection: bti+pac-ret}

  # RISC-V: an ABI that was asked for chooses the ISA, and otherwise follows it.
  - match: {family: riscv, bits: 32}
    defaults: {arch: rv32imafdc}
  - match: {family: riscv, bits: 64}
    defaults: {arch: rv64imafdc}
  - match: {family: riscv, os.group: none, bits: 32}
    defaults: {arch: rv32imac}
  - match: {family: riscv, os.group: none, bits: 64}
    defaults: {arch: rv64imac}
  - match: {family: riscv, bits: 32, abi: [ilp32, ilp32f, ilp32d]}
    defaults: {arch: rv32imafdc}
  - match: {family: riscv, bits: 64, abi: [lp64, lp64f, lp64d]}
    defaults: {arch: rv64imafdc}
  - match: {family: riscv, libc: android, bits: 64}
    defaults: {arch: rv64imafdcv_zba_zbb_zbs}
  - match: {family: riscv, libc: android, clang: [19, 20, 21, 22, 23]}
    defaults: {features: [+unaligned-scalar-mem, +unaligned-vector-mem]}
  - match: {family: riscv, os: fuchsia, bits: 64, clang: [21, 22, 23]}
    defaults: {arch: rva22u64_v}
  - match: {family: riscv, bits: 32, abi: ilp32e}
    defaults: {arch: rv32e}
  - match: {family: riscv, bits: 64, abi: lp64e}
    defaults: {arch: rv64e}

  # x86: a default tuning goes with a default CPU.
  - match: {family: x86}
    defaults: {cpu: pentium4, tune: generic}
  - match: {family: x86, os: netbsd}
    defaults: {cpu: i486}
  - match: {family: x86, os: [openbsd, haiku]}
    defaults: {cpu: i586}
  - match: {family: x86, os: freebsd, clang: [18, 19, 20, 21, 22]}
    defaults: {cpu: i686}
  - match: {family: x86, libc: android, arch: i386}
    defaults: {cpu: i686, features: +ssse3}
  - match: {family: x86, os.group: apple}
    defaults: {cpu: yonah}
  - match: {family: x86, arch: x86-64}
    defaults: {cpu: x86-64}
  - match: {family: x86, libc: android, arch: x86-64}
    defaults: {features: [+sse4.2, +popcnt, +cx16]}
  - match: {family: x86, os.group: apple, arch: x86-64}
    defaults: {cpu: core2}
  - match: {family: x86, os: macos, os.since: "10.12"}
    defaults: {cpu: penryn}
  - match: {family: x86, os.group: apple, named.word: i486, arch: i386}
    defaults: {cpu: i486, tune: i486}
  - match: {family: x86, os.group: apple, named.word: i586, arch: i386}
    defaults: {cpu: i586, tune: i586}
  - match: {family: x86, os.group: apple, named.word: i686, arch: i386}
    defaults: {cpu: i686, tune: i686}
  - match: {family: x86, os: driverkit, arch: x86-64}
    defaults: {cpu: nehalem}
  - match: {family: x86, subarch: x86_64h, arch: x86-64}
    defaults: {cpu: core-avx2, features: [-rdrnd, -aes, -pclmul, -rtm, -fsgsbase]}
  - match: {family: x86, os: ps4, vendor: [scei, sie]}
    defaults: {cpu: btver2, tune: btver2}
  - match: {family: x86, os: ps5, vendor: [scei, sie]}
    defaults: {cpu: znver2, tune: znver2}
  - match: {family: x86, os: windows, clang: 22}  # its unwinder cannot describe them
    defaults: {features: [-push2pop2, -ppx]}
  - match: {family: x86, os: openbsd, arch: x86-64, clang: [21, 22, 23]}
    defaults: {cf_protection: branch}
  - match: {family: x86, os: [ios, tvos, watchos, xros]}
    defaults: {os_variant: simulator}

  # The other targets' defaults are in their tables, bar those that depend on a release.
  - match: {family: powerpc, arch: powerpc64, endian: big, os: freebsd, os.since: 1}
    defaults: {abi: elfv1}
  - match: {family: powerpc, arch: powerpc64, os: freebsd, os.since: 13}
    defaults: {abi: elfv2}
  - match: {family: powerpc, arch: powerpc, os: freebsd, os.since: 1}
    defaults: {features: -secure-plt}
  - match: {family: powerpc, arch: powerpc, os: freebsd, os.since: 13}
    defaults: {features: +secure-plt}
