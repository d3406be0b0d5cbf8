triple: riscv32-unknown-elf
arch: rv32imac_zicsr_zifencei
abi: ilp32
code_model: medany
link_flags:
  - --oslib=semihost --crt0=semihost
  - -Wl,--defsym=__flash=0x80000000,--defsym=__flash_size=0x100000
  - -Wl,--defsym=__ram=0x80100000,--defsym=__ram_size=0x100000
tools:
  runner: [qemu-system-riscv32, -M, virt, -bios, none, -nographic, -semihosting, -kernel]
