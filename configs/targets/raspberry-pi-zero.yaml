description: Raspberry Pi Zero and 1 (ARM1176JZF-S)
triple: arm-linux-gnueabihf
cpu: arm1176jzf-s
fpu: vfpv2
thumb: false
