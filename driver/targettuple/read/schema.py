"""The shapes of target, toolchain, settings and parts files."""

from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    WithJsonSchema,
    create_model,
)

from ..model.features import NONE
from ..model.machine import LATEST_FORMAT
from ..model.programs import WRAPPERS
from ..model.values import boolean, number
from . import predicates

_SCALAR: dict[str, Any] = {"type": ["string", "number", "boolean", "null"]}
_FORMATS: dict[str, Any] = {"enum": [f(n) for n in range(1, LATEST_FORMAT + 1) for f in (int, str)]}
_WORDS: dict[str, Any] = {"type": ["string", "array", "null"], "items": {"type": "string"}}


def _filled(text: str) -> str:
    if not text:
        raise ValueError("has no value; give one, or remove the line")
    return text


def _known_format(text: str) -> str:
    if text not in _FORMATS["enum"]:
        raise ValueError(f"cannot be '{text}'; this release reads 1 to {LATEST_FORMAT}")
    return text


def _one_program(words: list[str]) -> list[str]:
    """A path may hold spaces, so it is never split into words."""
    if " -" in words[0] or (" " in words[0] and words[0].partition(" ")[0] in WRAPPERS):
        listed = ", ".join(words[0].split())
        raise ValueError(f"is one program's path; with arguments, write a list: [{listed}]")
    return words


def _folded(value: object) -> object:
    """Values are case-blind, and null is the word for itself."""
    return "null" if value is None else value.lower() if isinstance(value, str) else value


def _one_or_more(value: object) -> object:
    return value if isinstance(value, list) else [value]


def _listed(value: object) -> object:
    """Here, no value is an empty list."""
    return value if isinstance(value, list) else [value] if value else []


def _edits(value: object) -> object:
    """`+a, -b`, `a b` and a list of such all give `[+a, -b]`."""
    items = _listed(value)
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        return items
    words = " ".join(items).replace(",", " ").lower().split()
    return [word if word[0] in "+-" or word == NONE else f"+{word}" for word in words]


Text = Annotated[str, AfterValidator(_filled)]
Program = Annotated[
    list[Text],
    BeforeValidator(_one_or_more),
    Field(min_length=1),
    AfterValidator(_one_program),
    WithJsonSchema(_WORDS),
]
Scalar = Annotated[Text, BeforeValidator(_folded), WithJsonSchema(_SCALAR)]
Edits = Annotated[list[str], BeforeValidator(_edits), WithJsonSchema(_WORDS)]
Flags = Annotated[list[str], BeforeValidator(_listed), WithJsonSchema(_WORDS)]
AnyOf = Annotated[
    list[Scalar],
    BeforeValidator(_one_or_more),
    Field(min_length=1),
    WithJsonSchema({"anyOf": [_SCALAR, {"type": "array", "items": _SCALAR}]}),
]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Tools(Strict):
    compiler: Program = Field(
        [], description="the C compiler, or a list with a wrapper or arguments"
    )
    sysroot: Text = Field("", description="the target's root folder")
    runner: Program = Field([], description="what runs the target's programs; may be a list")


class CpuDefinition(Strict):
    name: Annotated[
        Scalar, Field(pattern=r"^[a-z0-9][a-z0-9_.-]*$", description="a name that no CPU has")
    ]
    arch: Scalar = Field(description="the architecture that it implements")
    features: Edits = Field([], description="how it differs from that architecture")
    tune: Scalar = Field("", description="the core whose scheduling model it borrows")


class _Head(Strict):
    format: Annotated[str, AfterValidator(_known_format), WithJsonSchema(_FORMATS)] = Field(
        "1", description="the version of this format"
    )
    extends: Text = Field("", description="a path relative to this file, or a named file")
    description: str = Field("", description="one line for `targettuple list`")


class _TargetHead(_Head):
    toolchain: Text = Field("", description="the profile that fills unset fields")
    triple: Text = Field("", description="the starting point")
    family: Scalar = Field("", description="needed only where there is no triple")
    cpus: Annotated[list[CpuDefinition], BeforeValidator(_listed)] = Field(
        [], description="processors that this file defines"
    )
    features: Edits = Field([], description="+name and -name, in order; `none` clears all")
    flags: Flags = Field([], description="compiler flags, weaker than this file's fields")
    link_flags: Flags = Field([], description="flags that only linking needs, for build files")
    tools: Tools = Field(Tools.model_construct(), description="for build files only")


def _field_members() -> dict[str, Any]:
    """Every family's fields. Values are checked once the family is known."""
    members: dict[str, Any] = {}
    for name, rows in predicates.fields_by_name().items():
        schema = dict(_SCALAR)
        if all(row.values in (boolean, number) for row in rows):
            schema["type"] = [
                "boolean" if rows[0].values is boolean else "integer",
                "string",
                "null",
            ]
        examples = [value for row in rows if not callable(row.values) for value in row.values]
        if examples:
            schema["examples"] = sorted(set(examples))
        members[name] = (
            Annotated[Scalar, WithJsonSchema(schema)],
            Field("", description=rows[0].doc),
        )
    return members


