description: GCC 14's rules and stock defaults
extends: gcc
release: 14
