# Every other profile builds on this one. Every rule that matches applies, and a later one wins.
description: upstream clang 22
dialect: clang
rules:
  # Platforms
  - match: {os: [linux, hurd, kfreebsd]}
    defaults: {libc: gnu}
  - match: {os: windows}
    defaults: {libc: msvc}
  - match: {os: windows, named.object_format: [elf, macho], named.libc: null}
    defaults: {libc: null}
  - match: {libc: msvc}
    defaults: {libc_version: "19.33"}
  - match: {os: [linux, openbsd, fuchsia]}
    defaults: {pic: pie}
  - match: {os: openbsd}
    defaults: {pic_level: 1}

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
  - match: {family: mips, named.abi: n32, bits: 64}
    defaults: {abi: n32}
  - match: {family: mips, abi: [n32, n64, o64]}
    defaults: {arch: mips64r2}
  - match: {family: mips, vendor: img, named.libc: gnu}
    defaults: {arch: mips32r6}
  - match: {family: mips, vendor: img, named.libc: gnu, abi: [n32, n64]}
    defaults: {arch: mips64r6}
  - match: {family: mips, named.arch: [mips32r6, mips64r6]}
    defaults: {arch: mips32r6}
  - match: {family: mips, named.arch: [mips32r6, mips64r6], abi: [n32, n64]}
    defaults: {arch: mips64r6}
  - match: {family: mips, os: freebsd}
    defaults: {arch: mips2, float_abi: soft}
  - match: {family: mips, os: [freebsd, openbsd], abi: [n32, n64]}
    defaults: {arch: mips3}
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
  - match: {family: mips, os.group: [none, freebsd, kfreebsd, netbsd, rtems, hurd], abi: [n32, n64]}
    defaults: {pic: pic}
