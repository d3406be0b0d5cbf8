"""How clang's and GCC's drivers each read AArch64 flags."""

from __future__ import annotations

from ...errors import TargetError, remedy
from ...model.dialect import PROCESSOR_FLAGS, Dialect, by_flag, object_to, require
from ...model.field import Fact, split_flag
from ...model.machine import BITS
from ...model.origin import DEFAULT, UNSET
from ...model.problem import Problem
from .. import _acle
from . import rules, tables
from .fields import DATA_MODELS, FEATURES, FROM_CPU, includes
from .fields import AArch64Tuple as AArch64

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.compiler import Compiler
    from ...model.completion import Completion
    from ...model.draft import Draft
    from ...model.features import Edit
    from ...model.origin import Origin

# By -march and -mcpu: the flag, and its modifiers that only a probed compiler has.
_UNTABLED: Fact[dict[str, tuple[str, list[str]]]] = Fact("untabled_modifiers")
_CRYPTO = ("aes", "sha2", "sha3", "sm4")
# In clang, losing one of the first features loses all of the second; for crypto, since clang 19.
_GROUPS = ((_CRYPTO[:2], _CRYPTO), (("sve2",), ("sve-aes", "sve-bitperm", "sve-sha3", "sve-sm4")))


class _Either(Dialect[AArch64]):
    one_group = (AArch64.sve_vector_bits, AArch64.least_sve_vector_bits)

    def known_part(self, draft: Draft, own: Compiler, flag: str) -> str:
        key, given = split_flag(flag)
        if key not in ("-march=", "-mcpu="):
            return flag
        name, *modifiers = given.split("+")
        listed = own.takes.extensions - {"crypto", *tables.MODIFIERS}
        others = [modifier for modifier in modifiers if modifier.removeprefix("no") in listed]
        draft[_UNTABLED] = {**(draft.get(_UNTABLED) or {}), key: (flag, others)}
        return "+".join([key + name, *(m for m in modifiers if m not in others)])

    def edit(self, draft: Completion) -> None:
        for flag, others in (draft.get(_UNTABLED) or {}).values():
            if others:
                draft.carry_for_its_compiler(draft.compiler, flag, f"+{' or +'.join(others)}")
                # The flag goes back last, and would undo these.
                for edit in draft.feature_edits:
                    if edit.origin.kind == "config":
                        draft.problems.append(f"{edit.origin.text} must be a modifier in {flag}")
        if (abi := draft.get(AArch64.abi)) in DATA_MODELS:
            draft.set(AArch64.ilp32, abi == "ilp32", draft.origin(AArch64.abi))
            draft.drop(AArch64.abi)
        if by_flag(draft, AArch64.tune) and not draft.origin(AArch64.tune).flag.islower():
            draft.refuse(Problem(AArch64.tune, why="no compiler takes capitals there"))

    def edit_features(self, draft: Completion) -> None:
        # Beside -march, -mcpu gives no features, even if it is a core of that architecture.
        if draft[FROM_CPU] and by_flag(draft, AArch64.arch):
            rules.start_from_arch(draft)
        source = AArch64.cpu if draft[FROM_CPU] else AArch64.arch
        if source is AArch64.arch and draft.modifiers_of(AArch64.cpu):
            arch, cpu = draft.cite(AArch64.arch), draft.cite(AArch64.cpu)
            draft.overridden.append(f"{arch} overrides the modifiers in {cpu}")
        modifiers = draft.modifiers_of(source)
        weaker, stronger = draft.edits_around(draft.layer(source) if modifiers else DEFAULT)
        draft.apply(weaker)
        for modifier in modifiers:
            self.modify(draft, modifier.text, modifier.origin)
        self.apply_last(draft, stronger)

    def modify(self, draft: Completion, modifier: str, origin: Origin) -> None:
        name = modifier.removeprefix("no")
        on = name == modifier
        features: tuple[str, ...]
        if name == "crypto":
            features = _CRYPTO if not on or self.has_wide_crypto(draft) else _CRYPTO[:2]
        elif name in tables.MODIFIERS:
            features = (tables.MODIFIERS[name],)
        else:
            hint = remedy(name, ("crypto", *tables.MODIFIERS), "see `targettuple list features`")
            raise TargetError(f"{origin.text}: '+{modifier}' is not an AArch64 extension; {hint}")
        what = f"+{modifier} in {origin.text}"
        is_typed = bool(origin.flag)
        require(
            draft, what, f"does not take {what}", lambda c: name in c.takes.extensions, is_typed
        )
        for feature in features:
            had_halves = "fullfp16" in draft.features
            self.switch(draft, feature, on, origin)
            is_new = "fullfp16" in draft.features and not had_halves
            if is_new and self.halves_bring_fml(draft, feature):
                draft.switch("fp16fml", True, origin)
            # The old names of SVE2's extensions stand for the new ones too.
            if not on and feature.startswith("sve2-"):
                draft.switch(feature.replace("sve2-", "sve-"), False, origin)

    def switch(self, draft: Completion, feature: str, on: bool, origin: Origin) -> None:
        draft.switch(feature, on, origin)

    def apply_last(self, draft: Completion, edits: list[Edit]) -> None:
        draft.apply(edits)

    def has_wide_crypto(self, draft: Completion) -> bool:
        """Whether +crypto also brings SHA-3 and SM4."""
        return False

    def halves_bring_fml(self, draft: Completion, feature: str) -> bool:
        """Whether FML comes too, when `feature` has brought half precision."""
        return includes(draft[AArch64.arch], "v8.4a")


