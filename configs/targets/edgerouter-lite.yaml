description: Ubiquiti EdgeRouter Lite (Cavium Octeon+ CN5020, no FPU)
triple: mips64-linux-gnuabi64
endian: big
cpu: octeon+
float_abi: soft
