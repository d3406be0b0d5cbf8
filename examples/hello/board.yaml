# The one description of the target, for every tool.
toolchain: debian-gcc
triple: mipsel-linux-gnu
cpu: 24kc
