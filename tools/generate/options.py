"""The options of clang and GCC that have nothing to do with the target."""

from __future__ import annotations

import re

from compilers import clang, in_parallel, installed, run

from .probes import clang_options
from .writer import Tables, padded

# Options that neither compiler offers for completion, and GCC's that take a word.
HIDDEN = "-sectalign -sectcreate -sectorder -segaddr -segcreate -segprot -arch -framework -weak_framework -filelist -install_name -compatibility_version -current_version -exported_symbols_list -force_load -bundle_loader -bundle -dynamiclib -pthreads -nodefaultlibs -nolibc -integrated-as -no-integrated-as -no-integrated-cpp -shared-libgcc -static-libgcc -static-libstdc++ -nostdlib++ -traditional -pass-exit-codes --sysroot --sysroot= --param --param= --coverage".split()  # noqa: E501
GCC_VALUE_COUNTS = dict.fromkeys(
    "-aux-info -dumpbase -dumpbase-ext -specs --specs -wrapper -imultiarch "
    "-Tbss -Tdata -Ttext".split(),
    1,
)


def _value_count(option: str) -> int:
    found = re.search(r"is missing \(expected (\d+) value", clang("-###", option).stderr)
    return int(found[1]) if found else 0


def tables() -> Tables:
    options = sorted({*clang_options(), *HIDDEN})
    # Warnings and negations never take a word of their own.
    candidates = [name for name in options if not re.match(r"-W|-[fmg]no-|.*=", name)]
    counts = dict(zip(candidates, in_parallel(_value_count, candidates), strict=True))
    counts = {name: count for name, count in counts.items() if count} | GCC_VALUE_COUNTS
    gcc = run(installed("gcc"), "--completion=-").stdout.split()
    names = {"".join(name.partition("=")[:2]) for name in (*options, *gcc)}
    # GCC completes `--x` for every -fx, and `--warn-x` and `--machine-x` likewise.
    names -= {f"--{name[2:]}" for name in gcc if name.startswith("-f")} - set(options)
    others = [n for n in names if re.match(r"-(?![fmWg]|-warn-|-machine|-no-warn|-debug=)", n)]
    return {
        "VALUE_COUNTS": (
            "dict[str, int]",
            "Options whose values are the words after them.",
            dict(sorted(counts.items())),
        ),
        "OTHER_OPTIONS": ("str", "Other options outside -f, -g, -m and -W.", padded(others)),
    }