class Clang(_Either):
    def edit(self, draft: Completion) -> None:
        if draft.get(AArch64.abi) in DATA_MODELS and by_flag(draft, AArch64.abi):
            object_to(draft, f"does not take {draft.cite(AArch64.abi)}")
        typed = draft.name.text if draft.name else ""
        was_arm = typed.startswith(("arm", "thumb")) and not typed.startswith("arm64")
        order = draft.named(AArch64.endian) or "little"
        by_flags = by_flag(draft, BITS) and by_flag(draft, AArch64.endian)
        if was_arm and by_flags and draft[AArch64.endian] != order:
            why = "clang does not change both a triple's width and its byte order; name the triple"
            draft.refuse(Problem(AArch64.endian, BITS, why=why))
        is_plain_linux = draft[AArch64.os] == "linux" and draft.name and not draft.name.parts[3:]
        if draft.get(AArch64.abi) == "pauthtest" and is_plain_linux:
            draft.set(AArch64.os_variant, "pauthtest", draft.origin(AArch64.abi))
        super().edit(draft)

    def switch(self, draft: Completion, feature: str, on: bool, origin: Origin) -> None:
        before = draft.features
        draft.switch(feature, on, origin)
        _drop_whole_groups(draft, before, origin)
        is_late = includes(draft[AArch64.arch], "v8.6a")
        if draft.compiler.release == 18 and is_late and "sve" in draft.features - before:
            draft.switch("f32mm", True, origin)
        # From clang 21 on, the bit permutations take SVE2 with them.
        permutes = feature == "sve2-bitperm" or (feature == "sve-bitperm" and feature in before)
        if permutes and not on and draft.compiler.release >= 21:
            self.switch(draft, "sve2", False, origin)

    def apply_last(self, draft: Completion, edits: list[Edit]) -> None:
        before = draft.features
        draft.apply(edits)
        if edits and edits[-1].origin.flag:
            _drop_whole_groups(draft, before & FEATURES.needs("sve2"), edits[-1].origin)

    def edit_features(self, draft: Completion) -> None:
        super().edit_features(draft)
        is_beside = draft[AArch64.cpu] != "generic" and by_flag(draft, AArch64.arch)
        if draft.compiler.release == 18 and is_beside and draft.pinned_at() == UNSET:
            _add_the_cores_features(draft)

    def review(self, draft: Completion, machine: AArch64) -> None:
        release, protection = draft.compiler.release, machine.branch_protection
        if release == 21 and machine.subarch == "arm64e" and protection not in ("none", "bti"):
            why = "to clang 21, that ABI signs return addresses itself"
            draft.refuse(Problem(AArch64.branch_protection, AArch64.subarch, why=why))
        if release == 18 and machine.code_model == "large" and machine.pic != "none":
            why = "clang 18 has that model only without PIC"
            draft.refuse(Problem(AArch64.code_model, AArch64.pic, why=why))
        hardening = [flag for flag, *_ in draft.unmodelled if flag.endswith("load-hardening")]
        if machine.os == "windows" and hardening[-1:] == ["-mspeculative-load-hardening"]:
            why = f"{draft.compiler.title} cannot unwind a hardened prologue there"
            # Only a function with no prologue compiles, and signing leaves gives each one.
            is_fatal = "leaf" in _acle.parts_of(protection)
            message = f"{hardening[-1]} conflicts with {draft.cite(AArch64.os)}: {why}"
            (draft.problems if is_fatal else draft.warnings).append(message)
        if release < 22 and machine.ilp32 and machine.object_format == "elf":
            object_to(draft, "cannot compile for ILP32 with ELF")

    def adjust(self, draft: Completion) -> None:
        if draft.compiler.release < 21 and by_flag(draft, AArch64.execute_only):
            draft.force(AArch64.execute_only, False, "it came with clang 21", quietly=True)
        _acle.spell_out_standard(draft)
        parts = draft[AArch64.branch_protection].split("+")
        if draft.compiler.release >= 23 and draft[AArch64.os] == "windows" and "pac-ret" in parts:
            if draft.origin(AArch64.branch_protection).flag.startswith("-msign"):
                why = "Windows has only the B key; write -mbranch-protection=pac-ret"
                draft.refuse(Problem(AArch64.branch_protection, AArch64.os, why=why))
            signed = AArch64.branch_protection.parse(
                "+".join(parts).replace("pac-ret", "pac-ret+b-key")
            )
            draft.force(AArch64.branch_protection, str(signed), "Windows has one key", quietly=True)

    def has_wide_crypto(self, draft: Completion) -> bool:
        return includes(draft[AArch64.arch], "v8.4a")

    def halves_bring_fml(self, draft: Completion, feature: str) -> bool:
        if "fullfp16" not in draft.family.graph_in(draft.compiler).needs(feature):
            return False  # an early release does not know that this one needs it
        return super().halves_bring_fml(draft, feature) and not includes(draft[AArch64.arch], "v9a")


