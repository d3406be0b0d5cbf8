description: an example of a GPU-only toolchain, which has no default triple
extends: llvm
default_triple: null
rules:
  - match: {family: amdgpu, arch: amdgcn}
    defaults: {cpu: gfx90a}
  - match: {family: nvptx}
    defaults: {cpu: sm_80}
