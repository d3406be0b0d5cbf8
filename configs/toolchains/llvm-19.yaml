description: upstream clang 19
extends: llvm
release: 19
