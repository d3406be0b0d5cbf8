extends: rp2040
flags: [--specs=nano.specs, --specs=rdimon.specs]
link_flags: [-Tcortex-m.ld, -nostartfiles, -lm]
tools:
  runner: [qemu-system-arm, -M, microbit, -nographic, -semihosting, -kernel]
