description: Microchip PIC32MX (M4K, no FPU)
triple: mipsel-none-elf
cpu: m4k
float_abi: soft
abicalls: false
