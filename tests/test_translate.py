"""Every entry of a translated database passes `clang -fsyntax-only`."""

import json
import shlex
from pathlib import Path

import pytest

from helpers import run
from targettuple.probe import probe

FIRMWARE = """
#include <inttypes.h>
#include <stdio.h>
_Static_assert(_Generic((uint32_t)0, UINT32: 1, default: 0), "not the type that GCC has");
int main(void) { printf("%" PRIu32, (uint32_t)1); return 0; }
"""
GCC_ONLY = "-fstack-usage -fno-tree-loop-distribute-patterns -Wlogical-op -Wno-maybe-uninitialized"
COMMON = f"-Os -Wall -Werror {GCC_ONLY} --param=max-inline-insns-single=500 -MMD -MF a.d"
KERNEL = (
    "-Wp,-MMD,a.d -nostdinc -D__KERNEL__ -std=gnu11 -fshort-wchar -funsigned-char -fno-common "
    "-fno-PIE -fno-allow-store-data-races -fconserve-stack -fno-delete-null-pointer-checks "
    "-Werror=designated-init -Wimplicit-fallthrough=5 -Wno-alloc-size-larger-than -Werror "
    "-fno-var-tracking-assignments -Wframe-larger-than=2048 -fno-stack-clash-protection -O2"
)


def translated(cli, write, command, *options):
    entry = {"directory": str(Path.cwd()), "command": f"{command} -c a.c -o a.o", "file": "a.c"}
    result = cli("translate", write("compile_commands.json", json.dumps([entry])), *options)
    assert result.status == 0, result.err
    (found,) = json.loads(result.out)
    assert (found["directory"], found["file"]) == (entry["directory"], "a.c")
    return found["arguments"], result.err


def parses(tool, arguments):
    log = run("sh", "-c", 'exec "$@" 2>&1', "sh", tool("clang-22"), *arguments[1:], "-fsyntax-only")
    assert log == ""


@pytest.mark.parametrize(
    ("gcc", "flags", "uint32"),
    [
        (
            "arm-none-eabi-gcc",
            "-mcpu=cortex-m4 -mthumb -mthumb-interwork --specs=nano.specs",
            "long",
        ),
        (
            "riscv64-unknown-elf-gcc",
            "-march=rv32imac -mabi=ilp32 -msmall-data-limit=8 --specs=picolibc.specs",
            "long",
        ),
        ("avr-gcc", "-mmcu=atmega328p -mcall-prologues -fpack-struct -std=gnu11", "long"),
        ("xtensa-lx106-elf-gcc", "-mlongcalls -mtext-section-literals", "int"),
    ],
)
def test_firmware(cli, write, tool, gcc, flags, uint32):
    write("gcc.yaml", probe(tool(gcc)).text)
    write("a.c", FIRMWARE)
    command = f"{gcc} {flags} {COMMON} '-DUINT32=unsigned {uint32}'"
    run(*shlex.split(command), "-fsyntax-only", "a.c")
    arguments, said = translated(cli, write, command, "--toolchain", "./gcc.yaml")
    parses(tool, arguments)
    assert {"-Os", "-Wall", "a.d", "a.o", f"-DUINT32=unsigned {uint32}"} <= set(arguments)
    assert ("-Wlogical-op" in arguments, "-Wlogical-op" in said) == (False, True)


@pytest.mark.parametrize(
    "machine",
    [
        "x86_64-linux-gnu-gcc -mno-sse -mno-mmx -mno-sse2 -mno-3dnow -mno-avx -m64 -mno-80387 "
        "-mno-fp-ret-in-387 -mpreferred-stack-boundary=3 -mskip-rax-setup -mtune=generic "
        "-mno-red-zone -mcmodel=kernel -mindirect-branch=thunk-extern -mindirect-branch-register "
        "-mfunction-return=thunk-extern -fno-jump-tables -falign-jumps=1 -fcf-protection=none "
        "-pg -mrecord-mcount -mfentry",
        "aarch64-linux-gnu-gcc -mlittle-endian -mgeneral-regs-only -mabi=lp64 -Wno-psabi "
        "-mbranch-protection=pac-ret+leaf+bti -Wa,-march=armv8.5-a -mstack-protector-guard=sysreg "
        "-mstack-protector-guard-reg=sp_el0 -mstack-protector-guard-offset=1144",
        "arm-linux-gnueabi-gcc -mlittle-endian -mabi=aapcs-linux -mfpu=vfp -marm -march=armv7-a "
        "-Wa,-mno-warn-deprecated -msoft-float -Uarm -fno-ipa-sra -mtp=cp15",
        "riscv64-linux-gnu-gcc -mabi=lp64 -march=rv64imac_zicsr_zifencei -mno-save-restore "
        "-mcmodel=medany -mno-riscv-attribute -Wa,-mno-arch-attr -mstrict-align",
        "mips-linux-gnu-gcc -mno-check-zero-division -mabi=32 -G 0 -mno-abicalls -fno-pic -pipe "
        "-msoft-float -Wa,-msoft-float -ffreestanding -march=mips32r2 -Wa,--trap",
    ],
    ids=lambda machine: machine.partition("-")[0],
)
def test_a_kernels_lines(cli, write, tool, machine):
    write("a.c", "_Static_assert(sizeof(L'a') == 2, \"\");\n")
    parses(tool, translated(cli, write, f"{machine} {KERNEL}")[0])


def test_an_entry_that_cannot_be_translated_is_kept_and_reported(cli, write):
    entries = [
        {"directory": "/", "file": "a.c", "command": f"{cc} -c a.c"} for cc in ("xc8", "gcc")
    ]
    result = cli("translate", write("db.json", json.dumps(entries)), "--output", "new.json")
    first, second = json.loads(Path("new.json").read_text())
    assert (result.status, first, second["arguments"][0]) == (1, entries[0], "clang")
    assert "'xc8' is not a name of clang or GCC" in result.err


def test_the_builds_own_database_is_never_replaced(cli, write):
    write("db.json", "[]")
    assert cli("translate db.json --output ./db.json").status == 2
    assert cli("translate db.json") == (0, "[]\n", "")
