description: Debian 12's clang 22
extends: llvm
compiler: clang-22
rules: []
