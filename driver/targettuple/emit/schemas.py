"""JSON Schemas of the files that we read and of `--emit=json`."""

from __future__ import annotations

from typing import Any, Literal, get_type_hints

from pydantic import BaseModel, ConfigDict, create_model

from ..model.machine import TargetTuple
from ..model.target import Backend, Function, Layout
from ..model.values import boolean
from ..read.schema import MODELS

_DRAFT = "https://json-schema.org/draft/2020-12/schema"


def _model(record: type) -> Any:
    hints = get_type_hints(record)
    members: dict[str, Any] = {name: (hints[name], ...) for name in record.__annotations__}
    return create_model(record.__name__, **members)


def _model_of_tuple() -> Any:
    """The fields that every family has. Each adds its own, and some have no choice of ABI."""
    types: dict[str, Any] = {"family": str, "features": frozenset[str]}
    for name, row in TargetTuple.fields.items():
        kind: Any = bool if row.values is boolean else str
        types[name] = kind | None if row.nullable else kind
    types |= {"abi": str | None, "pic_level": int, "float_abi": Literal["soft", "softfp", "hard"]}
    for name in ("endian", "pic", "wchar"):
        types[name] = Literal[TargetTuple.fields[name].values]
    members: dict[str, Any] = {name: (kind, ...) for name, kind in types.items()}
    return create_model("TargetTuple", __config__=ConfigDict(extra="allow"), **members)


class Names(BaseModel):
    llvm: str
    gnu: str | None
    debian: str | None
    rust: str | None
    qemu: str | None
    linux: str | None
    dpkg: str | None
    oci: str | None
    go: str | None
    wheel: str | None
    android: str | None
    openwrt: str | None
    zig: str | None


class Capabilities(BaseModel):
    target: list[str]
    toolchain: list[str]
    environment: list[str]


Output = create_model(
    "Output",
    format=(Literal[1], ...),
    toolchain=(str, ...),
    tuple=(_model_of_tuple(), ...),
    layout=(_model(Layout), ...),
    backend=(_model(Backend) | None, ...),
    names=(Names, ...),
    capabilities=(Capabilities, ...),
    unmodelled=(list[str], ...),
    function=(_model(Function) | None, None),
    warnings=(list[str], []),  # in `batch` only, as is `output`
    output=(str | None, None),
)


def schema_of(kind: str) -> dict[str, Any]:
    return {"$schema": _DRAFT, **MODELS.get(kind, Output).model_json_schema()}
