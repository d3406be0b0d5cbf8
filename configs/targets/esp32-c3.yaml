description: Espressif ESP32-C3
triple: riscv32-esp-elf
arch: rv32imc_zicsr_zifencei
abi: ilp32
