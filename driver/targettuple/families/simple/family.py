"""A family that runs on its row and the tables generated from it."""

from __future__ import annotations

from ... import lazy
from ...memo import remembered
from ...model import platforms
from ...model.common import BITS, ENDIAN, FLOAT_ABI_FLAGS
from ...model.family import Family, Sizes, Words
from ...model.features import NONE, FeatureGraph
from ...model.field import GIVEN, Field
from ...model.name import Arch
from ...model.origin import TRIPLE, Origin
from . import beyond_clang
from .rows import ROWS, WORDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...model.completion import Completion
    from ...model.field import Value
    from ...model.target import Backend, TargetTuple

GENERIC = "default"  # the CPU of a target for which clang names none
SOFT = "soft"  # soft float, where the tables list it among feature edits
_LONG_DOUBLES = {"binary32": 32, "binary64": 64, "binary128": 128, "ibm128": 128}


class Simple(Family):
    llvm_lists_all_features = False
    unspoken: tuple[str, ...] = ()  # the edits that clang must not be given
    is_simple = True
    own_fields: tuple[Field, ...] = ()
    tables: Any

    def __init__(self, name: str) -> None:
        self.name, self.row = name, ROWS[name]
        row = self.row
        tables: Any = (
            beyond_clang.Tables(row) if row.types else lazy.module(f"{__package__}.tables.{name}")
        )
        self.features = FeatureGraph(tables.FEATURES)
        self.feature_flags = tables.FEATURE_FLAGS
        # Apple's systems and Windows once ran on several of these, though LLVM has forgotten.
        self.systems = "apple", "windows", *(s.partition("-")[2] for s in row.systems.split())
        self.variants = {
            (arch, order): word for arch, order, word, *_ in map(str.split, row.variants)
        }
        cpu_flags = dict.fromkeys(row.cpu_flags.split(), GIVEN) if len(tables.CPUS) > 1 else {}
        aliases = self.cpu_aliases(tables)
        leading = (
            ENDIAN,
            BITS,
            Field(
                "arch",
                "architecture",
                tuple(dict.fromkeys(a for a, _ in self.variants)),
                links=True,
            ),
            Field(
                "cpu", "processor", tables.CPUS, {**cpu_flags, **tables.CPU_FLAGS}, aliases=aliases
            ),
            Field(
                "tune",
                "processor to schedule for",
                tables.CPUS,
                {"-mtune=": GIVEN} if cpu_flags else {},
                aliases=aliases,
                lenient=True,
            ),
            Field(
                "abi",
                "calling convention, where there is a choice",
                row.abis.split(),
                {f"-mabi={abi}": abi for abi in row.abis.split()},
                nullable=True,
                links=True,
            ),
            Field(
                "float_abi",
                "whether floating-point values use an FPU",
                ("hard", "soft"),
                FLOAT_ABI_FLAGS if row.float_abi == "either" else {},
                links=True,
            ),
        )
        super().__init__(tables, leading, self.own_fields)

    # Facts

    def cpu_aliases(self, tables: Any) -> dict[str, Value]:
        return {}

    def platform(self, fields: Any) -> dict[str, Any]:
        """What clang does for this architecture, byte order, system, C library and ABI."""
        return self._platform(fields["arch"], fields["endian"], fields["os"], fields["libc"]).copy()

    @remembered
    def _platform(self, *key: str | None) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for length in (2, 3, 4):
            found |= self.tables.PLATFORMS.get(" ".join(map(str, key[:length])), {})
        return found

    def takes(self, dialect: str, flag: str) -> bool:
        # Clang takes -mabi only with a value that it knows, so the tables lack it.
        known_abi = dialect == "clang" and flag.startswith("-mabi=") and flag in self.flags
        return known_abi or super().takes(dialect, flag)

    def features_of_arch(self, arch: str) -> frozenset[str]:
        return frozenset()

    def read_arch(self, word: str, suffix: str) -> Arch | None:
        _, arch, endian = WORDS[word]
        usual = next(order for variant, order in self.variants if variant == arch)
        states: dict[str, Value] = {"arch": arch}
        if endian != usual or word.endswith(("el", "le")):
            states["endian"] = endian
        if suffix in ("sf", "abiv2") and self.row.float_abi == "either":
            states["float_abi"] = "soft"
        bits = self.tables.PLATFORMS[f"{arch} {endian}"]["pointer"]
        misread = (
            "ignores the soft-float suffix" if suffix == "sf" and "float_abi" in states else ""
        )
        return Arch(states, {"bits": str(bits)}, misread)

    # Rules

    def complete(self, draft: Completion) -> None:
        self._complete_variant(draft)
        facts = self.platform(draft)
        why = f"usual for {draft['arch']} on {draft['os']}"
        self.complete_abi(draft, facts)
        cpu = draft.cpu_row(draft.fill("cpu", facts["cpu"] or GENERIC, why))
        draft.fill("tune", cpu.tune or draft["cpu"], "the CPU")
        draft.start_features(self.features.of(cpu.features), f"cpu {draft['cpu']}")
        edits = facts["features"] + (" " + facts["default_features"]) * (not draft.asked("cpu"))
        for edit in edits.split():
            draft.switch(edit[1:], edit[0] == "+", Origin("derived", why))
        self.complete_features(draft)
        for field in ("char_signed", "short_enums"):
            draft.fill(field, facts[field], why)
        if facts["pic_is_fixed"]:
            draft.overrule("pic", facts["pic"], f"{draft['os']} has one PIC model here")
            draft.derive("pic_level", facts["pic_level"], why)
        elif not draft.offer("pic"):
            draft.derive("pic", facts["pic"], why)
            draft.fill("pic_level", facts["pic_level"], why)

    def _complete_variant(self, draft: Completion) -> None:
        arch = draft.fill("arch", next(iter(self.variants))[0], "usual for the family")
        orders = [order for variant, order in self.variants if variant == arch]
        endian = draft.fill("endian", orders[0], f"usual for {arch}")
        if draft["bits"] and not draft.outranks("arch", "bits"):
            other = self.tables.WIDTHS.get(f"{arch} {endian} -m{draft['bits']}")
            if other:
                draft.put("arch", other, draft.origins["bits"])
            elif draft["bits"] != str(
                self.tables.PLATFORMS.get(f"{arch} {endian}", {}).get("pointer")
            ):
                draft.advise(f"{draft.cite('bits')} has no effect: {arch} has no such variant")
        if (draft["arch"], endian) not in self.variants:
            draft.conflict(draft.cite("endian"), draft.cite("arch"), f"it is {orders[0]}-endian")
            draft.values["endian"] = orders[0]

    def complete_abi(self, draft: Completion, facts: dict[str, Any]) -> None:
        if draft["abi"] is None:
            draft.drop("abi")
        draft.fill("abi", facts["abi"], f"usual for {draft['arch']} on {draft['os']}")
        if self.row.float_abi == "either":
            draft.fill("float_abi", "hard", "usual for the family")
        else:
            draft.overrule("float_abi", self.row.float_abi, f"{self.name} has no other")

    def complete_features(self, draft: Completion) -> None:
        """Besides what a feature needs, clang has effects that go only one way."""
        edits = draft.feature_edits
        if any(name == NONE for name, _, _ in edits):
            draft.apply_feature_edits(edits)
            edits = []
        last = {name: index for index, (name, _, _) in enumerate(edits)}
        asked = {
            "-+"[on] + name: origin for i, (name, on, origin) in enumerate(edits) if last[name] == i
        }
        if draft["float_abi"] == "soft" and SOFT in self.tables.EFFECTS:
            asked[SOFT] = draft.origins["float_abi"]
        for edit, origin in asked.items():
            if self.row.hides_features and edit[0] == "-" and edit[1:] not in draft.features:
                draft.unmodelled.append(("-Xclang", "-target-feature", "-Xclang", edit))
            for effect in f"{edit} {self.tables.EFFECTS.get(edit, '')}".split():
                if effect != SOFT:
                    draft.switch(effect[1:], effect[0] == "+", origin)
        self._check_edits(draft, {edit: o for edit, o in asked.items() if o.layer >= TRIPLE})

    def _check_edits(self, draft: Completion, asked: dict[str, Origin]) -> None:
        context = {"cpu": draft["cpu"], "arch": draft["arch"], "os": draft["os"]}
        for edit, origin in asked.items():
            refused = self.tables.CONFLICTS.get(edit, "").split()
            for other in filter(asked.__contains__, refused):
                draft.conflict(origin.text, asked[other].text, "they do not go together")
            for field, value in context.items():
                if f"{field}={value}" in refused:
                    draft.conflict(origin.text, draft.cite(field), f"it cannot have {edit}")

    def finish(self, draft: Completion) -> None:
        facts = self.platform(draft)
        if draft.cpu_row(draft["cpu"]).arch not in ("", draft["arch"]):
            draft.conflict(
                draft.cite("cpu"), draft.cite("arch"), "that CPU is another architecture's"
            )
        if draft["abi"] and draft["abi"] not in facts["abis"]:
            draft.conflict(draft.cite("abi"), draft.cite("arch"), "it has no such ABI")
        foreign = platforms.usual_object_format(draft["os"]) != "elf"
        if facts.get("fails"):
            draft.conflict(draft.cite("os"), draft.cite("arch"), "clang cannot compile for it")
        elif (
            f"{draft['arch']}-{draft['os.group']}"
            in self.tables.CONFLICTS.get(f"cpu={draft['cpu']}", "").split()
        ):
            draft.conflict(
                draft.cite("cpu"), draft.cite("os"), "name a CPU that the system runs on"
            )
        if draft["object_format"] not in ("elf", self.usual_object_format(draft)):
            draft.refuse(f"{draft.cite('object_format')} does not exist for {self.name}")
        has_backend = self.tables.HAS_BACKEND or self.name in draft.toolchain.more_backends
        if not has_backend or foreign:
            what = f"{draft['arch']} on {draft['os']}" if has_backend else self.name
            draft.compiler_objects("clang", f"cannot compile for {what}")
            draft.beyond_llvm.append(f"LLVM has no code generator for {what}")

    def usual_object_format(self, draft: Completion) -> str:
        usual = platforms.usual_object_format(draft["os"])
        return str(self.platform(draft)["format"]) if usual == "elf" else usual

    def usual_wchar(self, draft: Completion) -> str:
        return str(self.platform(draft)["wchar"])

    def wide_wchar(self, draft: Completion) -> str:
        return "uint32" if draft["os"] == "zos" else f"int{self.platform(draft)['int']}"

    # Results

    def spell(self, draft: Completion) -> tuple[str, str | None]:
        word, variant = draft["named.word"], (draft["arch"], draft["endian"])
        return word if word and WORDS[word][1:] == variant else self.variants[
            variant
        ], None if draft["libc"] or draft["named.suffix"] != "sf" else ""

    def sizes(self, target: TargetTuple) -> Sizes:
        facts = self.platform(vars(target))
        kind = getattr(target, "long_double", facts["long_double"])
        bits = _LONG_DOUBLES.get(kind) or facts["long_double_bits"]
        return Sizes(facts["pointer"], facts["long"], bits, kind, facts["int"])

    def type_flags(self, target: TargetTuple) -> list[str]:
        """The flags, alike in both drivers, that choose among the family's C types."""
        return []

    def known_cpu(self, target: TargetTuple) -> str:
        """The processor to tell a tool of: for one that a config defines, the platform's."""
        if target.cpu in self.cpus:
            return target.cpu
        return self.platform(vars(target))["cpu"] or GENERIC

    def gcc_cpu(self, cpu: str) -> str:
        return cpu

    def cc1_options(self, target: TargetTuple) -> list[str]:
        soft = target.float_abi == "soft" and self.row.float_abi == "either"
        return [*self.row.cc1_options.split(), *["-msoft-float"] * soft]

    def lower(self, target: TargetTuple, base: Backend, losses: list[str]) -> Backend | None:
        tables = self.tables
        facts = self.platform(vars(target))
        cpu = self.known_cpu(target)
        if cpu != target.cpu:
            losses.append(f"LLVM does not know the CPU {target.cpu}; its options use {cpu}")
        tune = target.tune if target.tune != target.cpu and tables.TUNES else None
        if target.tune != target.cpu and not tune:
            losses.append(f"LLVM cannot tune {self.name} code for {target.tune}")
        usual = f"{facts['features']} {facts['default_features']} {tables.EFFECTS.get(SOFT, '')}"
        implied = self.features.of(tables.CPUS[cpu][1]) | {
            edit[1:] for edit in usual.split() if edit[0] == "+" or target.float_abi == "soft"
        }
        edits = [e for e in self.features.edits(target.features, implied) if e not in self.unspoken]
        return base.replace(
            cpu=None if cpu == GENERIC else tables.LLVM_NAMES.get(cpu, cpu),
            tune_cpu=tables.LLVM_NAMES.get(tune, tune),
            abi=target.abi,
            features=(*edits, *base.features),
            data_layout=facts["abis"].get(target.abi) or facts["layout"],
            float_abi=target.float_abi if self.row.float_abi == "either" else None,
            cc1_options=(*base.cc1_options, *self.cc1_options(target)),
        )

    def words(self, target: TargetTuple) -> Words:
        names = self.row.elsewhere.get(f"{target.arch} {target.endian}", "- - - -").split()
        gnu, debian, qemu, _ = (None if name == "-" else name for name in names)
        usual = self.platform({**vars(target), "os": "linux", "libc": "gnu"})
        spe = "spe" in target.features
        debians = target.abi == usual["abi"] and (
            target.float_abi == "hard" or self.row.float_abi == "soft"
        )
        debians &= (
            spe
            or getattr(target, "long_double", usual["long_double"]) == usual["long_double"]
            or target.libc != "gnu"
        )
        return Words(gnu, "spe" * spe, debian if debians else None, qemu, self.row.kernel or None)

    @property
    def folder(self) -> str:
        return str(__package__)
