"""Part numbers and boards. The expected cores are from the makers' data sheets."""

import pytest

import compilers
from helpers import emitted, fields
from targettuple import UsageError, resolve
from targettuple.read import parts


@pytest.mark.parametrize(
    ("part", "cpu", "fpu"),
    [
        ("STM32F407VGT6", "cortex-m4", "fpv4-sp-d16"),
        ("stm32f1", "cortex-m3", "none"),
        ("STM32F746ZG", "cortex-m7", "fpv5-sp-d16"),
        ("STM32F767ZIT6", "cortex-m7", "fpv5-d16"),
        ("STM32WLE5JC", "cortex-m4", "none"),
        ("STM32WBA52CG", "cortex-m33", "fpv5-sp-d16"),
        ("STM32H745ZI", "cortex-m7", "fpv5-d16"),
        ("STM32H745ZI:m4", "cortex-m4", "fpv4-sp-d16"),
        ("nRF52810-QFAA", "cortex-m4", "none"),
        ("nrf5340:net", "cortex-m33", "none"),
        ("ATSAMD21G18A-AU", "cortex-m0plus", "none"),
        ("i.MX-RT1062", "cortex-m7", "fpv5-d16"),
        ("MIMXRT1011DAE5A", "cortex-m7", "fpv5-sp-d16"),
        ("LPC1768FBD100", "cortex-m3", "none"),
        ("GD32F303CCT6", "cortex-m4", "fpv4-sp-d16"),
        ("RP2040", "cortex-m0plus", "none"),
        ("rp2350", "cortex-m33", "fpv5-sp-d16"),
        ("BeagleBone-Black", "cortex-a8", "neon"),
    ],
)
def test_an_arm_part(part, cpu, fpu):
    assert fields(["-config", part], "cpu", "fpu") == (cpu, fpu)


@pytest.mark.parametrize(
    ("part", "field", "value"),
    [
        ("CH32V003F4P6", "abi", "ilp32e"),
        ("CH32V307VCT6", "abi", "ilp32f"),
        ("rp2350:riscv", "family", "riscv"),
        ("ESP32-S3-WROOM-1", "family", "xtensa"),
        ("ESP32-C6", "abi", "ilp32"),
        ("PIC32MZ2048EFH144", "fp_mode", "64"),
        ("PIC32MX795F512L-80I", "float_abi", "soft"),
        ("ATmega328P-AU", "cpu", "atmega328p"),
        ("atmega328pb", "cpu", "atmega328pb"),
        ("ATtiny85V-10PU", "cpu", "attiny85"),
        ("MSP430G2553IPW20", "mcu", "msp430g2553"),
        ("Graviton3", "cpu", "neoverse-v1"),
    ],
)
def test_another_part(part, field, value):
    assert fields(["-config", part], field) == value


def test_only_the_fifth_raspberry_pi_has_aes():
    assert ["aes" in fields(f"-config raspberry-pi-{n}", "features") for n in (3, 4, 5)] == [
        False,
        False,
        True,
    ]


@pytest.mark.parametrize("index", range(len(parts._table().data["cores"])))
def test_each_core_compiles_and_states_no_convention(tool, write, index):
    config = parts._table().data["cores"][index]["config"]
    assert not config.keys() & {"short_enums", "wchar", "char_signed"}
    write("core.yaml", str(config).replace("'", '"'))
    if resolve("-config core.yaml").backend:
        assert compilers.macros([tool("clang")], *emitted("-config core.yaml", "clang").split())


def test_a_config_extends_a_part(write):
    write("board.yaml", "{extends: STM32F407VG, float_abi: softfp}")
    assert fields("-config board.yaml", "cpu", "float_abi") == ("cortex-m4", "softfp")


def test_a_part_with_two_cores_says_how_to_choose():
    assert "rp2350:riscv" in resolve("-config rp2350").notes[0]
    assert not resolve("-config rp2350:m33").notes


@pytest.mark.parametrize(
    "part", "rp2041 esp32-c9 esp32-s4 stm32f7 stm32f499 atmega3289 k210".split()
)
def test_an_unknown_part_gets_no_other_in_its_place(part):
    with pytest.raises(UsageError, match="list parts") as problem:
        resolve(["-config", part])
    assert "did you mean" not in str(problem.value)


@pytest.mark.parametrize("config", ["board.yaml", "./board.yaml"])
def test_an_unknown_part_that_a_config_extends(write, config):
    write("board.yaml", "extends: stm32f499\n")
    with pytest.raises(UsageError, match="the part 'stm32f499' is unknown"):
        resolve(["-config", config])
