"""Validate the bundled YAML as the wheel is built, so that no query has to."""

import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ValidateConfigs(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, str(Path(self.root, "driver")))
        from targettuple.read.documents import validate_into

        self.folder = tempfile.mkdtemp()
        for kind in ("target", "toolchain"):
            for path in sorted(Path(self.root, "configs", f"{kind}s").glob("*.yaml")):
                validate_into(self.folder, kind, str(path), path.read_bytes())
        if version != "editable":
            build_data["force_include"][self.folder] = "targettuple/configs/validated"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self.folder)
