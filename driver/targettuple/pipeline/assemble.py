"""Build a draft from a command line: the triple, then each config, then the flags."""

from __future__ import annotations

import os

from .. import families
from ..errors import TargetError, UsageError
from ..model.draft import Draft
from ..model.family import Cpu
from ..model.features import read_edit
from ..model.machine import BITS, TargetTuple
from ..model.origin import COMMAND_LINE, FIRST_CONFIG, Origin
from ..model.platforms import APPLE_SYSTEMS
from ..model.toolchain import HOST
from ..model.values import show
from ..read import places, profiles
from ..read.triple import read_triple, with_architecture
from . import host
from .anchors import anchored_link_flags, anchored_tool
from .flags import OTHER_WIDTHS, apply_flags, set_field
from .freeze import freeze

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ..model.name import Name
    from ..model.toolchain import Toolchain
    from ..read.configs import Config
    from ..read.line import Line

_WIDTH_FLAGS = frozenset((*BITS.flags, *OTHER_WIDTHS))


def assemble(line: Line, toolchain: Toolchain | None = None) -> tuple[Draft, Toolchain]:
    if not (line.configs or line.config_user_dir or line.config_system_dir or line.compiler):
        return _assemble(line, [], toolchain)
    from ..read import configs

    files = configs.load(line, lambda: _driver_triple(line, toolchain))
    return _assemble(line, files, toolchain)


def _driver_triple(line: Line, toolchain: Toolchain | None) -> str:
    """The triple as clang has it before it reads any config."""
    draft, toolchain = _assemble(line, [], toolchain)
    try:
        return freeze(draft, toolchain).spellings.driver
    except TargetError:  # the config may hold what the line lacks
        return "-".join(draft.name.parts) if draft.name else ""


def _assemble(
    line: Line, files: Sequence[Config], toolchain: Toolchain | None
) -> tuple[Draft, Toolchain]:
    notes: list[str] = []
    toolchain = toolchain or choose_toolchain(line, files, notes)
    draft = _start_from_tuple(line) if line.stored_tuple else _start(line, files, toolchain)
    draft.notes += notes
    if line.compiler or toolchain.takes or files:
        from . import named_compiler

        toolchain = named_compiler.heed(draft, line, files, toolchain)
    # Clang reads its own configs as the start of the command line.
    of_the_line: list[tuple[Line, str]] = []
    for index, config in enumerate(files):
        draft.link_flags += anchored_link_flags(config.link_flags, _folder_of(config))
        draft.notes += [config.note] if config.note else []
        if config.is_empty:
            draft.warnings.append(f"{config.document.path} holds no flags")
        if all(later.is_clangs for later in files[index:]):
            of_the_line.append((config.line, config.flags_where))
        else:
            # Two layers for each file, since its flags are weaker than its fields.
            layer = FIRST_CONFIG + 2 * (index + bool(line.stored_tuple))
            _apply_config(draft, config, toolchain, layer)
    if files and draft.name and (line.triple or line.compiler_triple):
        _warn_of_overridden_triple(draft, draft.name)
    if line.is_zig:
        from . import zig_cpu

        line = zig_cpu.applied(draft, line)
    apply_flags(draft, [*of_the_line, (line, "")], toolchain, COMMAND_LINE)
    if line.apple_arch and BITS in draft and draft.layer(BITS) == COMMAND_LINE:
        if draft[BITS] != draft.named(BITS):
            draft.warnings.append(f"-arch {line.apple_arch} overrides {draft.origin(BITS).text}")
        draft.drop(BITS)
    # Build files give clang's options, which `zig cc` does not take.
    for tool, text in (("compiler", not line.is_zig and line.compiler), ("sysroot", line.sysroot)):
        if text:
            draft.tools[tool] = anchored_tool(tool, [text], os.curdir)
    if line.output and line.output != "-" and not line.output.startswith(("/dev/", "/proc/")):
        draft.tools["output"] = (os.path.abspath(line.output),)
    named = line.toolchain, line.fallback_toolchain, line.compiler
    draft.chooses_toolchain = any(named) or any("toolchain" in config.data for config in files)
    return draft, toolchain


