"""Response files, clang's configs and compile databases, each read as its own tool reads it."""

import json
import os
import re
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from compilers import run as run_tool
from helpers import fields, run
from targettuple import Error, resolve
from targettuple.read import databases, flag_files, quoting
from targettuple.read.files import Budget

MIPS = "mips-linux-gnu"
PIECES = st.sampled_from(
    [*" \t\n\"'\\#aZ", "\r\n", "\\\n", "\\\\", '\\"', '""', "\n#", "<CFGDIR>", "/", "\u00a0"]
)
TEXTS = st.lists(PIECES, max_size=16).map("".join)


def words_by_clang(clang, *arguments):
    """Each word is a file that is not there, so clang names them all."""
    log = run_tool(clang, "--no-default-config", "-###", *arguments).stderr
    return re.findall(r"error: no such file or directory: '(.*?)'\n(?=clang| \"|$)", log, re.S)


def as_logged(words):
    """Clang ignores an empty word, and a file that is there draws no message."""
    absent = (word for word in words if word and not os.path.exists(word))
    return [word.replace("\r\n", "\n").replace("\r", "\n") for word in absent]


@settings(max_examples=150)
@given(TEXTS, st.sampled_from(["posix", "windows"]))
def test_a_response_file_gives_clangs_words(tool, text, style):
    Path("r").write_bytes(text.encode())
    line = [f"--rsp-quoting={style}", "@r"]
    assert as_logged(flag_files.expand(line)[1:]) == words_by_clang(tool("clang"), *line)


@settings(max_examples=150)
@given(TEXTS)
def test_a_config_gives_clangs_words(tool, text):
    Path("c.cfg").write_bytes(text.encode())
    ours = flag_files.ClangConfigs([], Budget()).read("c.cfg")
    assert as_logged(ours) == words_by_clang(tool("clang"), f"--config={Path.cwd()}/c.cfg")


@settings(max_examples=100)
@given(st.lists(st.sampled_from([*" \"'\\a", "\\\n", "\u00a0"]), max_size=12).map("".join))
def test_a_line_gives_the_shells_words(tool, text):
    assume("\\\\\n" not in text)  # that would end the command
    line = f"first {text} last"
    result = run_tool(tool("sh"), "-c", f"printf '[%s]' {line}")
    try:
        ours = quoting.as_shell(line, "the line")
    except Error:
        assert result.returncode
    else:
        assert result.returncode or result.stdout == "".join(f"[{word}]" for word in ours)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_a_response_file_as_people_save_it(write, encoding):
    write("rpaths.rsp", "'-DQ=it\\'s caf\u00e9'\r\n-EL\r\n".encode(encoding))
    assert fields(f"{MIPS} @rpaths.rsp", "endian") == "little"


LAYOUTS = {
    "own folder": (
        {"sub/c.cfg": "@<CFGDIR>/in.rsp --sysroot=<CFGDIR>/..", "sub/in.rsp": "# -EB\n-EL"},
        "--config sub/c.cfg",
    ),
    "include": ({"sub/c.cfg": "--config=./d.cfg", "sub/d.cfg": "-EL"}, "--config=sub/c.cfg"),
    "search": (
        {"u/c.cfg": "--config=d.cfg", "s/d.cfg": "-EL", "s/c.cfg": "-EB", "c.cfg": "-EB"},
        "--config-system-dir=s --config-user-dir=u --config c.cfg",
    ),
    "any name": ({"sdk/little": "-EL"}, "--config sdk/little"),
    "for linking": ({"sub/c.cfg": "-EL $-EB"}, "--config sub/c.cfg"),
    "driver's default": ({"u/clang.cfg": "-EL"}, "--config-user-dir=u"),
    "triple's default": ({"u/mips-unknown-linux-gnu.cfg": "-EL"}, "--config-user-dir=u"),
    "both in one name": (
        {"u/mips-unknown-linux-gnu-clang.cfg": "-EL", "u/clang.cfg": "-mabi=64"},
        "--config-user-dir=u",
    ),
    "no defaults": ({"u/clang.cfg": "-mabi=64"}, "--config-user-dir=u --no-default-config -EL"),
    "one line with the flags": ({"sub/c.cfg": "-mabi=32 -EL"}, "--config sub/c.cfg -m64"),
}


@pytest.mark.parametrize(("files", "words"), LAYOUTS.values(), ids=LAYOUTS)
def test_clang_finds_the_same_configs(tool, write, files, words):
    for name, text in files.items():
        write(name, text)
    line = [tool("clang"), "-target", MIPS, *words.split(), "-c"]
    theirs = re.search(r'"-triple" "(.*?)"', run_tool(*line, "-###", "-xc", "-").stderr)[1]
    assert resolve(line).backend.triple == theirs == "mipsel-unknown-linux-gnu"


