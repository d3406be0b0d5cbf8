#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* On bare metal, GCC's uint32_t is a long. A library built by GCC relies on that. */
_Static_assert(_Generic((uint32_t)0, unsigned long: 1, default: 0), "not GCC's uint32_t");

volatile float area = 1764;

int main(void) {
    const uint32_t side = (uint32_t)sqrtf(area);
    printf("the side is %" PRIu32 "\n", side);
    return 0;
}
