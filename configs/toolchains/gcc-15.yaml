description: GCC 15's rules and stock defaults
extends: gcc
release: 15
