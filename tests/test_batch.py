"""`batch`, as a filter and as a co-process."""

import json
import signal
import subprocess

from helpers import PROGRAM, emitted


def test_a_bad_line_gives_an_error_in_its_place(cli):
    lines = b"\xef\xbb\xbfmips-linux-gnu -EL\r\nmipz\n\n\xff\n'open\n"
    lines += b"mipsel-linux-gnu -march=24kc --emit=ld\nmips-linux-gnu\rmipsel-linux-gnu"
    result = cli("batch", stdin=lines)
    answers = [json.loads(line) for line in result.out.splitlines()]
    assert (result.status, result.err) == (1, "")
    assert answers[0] == json.loads(emitted("mips-linux-gnu -EL", "json"))
    assert [list(answer) for answer in answers[1:4]] == [["error"]] * 3
    assert "carriage return" in answers[5]["error"]
    assert (answers[4]["output"], len(answers[4]["warnings"])) == ("-m elf32ltsmip -EL", 1)


def test_lines_share_an_answer_only_if_they_share_a_target(cli):
    assembly = "clang -target arm-none-eabi -Wa,-march=armv7-a -c "
    lines = [
        f"{assembly}x.c",
        f"{assembly}x.s",
        "mips -O2",
        "mips -O3",
        "mips --toolchain gcc",
        "mips -o -EL",
        "mips -EL",
    ]
    result = cli("batch", stdin="\n".join(lines).encode())
    assert result.status == 0
    assert [json.loads(line)["tuple"] for line in result.out.splitlines()] == [
        json.loads(emitted(line, "json"))["tuple"] for line in lines
    ]


def test_its_options_are_for_every_line(cli):
    result = cli(
        "batch --toolchain gcc --strict", stdin=b"mips\nmips -mabi=o32\nmips --toolchain llvm\n"
    )
    assert [json.loads(line).get("toolchain") for line in result.out.splitlines()] == [
        "gcc",
        None,
        "llvm",
    ]


def test_a_co_process_sees_edits_and_ends_quietly_on_ctrl_c(write):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [*PROGRAM, "batch"],
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    ) as process:
        for cpu in ("24kc", "74kc"):
            write("board.yaml", f"triple: mips\ncpu: {cpu}\n")
            print("-config board.yaml", file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["tuple"]["cpu"] == cpu
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read().strip()) == (130, "")


def test_a_co_process_follows_the_users_settings(write, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen([*PROGRAM, "batch"], text=True, **pipes) as process:
        for name in ("gcc", "debian-clang", "gcc"):
            write("targettuple/config.yaml", f"toolchain: {name}\n")
            print("\nmips-linux-gnu", file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["toolchain"] == name
        process.stdin.close()
        assert process.wait() == 0


def test_a_fault_of_ours_ends_only_its_line(cli, monkeypatch):
    monkeypatch.setattr("targettuple.emit.ld.render", lambda *_: 1 / 0)
    result = cli("batch", stdin=b"mips --emit=ld\nmips -dumpmachine\n")
    first, second = map(json.loads, result.out.splitlines())
    assert (result.status, list(first), second["output"]) == (1, ["error"], "mips")


def test_a_line_over_the_limit(cli):
    result = cli("batch", stdin=b"mips " + b"-g " * 3_000_000 + b"\nmips\n")
    first, second = map(json.loads, result.out.splitlines())
    assert ("over the limit" in first["error"], second["tuple"]["family"]) == (True, "mips")
