"""JSON Schemas of the files that we read and of `--emit=json`."""

from __future__ import annotations

import typing
from typing import Any, Literal, get_type_hints

from pydantic import BaseModel, ConfigDict, create_model

from ..model.target import Backend, Function, Layout, TargetTuple
from ..read.schema import MODELS

_DRAFT = "https://json-schema.org/draft/2020-12/schema"


def _model(record: type, extra: Literal["allow", "ignore"] = "ignore", **other: Any) -> Any:
    """From a record's own annotations, whose names only a type checker imports."""
    hints = get_type_hints(record, localns=vars(typing)) | other
    members: dict[str, Any] = {name: (hints[name], ...) for name in record.__annotations__}
    return create_model(record.__name__, __config__=ConfigDict(extra=extra), **members)


class Names(BaseModel):
    llvm: str
    gnu: str | None
    debian: str | None
    rust: str | None
    qemu: str | None
    linux: str | None


class Capabilities(BaseModel):
    target: list[str]
    toolchain: list[str]
    environment: list[str]


Output = create_model(
    "Output",
    format=(Literal[1], ...),
    toolchain=(str, ...),
    # Each family adds its own fields, and a simple one may have no choice of ABI.
    tuple=(_model(TargetTuple, "allow", abi=str | None), ...),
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
