"""Build a wheel: choose how the command starts, and validate the bundled YAML once."""

import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface

# Windows needs the .exe that an installer makes for an entry point. Elsewhere an entry point would
# replace bin/targettuple with a slower script, so only a wheel built on Windows has one. Any other
# has a batch file, in case it is carried there.
_ON_WINDOWS = sys.platform == "win32"


class EntryPoint(MetadataHookInterface):  # type: ignore[misc]
    def update(self, metadata: dict[str, Any]) -> None:
        metadata["scripts"] = {"targettuple": "targettuple.cli.main:main"} if _ON_WINDOWS else {}


class Wheel(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not _ON_WINDOWS:
            scripts = ("targettuple", "targettuple.cmd")
            build_data["shared_scripts"] |= {f"bin/{name}": name for name in scripts}
        sys.path.insert(0, str(Path(self.root, "driver")))
        from targettuple.read.documents import validate_into

        self.folder = tempfile.mkdtemp()
        for kind in ("target", "toolchain"):
            for path in sorted(Path(self.root, "configs", f"{kind}s").glob("*.yaml")):
                validate_into(self.folder, kind, str(path), path.read_bytes())
        parts = Path(self.root, "configs", "parts.yaml")
        validate_into(self.folder, "parts", str(parts), parts.read_bytes())
        if version != "editable":
            build_data["force_include"][self.folder] = "targettuple/configs/validated"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self.folder)
