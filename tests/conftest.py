"""Every test runs in an empty folder, with no user's or site's settings."""

import io
import json
import os
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from targettuple.cli.main import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(scope="session", autouse=True)
def _no_settings(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for variable in ("XDG_CONFIG_HOME", "XDG_CACHE_HOME", "TARGETTUPLE_SITE_DIR"):
            patch.setenv(variable, str(home / variable))
        patch.delenv("TARGETTUPLE_TOOLCHAIN", raising=False)
        # Meson and Ninja may be installed beside this Python.
        patch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
        yield


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run the command in this process. One string is split at its spaces."""

    def run(*words, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main(words[0].split() if len(words) == 1 else [str(word) for word in words])
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture
def check(cli):
    """The JSON of `check`, with each kind of finding gathered from its groups."""

    def report(*words):
        result = cli("check", "--emit=json", *words)
        found = json.loads(result.out)
        found["status"], found["err"] = result.status, result.err
        for kind in ("abi", "needs", "may_need"):
            entries = [entry for group in found["groups"] for entry in group[kind]]
            found[kind] = {entry["field"]: entry["flag"] for entry in entries}
            found[f"{kind} in"] = {
                (str(entry["value"]), place["function"])
                for entry in entries
                for place in entry.get("places", ())
            }
        return found

    return report


@pytest.fixture
def write():
    def write_file(name, text):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return str(path)

    return write_file


@pytest.fixture(scope="session")
def tool():
    """The path of a real program; `clang` is upstream's. Its absence skips a test, except in CI."""

    def find(name):
        upstream = os.environ.get("TARGETTUPLE_CLANG", "")
        if name in ("clang", "llc", "llvm-link"):
            name = upstream if name == "clang" else upstream and str(Path(upstream).with_name(name))
        path = name if os.path.isabs(name) and os.path.exists(name) else shutil.which(name)
        if not path:
            give_up = pytest.fail if os.environ.get("TARGETTUPLE_REQUIRE_TOOLS") else pytest.skip
            give_up(f"{name or 'TARGETTUPLE_CLANG'} is missing")
        return path

    return find


@pytest.fixture(scope="session")
def release(tool):
    """The path of another bundled release's program, as in `release("gcc-14", "avr-gcc")`."""

    def find(name, program=None):
        tool("clang")
        folder = os.environ.get("TARGETTUPLE_RELEASES", "/TARGETTUPLE_RELEASES")
        return (
            tool(f"{folder}/{name}/bin/{program or name}") if name != "clang-22" else tool("clang")
        )

    return find
