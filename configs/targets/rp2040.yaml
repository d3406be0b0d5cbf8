description: Raspberry Pi RP2040 (Cortex-M0+)
triple: arm-none-eabi
cpu: cortex-m0plus
float_abi: soft
