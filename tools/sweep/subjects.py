"""What can be swept, and who judges each."""

import importlib
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from .gcc import GccJudge
from .judge import Judge, Verdict
from .lines import LARGE
from .observe import Answers

OF_CLANG = (*LARGE, "powerpc", "loongarch", "small")
SUBJECTS = (*OF_CLANG, "gcc", "emitted", "pairs", "runs")


def judge_of(
    name: str,
    clang: str,
    answers: Answers,
    profile_of: Callable[[str], str | None] = lambda _: None,
) -> Callable[[Sequence[str]], Verdict]:
    """`profile_of` gives our profile for a compiler, if that is not the bundled one."""
    subject: Any = importlib.import_module(f"sweep.{name}")
    if name == "gcc":
        return GccJudge(lambda gcc: profile_of(gcc) or "debian-gcc", answers)
    if name in ("emitted", "pairs", "runs"):
        return partial(subject.judge, answers)
    return Judge(subject, clang, profile_of(clang) or "llvm", answers)
