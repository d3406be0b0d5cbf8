"""PowerPC: three kinds of long double, and the SPE in a name."""

from __future__ import annotations

from ...model.field import Field, numbers_of
from ...model.origin import TRIPLE, Origin
from . import family

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...model.completion import Completion
    from ...model.field import Value
    from ...model.target import TargetTuple

_MEAN_THE_DEFAULT = ("generic", "common", "405")
_GCC_NAMES = {"g3": "G3", "g4": "G4", "g4+": "7450", "g5": "G5", "e500": "8548"}
_CC1 = {
    "binary64": ["-mlong-double-64"],
    "ibm128": ["-mlong-double-128"],
    "binary128": ["-mlong-double-128", "-mabi=ieeelongdouble"],
}


class Simple(family.Simple):
    own_fields = (
        Field("long_double", "the format of long double", _CC1, links=True),
        Field(
            "long_double_bits",
            "its size",
            ("64", "128"),
            {"-mlong-double-64": "64", "-mlong-double-128": "128"},
            kept=False,
        ),
        Field(
            "wide_long_double",
            "its format where it has 128 bits",
            ("ibm128", "binary128"),
            {"-mabi=ibmlongdouble": "ibm128", "-mabi=ieeelongdouble": "binary128"},
            kept=False,
        ),
    )

    def cpu_aliases(self, tables: Any) -> dict[str, Value]:
        """Those that are only spellings. The others, such as 440fp, differ to GCC."""
        return {name: same for name, same in tables.LLVM_NAMES.items() if name[0] in "Gp"}

    def platform(self, fields: Any) -> dict[str, Any]:
        facts = super().platform(fields)
        # Clang lays out function pointers by FreeBSD's release, whatever the ABI.
        early = fields["os"] == "freebsd" and 0 < numbers_of(fields["os_version"])[0] < 13
        if early and (fields["arch"], fields["endian"]) == ("powerpc64", "big"):
            facts["abis"] = {"elfv1": facts["layout"].replace("Fn32", "Fi64"), "elfv2": ""}
        return facts

    def complete(self, draft: Completion) -> None:
        if draft["cpu"] in _MEAN_THE_DEFAULT:
            draft.drop("cpu")
        super().complete(draft)

    def complete_features(self, draft: Completion) -> None:
        named = draft["named.word"] == "powerpcspe" or draft["named.suffix"] == "spe"
        if named and (draft["arch"], draft["endian"]) == ("powerpc", "big"):
            draft.feature_edits.insert(0, ("spe", True, Origin("triple", "the triple", TRIPLE)))
        super().complete_features(draft)
        usual = "binary64" if "spe" in draft.features else self.platform(draft)["long_double"]
        present = draft.fill("long_double", usual, "the platform's ABI")
        narrow = (
            draft["long_double_bits"] == "64"
            if draft["long_double_bits"]
            else present == "binary64"
        )
        wide = draft["wide_long_double"] or (present if present != "binary64" else "ibm128")
        draft.derive("long_double", "binary64" if narrow else wide, "the flags for long double")
        if draft["os"] == "aix" and not narrow:
            draft.conflict(
                draft.cite("long_double"), draft.cite("os"), "its long double is a double"
            )
        if "spe" in draft.features and draft["os"] == "aix":
            draft.conflict(draft.cite_feature("spe"), draft.cite("os"), "it has no ABI for the SPE")
        if "spe" in draft.features and draft["float_abi"] == "hard":
            # What clang refuses on the e500 are the features that need the FPU.
            conflicts = self.tables.CONFLICTS.items()
            clashing = {edit[1:] for edit, these in conflicts if "cpu=e500" in these.split()}
            for name in sorted(draft.features & {"fpu", "altivec", *clashing})[:1]:
                why = "the SPE replaces the FPU and the vector unit"
                draft.conflict(draft.cite_feature("spe"), draft.cite_feature(name), why)

    def type_flags(self, target: TargetTuple) -> list[str]:
        if target.os == "aix":
            return []
        return _CC1[target.long_double] + ["-mabi=ibmlongdouble"] * (target.long_double == "ibm128")

    def gcc_cpu(self, cpu: str) -> str:
        return _GCC_NAMES.get(cpu) or cpu.replace("pwr", "power").replace("ppc", "powerpc")

    def cc1_options(self, target: TargetTuple) -> list[str]:
        usual = self.platform(vars(target))["long_double"]
        plain = target.long_double == usual and (
            "spe" not in target.features or usual == "binary64"
        )
        return super().cc1_options(target) + ([] if plain else _CC1[target.long_double])
