"""Well-known names, for `list triples`, completion and `probe`. Each family's usual two lead."""

KNOWN_TRIPLES = """
mips-linux-gnu mips64el-linux-gnuabi64 mipsel-linux-gnu mips64-linux-gnuabi64
mips64el-linux-gnuabin32 mipsisa32r6el-linux-gnu mipsisa64r6el-linux-gnuabi64 mipsel-linux-musl
mips-mti-linux-gnu mips-mti-elf mipsel-none-elf mips64-unknown-freebsd

arm-linux-gnueabihf arm-none-eabi arm-linux-gnueabi arm-none-eabihf arm-linux-musleabi
arm-linux-musleabihf armv7a-linux-gnueabihf armv7a-linux-gnueabi armv7a-linux-androideabi
arm-linux-androideabi armv7a-none-eabi armv7r-none-eabi thumbv6m-none-eabi thumbv7m-none-eabi
thumbv7em-none-eabihf thumbv8m.main-none-eabihf arm-unknown-freebsd arm-unknown-freebsd-gnueabihf
arm-unknown-netbsd arm-unknown-netbsd-eabi armv6-unknown-netbsd-eabihf arm-unknown-openbsd
armv7-unknown-openbsd arm-unknown-haiku armv7-unknown-haiku arm-linux-ohos arm-unknown-rtems-eabi
armv7-apple-ios armv7k-apple-watchos armv7-pc-windows-msvc armv7-w64-mingw32

aarch64-linux-gnu aarch64-none-elf aarch64_be-linux-gnu aarch64-linux-musl aarch64-linux-android
aarch64-unknown-freebsd aarch64-unknown-openbsd aarch64-unknown-fuchsia arm64-apple-macos
arm64-apple-ios arm64_32-apple-watchos aarch64-pc-windows-msvc aarch64-w64-mingw32

riscv64-linux-gnu riscv32-unknown-elf riscv32-linux-gnu riscv64-unknown-elf riscv64-linux-musl
riscv64-linux-android riscv64-unknown-freebsd

x86_64-linux-gnu i686-linux-gnu x86_64-linux-gnux32 x86_64-linux-musl x86_64-linux-android
i686-linux-android x86_64-unknown-freebsd i386-unknown-netbsd i386-unknown-openbsd
i586-unknown-haiku x86_64-apple-macos x86_64-pc-windows-msvc i686-pc-windows-msvc
x86_64-w64-mingw32 i686-w64-mingw32 x86_64-unknown-uefi x86_64-elf i386-elf

powerpc64le-linux-gnu powerpc-linux-gnu powerpc64-linux-gnu powerpc64-ibm-aix powerpc-none-eabi
s390x-linux-gnu loongarch64-linux-gnu sparc64-linux-gnu sparc-linux-gnu sparc-unknown-elf
wasm32-wasip1 wasm32-unknown-unknown wasm32-unknown-emscripten avr msp430-elf hexagon-linux-musl
bpfel bpfeb amdgcn-amd-amdhsa nvptx64-nvidia-cuda spirv64 m68k-linux-gnu
""".split()
