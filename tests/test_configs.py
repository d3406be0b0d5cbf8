"""Target configs: their meaning, their errors and the cache behind them."""

import json
import os
import subprocess
from pathlib import Path

import jsonschema
import pytest
import yaml

from helpers import PROGRAM, ROOT, emitted, fields, run
from sweep.judge import compare_objects
from sweep.observe import observe_clang
from targettuple import TargetError, UsageError, resolve

# Each bundled board, as clang's driver would be told of it.
BOARDS = {
    "ath79": "mips-openwrt-linux-musl -mips32r2 -msoft-float",
    "baikal-t1": "mipsel-linux-gnu -march=p5600 -mnan=2008 -mfp64 -mmsa",
    "ci20": "mipsel-linux-gnu -mips32r2",
    "edgerouter-lite": "mips64-linux-gnuabi64 -march=octeon+ -msoft-float",
    "esp32-c3": "riscv32-esp-elf -march=rv32imc_zicsr_zifencei -mabi=ilp32",
    "mt7621": "mipsel-openwrt-linux-musl -mips32r2 -mdsp -msoft-float",
    "nexus-5": "armv7a-linux-androideabi21 -mcpu=krait -mthumb",
    "pic32mx": "mipsel-none-elf -mips32r2 -msoft-float -mno-abicalls",
    "playstation": "mipsel-none-elf -mips1 -msoft-float -mno-abicalls",
    "raspberry-pi-4": "aarch64-linux-gnu -mcpu=cortex-a72+nocrypto",
    "raspberry-pi-zero": "arm-linux-gnueabihf -mcpu=arm1176jzf-s -mfpu=vfp",
    "rp2040": "arm-none-eabi -mcpu=cortex-m0plus -mfloat-abi=soft",
    "rva23": "riscv64-linux-gnu -march=rva23u64",
    "stm32f4": "arm-none-eabi -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard",
    "x86-64-v3": "x86_64-linux-gnu -march=x86-64-v3",
}


@pytest.mark.parametrize("path", sorted(ROOT.glob("configs/targets/*")), ids=lambda path: path.stem)
def test_a_board_builds_what_clang_builds(path, tool):
    clang = tool("clang")
    ours = observe_clang([clang, "-cc1", *emitted(f"-config {path.stem}", "cc1").split()])
    theirs = observe_clang([clang, "--no-default-config", "-target", *BOARDS[path.stem].split()])
    assert compare_objects(ours, theirs) == {}


@pytest.mark.parametrize("kind", ["target", "toolchain"])
def test_bundled_files_fit_the_schema(cli, kind):
    validator = jsonschema.Draft202012Validator(json.loads(cli(f"schema {kind}").out))
    for path in ROOT.glob(f"configs/{kind}s/*"):
        validator.validate(yaml.safe_load(path.read_text()))
    assert not validator.is_valid({"cpuu": "24kc"})


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("triple: mips64-linux-gnu\nabi: 32\nnan: 2008\n", "mips64-linux-gnu -mabi=32 -mnan=2008"),
        (
            "\ufefftriple: mips-linux-gnu\r\nEndian: Little\r\nfloat-abi: soft\r\n",
            "mipsel-linux-gnu -msoft-float",
        ),
        (
            "triple: mips-linux-gnu\nfeatures: dspr2\nflags: -fPIC -mxgot",
            "mips-linux-gnu -mdspr2 -fPIC -mxgot",
        ),
        ("triple: x86_64-apple-macos\nos_version: 10.10\n", "x86_64-apple-macos10.10"),
        ("family: mips\nos: linux\nendian: little\nabi: n32\n", "mips64el-linux-gnuabin32"),
        ("triple: arm-none-eabi\ncpu: cortex-m33+nodsp\n", "arm-none-eabi -mcpu=cortex-m33+nodsp"),
        ("triple: s390x-linux-gnu\ncpu: zEC12\n", "s390x-linux-gnu -march=zEC12"),
        ("triple: mips-linux-gnu\nabicalls: no\n".encode("utf-16"), "mips-linux-gnu -mno-abicalls"),
    ],
)
def test_a_file_as_people_type_it_equals_the_flags(write, text, flags):
    assert resolve(f"-config {write('board.yaml', text)}").tuple == resolve(flags).tuple


