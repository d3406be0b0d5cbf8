description: MIPS Creator CI20 (Ingenic JZ4780)
triple: mipsel-linux-gnu
cpu: mips32r2
float_abi: hard
