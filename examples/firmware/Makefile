include target.mk

CFLAGS = -O2 -Wall -Werror

firmware.elf: main.o cortex-m.o
	$(CC) $(LDFLAGS) $^ $(LDLIBS) -o $@

run: firmware.elf
	$(RUNNER) $<
