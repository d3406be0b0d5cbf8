# Chips and boards, for `-config PART`, under the core that they share.
#
# `parts` is a regular expression for the part number, in lower case and with no punctuation. A
# package's suffix may follow it, unless it is `exact`. Where a part has several cores, `-config
# PART:CORE` chooses one by its `core`, and the default is the one that is not `secondary`.
cores:
  - core: m0
    config: {triple: arm-none-eabi, cpu: cortex-m0, float_abi: soft}
    series:
      - {name: STM32F0, parts: 'stm32f0(3[018]|4[28]|5[18]|7[0128]|9[18])', source: ST PM0215}
      - {name: nRF51, parts: 'nrf51(422|80[12]|82[24])', source: Nordic nRF51 reference manual}
      - {name: LPC11xx, parts: 'lpc11(0[24]|[12]\d|[acd]\d\d|[eu][1-3]\d)', source: NXP UM10398 and UM10462}
      - {name: LPC122x, parts: 'lpc122[4-7]', source: NXP UM10441}
      - {name: LPC43xx, parts: &lpc43 'lpc43s?[1-7]\d', secondary: true, source: NXP UM10503}

  - core: m0plus
    config: {extends: rp2040}
    series:
      - {name: STM32C0, parts: 'stm32c0([1357]1|9[12])', source: ST RM0490}
      - {name: STM32G0, parts: 'stm32g0([357b]0|[3-8bc]1)', source: ST RM0444 and RM0454}
      - {name: STM32L0, parts: 'stm32l0(10|[1-578]1|[5-8][23])', source: ST PM0223}
      - {name: STM32U0, parts: 'stm32u0(31|[78]3)', source: ST RM0503}
      - {name: STM32WB0, parts: 'stm32wb0[5679]', source: ST RM0529 and RM0530}
      - {name: STM32WL5x, parts: &wl5 'stm32wl5[45m]', secondary: true, source: ST RM0453}
      - {name: SAM C, parts: '(at)?samc2[01]', source: Microchip SAM C20/C21 data sheet}
      - {name: SAM D2x, parts: '(at)?samd(09|1[01]|2[01]|a1)', source: Microchip SAM D21/DA1 data sheet}
      - {name: SAM L2x, parts: '(at)?saml2[12]', source: Microchip SAM L21 data sheet}
      - {name: SAM R, parts: '(at)?samr(21|3[045])', source: Microchip SAM R21 data sheet}
      - {name: RP2040, parts: 'rp2040|(raspberrypi|rpi)picow?h?', exact: true, source: RP2040 datasheet}
      - {name: LPC8xx, parts: 'lpc8(0[24]|1[0-2]|[23][24]|4[45]|6[045])', source: NXP UM10601 and UM11029}
      - {name: LPC11x6x, parts: 'lpc(11[eu]6[678]|51u68)', source: NXP UM10732 and UM11071}
      - {name: LPC541xx, parts: 'lpc541(02|14)', secondary: true, source: NXP UM10850 and UM10914}
      - {name: PIC32CM MC and JH, parts: 'pic32cm\d{4}(mc|jh)\d*', source: Microchip PIC32CM MC00 data sheet}

  - core: m23
    config: {triple: arm-none-eabi, cpu: cortex-m23, float_abi: soft}
    series:
      - {name: SAM L1x, parts: '(at)?saml1[01]', source: Microchip SAM L10/L11 data sheet}
      - {name: GD32E23x and L23x, parts: 'gd32(e23[015]|l23[35])', source: GigaDevice GD32E23x user manual}
      - {name: PIC32CM Lx, parts: 'pic32cm\d{4}l[es]\d*', source: Microchip PIC32CM LE00/LS00 data sheet}

  - core: m3
    config: {triple: arm-none-eabi, cpu: cortex-m3, float_abi: soft}
    series:
      - {name: STM32F1, parts: 'stm32f10[0-357]', source: ST PM0056}
      - {name: STM32F2, parts: 'stm32f2[01][57]', source: ST PM0056}
      - {name: STM32L1, parts: 'stm32l1(00|5[12]|62)', source: ST PM0056}
      - {name: SAM3, parts: '(at)?sam3([ansux]|sd)\d+', source: Microchip SAM3X/SAM3A data sheet}
      - {name: LPC13xx to LPC18xx, parts: 'lpc1([357]|8s?)\d\d', source: NXP UM10360 and UM10430}
      - {name: GD32F1 and F2, parts: 'gd32f(10[1357]|1[3579]0|20[57])', source: GigaDevice GD32F10x user manual}
      - {name: CH32F, parts: 'ch32f(103|20[3578])', source: WCH CH32F103 data sheet}

  - core: m4
    config: {triple: arm-none-eabi, cpu: cortex-m4, fpu: none, float_abi: soft}
    series:
      - {name: STM32WLEx, parts: 'stm32wle[45]', source: ST RM0461}
      - {name: STM32WL5x, parts: *wl5, source: ST RM0453}
      - {name: nRF52805 to nRF52820, parts: 'nrf528(05|1[01]|20)', source: Nordic nRF52810 product specification}
      - {name: SAM4L SAM4N and SAM4S, parts: '(at)?sam4(l[cs]|n|s[ad]?)\d+', source: Microchip SAM4S data sheet}
      - {name: LPC4072 and LPC4074, parts: 'lpc407[24]', source: NXP UM10562}

  - core: m4
    config: {extends: stm32f4}
    series:
      - {name: STM32F3, parts: 'stm32f3(0[1-3]|[12579]8|34|73)', source: ST PM0214}
      - {name: STM32F4, parts: 'stm32f4(0[157]|1[0-357]|2[379]|3[79]|46|[67]9)', source: ST PM0214}
      - {name: STM32G4, parts: 'stm32g4([1349a]1|7[134]|8[34])', source: ST PM0214}
      - {name: STM32L4, parts: 'stm32l4([1-6]2|[357]1|[34]3|[78pq]5|[789a]6|[rs][579])', source: ST PM0214}
      - {name: STM32WB, parts: 'stm32wb([135][05]|[15]m)', source: ST RM0434}
      - {name: STM32H7 with two cores, parts: &h7 'stm32h7[45][57]', secondary: true, source: ST RM0399}
      - {name: STM32MP15, parts: &mp15 'stm32mp15[137]', secondary: true, source: ST RM0436}
      - {name: nRF5283x and nRF52840, parts: 'nrf528(3[23]|40)', source: Nordic nRF52840 product specification}
      - {name: SAM4E, parts: '(at)?sam4e\d+', source: Microchip SAM4E data sheet}
      - {name: SAM D5x and E5x, parts: '(at)?sam(d51|e5[134])', source: Microchip SAM D5x/E5x data sheet}
      - {name: SAM G5x, parts: '(at)?samg5[1345]', source: Microchip SAM G55 data sheet}
      - {name: i.MX RT116x and RT117x, parts: 'm?imxrt11(6[056]|7[0356])', secondary: true, source: NXP IMXRT1170RM}
      - {name: LPC4076 to LPC4088, parts: 'lpc40(7[68]|88)', source: NXP UM10562}
      - {name: LPC43xx, parts: *lpc43, source: NXP UM10503}
      - {name: LPC54xxx, parts: 'lpc54(s?0[01]\d|1[01]\d|6[0-2]\d)', source: NXP UM10912 and UM10914}
      - {name: GD32F3 and F4, parts: 'gd32f(30[357]|3[135]0|40[357]|42[57]|4[57]0)', source: GigaDevice GD32F30x user manual}
      - {name: GD32E10x and C1x3, parts: 'gd32[ce]1[01]3', source: GigaDevice GD32E10x user manual}
      - {name: PIC32CX SG, parts: 'pic32cx\d{4}sg\d*', source: Microchip PIC32CX SG41 data sheet}

  - core: m7
    config: {triple: arm-none-eabi, cpu: cortex-m7, fpu: fpv5-sp-d16, float_abi: hard}
    series:
      - {name: STM32F72x to F75x, parts: 'stm32f7(2[23]|3[023]|4[56]|5[06])', source: ST RM0385 and RM0431}
      - {name: i.MX RT101x, parts: 'm?imxrt101[015]', source: NXP IMXRT1010RM}

  - core: m7
    config: {triple: arm-none-eabi, cpu: cortex-m7, fpu: fpv5-d16, float_abi: hard}
    series:
      - {name: STM32F76x and F77x, parts: 'stm32f7(65|[67][789])', source: ST RM0410}
      - {name: STM32H7, parts: 'stm32h7([23][35]|[35b]0|42|[45ab]3|[rs][37])', source: ST RM0433 and RM0468}
      - {name: STM32H7 with two cores, parts: *h7, source: ST RM0399}
      - {name: SAM E70 S70 and V7x, parts: '(at)?sam([es]70|v7[01])', source: Microchip SAM E70/S70/V70/V71 data sheet}
      - {name: i.MX RT102x to RT106x, parts: 'm?imxrt10(2[014]|4[0-36]|5[012]|6[0124])', source: NXP IMXRT1060RM}
      - {name: i.MX RT116x and RT117x, parts: 'm?imxrt11(6[056]|7[0-356])', source: NXP IMXRT1170RM}
      - {name: i.MX RT1187 and RT1189, parts: 'm?imxrt118[079]', secondary: true, source: NXP IMXRT1180RM}
      - {name: GD32H7, parts: 'gd32h7(37|5[79])', source: GigaDevice GD32H73x/75x user manual}
      - {name: PIC32CZ CA, parts: 'pic32cz\d{4}ca\d*', source: Microchip PIC32CZ CA80/CA9x data sheet}

  - core: m33
    config: {triple: arm-none-eabi, cpu: cortex-m33, fpu: fpv5-sp-d16, float_abi: hard}
    series:
      - {name: STM32H5, parts: 'stm32h5([02367]3|62)', source: ST PM0264}
      - {name: STM32L5, parts: 'stm32l5[56]2', source: ST PM0264}
      - {name: STM32U3, parts: 'stm32u3[78]5', source: ST RM0487}
      - {name: STM32U5, parts: 'stm32u5([34789a]5|[9afg]9|[fg]7)', source: ST PM0264}
      - {name: STM32WBA, parts: 'stm32wba(5[0245m]|6[2-5])', source: ST RM0493}
      - {name: nRF5340, parts: 'nrf5340', source: Nordic nRF5340 product specification}
      - {name: nRF54L, parts: 'nrf54l(05|1[05]|m20)', source: Nordic nRF54L15 datasheet}
      - {name: nRF91, parts: 'nrf91(31|51|6[01])', source: Nordic nRF9160 product specification}
      - {name: RP2350, parts: &rp2350 'rp235[04x][ab]?|(raspberrypi|rpi)pico2w?', exact: true, source: RP2350 datasheet}
      - {name: i.MX RT500 and RT600, parts: 'm?imxrt(500|5(33|55|95)|600|6(33|85))', source: NXP IMXRT500RM and UM11147}
      - {name: i.MX RT118x, parts: 'm?imxrt118[01279]', source: NXP IMXRT1180RM}
      - {name: LPC55xx, parts: 'lpc55s?(0[246]|1[246]|2[68]|3[46]|6[69])', source: NXP UM11126}
      - {name: GD32E50x A50x and W51x, parts: 'gd32(e50[3578]|a503|w515)', source: GigaDevice GD32E50x user manual}

  - core: net
    config: {triple: arm-none-eabi, cpu: cortex-m33+nodsp, fpu: none, float_abi: soft}
    series:
      - {name: nRF5340, parts: 'nrf5340', secondary: true, source: Nordic nRF5340 product specification}

  - core: core1
    config: {triple: arm-none-eabi, cpu: cortex-m33+nodsp, fpu: none, float_abi: soft}
    series:
      - {name: LPC55S6x, parts: 'lpc55s6[69]', secondary: true, source: NXP UM11126}

  - core: m55
    config: {triple: arm-none-eabi, cpu: cortex-m55, float_abi: hard}
    series:
      - {name: STM32N6, parts: 'stm32n6[45][57]', source: ST RM0486}

  - core: arm7
    config: {triple: arm-none-eabi, cpu: arm7tdmi, float_abi: soft}
    series:
      - {name: LPC21xx to LPC24xx, parts: 'lpc2[1-4]\d\d', source: NXP UM10139 and UM10211}

  - core: riscv
    config: {triple: riscv32-unknown-elf, arch: rv32imac_zicsr_zifencei_zba_zbb_zbs_zbkb, abi: ilp32}
    series:
      - {name: RP2350, parts: *rp2350, exact: true, secondary: true, source: RP2350 datasheet}

  - core: riscv
    config: {triple: riscv32-unknown-elf, arch: rv32emc_zicsr, abi: ilp32e}
    series:
      - {name: nRF54L, parts: 'nrf54l(05|1[05]|m20)', secondary: true, source: Nordic nRF54L15 datasheet}

  - core: riscv
    config: {triple: riscv32-unknown-elf, arch: rv32ec_zicsr, abi: ilp32e}
    series:
      - {name: CH32V003, parts: 'ch32v003', source: WCH QingKeV2 processor manual}

  - core: riscv
    config: {triple: riscv32-unknown-elf, arch: rv32ec_zicsr_zmmul, abi: ilp32e}
    series:
      - {name: CH32V002 to CH32V007, parts: 'ch32(v00[24-7]|m007)', source: WCH QingKeV2 processor manual}

  - core: riscv
    config: {triple: riscv32-unknown-elf, arch: rv32imac_zicsr, abi: ilp32}
    series:
      - {name: CH32V1 V2 L1 and X0, parts: 'ch32([vl]103|v20[38]|x03[345])', source: WCH QingKeV3 and V4 processor manuals}
      - {name: GD32VF103, parts: 'gd32vf103', source: GigaDevice GD32VF103 user manual}

  - core: riscv
    config: {triple: riscv32-unknown-elf, arch: rv32imafc_zicsr, abi: ilp32f}
    series:
      - {name: CH32V3, parts: 'ch32v3(0[357]|17)', source: WCH QingKeV4 processor manual}

  - core: riscv
    config: {extends: esp32-c3}
    series:
      - {name: ESP32-C2 and C3, parts: 'esp32c[23]|esp868[45]', source: ESP-IDF toolchain files}

  - core: riscv
    config: {triple: riscv32-esp-elf, arch: rv32imac_zicsr_zifencei, abi: ilp32}
    series:
      - {name: ESP32-C5 C6 and H2, parts: 'esp32(c5|c61?|h2)', source: ESP-IDF toolchain files}

  - core: riscv
    config: {triple: riscv32-esp-elf, arch: rv32imafc_zicsr_zifencei, abi: ilp32f}
    series:
      - {name: ESP32-P4, parts: 'esp32p4', source: ESP-IDF toolchain files}

  # Each Xtensa core has a compiler of its own, which the triple names.
  - core: xtensa
    config: {triple: xtensa-esp32-elf}
    series:
      - {name: ESP32, parts: 'esp32((d[02]wd|u4wd|s0wd|pico|wroom|wrover)\w*)?', exact: true, source: ESP-IDF toolchain files}

  - core: xtensa
    config: {triple: xtensa-esp32s2-elf}
    series:
      - {name: ESP32-S2, parts: 'esp32s2', source: ESP-IDF toolchain files}

  - core: xtensa
    config: {triple: xtensa-esp32s3-elf}
    series:
      - {name: ESP32-S3, parts: 'esp32s3', source: ESP-IDF toolchain files}

  - core: xtensa
    config: {triple: xtensa-lx106-elf}
    series:
      - {name: ESP8266, parts: 'esp82(66|85)', source: ESP8266EX datasheet}

  - core: mips
    config: {extends: pic32mx}
    series:
      - {name: PIC32MX, parts: 'pic32mx[1-7]\d\d', source: Microchip DS61113}

  - core: mips
    config: {extends: pic32mx, cpu: m14k, features: [+micromips]}
    series:
      - {name: PIC32MM, parts: 'pic32mm\d{4}gp[lm]\d*', source: Microchip DS60001192}

  - core: mips
    config: {extends: pic32mx, cpu: m14kec, features: [+dspr2]}
    series:
      - {name: PIC32MZ EC and DA, parts: 'pic32mz\d{4}(ec|da)', source: Microchip DS60001192}

  - core: mips
    config: {extends: pic32mx, cpu: mips32r2, float_abi: hard, fp_mode: 64, nan: 2008, abs: 2008, features: [+dspr2]}
    series:
      - {name: PIC32MZ EF and PIC32MK, parts: 'pic32(mz\d{4}ef|mk\d{4}(gp|mc))', source: Microchip DS60001192}

  # Boards that run Linux
  - core: arm11
    config: {extends: raspberry-pi-zero}
    series:
      - {name: Raspberry Pi 1 and Zero, parts: '(raspberrypi|rpi)(1(model)?[ab]?|zero(wh?)?|cm1)', exact: true, source: Raspberry Pi documentation (BCM2835)}

  - core: a7
    config: {triple: arm-linux-gnueabihf, cpu: cortex-a7, fpu: neon-vfpv4}
    series:
      - {name: Raspberry Pi 2, parts: '(raspberrypi|rpi)2(model)?b?', exact: true, source: Raspberry Pi documentation (BCM2836)}
      - {name: STM32MP13, parts: 'stm32mp13[135]', source: ST RM0475}
      - {name: STM32MP15, parts: *mp15, source: ST RM0436}

  - core: a8
    config: {triple: arm-linux-gnueabihf, cpu: cortex-a8, fpu: neon}
    series:
      - {name: BeagleBone, parts: 'beaglebone(black|green|blue)?(wireless)?|pocketbeagle', exact: true, source: TI SPRUH73 (AM335x)}

  - core: a53
    config: {triple: aarch64-linux-gnu, cpu: cortex-a53+nocrypto}
    series:
      - {name: Raspberry Pi 3 and Zero 2, parts: '(raspberrypi|rpi)(3(model)?[ab]?|cm3|zero2w?)(plus)?', exact: true, source: Raspberry Pi documentation (BCM2837)}

  - core: a72
    config: {extends: raspberry-pi-4}
    series:
      - {name: Raspberry Pi 4, parts: '(raspberrypi|rpi)(4(model)?b?|400|cm4s?)', exact: true, source: Raspberry Pi documentation (BCM2711)}

  - core: a76
    config: {triple: aarch64-linux-gnu, cpu: cortex-a76+crypto}
    series:
      - {name: Raspberry Pi 5, parts: '(raspberrypi|rpi)(5(model)?b?|500(plus)?|cm5)', exact: true, source: Raspberry Pi documentation (BCM2712)}

  - core: u74
    config: {triple: riscv64-linux-gnu, cpu: sifive-u74, features: [+zba, +zbb]}
    series:
      - {name: VisionFive 2, parts: '(starfive)?visionfive2|jh7110', exact: true, source: StarFive JH7110 datasheet}

  - core: a72
    config: {triple: aarch64-linux-gnu, cpu: cortex-a72+crypto}
    series:
      - {name: Graviton, parts: '(aws)?graviton1?', exact: true, source: AWS Graviton technical guide}

  - core: n1
    config: {triple: aarch64-linux-gnu, cpu: neoverse-n1+crypto}
    series:
      - {name: Graviton2, parts: '(aws)?graviton2', exact: true, source: AWS Graviton technical guide}

  - core: v1
    config: {triple: aarch64-linux-gnu, cpu: neoverse-v1+aes+sha3+sm4}
    series:
      - {name: Graviton3, parts: '(aws)?graviton3e?', exact: true, source: AWS Graviton technical guide}

  - core: v2
    config: {triple: aarch64-linux-gnu, cpu: neoverse-v2+aes+sha3+nomemtag}
    series:
      - {name: Graviton4, parts: '(aws)?graviton4', exact: true, source: AWS Graviton technical guide}

# Lines whose devices the compilers list. The device is the value of `field`.
devices:
  - {name: AVR, triple: avr, field: cpu, parts: '(at|avr)\w+', suffix: '[lv]?(-.+)?', source: "clang's list of devices"}
  - {name: MSP430, triple: msp430-none-elf, field: mcu, parts: '(msp|cc|rf)430\w+', suffix: '([it][a-z]+\d*[a-z]*\d?)?(-.+)?', source: "clang's list of devices"}
