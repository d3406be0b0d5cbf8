"""The aliases of GNU's config.sub, found by running it on each word that it holds."""

from __future__ import annotations

import re
from pathlib import Path

from compilers import CONFIG_SUB, run
from targettuple import TargetError, families
from targettuple.read.triple import read_triple

from .probes import each
from .writer import Tables

# It matches these with patterns, so they are no words in it.
OTHER_WORDS = "pentium4 pentiumpro pentiumii pentiumiii pentium2 pentium3 athlon k5 k6 x64".split()


def _canonical(name: str) -> str:
    triple = run(CONFIG_SUB, name).stdout.strip()
    try:
        return (
            triple if families.knows_arch(triple.partition("-")[0]) and read_triple(triple) else ""
        )
    except TargetError:
        return ""


def tables() -> Tables:
    found = {*re.findall(r"\b[a-z0-9][a-z0-9_]+\b", Path(CONFIG_SUB).read_text()), *OTHER_WORDS}
    candidates = sorted(word for word in found if not families.knows_arch(word))
    processors = each(lambda word: _canonical(f"{word}-linux").partition("-")[0], candidates)
    patterns = re.findall(r"\b([a-z][a-z0-9_]+)\*", Path(CONFIG_SUB).read_text())
    paired = each(lambda word: run(CONFIG_SUB, f"aarch64-{word}").stdout.strip(), {*patterns})
    systems = [word for word, triple in paired.items() if triple == f"aarch64-unknown-{word}"]
    return {
        "SYSTEMS": ("frozenset[str]", "The systems that it knows.", frozenset(systems)),
        "MACHINES": (
            "dict[str, str]",
            "A name that stands alone -> its triple.",
            {word: triple for word, triple in each(_canonical, candidates).items() if triple},
        ),
        "PROCESSORS": (
            "dict[str, str]",
            "A triple's first part -> the architecture that it stands for.",
            {word: arch for word, arch in processors.items() if arch},
        ),
    }
