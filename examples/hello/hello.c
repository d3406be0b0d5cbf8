#include <stdio.h>

int main(void) {
    const unsigned one = 1;
    volatile double half = 0.5;
    const char *order = *(const char *)&one ? "little" : "big";
    printf("%d-bit %s-endian %.1f\n", (int)sizeof(void *) * 8, order, half * 3);
    return 0;
}
