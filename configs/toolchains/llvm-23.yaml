description: upstream clang 23
extends: llvm
release: 23
