description: "mipsel-linux-gnu-gcc (Debian 12.2.0-14) 12.2.0"
extends: gcc
default_triple: mipsel-linux-gnu
compiler: mipsel-linux-gnu-gcc
rules:
  - match: {family: mips, abi: o32}
    defaults: {arch: mips32r2}
  - match: {family: mips}
    defaults: {pic: pie}
  - match: {family: mips, abi: o32, float_abi: hard, single_float: false}
    defaults: {fp_mode: xx}
  - match: {family: mips}
    defaults: {madd4: false}
  - match: {family: mips, abi: [n32, o64, n64]}
    defaults: {arch: mips64r2}
