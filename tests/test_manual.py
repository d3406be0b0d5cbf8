"""The manual is true: its examples run, and the man pages follow the tables."""

import doctest
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import manual
from helpers import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
OF_THE_SHELL = ("targettuple", "echo", "printf", "eval")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.stem
    )


@pages_with("console")
def test_commands_print_what_is_shown(page, tool):
    """A YAML block whose first line names a file is that file, and `...` stands for any text."""
    example = "firmware" if page.stem == "firmware" else "hello"
    shutil.copytree(ROOT / "examples" / example, ".", dirs_exist_ok=True)
    for text in blocks(page, "yaml"):
        if named := re.match(r"# (\S+\.yaml)\n", text):
            Path(named[1]).write_text(text)
    examples = re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", "".join(blocks(page, "console")), re.M)
    if example == "firmware":
        tool("qemu-system-arm"), tool("clang-22")
    for command, _ in examples:
        program, *rest = command.split()
        if rest[0] == "probe" or program not in OF_THE_SHELL:
            tool(rest[1] if rest[0] == "probe" else program)
    for command, shown in examples:
        result = subprocess.run(
            [tool("bash"), "-c", command],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            env=os.environ | {"COLUMNS": "80"},
            check=False,
        )
        matches = doctest.OutputChecker().check_output(shown, result.stdout, doctest.ELLIPSIS)
        assert matches, f"{command}\n{result.stdout}"


@pages_with("pycon")
def test_python_examples(page):
    examples = doctest.DocTestParser().get_doctest(
        "".join(blocks(page, "pycon")), {}, page.name, str(page), 0
    )
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
        there = page.parent / path if path else page
        assert there.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", there.read_text(), re.M)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_man_pages_are_in_step():
    committed = {path.name: path.read_text() for path in ROOT.glob("man/*")}
    assert committed == manual.pages(), "run: python tools/manual.py"
