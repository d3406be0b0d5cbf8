description: any 64-bit RISC-V Linux machine with the RVA23 profile
triple: riscv64-linux-gnu
arch: rva23u64
abi: lp64d
