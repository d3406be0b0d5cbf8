description: Sony PlayStation (R3000A, no FPU)
triple: mipsel-none-elf
cpu: mips1
float_abi: soft
abicalls: false
