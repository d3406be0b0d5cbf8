/* For a MIPS ABI with no C library at hand: exit with 42 through the kernel's own interface. */
void __start(void) {
    register long number __asm__("$2") = _MIPS_SZPTR == 64 ? 5058 : __mips == 64 ? 6058 : 4001;
    register long status __asm__("$4") = 42;
    __asm__ volatile("syscall" : "+r"(number) : "r"(status));
}
