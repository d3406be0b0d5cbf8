description: upstream clang 20
extends: llvm
release: 20
