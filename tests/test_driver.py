"""The command line: what it reads, what it prints and how it exits."""

import json
import os
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

from helpers import PROGRAM, fields, run
from targettuple import TargetError, UsageError, resolve
from targettuple.cli.completion import completions
from targettuple.pipeline import host

MIPS = "mips-linux-gnu"


@pytest.mark.parametrize("option", "-o -D -I -include -MF -mllvm -L -Xlinker".split())
def test_a_value_is_not_a_flag(option):
    assert fields(f"{MIPS} {option} -EL", "endian") == "big"


@pytest.mark.parametrize(
    "line",
    [
        "mipsel-linux-gnu",
        "-target mipsel-linux-gnu",
        "--target=linux-mipsel-gnu",
        "-EL mips-linux-gnu",
        "-target x86_64-linux-gnu --target=mips-linux-gnu -EB -mlittle-endian",
        "ccache /usr/bin/mipsel-linux-gnu-clang-22 -O2 -c x.c",
        "mips64el-linux-gnuabi64 -mabi=32",
    ],
)
def test_routes_to_one_machine(line):
    assert resolve(line).tuple == resolve("mipsel-unknown-linux-gnu").tuple


def test_groups_decide_and_not_position():
    assert fields(f"{MIPS} -mabi=32 -m64", "abi") == "o32"
    assert fields(f"{MIPS} -mabi=64", "cpu") == "mips64r2"
    assert fields(f"{MIPS} -mips16", "arch", "features") == ("mips32r2", {"mips16"})


def test_features_close_both_ways():
    assert fields(f"{MIPS} -mdspr2", "features") == {"dsp", "dspr2"}
    assert fields(f"{MIPS} -mdspr2 -mno-dsp", "features") == set()


def test_response_files(write):
    write("inner.rsp", "-mabi=64")
    write("outer.rsp", "\ufeff-EL '-DX=a b'\r\n@inner.rsp\r\n")
    assert fields(f"{MIPS} @outer.rsp", "endian", "abi") == ("little", "n64")


def test_a_known_flag_is_carried_and_an_unknown_one_refused():
    assert resolve(f"{MIPS} -mno-llsc -ffixed-k0 -O2").unmodelled == ["-mno-llsc", "-ffixed-k0"]
    with pytest.raises(TargetError, match="did you mean '-msoft-float'"):
        resolve(f"{MIPS} -msoft-flaot")
    with pytest.raises(TargetError, match="is a flag for x86"):
        resolve(f"{MIPS} -mavx2")


def test_a_small_family_reports_what_it_does_not_model():
    target = resolve("msp430-elf -mlarge")
    assert target.unmodelled == ["-mlarge"]
    assert "not modelled" in target.warnings[0]


def test_a_gcc_brings_its_dialect_and_says_so(cli):
    result = cli("mipsel-linux-gnu-gcc-12 -O2 -march=24kc -c x.c --get toolchain")
    assert result.out == "gcc-12\n"
    assert result.err.startswith("targettuple: note: mipsel-linux-gnu-gcc-12 is a GCC")


def test_a_link_names_the_triple(cli, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["/bin/mips64el-linux-gnuabi64-targettuple"])
    assert cli("--get tuple.abi").out == "n64\n"


@pytest.mark.parametrize(
    ("line", "status"),
    [
        (f"{MIPS} -mips32r6 -mdsp", 1),
        ("mipz-linux-gnu", 1),
        ("mipsel-linux-gnu -march=24kc --strict", 1),
        ("mipsel-linux-gnu -mtune=24kc --toolchain gcc --emit=cc1 --strict", 1),
        ("mips-linux-gnu -mabi=o64 -mips3 --emit=cc1", 1),
        (f"{MIPS} --emit=jsn", 2),
        (f"{MIPS} --emit=json --explain", 2),
        (f"{MIPS} --get backend.cpus", 2),
        (f"{MIPS} --tolchain gcc", 2),
        ("-target", 2),
        ("-config nothing.yaml", 2),
        ("list nothing", 2),
        ("diff one", 2),
    ],
)
def test_a_failure_prints_only_an_error(cli, line, status):
    result = cli(line)
    assert (result.status, result.out) == (status, "")
    assert result.err.splitlines()[-1].startswith("targettuple: error: ")


