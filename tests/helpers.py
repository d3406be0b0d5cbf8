"""What several test files share."""

import os
import subprocess
import sys
from pathlib import Path

import targettuple

ROOT = Path(__file__).parents[1]
PROGRAM = [sys.executable, "-m", "targettuple"]
FUNCTION = "double f(double a, int b) { return a; }\n"


def sample(cases, count):
    """Some of many slow cases, evenly spread. tools/thorough asks for them all."""
    step = 1 if os.environ.get("TARGETTUPLE_THOROUGH") else max(len(cases) // count, 1)
    return sorted(cases)[::step]


def fields(line, *names):
    machine = targettuple.resolve(line).tuple
    values = tuple(getattr(machine, name) for name in names)
    return values if names[1:] else values[0]


def emitted(line, name):
    return targettuple.render(targettuple.resolve(line), name).text


def run(*command, stdin="", **options):
    """The output of a command that must succeed."""
    result = subprocess.run(
        command, input=stdin, capture_output=True, text=True, check=False, **options
    )
    assert result.returncode == 0, f"{' '.join(map(str, command))}\n{result.stdout}{result.stderr}"
    return result.stdout


def compile_c(compiler, flags, output, source=FUNCTION):
    run(compiler, *flags.split(), "-c", "-x", "c", "-", "-o", output, stdin=source)
    return output


def build_c(compiler, flags, source, output="a.out"):
    run(compiler, *flags.split(), "-w", "-x", "c", "-", "-o", output, stdin=source)
