description: upstream clang 18
extends: llvm
release: 18
