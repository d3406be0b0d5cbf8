"""Rust's targets: the profile that gives rustc's meanings, and each family's list of names."""

from __future__ import annotations

import json
import os
import re
import subprocess
from collections.abc import Iterator
from functools import cache
from typing import Any

import targettuple
from compilers import installed, run
from targettuple import Draft, TargetError, TargetTuple, families
from targettuple.emit.yaml import sequence
from targettuple.families.arm.fields import largest_fpu
from targettuple.families.riscv import isa
from targettuple.model.family import RustTarget
from targettuple.model.toolchain import Rule, Toolchain
from targettuple.model.values import show
from targettuple.names.rust import abi_of
from targettuple.pipeline.freeze import freeze
from targettuple.read import profiles
from targettuple.read.triple import read_triple

from .writer import Modules, Tables

# The parts of a name that tell Rust's targets apart.
KEYS = "word cpu vendor os libc suffix os_variant".split()
# Where rustc's name for a feature is not LLVM's.
RENAMED = {
    "arm": {"fp16": "fullfp16"},
    "aarch64": {
        "fp16": "fullfp16",
        "fhm": "fp16fml",
        "fcma": "complxnum",
        "pmuv3": "perfmon",
        "rcpc2": "rcpc-immo",
        "frintts": "fptoint",
    },
    "x86": {
        "pclmulqdq": "pclmul",
        "rdrand": "rdrnd",
        "bmi1": "bmi",
        "cmpxchg16b": "cx16",
        "lahfsahf": "sahf",
    },
}


def rustc(*arguments: str) -> str:
    environment = os.environ | {"RUSTC_BOOTSTRAP": "1"}
    command = installed("rustc"), *arguments
    return subprocess.run(
        command, env=environment, capture_output=True, text=True, check=False
    ).stdout


@cache
def specifications() -> dict[str, dict[str, Any]]:
    return dict(json.loads(rustc("-Zunstable-options", "--print=all-target-specs-json")))


@cache
def features_in_cfg(name: str) -> frozenset[str]:
    """The features that rustc says a target has, under our names."""
    family = families.load(read_triple(name).family)
    lines = rustc("--print=cfg", f"--target={name}").splitlines()
    said = [line.split('"')[1] for line in lines if line.startswith("target_feature")]
    named = (RENAMED.get(family.name, {}).get(feature, feature) for feature in said)
    return frozenset(feature for feature in named if feature in family.features)


def features_known(name: str) -> frozenset[str]:
    """The features that rustc would name if a target had them."""
    family = read_triple(name).family
    return frozenset(RENAMED.get(family, {}).get(feature, feature) for feature in _listed(name))


def _listed(name: str) -> list[str]:
    listing = rustc("--print=target-features", f"--target={name}").partition("Code-generation")[0]
    return re.findall(r"^ +(\S+) +- ", listing, re.M)


def passes_in_vfp(spec: dict[str, Any]) -> bool:
    """Under iOS's old ABI, LLVM passes floats in core registers whatever it is told."""
    return bool(spec["llvm-floatabi"] == "hard" and spec.get("os") != "ios")


def wishes(name: str) -> tuple[dict[str, str], frozenset[str]]:
    """The fields and the features that rustc's specification gives."""
    spec, triple = specifications()[name], read_triple(name)
    family = families.load(triple.family)
    renamed = RENAMED.get(family.name, {})
    said = filter(None, spec.get("features", "").split(","))
    edits = [edit[0] + renamed.get(edit[1:], edit[1:]) for edit in said]
    soft = "+soft-float" in edits or spec.get("abi") == "softfloat"
    cpu = spec.get("cpu", "generic")
    fields: dict[str, Any] = {"endian": spec.get("target-endian", "little")}
    if spec.get("llvm-abiname") and family.name != "arm":
        fields["abi"] = spec["llvm-abiname"]
    if family.name == "arm":
        llvm = read_triple(spec["llvm-target"]).states
        fields["arch"] = llvm.get("arch") or (
            "armv6" if "+v6" in edits else "armv8-a" if "+v8" in edits else "armv5te"
        )
        fields["float_abi"] = "hard" if passes_in_vfp(spec) else "soft" if soft else "softfp"
        fields["thumb"] = "+thumb-mode" in edits or bool(llvm.get("thumb"))
        fields["strict_align"] = "+strict-align" in edits or fields["arch"] in (
            "armv6-m",
            "armv8-m.base",
        )
    elif soft:
        fields["float_abi"] = "soft"
    if cpu in family.cpus and (cpu != "generic" or family.name in ("arm", "wasm")):
        fields["cpu"] = cpu
    for edit in edits:
        if (setting := family.field_of_llvm_feature(edit)) and setting[0].name != "float_abi":
            fields[setting[0].name] = setting[1]
    if (
        family.name == "mips"
        and not soft
        and spec.get("llvm-abiname", "o32") == "o32"
        and "r6" not in cpu
    ):
        fields.setdefault("fp_mode", "32")
    if spec.get("os") == "linux" and not spec.get("env"):
        fields["libc"] = None
    fields["short_enums"] = spec.get("c-enum-min-bits") == 8
    if spec.get("relocation-model") == "static":
        fields["pic"] = "none"

    start = family.cpu(cpu).features if "cpu" in fields and cpu != "generic" else frozenset()
    if family.name == "arm" and cpu == "generic":
        of_arch = family.compiler("gcc").takes.arch_features
        start = family.features.of(of_arch.get(fields["arch"], ""))
    features = start | family.features.close(features_in_cfg(name))
    for edit in edits:
        if edit[1:] in family.features and (
            edit[0] == "+" or edit[1:] not in features_in_cfg(name)
        ):
            features = family.features.turn(features, edit[1:], edit[0] == "+")
    if fields.get("float_abi") == "hard" and family.name == "arm" and "vfp2sp" not in features:
        features |= family.features_of_arch(fields["arch"])  # it leaves the FPU to the architecture
    if family.name == "arm":
        fields["fpu"] = largest_fpu(features)
    if family.name == "aarch64" and soft:
        features = family.features.turn(features, "fp-armv8", False)
    if family.name == "riscv":
        bits = int(spec["target-pointer-width"])
        features = isa.close(
            bits, frozenset(features - {"i"} if "e" in features else features | {"i"})
        )
        fields["arch"] = isa.spell(bits, features)
    return {field: show(value) for field, value in fields.items()}, features


