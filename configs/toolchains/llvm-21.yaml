description: upstream clang 21
extends: llvm
release: 21