def choose_toolchain(line: Line, files: Sequence[Config], notes: list[str]) -> Toolchain:
    if line.toolchain:
        return profiles.named(line.toolchain)
    for config in reversed(files):
        if named := config.data.get("toolchain"):
            file = config.document
            return profiles.load(
                places.locate("toolchain", named, file.path, file.where("toolchain"))
            )
    name = _last_triple(line, files)
    if own := "zig" if line.is_zig else name and name.toolchain:
        return profiles.load(profiles.bundled(own))
    if line.fallback_toolchain:
        return profiles.named(line.fallback_toolchain)
    if path := profiles.preferred():
        return profiles.load(path)
    if line.compiler_dialect == "gcc":
        notes.append(
            f"{line.compiler} is a GCC, so these are GCC's rules and stock defaults; "
            f"for its own, see `targettuple probe` and --toolchain"
        )
        return profiles.named("gcc")
    return profiles.named(profiles.BASE)


def _start_from_tuple(line: Line) -> Draft:
    from ..read.stored import read_tuple

    if line.triple:
        raise UsageError(f"--tuple and the triple {line.triple} each give the target; remove one")
    stored = read_tuple(str(line.stored_tuple))
    return Draft(families.load(stored.family)).pin(stored)


def _start(line: Line, files: Sequence[Config], toolchain: Toolchain) -> Draft:
    name = _last_triple(line, files)
    family = name.family if name else None
    for config in reversed(files):
        key = "family" if "family" in config.data else "triple"
        stated = config.data.get("family")
        # A file's triple may be replaced, but what else it says was meant for that family.
        if not stated and config.triple and (config.fields or "features" in config.data):
            stated = _read_config_triple(config).family
        if stated and family and stated != family:
            other = name.title if name else "a later config"
            raise TargetError(
                f"{config.document.where(key)}: this config is for {stated}, and {other} is for "
                f"{family}; remove one of them"
            )
        family = family or stated
    if name or not family:
        name = name or _default_triple(toolchain)
        name = _change_architecture(name, files, line)
        return Draft(families.load(name.family), name)
    return Draft(families.load(family))


def _last_triple(line: Line, files: Sequence[Config]) -> Name | None:
    if text := line.triple or line.compiler_triple:
        if line.apple_arch and text.startswith("unknown-"):
            text = text.replace("unknown", line.apple_arch, 1)
        return read_triple(text)
    # A line from a Mac, whose own clang needs no triple.
    names_system = any("-version-min=" in flag or "-mtargetos=" in flag for flag, _ in line.flags)
    if line.apple_arch and not files and names_system:
        return read_triple(f"{line.apple_arch}-apple-darwin")
    return next((_read_config_triple(config) for config in reversed(files) if config.triple), None)


def _read_config_triple(config: Config) -> Name:
    try:
        return read_triple(str(config.triple))
    except TargetError as problem:
        raise TargetError(f"{config.document.where('triple')}: {problem}") from None


def _default_triple(toolchain: Toolchain) -> Name:
    if toolchain.default_triple is None:
        raise UsageError(
            f"toolchain {toolchain.name} has no default triple; give -target or -config"
        )
    is_host = toolchain.default_triple == HOST
    text = host.triple() if is_host else toolchain.default_triple
    whose = "the host's" if is_host else f"toolchain {toolchain.name}'s default"
    try:
        return read_triple(text).replace(text=f"{text} ({whose})")
    except TargetError as problem:
        raise TargetError(f"no target was given, so it is {whose}; {problem}") from None