def test_a_real_target_that_llvm_lacks_has_no_backend(cli):
    assert json.loads(cli("mips64-elf -mabi=o64 -mips3 --emit=json").out)["backend"] is None


def test_explain_shows_the_winner_and_the_loser(cli, write):
    write("board.yaml", "triple: mipsel-linux-gnu\ncpu: mips32\n")
    out = cli("-config board.yaml -EB -mips32r5 --explain").out
    assert "-EB\n" in out
    assert "overrides little from the triple mipsel-linux-gnu" in out
    assert "overrides mips32 from cpu: mips32 (board.yaml:2)" in out
    assert "toolchain rule at toolchains/llvm.yaml:" in out


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_only_on_a_terminal(cli, monkeypatch, no_color, coloured):
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b" not in cli(MIPS).out
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert ("\x1b[1m" in cli(MIPS).out) == coloured


@pytest.mark.parametrize(
    "line", [MIPS, "avr", "m68k-linux-gnu", "x86_64-linux-gnu --function-target avx2"]
)
def test_json_fits_its_schema(cli, line):
    schema, document = (
        json.loads(cli("schema output").out),
        json.loads(cli(f"{line} --emit=json").out),
    )
    jsonschema.validate(document, schema)
    assert document.keys() <= schema["properties"].keys()
    for name in ("layout", "names", "backend"):
        assert (
            not document[name]
            or document[name].keys() == schema["$defs"][name.title()]["properties"].keys()
        )


def test_lists_hold_what_is_valid_and_mark_what_is_on(cli):
    names = {
        line[2:].split()[0]: line[0] for line in cli("list cpus mips64-linux-gnu").out.splitlines()
    }
    assert (names["mips64r2"], names["octeon"], "mips32" in names) == ("*", " ", False)
    assert "* neon " in cli("list features armv7a-linux-gnueabihf").out
    assert "* vfpv2 " in cli("list fpus arm-linux-gnueabihf").out
    assert "ilp32" not in cli("list abis riscv64-linux-gnu").out
    assert (
        cli(f"{MIPS} -mcpu=help").out
        == cli(f"{MIPS} --print-supported-cpus").out
        == cli(f"list cpus {MIPS}").out
    )


def test_help_has_the_targets_flags(cli):
    assert "-mnan=" not in cli("--help").out
    assert "-mnan=" in cli(f"{MIPS} --help").out


@pytest.mark.parametrize(
    ("before", "typed", "expected"),
    [
        ([MIPS], "-mna", ["-mnan="]),
        ([MIPS], "-mabi=n", ["-mabi=n32", "-mabi=n64"]),
        ([MIPS, "-mabi", "="], "n", ["n32", "n64"]),  # as bash splits it
        (["--emit"], "me", ["meson"]),
        (["-config"], "rp", ["rp2040"]),
        (["list"], "fe", ["features"]),
        ([], "che", ["check"]),
    ],
)
def test_completion(before, typed, expected):
    assert [item.value for item in completions(before, typed)] == expected


def test_completion_in_bash(tool):
    script = (
        'eval "$(_TARGETTUPLE_COMPLETE=bash_source targettuple)"; '
        "COMP_WORDS=(targettuple arm-none-eabi -mcpu = cortex-m0p); COMP_CWORD=4; "
        '_targettuple_completion targettuple; echo "${COMPREPLY[0]}"'
    )
    tool("targettuple")
    assert run(tool("bash"), "-c", script) == "cortex-m0plus\n"


def test_output_is_replaced_only_when_it_changes(cli):
    path = Path("target.mk")
    cli(f"{MIPS} --emit=make --output {path}")
    path.chmod(0o640)
    os.utime(path, (1, 1))
    assert cli(f"{MIPS} --emit=make --output {path}") == (0, "", "")
    assert cli(f"{MIPS} -mbogus --emit=make --output {path}").status == 1
    assert path.stat().st_mtime == 1
    cli(f"{MIPS} -EL --emit=make --output {path}")
    assert ("mipsel" in path.read_text(), path.stat().st_mode & 0o777, os.listdir()) == (
        True,
        0o640,
        [path.name],
    )


