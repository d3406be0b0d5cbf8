"""JSON Schemas of the files that we read and of `--emit=json`."""

from __future__ import annotations

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from ..read.schema import MODELS

_DRAFT = "https://json-schema.org/draft/2020-12/schema"


class Tuple(BaseModel):
    """The fields that every family has; each adds its own."""

    model_config = ConfigDict(extra="allow")

    family: str
    endian: Literal["little", "big"]
    arch: str
    cpu: str
    tune: str
    abi: str | None
    float_abi: Literal["soft", "softfp", "hard"]
    vendor: str
    os: str
    os_version: str | None
    os_variant: str | None
    libc: str | None
    libc_version: str | None
    object_format: str
    pic: Literal["none", "pie", "pic"]
    pic_level: int
    char_signed: bool
    short_enums: bool
    wchar: str
    features: list[str]


class Layout(BaseModel):
    pointer_bits: int
    int_bits: int
    long_bits: int
    long_double_bits: int
    long_double_format: str
    char_signed: bool
    wchar_bits: int
    wchar_signed: bool
    enum_bits: int


class Function(BaseModel):
    cpu: str | None
    tune_cpu: str | None
    features: list[str]


class Backend(Function):
    triple: str
    abi: str | None
    data_layout: str
    float_abi: str | None
    relocation_model: str
    llvm_options: list[str]
    cc1_options: list[str]
    llc_options: list[str]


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


class Output(BaseModel):
    format: Literal[1]
    toolchain: str
    tuple: Tuple
    layout: Layout
    backend: Backend | None
    names: Names
    capabilities: Capabilities
    unmodelled: list[str]
    function: Function | None = None
    warnings: list[str] = []  # in `batch` only, as is `output`
    output: str | None = None


def schema_of(kind: str) -> dict[str, Any]:
    return {"$schema": _DRAFT, **MODELS.get(kind, Output).model_json_schema()}
