"""Input far beyond real use ends in a clear error, under a cap on memory and processor time."""

import subprocess

import pytest

from helpers import PROGRAM

resource = pytest.importorskip("resource")


def _cap():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


def _laughs():
    levels = (f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12))
    return "\n".join(["a0: &a0 [x]", *levels])


CASES = {
    "size": ({"a.yaml": "# " + "x" * 5_000_000}, "-config a.yaml", "over the limit of 4 MiB"),
    "nesting": (
        {"a.yaml": "flags: " + "[" * 5000 + "]" * 5000},
        "-config a.yaml",
        "nested more than 32",
    ),
    "aliases": ({"a.yaml": _laughs()}, "-config a.yaml", "more than 100,000 values"),
    "own alias": ({"a.yaml": "flags: &a [*a]"}, "-config a.yaml", "an alias holds itself"),
    "extends": (
        {f"{n}.yaml": f"extends: {n + 1}.yaml" for n in range(40)},
        "-config 0.yaml",
        "more than 32 deep",
    ),
    "response depth": ({f"{n}": f"@{n + 1}" for n in range(40)}, "@0", "more than 32 deep"),
    "response cycle": ({"a": "@b", "b": "@a"}, "@a", "form a cycle"),
    "response breadth": (
        {f"{n}": f"@{n + 1} " * 9 * (n < 20) for n in range(21)},
        "@0",
        "more than 10,000 response files",
    ),
    "aliased text": (
        {"a.yaml": f"description: &a -D{'x' * 100_000}\nflags: [{', '.join(['*a'] * 2000)}]"},
        "-config a.yaml",
        "expands to more than 4 MiB",
    ),
    "long list": ({"a.yaml": "flags:\n" + "- -O2\n" * 650_000}, "-config a.yaml", "100,000 values"),
    "response bytes": ({"a": " " * 4_000_000, "b": "@a " * 9000}, "@b", "hold over 16 MiB"),
    "response words": ({"a": "-g " * 600_000, "b": "@a @a"}, "@b", "1,000,000 words"),
    "many configs": ({"a.yaml": "cpu: 24kc", "b": "-config a.yaml " * 20_000}, "@b", "10,000"),
    "long folder names": ({"a.cfg": "-I" + "<CFGDIR>" * 500_000}, "-config a.cfg", "16 MiB"),
    "endless file": ({}, "@/dev/zero", "over the limit"),
    "database nesting": ({"a.json": "[" * 100_000}, "check a.json", "not valid JSON"),
}


@pytest.mark.parametrize(("files", "line", "message"), CASES.values(), ids=CASES)
def test_limit(write, files, line, message):
    for name, text in files.items():
        write(name, text)
    result = subprocess.run(
        [*PROGRAM, *line.split()], capture_output=True, text=True, preexec_fn=_cap, check=False
    )
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr
