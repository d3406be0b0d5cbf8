"""`--output` loses nothing of the user's, and no stream or locale gives a traceback."""

import os
import subprocess
from pathlib import Path

import pytest

from helpers import PROGRAM, emitted

MIPS = "mips-linux-gnu"
LD = emitted(MIPS, "ld") + "\n"


def shell(tool, script, **environment):
    return subprocess.run(
        [tool("bash"), "-c", f'tt() {{ {" ".join(PROGRAM)} "$@"; }}; {script}'],
        capture_output=True,
        env=os.environ | environment,
        check=False,
    )


@pytest.mark.parametrize("how", ["/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/3 3>>", "link >>"])
def test_a_log_is_appended_to(tool, write, how):
    write("build.log", "earlier\n")
    os.symlink("/dev/stdout", "link")
    shell(tool, f"tt {MIPS} --emit=ld --output {how} build.log")
    assert Path("build.log").read_text() == f"earlier\n{LD}"


@pytest.mark.parametrize(
    "line",
    [
        "clang -c x.c --output x.o",
        "clang -c x.c --output=x.o --emit=json",
        "--emit=json clang --output x.o x.c",
        "clang -c x.c --emit=json --output x.o",
    ],
)
def test_a_compilers_output_is_never_written(cli, line):
    result = cli(line)
    assert (result.status, os.listdir()) == (0, [])
    assert "x86" in result.out or "arm" in result.out or "aarch64" in result.out


@pytest.mark.parametrize(
    "line",
    [
        f"--output ld.txt {MIPS}-clang -c x.c --output x.o --emit=ld",
        f"{MIPS}-clang -c x.c -o x.o --output ld.txt --emit=ld",
        f"{MIPS}-clang -c x.c --emit=ld --output ld.txt",
        f"{MIPS}-clang --output ld.txt --emit=ld",
    ],
)
def test_our_own_output_on_a_pasted_line(cli, line):
    assert cli(line) == (0, "", "")
    assert (os.listdir(), Path("ld.txt").read_text()) == (["ld.txt"], LD)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"{MIPS} --output x.o", "not a text file"),
        (f"{MIPS} --output locked", "read-only"),
        (f"{MIPS} --output newdir/", "names a folder"),
        ("--output x.c clang -c x.c", "the compiler uses it"),
        ("--output ./y.s clang -S x.c -o y.s", "the compiler uses it"),
    ],
)
def test_what_is_not_replaced(cli, write, line, message):
    files = {"x.o": b"\x7fELF\0", "locked": b"mine", "x.c": b"int x;"}
    for name, content in files.items():
        write(name, content)
    os.chmod("locked", 0o444)
    result = cli(line)
    assert (result.status, message in result.err) == (2, True)
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == files


def test_a_hard_link_stays_one_file(cli, write):
    os.link(write("a", "old"), "b")
    cli(f"{MIPS} --emit=ld --output a")
    assert Path("b").read_text() == LD


@pytest.mark.parametrize("line", [f"list cpus {MIPS}", f"{MIPS} -mcpu=help", "--help", "--version"])
def test_every_answer_can_be_saved(cli, line):
    assert cli(f"{line} --output saved") == (0, "", "")
    assert Path("saved").read_text() == cli(line).out


def test_a_line_of_batch_writes_no_file(cli):
    result = cli("batch", stdin=f"{MIPS} --output x\n".encode())
    assert (result.status, "remove --output" in result.out, os.listdir()) == (1, True, [])


@pytest.mark.parametrize(
    ("script", "status"),
    [
        (f"tt {MIPS} >&-", 2),
        (f"tt list cpus {MIPS} >&-", 2),
        (f"echo {MIPS} | tt batch >&-", 2),
        ("tt batch <&-", 2),
        ("tt check --help >&- 2>&-", 2),
        ("tt check absent.o 2>&-", 2),
        ("tt mipz 2>&-", 1),
        ("unset PYTHONUNBUFFERED; tt mipz 2>/dev/full", 1),
        (f"tt {MIPS} --output x <&- >&- 2>&- && test -s x", 0),
        (f"mkdir gone; cd gone; rmdir ../gone; tt {MIPS} --sysroot=x", 2),
    ],
)
def test_a_closed_stream(tool, script, status):
    result = shell(tool, script)
    assert (result.returncode, b"Traceback" in result.stderr) == (status, False)


def test_a_file_name_that_is_not_utf8(tool, write):
    write(os.fsdecode(b"caf\xe9.yaml"), f"triple: {MIPS}\ncpu: mips32\n")
    result = shell(tool, "tt -config caf*.yaml --explain", PYTHONIOENCODING="utf-8:strict")
    assert (result.returncode, b"(caf\xe9.yaml:2)" in result.stdout) == (0, True)


def test_text_that_the_locale_cannot_hold(tool, write):
    write(
        "board.yaml", f"triple: {MIPS}\ntools: {{sysroot: /\u043a\u043e\u0440\u0435\u043d\u044c}}"
    )
    result = shell(tool, "tt -config board.yaml --emit=cmake", PYTHONIOENCODING="latin-1")
    assert (result.returncode, result.stdout, b"PYTHONUTF8=1" in result.stderr) == (2, b"", True)


@pytest.mark.parametrize("text", ['extends: "a\\0b.yaml"', 'tools: {sysroot: "~\\0"}'])
def test_a_nul_in_a_path(cli, write, text):
    result = cli("-config", write("board.yaml", text))
    assert (result.status, "NUL" in result.err) == (2, True)
