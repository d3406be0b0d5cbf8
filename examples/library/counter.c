#include "counter.h"

#include <seed.h>

int counter_total;
_Thread_local int counter_calls;

int counter_next(void) {
    counter_total += counter_step;
    return seed() + counter_total + ++counter_calls;
}