def test_strength(write):
    write(
        "boards/base.yaml",
        "triple: mips-linux-gnu\ncpu: mips32\nfeatures: [+dsp, +mt]\nnan: legacy\n",
    )
    write(
        "boards/board.yaml",
        "extends: base.yaml\ncpu: mips32r2\nfeatures: [-mt]\nflags: [-mips2, -EL]\n",
    )
    write("late.yaml", "cpu: mips32r5\n")
    line = "-config boards/board.yaml"
    assert fields(line, "cpu", "features", "endian") == ("mips32r2", {"dsp"}, "little")
    assert fields(f"{line} --config=late.yaml", "cpu") == "mips32r5"
    assert fields(f"-mips32r3 {line} -config late.yaml", "cpu") == "mips32r3"


def test_a_config_against_the_command_lines_triple(write):
    write("big.yaml", "endian: big\n")
    assert (
        "overrides the triple mipsel-linux-gnu"
        in resolve("mipsel-linux-gnu -config big.yaml").warnings[0]
    )
    with pytest.raises(TargetError, match="this config is for arm"):
        resolve("mipsel-linux-gnu -config stm32f4")


def test_a_flag_brings_its_cpus_features_to_a_complete_config(write):
    write("all.yaml", emitted("arm-linux-gnueabihf -mcpu=cortex-a8", "yaml"))
    flag = "-mcpu=cortex-a15"
    assert resolve(f"-config all.yaml {flag}").tuple == resolve(f"arm-linux-gnueabihf {flag}").tuple


def test_crypto_is_a_feature_too(write):
    write("board.yaml", "triple: aarch64-linux-gnu\nfeatures: +crypto\n")
    assert resolve("-config board.yaml") == resolve("aarch64-linux-gnu -march=armv8-a+crypto")


def test_clangs_own_config_files(write):
    write("sdk/more.cfg", "-mabi=64")
    write(
        "sdk/mips.cfg",
        "# a comment\n--target=mips-linux-gnu \\\n -EL\n@more.cfg\n-isystem <CFGDIR>/include\n",
    )
    assert fields("--config sdk/mips.cfg", "endian", "abi") == ("little", "n64")
    assert emitted("--config sdk/mips.cfg", "clang").endswith(f"-isystem {Path.cwd()}/sdk/include")


def test_a_config_defines_a_cpu(write, tool):
    write(
        "mine.yaml",
        "triple: arm-linux-gnueabihf\ncpu: my-core\n"
        "cpus: [{name: my-core, arch: armv7-a, features: [+vfp4, +hwdiv, +hwdiv-arm], "
        "tune: cortex-a9}]",
    )
    line = "-config mine.yaml"
    krait = fields("arm-linux-gnueabihf -mcpu=krait", "tune", "features")
    assert fields(line, "cpu", "tune", "features") == ("my-core", *krait)
    assert (
        resolve(f"-config {write('again.yaml', emitted(line, 'yaml'))}").tuple
        == resolve(line).tuple
    )
    for compiler, name in ((tool("clang"), "clang"), (tool("arm-linux-gnueabi-gcc"), "gcc")):
        macros = run(compiler, *emitted(line, name).split(), "-dM", "-E", "-")
        assert "__ARM_FEATURE_IDIV 1" in macros
        assert "__ARM_FEATURE_FMA 1" in macros


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("triple: mips\ncpuu: 24kc\n", "bad.yaml:2: unknown key 'cpuu'; did you mean 'cpu'"),
        ("cpu: 24kc\ntriple: mips\nCPU: 4kc\n", "bad.yaml:3: 'cpu' is already set on line 1"),
        ("triple: mips\nabi: n33\n", r"bad.yaml:2.*did you mean 'n32'"),
        ("triple: mips\nfeatures: [+dps]\n", r"bad.yaml:2.*did you mean 'dsp'"),
        ("triple: mips\nthumb: true\n", r"bad.yaml:2.*mips has no field 'thumb'"),
        ("triple: mips\ncpu:\n", "bad.yaml:2: cpu has no value"),
        (
            "triple: mips\nflags: [-mbogus]\n",
            r"bad.yaml:2.*neither clang 18 to 23 nor GCC 12.* knows",
        ),
        ("triple: mips\nflags: [--output, x]\n", "only compiler flags belong here"),
        ("extends: bad.yaml\n", "form a cycle"),
        ("triple: x86_64\narch: x86-64-v3\n", "write cpu: x86-64-v3"),
        ("tools: {runner: qemu-arm -L /usr/x}\n", "bad.yaml:1: runner is one program's path"),
        ("triple:\N{NO-BREAK SPACE}mips\ncpu: 24kc\n", "no-break spaces"),
        (
            "extends: ciu20\n",
            "bad.yaml:1: there is no target named 'ciu20'; did you mean 'ci20'",
        ),
        ("format: 3\n", "format cannot be '3'"),
        ("triple: mips\n\tcpu: 24kc\n", "indent with spaces"),
        ("cpu: !!python/object/apply:os.mkdir [made]\n", "is read as a YAML tag"),
        ("", "the file is empty"),
    ],
)
def test_errors_give_the_place_and_the_remedy(write, text, message):
    with pytest.raises((TargetError, UsageError), match=message):
        resolve(f"-config {write('bad.yaml', text)}")
    assert os.listdir() == ["bad.yaml"]


