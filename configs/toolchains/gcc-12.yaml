description: GCC 12's rules and stock defaults
extends: gcc
release: 12