@pytest.mark.parametrize(
    "query", ["-dumpmachine", "-print-target-triple", "-print-effective-triple"]
)
@pytest.mark.parametrize(
    "line",
    [
        "mips-linux-gnu -EL -mabi=64",
        "arm-linux-gnueabihf -mcpu=cortex-a7 -mthumb",
        "aarch64-linux-gnu -EB",
        "x86_64-linux-gnu -m32",
        "arm64-apple-macos14",
        "x86_64-pc-windows-msvc",
        "riscv64-unknown-elf -march=rv32imac",
    ],
)
def test_driver_queries_answer_as_clang_does(cli, tool, line, query):
    theirs = run(tool("clang"), "--no-default-config", "-target", *line.split(), query)
    assert cli(f"{line} {query}").out == theirs


def test_other_driver_queries(cli):
    assert cli("mips64el-linux-gnu -mabi=n32 -print-multiarch").out == "mips64el-linux-gnuabin32\n"
    assert cli(f"{MIPS} -###").out.startswith(
        ' "-cc1" "-triple" "mips-unknown-linux-gnu" "-target-cpu"'
    )
    assert "#define _MIPS_SIM _ABIO32\n" in cli(f"{MIPS} -dM -E -x c -").out


def test_native_is_the_hosts_processor_and_no_other_familys():
    other = "mips-linux-gnu" if host.family_name() != "mips" else "x86_64-linux-gnu"
    with pytest.raises(TargetError, match="cross-compiling"):
        resolve(f"{other} -march=native")
    if host.family_name() == "x86" and sys.platform == "linux":
        present = Path("/proc/cpuinfo").read_text().split()
        features = fields("-march=native", "features")
        assert [n in features for n in ("avx2", "avx512f", "sse4a")] == [
            n in present for n in ("avx2", "avx512f", "sse4a")
        ]


def test_a_query_loads_only_what_it_needs(write):
    write("board.yaml", "triple: mipsel-linux-gnu\ncpu: 24kc\n")
    script = (
        "import sys; before = set(sys.modules); from targettuple.cli.main import main; "
        "main('-config board.yaml --toolchain debian-gcc --emit=json'.split()); "
        "print(*set(sys.modules) - before, file=sys.stderr)"
    )
    for _ in range(2):  # the first run validates the files
        result = subprocess.run(
            [sys.executable, "-c", script], capture_output=True, text=True, check=True
        )
    loaded = set(result.stderr.split())
    slow = "click yaml pydantic re typing json dataclasses functools importlib".split()
    assert not loaded & {*slow}
    families = {name.split(".")[2] for name in loaded if name.startswith("targettuple.families.")}
    assert not families & {"arm", "aarch64", "riscv", "x86", "small"}


def test_a_closed_pipe_is_quiet():
    for words in ([MIPS], ["list", "cpus", MIPS]):
        reader, writer = os.pipe()
        os.close(reader)
        result = subprocess.run(
            [*PROGRAM, *words], stdout=writer, stderr=subprocess.PIPE, check=False
        )
        os.close(writer)
        assert (result.returncode, result.stderr) == (141, b"")


def test_a_full_disk_is_an_error(tool):
    with open(tool("/dev/full"), "w") as full:
        result = subprocess.run(
            [*PROGRAM, MIPS], stdout=full, stderr=subprocess.PIPE, text=True, check=False
        )
    assert (result.returncode, result.stderr) == (
        2,
        "targettuple: error: cannot write: No space left on device\n",
    )


def test_the_library_raises_and_never_prints(capsys):
    with pytest.raises(UsageError):
        resolve("--emit")
    resolve("mipsel-linux-gnu -march=24kc")
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("line", ["clang --driver-mode=dxc x.c", "/opt/bin/armcc x.c"])
def test_another_compilers_line_is_never_taken_for_the_host(cli, line):
    assert cli(line)[:2] == (2, "")


@pytest.mark.parametrize(
    ("line", "triple", "cpu"),
    [
        ("x86_64-w64-mingw32-gcc -mwindows -mthreads", "x86_64-w64-windows-gnu", "x86-64"),
        ("clang -arch arm64 -mmacosx-version-min=11.0", "arm64-apple-macosx11.0.0", "apple-m1"),
        ("arm-linux-gnueabihf-gcc -mcpu=cortex-a7", "armv7-unknown-linux-gnueabihf", "cortex-a7"),
    ],
)
def test_lines_from_build_logs(line, triple, cpu):
    target = resolve(line)
    assert (target.backend.triple, target.backend.cpu, target.warnings) == (triple, cpu, ())
