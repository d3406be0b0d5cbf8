"""Where named targets, toolchains and settings live. Never the working directory."""

from __future__ import annotations

import os
import sys

from ..errors import UsageError, nearest

_PACKAGE = os.path.dirname(os.path.dirname(__file__))
# A wheel has the bundled files inside the package; a checkout has them at its root.
BUNDLED = os.path.join(_PACKAGE, "configs")
if not os.path.isdir(BUNDLED):
    BUNDLED = os.path.join(os.path.dirname(os.path.dirname(_PACKAGE)), "configs")

YAML_SUFFIXES = (".yaml", ".yml", ".json")
_EXTENSIONS = {"target": (".yaml", ".yml", ".cfg"), "toolchain": (".yaml", ".yml")}


def user_folder(variable: str, fallback: str) -> str | None:
    """Our folder under an XDG base directory. A relative one would be the working directory's."""
    base = os.environ.get(variable, "")
    if not os.path.isabs(base):
        base = os.path.expanduser(f"~/{fallback}")
    return os.path.join(base, "targettuple") if os.path.isabs(base) else None


def config_folders() -> list[str]:
    """The user's folder, the administrator's and the packager's: strongest first."""
    site = os.environ.get("TARGETTUPLE_SITE_DIR", "")
    sites = [site] if os.path.isabs(site) else ["/etc/targettuple", f"{sys.prefix}/etc/targettuple"]
    user = user_folder("XDG_CONFIG_HOME", ".config")
    return [user, *sites] if user else sites


def available(kind: str) -> dict[str, str]:
    """The path of every named file of this kind."""
    found: dict[str, str] = {}
    for folder in _folders(kind):
        for entry in sorted(os.listdir(folder)) if os.path.isdir(folder) else ():
            name, extension = os.path.splitext(entry)
            if extension in _EXTENSIONS[kind]:
                found.setdefault(name, os.path.join(folder, entry))
    return found


def locate(kind: str, reference: str, referrer: str | None = None, where: str = "") -> str:
    """The path that FILE|NAME means, on the command line or in the file `referrer`."""
    if path := find(kind, reference, referrer):
        return path
    raise no_such(kind, reference, referrer, where)


def find(kind: str, reference: str, referrer: str | None = None) -> str | None:
    here = os.path.dirname(referrer or "")
    if (
        "/" in reference
        or os.sep in reference
        or reference.lower().endswith((*YAML_SUFFIXES, ".cfg"))
    ):
        return os.path.join(here, os.path.expanduser(reference))
    # What is bundled builds only on what is bundled.
    bundled = os.path.join(BUNDLED, f"{kind}s")
    folders = [bundled] if here in (BUNDLED, bundled) else _folders(kind)
    for name in dict.fromkeys((reference, reference.lower())):
        for folder in folders:
            for extension in _EXTENSIONS[kind]:
                path = os.path.join(folder, name + extension)
                # A file may extend the one whose name it hides.
                if path != referrer and os.path.isfile(path):
                    return path
    return None


def likely_meant(kind: str, reference: str) -> str | None:
    """A name with other digits is another chip, however alike, so it is never suggested."""
    names = list(available(kind))
    if kind == "target":
        names = [name for name in names if _digits(name) == _digits(reference)]
    return nearest(reference, names, 0.75)


def _digits(name: str) -> str:
    return "".join(filter(str.isdigit, name))


def local_file(name: str, referrer: str | None) -> str | None:
    """The file that a name would mean with `./` before it."""
    here = os.path.dirname(referrer or "")
    return next((n for n in (name, f"{name}.yaml") if os.path.isfile(os.path.join(here, n))), None)


def no_such(kind: str, reference: str, referrer: str | None, where: str) -> UsageError:
    if local := local_file(reference, referrer):
        hint = f"for the file of that name, write ./{local}"
    elif close := likely_meant(kind, reference):
        hint = f"did you mean '{close}'?"
    else:
        hint = f"see `targettuple list {kind}s`{' and `list parts`' if kind == 'target' else ''}"
    problem = f"there is no {kind} named '{reference}'; {hint}"
    return UsageError(f"{where}: {problem}" if where else problem)


def _folders(kind: str) -> list[str]:
    return [os.path.join(folder, f"{kind}s") for folder in (*config_folders(), BUNDLED)]
