"""Choose a toolchain profile and fold in those that it extends."""

from __future__ import annotations

import os

from ..model.toolchain import HOST, Rule, Toolchain
from . import documents, places
from .files import descend

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..model.installation import Installation
    from .documents import Document

BASE = "llvm"
_MOST_REMEMBERED = 64

_remembered: dict[tuple[object, ...], tuple[list[Document], Toolchain]] = {}
_bundled: dict[str, Toolchain] = {}  # these do not change while we run


def preferred() -> str | None:
    """The path of the profile that the environment, the user or the site asks for."""
    if name := os.environ.get("TARGETTUPLE_TOOLCHAIN"):
        return places.locate("toolchain", name, where="TARGETTUPLE_TOOLCHAIN")
    for folder in places.config_folders():
        path = os.path.join(folder, "config.yaml")
        if os.path.exists(path):
            settings = documents.load("settings", path)
            if name := settings.data.get("toolchain"):
                return places.locate("toolchain", name, path, settings.where("toolchain"))
    return None


def bundled(name: str) -> str:
    return os.path.join(places.BUNDLED, "toolchains", f"{name}.yaml")


def named(name: str) -> Toolchain:
    """The profile that --toolchain would choose, by its name or its path."""
    return load(places.locate("toolchain", name))


def load(path: str) -> Toolchain:
    if path in _bundled:
        return _bundled[path]
    chain = _chain(path, ())
    # The loader returns the same object for the same content, so this notices any edit.
    key = tuple((document.path, id(document.data)) for document in chain)
    if key not in _remembered:
        if len(_remembered) > _MOST_REMEMBERED:
            _remembered.clear()
        _remembered[key] = chain, _fold(chain)
    toolchain = _remembered[key][1]
    if path.startswith(places.BUNDLED + os.sep):
        _bundled[path] = toolchain
    return toolchain


def _chain(path: str, seen: tuple[str, ...], where: str = "") -> list[Document]:
    """The profile at `path` after those that it extends. All end in the base."""
    seen = descend(seen, path, where)
    document = documents.load("toolchain", path)
    base = bundled(BASE)
    if path == base:
        return [document]
    where = document.where("extends")
    if "extends" in document.data:
        base = places.locate("toolchain", document.data["extends"], path, where)
    return [*_chain(base, seen, where), document]


def _fold(chain: list[Document]) -> Toolchain:
    settings: dict[str, Any] = {"dialect": "clang", "default_triple": HOST}
    rules = []
    for document in chain:
        if document.data.get("dialect", settings["dialect"]) != settings["dialect"]:
            settings.pop("release", None)  # these were another compiler's
            settings.pop("takes", None)
        settings |= document.data
        for index, rule in enumerate(document.data.get("rules", ())):
            defaults = dict(rule["defaults"])
            features = defaults.pop("features", ())
            where = document.where(f"rules/{index}")
            rules.append(Rule(rule.get("match", {}), rule.get("when"), defaults, features, where))
    name = os.path.splitext(os.path.basename(chain[-1].path))[0]
    description = chain[-1].data.get("description", "")
    return Toolchain(
        name,
        description,
        settings["dialect"],
        {settings["dialect"]: int(settings["release"])} if settings.get("release") else {},
        settings["default_triple"],
        {key: settings[key] for key in ("compiler", "loader_root") if key in settings},
        settings.get("more_backends", ()),
        rules,
        _installation(settings),
        settings.get("takes", {}),
    )


def _installation(settings: dict[str, Any]) -> Installation | None:
    if "installation" not in settings:
        return None
    from ..model.installation import Installation

    return Installation.of(settings["installation"])
