description: Raspberry Pi 4, 64-bit (Cortex-A72 without the cryptography extension)
triple: aarch64-linux-gnu
cpu: cortex-a72+nocrypto
