"""Small programs whose code changes with the processor, for the `runs` sweep."""

from __future__ import annotations

from collections.abc import Sequence

_HEAD = """
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
int n = 256, a[256], b[256];
float x[256], y[256];
signed char p[256], q[256];
unsigned long long big = 0x123456789abcdefULL;
"""
# Each is the body of `long f(int k)`.
KERNELS = {
    "add": "for (int i = 0; i < n; i++) a[i] += b[i] * k; return a[3];",
    "floats": "for (int i = 0; i < n; i++) x[i] = x[i] * y[i] + k; return x[5];",
    "dot": "int s = 0; for (int i = 0; i < n; i++) s += p[i] * q[i]; return s;",
    "divide": "return n / k + (unsigned)n % k;",
    "count": "return __builtin_popcountll(big * k) + __builtin_clz(n) + __builtin_ctz(n);",
    "swap": "return __builtin_bswap32(a[k]) + (short)b[k] + (big >> k & ~big);",
    "atomic": "return __atomic_fetch_add(&a[0], k, 5) + __atomic_load_n(&b[0], 2);",
    "round": "return floor(x[k] + 2.5) + fminf(x[1], y[k]);",
    "minimum": "for (int i = 0; i < n; i++) a[i] = a[i] < b[i] ? a[i] : b[i]; return a[k];",
    "strings": 'char t[64]; snprintf(t, 64, "%g", 1.5 * k); memmove(p, t, k); return strlen(t);',
    "switch": "switch (k + n % 7) { case 5: return rand(); case 6: return a[n - 1]; case 7: return "
    'puts("7"); case 8: return n * n; case 9: return big >> 9; case 10: return 77; } return 0;',
    "mathematics": "return sin(x[k] + k) * 9 + exp(y[k]) + pow(k, x[0] + 1.5);",
}


def in_c(kernels: Sequence[str], shape: str, extra: str, test: str) -> str:
    """`extra` is a target attribute for a later processor, and `test` finds out if it is there."""
    bodies = [KERNELS[name] for name in kernels]
    lines = [
        f"__attribute__((noinline)) long f{i}(int k) {{ {body} }}" for i, body in enumerate(bodies)
    ]
    calls = [f"f{index}(k)" for index in range(len(bodies))]
    everything = " ".join(
        f"k += !!({{ {body.replace('return', '')} }}) & 0;"
        for body in bodies
        if "switch" not in body
    )
    later = (
        f'__attribute__((noinline, target("{extra}"))) long g(int k) {{ {everything} return k; }}'
    )
    if shape == "pointers":
        lines.append(f"long (*volatile table[])(int) = {{ {', '.join(c[:-3] for c in calls)} }};")
        calls = [f"table[{index}](k)" for index in range(len(bodies))]
    elif shape == "clones":
        lines.append(
            later.replace(f'noinline, target("{extra}")', f'target_clones("{extra}", "default")')
        )
        calls.append("g(k)")
    elif shape == "ifunc":
        lines += later, f"static void *choose(void) {{ return {test} ? g : f0; }}"
        lines.append('long h(int) __attribute__((ifunc("choose")));')
        calls.append("h(k)")
    elif shape in ("tested", "untested"):
        lines.append(later)
        calls.append(f"({test} ? g(k) : 0)" if shape == "tested" else "g(k)")
    total = " + ".join(calls)
    lines.append(f'int main(int k, char **v) {{ k += 2; printf("%ld\\n", {total}); return 0; }}')
    return _HEAD + "\n".join(lines)


IN_GO = """package main

import (
    "math"
    "math/bits"
    "os"
    "sync/atomic"
)

var count atomic.Int64

func main() {
    k := len(os.Args)
    x := math.FMA(math.Floor(float64(k)*1.5), 3, 4)
    println(bits.OnesCount(uint(k))+int(x)/k, count.Add(int64(k)))
}
"""

IN_RUST = """
fn main() {
    let k = std::env::args().count() as u32;
    let values: Vec<u32> = (0..256 * k).map(|i| i.wrapping_mul(k + 6)).collect();
    let sum = std::hint::black_box(&values).iter().fold(0u32, |s, v| s.wrapping_add(v * v));
    println!("{} {}", sum.count_ones(), (sum as f64 * 1.5).floor());
}
"""
