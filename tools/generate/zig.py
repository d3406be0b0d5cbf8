"""The `zig` profile: what `zig cc` means by each of its targets, and by each of its CPUs."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from compilers import FUNCTION, in_parallel, installed, run
from targettuple import TargetError, families
from targettuple.model.features import spell_edit
from targettuple.model.machine import TargetTuple
from targettuple.model.platforms import APPLE_SYSTEMS
from targettuple.model.toolchain import Rule, Toolchain
from targettuple.model.values import show, zig_word
from targettuple.pipeline.assemble import assemble
from targettuple.pipeline.freeze import freeze, tuple_of
from targettuple.pipeline.recover import draft_of_cc1
from targettuple.probe.compiler import Module, read_module
from targettuple.probe.learning import merged
from targettuple.probe.rules import as_yaml
from targettuple.read import profiles
from targettuple.read.line import Line
from targettuple.read.triple import read_triple

# The fields that Zig chooses, in the order in which they decide each other.
LEARNED = "cpu arch abi fp_mode pic outline_atomics strict_align relax".split()
# Zig lists only the targets for which it brings a C library.
WITHOUT_A_LIBRARY = """
    arm-freestanding-eabi arm-freestanding-eabihf thumb-freestanding-eabi thumb-freestanding-eabihf
    aarch64-freestanding riscv32-freestanding riscv64-freestanding x86-freestanding
    x86_64-freestanding mips-freestanding-eabi mipsel-freestanding-eabi powerpc-freestanding-eabi
    wasm32-freestanding wasm64-freestanding wasm32-emscripten aarch64-ios x86_64-windows-msvc
    aarch64-windows-msvc aarch64-linux-android x86_64-linux-android arm-linux-androideabi
""".split()
# A target on which to ask about each family's CPUs.
FOR_CPUS = """
    arm-freestanding-eabihf aarch64-linux-musl x86_64-linux-musl riscv64-linux-musl
    riscv32-linux-musl
""".split()


def zig(*arguments: str, cwd: str | None = None) -> tuple[str, str]:
    result = run(installed("python-zig"), *arguments, cwd=cwd)
    return result.stdout, result.stderr


def listed_targets() -> list[str]:
    return re.findall(r'"(.*)"', zig("targets")[0].partition(".libc = ")[2].partition("}")[0])


def observe(target: str, *flags: str) -> Module | None:
    with tempfile.TemporaryDirectory() as folder:
        # Zig says nothing of a file that it has compiled before.
        Path(folder, "f.c").write_text(f"{FUNCTION}// {folder}\n")
        words = "-target", target, *flags, "-v", "-S", "-emit-llvm", "f.c", "-o", "f.ll"
        log, module = zig("cc", *words, cwd=folder)[1], Path(folder, "f.ll")
        if not module.exists() or not (found := read_module(log, ir := module.read_text())):
            return None
    # Zig names the CPU to the front end last, and the module shows what came of that.
    cpu = [f for name in re.findall(r'"target-cpu"="(.*?)"', ir)[:1] for f in ("-target-cpu", name)]
    return found._replace(cc1=[*cpu, *found.cc1])


def _ours(target: str, toolchain: Toolchain, *flags: str) -> TargetTuple:
    request = assemble(Line(["zig", "cc", "-target", target, *flags]), toolchain)[0]
    return tuple_of(request, toolchain)


def _feature_edits(ours: TargetTuple, module: Module) -> tuple[str, ...]:
    """Only those that code can use. A module also lists all that an architecture implies."""
    family = families.load(ours.family)
    graph, matters = family.features, family.linking.is_instructions
    said = {family.feature_of_llvm(edit[1:]): edit[0] == "+" for edit in module.features}
    theirs = graph.close(n for n in graph.rows if said.get(n, n in ours.features))
    off = graph.foundations(frozenset(filter(matters, ours.features - theirs)))
    on = graph.roots(frozenset(filter(matters, theirs - ours.features)))
    return *(spell_edit(name, False) for name in off), *(spell_edit(name, True) for name in on)


def _of_a_target(target: str, base: Toolchain) -> Iterator[Rule]:
    name = read_triple(f"zig:{target}")
    family, module = families.load(name.family), observe(target)
    if not module or not family.in_upstream_llvm:
        return
    turned_on = [edit for edit in module.features if edit[0] == "+"]
    theirs = freeze(draft_of_cc1(module.cc1, turned_on), base).tuple.as_dict()
    keys = ("named.word", "named.os", "named.libc", "named.suffix")
    match = {"family": [name.family], **{key: [show(name.named[key])] for key in keys}}
    if "float_abi" in name.baseline:
        match["float_abi"] = [show(name.baseline["float_abi"])]
    # The oldest kernel is of no use to a compiler.
    versions = ["os_version"] if theirs["os"] in APPLE_SYSTEMS else ["libc_version"]
    defaults: dict[str, str] = {}
    for field in (*versions, *(key for key in LEARNED if key in theirs)):
        rule = Rule(match, None, defaults, (), "generated")
        try:
            ours = vars(_ours(target, base.with_rules([rule])))
        except TargetError:  # until the next field is set too
            ours = {}
        if ours.get(field) != theirs[field]:
            defaults[field] = show(theirs[field])
    rule = Rule(match, None, defaults, (), "generated")
    if defaults:
        yield rule
    machine = _ours(target, base.with_rules([rule]))
    edits = _feature_edits(machine, module)
    if edits and family.llvm_lists_all_features and machine.float_abi != "soft":
        processor = {"arch": [machine.arch], "cpu": [machine.cpu]}
        yield Rule(match | processor, None, {}, edits, "generated")


def _of_cpus(target: str, base: Toolchain) -> list[Rule]:
    family = families.load(read_triple(f"zig:{target}").family)
    cpus = sorted(family.compiler("clang").takes.cpus - {"generic"})

    def edits(cpu: str) -> tuple[str, ...]:
        flag = f"-mcpu={zig_word(cpu)}"
        try:
            # Under soft float, an Arm tuple would not show the FPU.
            ours = _ours(target, base, flag, *(["-mfloat-abi=softfp"] if "hf" in target else []))
        except TargetError:
            return ()
        module = observe(target, flag)
        return _feature_edits(ours, module) if module else ()

    found = sorted(zip(in_parallel(edits, cpus), cpus, strict=True))
    rules = (
        Rule({"family": [family.name], "cpu": [cpu]}, None, {}, e, "") for e, cpu in found if e
    )
    return merged([*rules])


def profile() -> str:
    base = profiles.load(profiles.bundled("llvm-22"))
    rules = [rule for target in FOR_CPUS for rule in _of_cpus(target, base)]
    base = base.with_rules(rules)
    targets = [*listed_targets(), *WITHOUT_A_LIBRARY]
    found = in_parallel(lambda target: [*_of_a_target(target, base)], targets)
    rules += merged([*{repr(rule): rule for some in found for rule in some}.values()])
    version = zig("version")[0].strip()
    head = [
        f"# Generated by tools/generate from Zig {version}. Do not edit.",
        f"description: what Zig {version} means by its targets and CPUs",
        "extends: llvm-22",
    ]
    return "\n".join([*head, *as_yaml(rules)]) + "\n"
