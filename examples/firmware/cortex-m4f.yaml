extends: stm32f4
flags: [--specs=nano.specs, --specs=rdimon.specs]
link_flags: [-Tcortex-m.ld, -nostartfiles, -lm]
tools:
  runner: [qemu-system-arm, -M, mps2-an386, -nographic, -semihosting, -kernel]