TargetFile = create_model("Target", __base__=_TargetHead, **_field_members())
Defaults = create_model("Defaults", __base__=Strict, features=(Edits, []), **_field_members())
_facts: dict[str, Any] = {
    key.replace(".", "__"): (AnyOf, Field([], alias=key, description=doc))
    for key, doc in predicates.keys().items()
}
Match = create_model("Match", __base__=Strict, **_facts)


class RuleEntry(Strict):
    match: Match = Field(Match(), description="all must hold; a list means any of")  # type: ignore[valid-type]
    when: Text = Field("", description="a lit expression over field=value, tested last")
    defaults: Defaults = Field(description="values for unset fields, and `features`")  # type: ignore[valid-type]


class MultilibEntry(Strict):
    folder: Text = Field(description="its subfolder")
    flags: Flags = Field([], description="what it was built with")


class TypeEntry(Strict):
    pointer_bits: int = Field(description="the targets that it is for")
    macro: Annotated[str, Field(pattern=r"^__\w+_TYPE__$", description="such as __INT32_TYPE__")]
    type: Annotated[str, Field(pattern=r"^[a-z ]+$", description="GCC's type")]


class LibraryEntry(Strict):
    specs: Flags = Field([], description="the spec files that choose it")
    include: Flags = Field([], description="the folders of its headers")
    cxx_include: Flags = Field([], description="those of C++")
    folders: Flags = Field([], description="those of its libraries; {multilib} is a subfolder")
    start_files: Flags = Field([], description="the objects that begin and end a program")
    link_flags: Flags = Field([], description="what else GCC tells the linker")


class InstallationEntry(Strict):
    gcc_folder: Text = Field(description="the folder of libgcc")
    binutils: Text = Field(description="what the paths of ld and its kin begin with")
    sysroot: Text = Field("", description="the root folder that GCC was built for")
    multilibs: list[MultilibEntry] = Field([], description="each build of its libraries")
    types: list[TypeEntry] = Field([], description="the C types that are not clang's")
    libraries: list[LibraryEntry] = Field([], description="its C libraries, the usual one first")


class TakesEntry(Strict):
    flags: Text = Field("", description="its target flags, with spaces between")
    cpus: Text = Field("", description="its processors")
    extensions: Text = Field("", description="the names that may follow an architecture")
    values: list[Text] = Field([], description="each flag that has a fixed list, and that list")
    rows: list[Text] = Field([], description="each a processor, its architecture and its features")
    layouts: list[Text] = Field([], description="each a bundled data layout, and the compiler's")


class ToolchainFile(_Head):
    dialect: Annotated[Literal["clang", "gcc"], BeforeValidator(_folded)] = Field(
        "clang", description="whose rules the driver follows: clang or gcc"
    )
    release: Annotated[int, WithJsonSchema({"type": ["integer", "string"]})] = Field(
        0, description="the major version of that compiler"
    )
    default_triple: Text | None = Field(None, description="null: -target is required")
    compiler: Text = Field("", description="for build files; {triple} stands for the GNU name")
    loader_root: Text = Field("", description="where QEMU finds the C library, if not in a sysroot")
    more_backends: Annotated[list[Scalar], BeforeValidator(_listed)] = Field(
        [], description="the experimental code generators that this LLVM was built with"
    )
    installation: InstallationEntry = Field(
        InstallationEntry.model_construct(gcc_folder="", binutils=""),
        description="where a GCC's headers and libraries are, as `probe` writes it",
    )
    takes: dict[str, TakesEntry] = Field(
        {}, description="by family, what the compiler takes, as `probe` writes it"
    )
    rules: Annotated[list[RuleEntry], BeforeValidator(_listed)] = Field(
        [], description="every rule that matches applies, and a later one wins"
    )


class SeriesEntry(Strict):
    name: Text
    parts: Text
    source: Text
    exact: bool = False
    secondary: bool = False


class CoreEntry(Strict):
    core: Text
    config: TargetFile  # type: ignore[valid-type]
    series: list[SeriesEntry]


class DevicesEntry(Strict):
    name: Text
    triple: Text
    field: Text
    parts: Text
    suffix: Text
    source: Text


class PartsFile(Strict):
    cores: list[CoreEntry]
    devices: list[DevicesEntry]


class SettingsFile(Strict):
    toolchain: Text = Field("", description="the profile to use when nothing else names one")


MODELS: dict[str, type[BaseModel]] = {
    "target": TargetFile,
    "toolchain": ToolchainFile,
    "settings": SettingsFile,
    "parts": PartsFile,
}