def test_a_config_beside_a_pasted_clang(write):
    write("sdk/clang.cfg", "--target=wasm32-wasip1 --sysroot=<CFGDIR>/../root")
    assert fields(f"{write('sdk/clang', '')} -c x.c", "family") == "wasm"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("-EL # was: -EB", "a comment must have a line of its own"),
        (MIPS, f"write --target={MIPS}"),
        ("--config ./other.cfg", "write --config=FILE as one word"),
        ("--config=other.cfg", r"write --config=\./other.cfg"),
    ],
)
def test_what_clang_refuses_or_ignores_in_a_config(write, text, message):
    write("other.cfg", "-EL")
    with pytest.raises(Error, match=message):
        resolve(f"{MIPS} --config ./{write('c.cfg', text)}")


def test_an_empty_config_changes_nothing_and_says_so(write):
    target = resolve(f"{MIPS} --config {write('c.cfg', '# to do')}")
    assert (target, target.warnings) == (resolve(MIPS), ("c.cfg holds no flags",))


def check_database(cli, write, *entries):
    write("build/compile_commands.json", json.dumps(entries))
    return cli("check", "build/compile_commands.json", "--emit=json")


@pytest.mark.parametrize("directory", ["C:\\work\\build", "C:/work/build", "."])
@pytest.mark.parametrize(
    "command",
    [
        r"arm-none-eabi-gcc -IC:\inc\ -mbig-endian -c a.c",
        r"C:\tools\arm-none-eabi-gcc.exe -mbig-endian -c a.c",
        r"C:\Program Files\Arm\ARM-NONE-EABI-GCC.EXE -mbig-endian -c a.c",
        r'"C:\Program Files\ccache.exe" arm-none-eabi-gcc.EXE -DA=\"b\" -mbig-endian -c a.c',
        r"arm-none-eabi-gcc @CMakeFiles\x.dir\f.rsp -c a.c",
        r"arm-none-eabi-gcc -IC:\Users\O'Brien\a -mbig-endian -IC:\Users\O'Brien\b -c a.c",
        r'arm-none-eabi-gcc -I"C:\my inc\\" -mbig-endian -c ..\src\a.c',
    ],
)
def test_a_database_from_windows(cli, write, directory, command):
    write("build/CMakeFiles/x.dir/f.rsp", "-mbig-endian\r\n")
    result = check_database(cli, write, {"directory": directory, "command": command})
    assert json.loads(result.out)["groups"][0]["target"]["endian"] == "big", result.err


@pytest.mark.parametrize(
    ("command", "word"),
    [
        (r"""cc '-DA="C:\x"'""", r'-DA="C:\x"'),
        (r"cc -DA=\"a\\n\"", r'-DA="a\n"'),
        (r"cc -Imy\ dir", "-Imy dir"),
        (r"""cc -DA='"b\n"'""", r'-DA="b\n"'),
    ],
)
def test_a_database_from_unix_keeps_the_shells_rules(command, word):
    assert databases.Command({"directory": "/src", "command": command}, "").arguments == [
        "cc",
        word,
    ]


def test_fragments_from_clang(cli, write, tool):
    for name in "ab":
        source = write(f"{name}.c", "")
        run(tool("clang"), "-target", MIPS, "-EL", "-MJ", f"{name}.json", "-c", source)
    fragments = Path("a.json").read_text() + Path("b.json").read_text()
    for text in (f"[\n{fragments}]\n", fragments):
        result = cli("check", write("all.json", text), "--emit=json")
        [group] = json.loads(result.out)["groups"]
        assert (result.status, group["target"]["endian"], len(group["files"])) == (0, "little", 2)


def test_one_bad_flag_is_said_once(cli, write):
    entries = [{"file": f"{n}.c", "command": f"{MIPS}-gcc -mxgoot -c {n}.c"} for n in range(900)]
    [message] = check_database(cli, write, *entries).err.splitlines()
    assert "(0.c) and 899 more: -mxgoot" in message


@pytest.mark.parametrize("text", ["a\0b", "\ud800", "\udc80"], ids=ascii)
def test_an_entry_with_impossible_text(cli, write, text):
    entry = {"directory": text, "file": text, "arguments": ["cc", f"@{text}", f"--config={text}"]}
    assert check_database(cli, write, entry).status == 2
