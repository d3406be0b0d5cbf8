CC = gcc
CFLAGS = -O2 -Werror
PKG_CONFIG ?= pkg-config
STRIP ?= strip
SEED_CFLAGS := $(shell $(PKG_CONFIG) --cflags seed)
SEED_LIBS := $(shell $(PKG_CONFIG) --libs seed)
prefix = /usr

include rules.mk
