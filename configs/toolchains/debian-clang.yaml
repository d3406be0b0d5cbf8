description: Debian 12's clang 22
extends: llvm-22
compiler: clang-22
loader_root: /usr/{triple}
more_backends: [m68k, xtensa]
rules:
  - match: {object_format: macho}
    defaults: {pic: pic}

  # Its MIPS backend is patched to leave these out, though no macro or cc1 option says so.
  - match: {family: mips}
    defaults: {madd4: false}

  # Arm follows Debian's armel and armhf ports, on every system that has no default of its own.
  - match: {family: arm, os.group: &plain [linux, none, rtems, dragonfly, kfreebsd, hurd, solaris, liteos, serenity, hermit, managarm]}
    defaults: {arch: armv5te}
  - match: {family: arm, os.group: [freebsd, apple]}
    defaults: {arch: armv5te}
  - match: {family: arm, os.group: *plain, named.suffix: eabi}
    defaults: {float_abi: soft}
  - match: {family: arm, libc: android}
    defaults: {float_abi: soft}
  - match: {family: arm, os.group: *plain, named.suffix: eabihf}
    defaults: {arch: armv7-a}
  - match: {family: arm, os: freebsd, named.suffix: eabihf}
    defaults: {cpu: cortex-a8}
  - match: {family: arm, arch: armv7-a, cpu: generic, object_format: elf}
    defaults: {fpu: vfpv3-d16}
  - match: {family: arm, libc: android, arch.version: 7}
    defaults: {fpu: neon}

  - match: {family: aarch64, libc: android}
    defaults: {outline_atomics: false}
  - match: {family: aarch64, arch: armv9.7-a}
    defaults: {features: +f16f32dot}

  - match: {family: x86, arch: i386, os.group: *plain}
    defaults: {cpu: i686}
  - match: {family: x86, arch: i386, os.group: [windows, uefi, elfiamcu]}
    defaults: {cpu: i686}
  - match: {family: x86, arch: i386, cpu: [pentium4, pentium4m, pentium-m, x86-64]}
    defaults: {features: -sse2}
  - match: {family: x86, arch: i386, libc: android}
    defaults: {features: +ssse3}

  - match: {family: systemz, os.group: *plain}
    defaults: {cpu: z196}
  - match: {family: systemz, os: [freebsd, netbsd, openbsd, fuchsia, haiku]}
    defaults: {cpu: z196}
