"""Compare with a real compiler: `python tools/sweep [SUBJECT...] [--lines N] [--seed S]`."""

import argparse
import importlib
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random

sys.path[0] = str(Path(__file__).parent.parent)

from compilers import in_parallel, in_use, installed, upstream_clang
from sweep.judge import Verdict
from sweep.lines import read_lines, subject_for
from sweep.observe import Answers
from sweep.recorded import record
from sweep.subjects import OF_CLANG, SUBJECTS, judge_of

_scratch = tempfile.TemporaryDirectory()


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/sweep", description=__doc__)
    parser.add_argument("subjects", nargs="*", metavar="SUBJECT", help=", ".join(SUBJECTS))
    parser.add_argument("--lines", type=int, default=500, help="how many for each subject")
    parser.add_argument("--file", type=Path, help="judge these lines, and draw none")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--toolchain", help="our profile, if not llvm or debian-gcc")
    parser.add_argument(
        "--probe", action="store_true", help="use a profile probed from the compiler"
    )
    parser.add_argument("--release", help="a bundled release to compare with, such as clang-19")
    parser.add_argument("--clang", help="the clang to compare with, if not upstream's")
    parser.add_argument(
        "--cache", default=":memory:", help="a file to keep the compiler's answers in"
    )
    parser.add_argument("--show", type=int, default=2, help="examples for each kind of mismatch")
    parser.add_argument("--record", type=Path, help="write the expected answers to this folder")
    arguments = parser.parse_args()
    if arguments.release:
        dialect, _, release = arguments.release.partition("-")
        in_use[dialect] = int(release)
        arguments.toolchain = f"llvm-{release}"
        arguments.probe |= dialect == "gcc"  # for the defaults that this build was given
    clang = installed(arguments.clang) if arguments.clang else upstream_clang()
    answers = Answers(arguments.cache)
    profile_of = probed if arguments.probe else lambda _: arguments.toolchain
    judge = cache(lambda name: judge_of(name, clang, answers, profile_of))

    def against_clang(line: Sequence[str]) -> Verdict:
        """A flag may move a line to another family, as -m32 does from AArch64 to Arm."""
        return judge(subject_for(line))(line)

    if arguments.file:
        of_gcc = (arguments.release or "").startswith("gcc")
        verdicts = in_parallel(
            judge("gcc") if of_gcc else against_clang, read_lines(arguments.file)
        )
        return int(report(arguments.file.name, verdicts, arguments.show))
    failed = False
    for name in arguments.subjects or SUBJECTS:
        subject = importlib.import_module(f"sweep.{name}")
        random = Random(arguments.seed)
        lines = [subject.draw(random) for _ in range(arguments.lines)]
        own = judge(name)  # made before the threads start, so that a compiler is probed once
        verdicts = in_parallel(against_clang if name in OF_CLANG else own, lines)
        failed |= report(name, verdicts, arguments.show)
        sys.stdout.flush()
        if arguments.record:
            record(arguments.record / f"{name}.jsonl", verdicts)
    return int(failed)


@cache
def probed(compiler: str) -> str:
    """The path of a profile probed from `compiler`."""
    from targettuple.probe import probe

    with tempfile.NamedTemporaryFile("w", suffix=".yaml", dir=_scratch.name, delete=False) as file:
        file.write(probe(compiler).text)
    return file.name


def report(name: str, verdicts: list[Verdict], examples: int) -> bool:
    wrong = [verdict for verdict in verdicts if verdict.differences]
    departing = [v for v in verdicts if v.departures and not v.differences]
    rejected = sum(verdict.rejected for verdict in verdicts)
    print(
        f"{name}: {len(verdicts)} lines, {len(wrong)} mismatches, {len(departing)} departures, "
        f"{rejected} rejected by the compiler"
    )
    kinds = Counter(kind for v in departing for kind in {(d.kind, d.name) for d in v.departures})
    for (number, reason), count in sorted(kinds.items()):
        print(f"  departure {number}: {count:4} {reason}")
    for note, count in sorted(Counter(note for v in verdicts for note in {*v.notes}).items()):
        print(f"  as documented: {count:4} {note}")
    groups: dict[str, list[Verdict]] = {}
    for verdict in wrong:
        key, (ours, _) = next(iter(verdict.differences.items()))
        label = f"{key} {str(ours).rpartition(': ')[2]}" if key.endswith("outcome") else key
        groups.setdefault(re.sub(r"'.*?'|0x\w+", "", label)[:60], []).append(verdict)
    for key, members in sorted(groups.items(), key=lambda group: -len(group[1])):
        print(f"MISMATCH x{len(members)} {key}")
        for verdict in sorted(members, key=lambda v: len(v.line))[:examples]:
            print("  ", *verdict.line, *(f"[{d.name}]" for d in verdict.departures))
            for fact, (ours, theirs) in list(verdict.differences.items())[:3]:
                print(f"       {fact}: ours {str(ours)[:150]} | expected {str(theirs)[:150]}")
    return bool(wrong)


sys.exit(main())