def _add_the_cores_features(draft: Completion) -> None:
    """Clang 18 keeps them beside -march, less those that its driver derives from a version."""
    name = draft[AArch64.cpu]
    derived = {"bti", "f32mm", *(["fp16fml"] if name.startswith("ampere") else [])}
    modifiers = (m.text for m in draft.modifiers_of(AArch64.arch) if m.text.startswith("no"))
    off = [edit.feature for edit in draft.feature_edits if not edit.on]
    for text in modifiers:
        off += _CRYPTO if text == "nocrypto" else [tables.MODIFIERS[text[2:]]]
    barred = derived.union(*map(FEATURES.dependants, off))
    draft.features = FEATURES.supported(draft.features | (draft.cpu_row(name).features - barred))


def _drop_whole_groups(draft: Completion, before: frozenset[str], origin: Origin) -> None:
    for leaders, group in _GROUPS[1:] if draft.compiler.release == 18 else _GROUPS:
        if (before - draft.features).intersection(leaders):
            for name in sorted(draft.features.intersection(group)):
                draft.switch(name, False, origin)


class Gcc(_Either):
    reads_only_the_last = PROCESSOR_FLAGS

    def edit_features(self, draft: Completion) -> None:
        # Its driver turns -mcpu into a tidy -march for the assembler, and leaves -march as typed.
        removing = [m.text.startswith("no") for m in draft.modifiers_of(AArch64.arch)]
        if removing != sorted(removing) and draft.compiler.release < 15:
            object_to(draft, f"wants each +no last in {draft.cite(AArch64.arch)}")
        super().edit_features(draft)

    def switch(self, draft: Completion, feature: str, on: bool, origin: Origin) -> None:
        draft.switch(feature, on, origin)
        if "sve" in draft.features and "neon" not in draft.features:
            draft.switch("neon" if on else "sve", on, origin)  # to GCC, SVE needs Advanced SIMD
        if draft.compiler.release >= 15 and (feature, on) == ("complxnum", False):
            draft.switch("sve", False, origin)
        if (
            draft.compiler.release == 14
            and "sme" in draft.features
            and "sve2" not in draft.features
        ):
            self.switch(draft, "sve2" if on else "sme", on, origin)

    def edit(self, draft: Completion) -> None:
        """Unlike clang's, its -msign-return-address leaves BTI as it was."""
        super().edit(draft)
        row = AArch64.branch_protection
        if by_flag(draft, row) and draft.origin(row).flag.startswith("-msign"):
            earlier = [o.flag for name, _, o in draft.history if name == row.name]
            kinds = [flag for flag in earlier if flag.startswith("-mbranch")]
            if kinds and ("bti" in kinds[-1] or "standard" in kinds[-1]):
                draft.set(row, f"bti+{draft[row]}".removesuffix("+none"), draft.origin(row))

    def adjust(self, draft: Completion) -> None:
        _acle.spell_out_standard(draft, with_gcs=draft.compiler.release >= 15)
        runs_on_a53 = (
            draft[AArch64.arch] == "armv8-a"
            and draft[AArch64.cpu].endswith(("generic", "cortex-a53"))
            and "sve" not in draft.features
        )
        if draft.compiler.release >= 15 and not runs_on_a53:
            why = "the code is not for a Cortex-A53"
            draft.force(AArch64.fix_cortex_a53_835769, False, why, quietly=True)