def _change_architecture(name: Name, files: Sequence[Config], command_line: Line) -> Name:
    """Apple's -arch and, between Arm and AArch64, the width choose the family itself."""
    lines = [*(config.line for config in files), command_line]
    arch = next((line.apple_arch for line in reversed(lines) if line.apple_arch), None)
    if arch:
        system, object_format = name.named["named.os"], name.named.get("named.object_format")
        if system not in APPLE_SYSTEMS and object_format != "macho":
            raise TargetError(
                f"-arch {arch} is for Apple's systems; add -target {arch}-apple-macos, or remove it"
            )
        return with_architecture(name, arch)
    widths: list[str] = []
    for line, fields in zip(lines, [*(config.data for config in files), {}], strict=True):
        widths += (flag[2:] for flag, _ in line.flags if flag in _WIDTH_FLAGS)
        if fields.get(BITS.name) in ("32", "64"):
            widths.append(fields[BITS.name])
    is_resized = widths[-1:] in (["32"], ["64"])
    arch = families.load(name.family).other_width(name, widths[-1]) if is_resized else None
    return with_architecture(name, arch) if arch else name


def _define_cpu(draft: Draft, definition: dict[str, Any], where: str) -> None:
    family, name = draft.family, definition["name"]
    if name in family.cpus:
        raise TargetError(f"{where}: {family.name} already has a CPU '{name}'; choose another name")
    origin = Origin("config", f"{where}: CPU {name}")
    # A scratch draft checks each part, with the usual messages.
    scratch = Draft(family).set(TargetTuple.arch, definition["arch"], origin)
    if "tune" in definition:
        scratch.set(TargetTuple.tune, definition["tune"], origin)
    features = family.features_of_arch(scratch[TargetTuple.arch])
    for text in definition.get("features", ()):
        scratch.turn(*read_edit(text), origin)
    for edit in scratch.feature_edits:
        features = family.features.turn(features, edit.feature, edit.on)
    draft.cpus[name] = Cpu(scratch[TargetTuple.arch], features, scratch.get(TargetTuple.tune))


def _apply_config(draft: Draft, config: Config, toolchain: Toolchain, layer: int) -> None:
    for definition in config.data.get("cpus", ()):
        _define_cpu(draft, definition, config.document.where("cpus"))
    apply_flags(draft, [(config.line, config.flags_where)], toolchain, layer)
    _apply_fields(draft, config, layer + 1)
    if "format" in config.data and draft.pinned_at() == layer + 1:
        _add_later_fields(draft, config, layer + 1)


def _add_later_fields(draft: Draft, config: Config, layer: int) -> None:
    """A complete config means the default of any field that came after its format's version."""
    origin = Origin("config", f"format {config.data['format']} ({config.document.path})", layer)
    for row in draft.family.machine.fields.values():
        if row.since > int(config.data["format"]) and row not in draft:
            draft.set(row, row.default, origin)


def _apply_fields(draft: Draft, config: Config, layer: int) -> None:
    where = config.document.where
    for name in config.fields:
        value = config.data[name]
        # A mapping has no order, so a file's fields all have one rank.
        origin = Origin("config", f"{name}: {value} ({where(name)})", layer)
        set_field(draft, draft.row(name, origin), value, origin)
    for position, edit in enumerate(config.data.get("features", ())):
        origin = Origin("config", f"{edit} ({where(f'features/{position}')})", layer, position)
        draft.turn(*read_edit(edit), origin)
    for tool, given in config.data.get("tools", {}).items():
        words = [given] if isinstance(given, str) else given
        draft.tools[tool] = anchored_tool(tool, words, _folder_of(config))


def _folder_of(config: Config) -> str:
    return os.path.dirname(config.document.path)


def _warn_of_overridden_triple(draft: Draft, name: Name) -> None:
    values, origins, cpu = dict(draft.values), dict(draft.origins), draft.get(TargetTuple.cpu)
    # A config's core brings its architecture.
    if cpu and cpu in draft.family.cpus and draft.outranks(TargetTuple.cpu, TargetTuple.arch):
        values["arch"] = draft.family.cpu(cpu).arch or values.get("arch")
        origins["arch"] = draft.origin(TargetTuple.cpu)
    for field, stated in name.states.items():
        if values[field] != stated:
            draft.warnings.append(
                f"{origins[field].text} overrides {name.title}, which states {field} {show(stated)}"
            )
