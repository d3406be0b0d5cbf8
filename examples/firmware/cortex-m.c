/* Start-up code for a Cortex-M. Picolibc has its own, so other targets need none of this. */
#ifdef __arm__
#include <stdlib.h>
#include <string.h>

extern char data_image[], data_start[], data_end[], bss_start[], end[], stack_top[];
void initialise_monitor_handles(void);
int main(void);

void reset(void) {
#ifdef __ARM_FP
    *(volatile unsigned *)0xE000ED88 |= 0xF << 20; /* let code use the FPU */
#endif
    memcpy(data_start, data_image, data_end - data_start);
    memset(bss_start, 0, end - bss_start);
    initialise_monitor_handles();
    exit(main());
}

__attribute__((section(".vectors"), used)) static void *const vectors[] = {stack_top, reset};
#endif