def query(environment=None):
    return run(*PROGRAM, "-config", "board.yaml", "--get", "tuple.cpu", env=environment).strip()


def test_an_edit_shows_whatever_the_timestamps(write):
    write("board.yaml", "extends: base.yaml\n")
    for cpu in ("24kc", "34kc", "24kc"):
        os.utime(write("base.yaml", f"triple: mips\ncpu: {cpu}\n"), (1, 1))
        assert (query(), fields("-config board.yaml", "cpu")) == (cpu, cpu)


@pytest.mark.parametrize(
    "damage", [lambda old: b"", lambda old: old[:-9], lambda old: old.replace(b"24kc", b"34kc")]
)
def test_a_damaged_cache_changes_nothing(write, monkeypatch, tmp_path, damage):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    write("board.yaml", "triple: mips\ncpu: 24kc\n")
    query()
    entries = list(Path("cache/targettuple").iterdir())
    for entry in entries:
        entry.write_bytes(damage(entry.read_bytes()))
    assert entries
    assert query() == "24kc"


def test_a_cache_from_another_version_is_ignored(write, monkeypatch, tmp_path):
    from targettuple.read import documents, validation

    content = b"triple: mips\ncpu: 24kc\n"
    write("board.yaml", content)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(documents, "VERSION", "0.0")
    monkeypatch.setattr(validation, "validate", lambda *_: ({"triple": "mips", "cpu": "4kc"}, {}))
    documents.validate_into(str(tmp_path / "targettuple"), "target", "board.yaml", content)
    assert query() == "24kc"


def test_a_cache_that_cannot_be_written(write):
    write("board.yaml", "triple: mips\ncpu: 24kc\n")
    assert query(os.environ | {"XDG_CACHE_HOME": os.path.abspath("board.yaml/cache")}) == "24kc"


def test_fifty_processes_share_a_cache(write, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    write("board.yaml", "triple: mips\ncpu: 24kc\n")
    command = [*PROGRAM, "-config", "board.yaml", "--get", "tuple.cpu"]
    processes = [
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        for _ in range(50)
    ]
    assert {process.communicate()[0] for process in processes} == {b"24kc\n"}
    assert all(entry.is_file() for entry in Path("cache/targettuple").iterdir())


def test_flags_that_conflict_on_a_line_conflict_in_a_config(cli, write):
    # Clang: invalid argument '-pthread' not allowed with '-mno-atomics'.
    write("board.yaml", "triple: wasm32-wasip1\nflags: -pthread -mno-atomics\n")
    for line in ("wasm32-wasip1 -pthread -mno-atomics", "-config board.yaml"):
        result = cli(line)
        assert result.status == 1
        assert "-pthread conflicts with -mno-atomics" in result.err


@pytest.mark.parametrize("exposure", ["owner", "mode"])
def test_a_cache_entry_that_another_user_could_write(write, monkeypatch, tmp_path, exposure):
    from targettuple.read import documents, validation

    content = b"triple: mips\ncpu: 24kc\n"
    write("board.yaml", content)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(
        validation, "validate", lambda *_: ({"triple": "mips", "cpu": "4kc"}, {"": 1})
    )
    documents.validate_into(str(tmp_path / "targettuple"), "target", "board.yaml", content)
    [entry] = Path("targettuple").iterdir()
    assert query() == "4kc"
    if exposure == "mode":
        entry.chmod(0o666)
    elif os.geteuid():
        pytest.skip("only root can give a file away")
    else:
        os.chown(entry, 12345, 12345)
    assert query() == "24kc"


def test_a_configs_core_that_overrides_the_triples_architecture_draws_a_warning():
    assert "which states arch armv6-m" in resolve("-config stm32f4 thumbv6m-none-eabi").warnings[0]
    assert not resolve("-config stm32f4 thumbv7em-none-eabihf").warnings
