description: upstream clang 22
extends: llvm
release: 22
