#include <cstdio>
#include <vector>

#include "counter.h"

int main() {
    const std::vector<int> counts{counter_next(), counter_next()};
    std::printf("%d %d %d\n", counts[0], counts[1], counter_total);
}
