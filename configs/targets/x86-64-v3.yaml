description: any x86-64 Linux machine with AVX2
triple: x86_64-linux-gnu
cpu: x86-64-v3
tune: generic
