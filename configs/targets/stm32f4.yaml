description: STM32F4 (Cortex-M4 with a single-precision FPU)
triple: arm-none-eabi
cpu: cortex-m4
fpu: fpv4-sp-d16
float_abi: hard
