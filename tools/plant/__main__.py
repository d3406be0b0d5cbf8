"""Plant each bug in a copy of the source, and report any that goes unnoticed."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]
sys.path[0] = str(ROOT / "tools")

from plant.bugs import BUGS, Bug

LINES, SEED = "400", "100"
NO_TEST_CHOSEN = 5  # an exit status of pytest's


def checks(subject: str, answers: str) -> dict[str, tuple[str, ...]]:
    """The quickest first. The compilers' answers are kept from one bug to the next."""
    pytest = "-m", "pytest", "--exitfirst"
    return {
        "the quick tests": (*pytest, "-n0", "tests/test_recorded.py", "tests/test_defaults.py"),
        "the rare lines": (*pytest, "tests/test_rare_lines.py", "-k", subject),
        f"the {subject} sweep": (
            *("tools/sweep", subject, "--lines", LINES, "--seed", SEED, "--cache", answers),
        ),
        # One of the design's tests reads the very text that a bug replaces.
        "the tests": (*pytest, "--ignore=tests/test_design.py"),
    }


@cache
def passes(command: tuple[str, ...], bug: Bug | None) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "source")
        shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__"))
        if bug:
            path = copy / "driver/targettuple" / bug.file
            path.write_text(path.read_text().replace(bug.right, bug.wrong))
        environment = os.environ | {"PYTHONPATH": str(copy / "driver")}
        if any(word.startswith("tests/") for word in command):  # a few files, so on all their cases
            environment["TARGETTUPLE_THOROUGH"] = "1"
        result = subprocess.run(
            [sys.executable, *command], cwd=copy, env=environment, capture_output=True, check=False
        )
    if b"Traceback (most recent" in result.stderr:
        raise SystemExit(f"a bug must give wrong answers, and no crash:\n{result.stderr.decode()}")
    return result.returncode in (0, NO_TEST_CHOSEN)


def finder(bug: Bug, answers: str) -> str | None:
    for name, command in checks(bug.subject, answers).items():
        if not passes(command, bug):
            if not passes(command, None):
                raise SystemExit(f"{name} fail with no bug planted; mend that first")
            return name
    return None


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/plant", description=__doc__)
    parser.add_argument("bugs", nargs="*", metavar="BUG", help=", ".join(BUGS))
    parser.add_argument("--cache", help="a file to keep the compilers' answers in")
    arguments = parser.parse_args()
    if unknown := set(arguments.bugs) - BUGS.keys():
        parser.error(f"no such bug: {', '.join(sorted(unknown))}")
    survivors = 0
    with tempfile.TemporaryDirectory() as folder:
        answers = os.path.abspath(arguments.cache or Path(folder, "answers"))
        for name in arguments.bugs or BUGS:
            found = finder(BUGS[name], answers)
            print(f"{name}: {f'found by {found}' if found else 'SURVIVED'}", flush=True)
            survivors += not found
    return int(survivors > 0)


sys.exit(main())