def _attempt(name: str, toolchain: Toolchain) -> TargetTuple | None:
    triple = read_triple(name)
    try:
        return freeze(Draft(families.load(triple.family), triple), toolchain).tuple
    except TargetError:
        return None


def _must(machine: TargetTuple | None, name: str) -> TargetTuple:
    if machine is None:
        raise SystemExit(f"{name} does not resolve as rustc describes it: {wishes(name)}")
    return machine


def _rule(name: str, base: Toolchain) -> Rule | None:
    """The fewest defaults that make `name` mean what rustc says."""
    triple = read_triple(name)
    family = families.load(triple.family)
    fields, features = wishes(name)
    facts = {f"named.{key}": triple.named[f"named.{key}"] for key in KEYS}
    match = {key: [show(value)] for key, value in {"family": family.name, **facts}.items()}

    def result(defaults: dict[str, str], edits: list[str]) -> TargetTuple | None:
        return _attempt(name, base.with_rules([Rule(match, None, defaults, edits, "")]))

    # A hard-float ABI may have to wait for the edits.
    present = _must(
        result(fields, []) or result({k: v for k, v in fields.items() if k != "abi"}, []), name
    ).features
    surplus = present - features
    if not family.llvm_lists_all_features:  # rustc names only some of the features of their CPUs
        surplus = present & {
            edit[1:]
            for edit in specifications()[name].get("features", "").split(",")
            if edit[:1] == "-"
        }
    bottom = family.features.foundations(surplus)
    edits = [
        *(f"-{f}" for f in bottom),
        *(f"+{f}" for f in family.features.roots(features - present)),
    ]
    goal = _must(result(fields, edits), name)
    for field in list(fields):
        fewer = {key: value for key, value in fields.items() if key != field}
        if result(fewer, edits) == goal:
            fields = fewer
    edits = [] if result(fields, []) == goal else edits
    return Rule(match, None, fields, edits, name) if fields or edits else None


def _lines(rule: Rule) -> Iterator[str]:
    match = ", ".join(f"{key}: {values[0]}" for key, values in rule.match.items())
    defaults = [f"{key}: {value}" for key, value in rule.defaults.items()]
    if rule.features:
        defaults.append(f"features: {sequence(rule.features)}")
    yield f"  - match: {{{match}}}"
    yield f"    defaults: {{{', '.join(defaults)}}}"


def profile() -> str:
    base = profiles.load(profiles.bundled(profiles.BASE))
    rules = [rule for name in specifications() if (rule := _rule(name, base))]
    version = rustc("--version").split()[1].rpartition(".")[0]
    head = [
        f"# Generated by tools/generate from rustc {version}. Do not edit.",
        f"description: what rustc {version} means by its target names",
        "extends: llvm",
        "rules:",
    ]
    return "\n".join([*head, *(line for rule in rules for line in _lines(rule))]) + "\n"


def modules(name: str) -> Modules:
    family, rows = families.load(name), []
    for target in specifications():
        if read_triple(target).family == name:
            machine = targettuple.resolve([target, "--toolchain", "rust"]).tuple
            roots = " ".join(family.features.roots(machine.features))
            settings = {row.name: machine.value_of(row) for row in family.rust_settings}
            edits = specifications()[target].get("features", "").split(",")
            given = tuple(edit for edit in edits if edit in family.rust_features)
            facts = abi_of(machine), machine.vendor, machine.arch, roots, settings, given
            rows.append(RustTarget(target, *facts))
    if not rows:
        return {}
    known = _listed(rows[0].name)
    renamed = {ours: theirs for theirs, ours in RENAMED.get(name, {}).items()}
    tables: Tables = {
        "TARGETS": ("tuple[RustTarget, ...]", "Rustc's targets.", tuple(rows)),
        "RENAMED": ("dict[str, str]", "The features that rustc has another name for.", renamed),
        "KNOWN": ("frozenset[str]", "The features that it has a name for.", frozenset(known)),
        "STABLE": (
            "frozenset[str]",
            "Those that it does not warn of.",
            _stable(rows[0].name, known),
        ),
    }
    return {"rust_tables": tables}


def _stable(target: str, features: list[str]) -> frozenset[str]:
    """A stable rustc puts no other feature in its cfg."""
    every = ",".join(f"+{name}" for name in features if name != "crt-static")
    said = run(installed("rustc"), "--print=cfg", f"--target={target}", f"-Ctarget-feature={every}")
    return frozenset(re.findall(r'target_feature="(.*)"', said.stdout)) - {"crt-static"}
