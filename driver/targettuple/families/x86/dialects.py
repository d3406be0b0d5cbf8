"""How clang's and GCC's drivers each read x86 flags."""

from __future__ import annotations

from ...model.dialect import PROCESSOR_FLAGS, Dialect, by_flag, object_to
from ...model.origin import UNSET
from ...model.problem import Feature, Problem
from . import tables
from .fields import (
    CL_ARCH,
    CL_PROCESSORS,
    IAMCU,
    LEVELS,
    MODE,
    NEED_64_BITS,
    USE_X87,
    in_gccs_32_bit_mode,
)
from .fields import X86Tuple as X86
from .validation import LEVEL_AS_TUNING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.completion import Completion


def _withdraw(draft: Completion, flag: str, *features: str) -> bool:
    """Take back a flag's edits of some features. Says whether there were any."""
    edits = draft.feature_edits
    draft.feature_edits = [e for e in edits if e.feature not in features or e.origin.flag != flag]
    return len(draft.feature_edits) < len(edits)


def _heed_cl_arch(draft: Completion) -> None:
    """Unlike -march, it does not choose the tuning."""
    cpu, origin = CL_PROCESSORS[draft[CL_ARCH]], draft.origin(CL_ARCH)
    is_narrow = (draft.get(MODE) or draft.named(MODE)) == "32"
    if draft[CL_ARCH] == "SSE4.2":
        draft.warnings.append(f"clang-cl ignores {origin.text}, which only cl takes")
    if is_narrow or tables.CPUS[cpu][0] == "x86-64":
        draft.set(X86.cpu, cpu, origin)
        draft.fill(X86.tune, "generic", "/arch: names no core")
    else:
        draft.overridden.append(f"{origin.text} has no effect: it is for 32-bit code")


class _Either(Dialect[X86]):
    def edit(self, draft: Completion) -> None:
        # On Windows, -mapxf leaves out what the unwinder of clang 22 cannot describe.
        if draft[X86.os] == "windows" and draft.clang.release == 22:
            _withdraw(draft, "-mapxf", "push2pop2", "ppx")

    def review(self, draft: Completion, machine: X86) -> None:
        # Both refuse these flags even where they would change nothing.
        if machine.tune in LEVELS and by_flag(draft, X86.tune):
            draft.refuse(LEVEL_AS_TUNING)
        for edit in draft.feature_edits if machine.arch == "i386" else ():
            if edit.on and edit.origin.flag and edit.feature in NEED_64_BITS:
                mode = draft.cite(X86.arch)
                why = "that feature needs 64-bit mode"
                draft.problems.append(f"{edit.origin.text} conflicts with {mode}: {why}")


class Clang(_Either):
    def edit(self, draft: Completion) -> None:
        super().edit(draft)
        if draft.get(USE_X87) is False:  # clang only avoids the unit where it can
            draft.unmodelled.append(("-msoft-float",))
        for name in ("3dnow", "3dnowa") if draft.compiler.release >= 19 else ():
            if _withdraw(draft, f"-m{name}", name):
                draft.unmodelled.append((f"-m{name}",))
                object_to(draft, f"ignores -m{name}")
        if CL_ARCH in draft and not by_flag(draft, X86.cpu):
            _heed_cl_arch(draft)
        if ("-marm64x",) in draft.unmodelled and draft.compiler.release >= 23:
            draft.problems.append("-marm64x is for Windows on AArch64; name that target")
        other = "-mabi=sysv" if draft[X86.os] == "windows" else "-mabi=ms"
        if (other,) in draft.unmodelled:
            object_to(draft, f"does not take {other} for {draft[X86.os]}")

    def review(self, draft: Completion, machine: X86) -> None:
        super().review(draft, machine)
        known_to_others = machine.tune == "intel" or machine.tune in tables.CPUS
        if known_to_others and not draft.family.releases_with(
            "clang", lambda c: c.knows_cpu(machine.tune)
        ):
            object_to(draft, f"does not know the CPU {machine.tune}")
        callee_pops = [flag for (flag, *_) in draft.unmodelled if flag in ("-mrtd", "-mno-rtd")]
        if callee_pops[-1:] == ["-mrtd"] and machine.arch == "x86-64":
            draft.problems.append(
                f"-mrtd conflicts with {draft.cite(X86.arch)}: it is for 32-bit code"
            )
        if machine.fpmath == "387" and "sse" in machine.features and by_flag(draft, X86.fpmath):
            draft.refuse(Problem(X86.fpmath, Feature("sse"), why="clang uses SSE where it is on"))


class Gcc(_Either):
    reads_only_the_last = PROCESSOR_FLAGS

    def edit(self, draft: Completion) -> None:
        super().edit(draft)
        if draft.get(IAMCU) and (draft.get(MODE) or draft.named(MODE)) != "32":
            object_to(draft, f"needs -m32 beside {draft.cite(IAMCU)}")
        if X86.tune not in draft and (draft.get(X86.cpu) or "").startswith("x86-64"):
            draft.force(X86.tune, "generic", "a level is no processor")
        if _withdraw(draft, "-mno-fp-ret-in-387", "x87"):  # only clang drops the unit for it
            draft.unmodelled.append(("-mno-fp-ret-in-387",))

    def edit_features(self, draft: Completion) -> None:
        of_cpu, narrow = draft.features, draft[X86.arch] == "i386"
        # To GCC, CRC32 comes with SSE4.2 and not with the core, and vzeroupper with the tuning.
        draft.features -= {"crc32", "vzeroupper"}
        tune = draft[X86.tune]
        if tune not in tables.CPUS or "vzeroupper" in draft.cpu_row(tune).features:
            draft.features |= {"vzeroupper"}
        if narrow:
            draft.features = in_gccs_32_bit_mode(draft.features)
        if USE_X87 in draft:
            draft.switch("x87", draft[USE_X87], draft.origin(USE_X87))
        if draft.pinned_at() == UNSET:
            self._apply_with_xsave(draft)
        else:
            draft.apply(draft.feature_edits)
        if "avx512f" not in draft.features:  # to GCC, AVX-512 never brought these
            wanted = of_cpu.union(edit.feature for edit in draft.feature_edits if edit.on)
            draft.features -= {"fma", "f16c"} - wanted
        if narrow:
            draft.fill(X86.fpmath, "387", "usual for GCC in 32-bit mode")

    def _apply_with_xsave(self, draft: Completion) -> None:
        """To GCC, AVX and AMX need XSAVE."""
        for edit in draft.winners(draft.feature_edits):
            draft.switch(edit.feature, edit.on, edit.origin)
            # From GCC 14 on, another of AMX's flags brings the tiles without it.
            is_tile = edit.feature.startswith("amx-tile" if draft.compiler.release > 12 else "amx")
            if edit.on and ("avx" in draft.features or is_tile) and "xsave" not in draft.features:
                draft.switch("xsave", True, edit.origin)
            elif edit.feature == "xsave" and not edit.on:
                draft.switch("avx", False, edit.origin)
                draft.switch("amx-tile", False, edit.origin)

    def review(self, draft: Completion, machine: X86) -> None:
        super().review(draft, machine)
        narrow_tuning = machine.tune in tables.CPUS and tables.CPUS[machine.tune][0] == "i386"
        if machine.arch == "x86-64" and narrow_tuning and draft.asked(X86.tune):
            object_to(draft, f"does not tune 64-bit code for {machine.tune}")
