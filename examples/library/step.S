    .section .rodata
    .balign 4
    .globl counter_step
    .type counter_step, %object
    .size counter_step, 4
counter_step:
    .long 10

    .section .note.GNU-stack, "", %progbits
