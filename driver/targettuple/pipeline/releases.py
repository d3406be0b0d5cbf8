"""What a line asks that one release of a compiler lacks, and which releases have it."""

from __future__ import annotations

from ..model.compiler import titled
from ..model.dialect import require
from ..model.machine import TargetTuple
from ..model.platforms import IN_CLANG_SINCE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.compiler import Compiler, Lack
    from ..model.completion import Completion
    from ..model.draft import Draft
    from ..model.features import Edit
    from ..model.field import Key

_ANY = 1000  # later than every release


def note_lacks(draft: Completion, machine: TargetTuple) -> None:
    """Those that show in the tuple. The dialect and the flags' vetting have noted theirs."""
    family, compiler = draft.family, draft.compiler
    if compiler.dialect == "gcc":
        for what in family.gnu.rejected(machine, compiler) if compiler.is_known else ():
            _require_of_gcc(draft, machine, what)
        if draft.asked(TargetTuple.cpu) and not draft.origin(TargetTuple.cpu).flag:
            _require_cpu_of_gcc(draft, machine.cpu)  # vetting has seen a flag's
    elif not compiler.knows_cpu(machine.cpu) or not compiler.knows_cpu(machine.tune):
        _require_cpu(draft, TargetTuple.cpu, machine.cpu)
        if draft.asked(TargetTuple.tune):
            _require_cpu(draft, TargetTuple.tune, machine.tune)
    for edit in draft.feature_edits:  # vetting sees only -m flags
        if edit.feature in compiler.takes.lacks and edit.origin.flag.startswith("-f"):
            _require_feature(draft, edit)
    if compiler.dialect == "clang" and draft.name and compiler.release < 21:
        for part in IN_CLANG_SINCE.keys() & draft.name.parts:
            _require_word(draft, part)
    if machine.arch in compiler.takes.lacks:
        what, flag = draft.cite(TargetTuple.arch), draft.origin(TargetTuple.arch).flag
        objection = f"does not know the architecture {machine.arch}"
        require(draft, what, objection, lambda c: machine.arch not in c.takes.lacks, bool(flag))


def _require_feature(draft: Completion, edit: Edit) -> None:
    what = edit.origin.text
    require(draft, what, f"does not take {what}", lambda c: edit.feature not in c.takes.lacks, True)


def _require_word(draft: Completion, word: str) -> None:
    what = f"'{word}' in a triple"
    require(draft, what, f"does not know {what}", lambda c: c.release >= IN_CLANG_SINCE[word], True)


def _require_of_gcc(draft: Completion, machine: TargetTuple, what: str) -> None:
    rejected = draft.family.gnu.rejected
    require(draft, what, f"rejects {what}", lambda gcc: what not in rejected(machine, gcc))


def _require_cpu_of_gcc(draft: Completion, name: str) -> None:
    def has_it(gcc: Compiler) -> bool:
        return draft.family.is_cpu_of(gcc, name)

    if draft.family.releases_with("gcc", has_it):
        require(draft, draft.cite(TargetTuple.cpu), f"does not know the CPU {name}", has_it)


def _require_cpu(draft: Completion, field: Key[str], name: str) -> None:
    """One that no clang knows is a loss of the backend's, and not a matter of releases."""
    if draft.family.releases_with("clang", lambda clang: clang.knows_cpu(name)):
        objection, flag = f"does not know the CPU {name}", draft.origin(field).flag
        require(draft, draft.cite(field), objection, lambda c: c.knows_cpu(name), bool(flag))


def later_release(draft: Completion) -> int | None:
    """The earliest that has the most of what this one lacks, unless this one was named."""
    compiler, toolchain = draft.compiler, draft.toolchain
    if toolchain.releases.get(compiler.dialect, _ANY) <= compiler.release or toolchain.takes:
        return None
    later = [n for lack in draft.lacks for n in lack.releases if n > compiler.release]
    return max(sorted(later), key=later.count, default=None)


def for_release(request: Draft, draft: Completion, release: int) -> Draft:
    """`request`, less its complaints of what that release has."""
    met = [lack for lack in draft.lacks if release in lack.releases]
    title = titled(draft.compiler.dialect, [release])
    again = request.copy()
    again.lacks = [lack for lack in request.lacks if lack not in met]
    needing = " and ".join(dict.fromkeys(lack.what for lack in met))
    again.warnings += _of_a_stand_in(draft, title)
    again.warnings.append(f"the answer is for {title}, the first that takes {needing}")
    return again


def speak(draft: Completion) -> None:
    """A clang that is too old for its line fails, and so do we. The rest draw a warning."""
    compiler = draft.compiler
    draft.warnings += _of_a_stand_in(draft, compiler.title)
    for lack in draft.lacks:
        is_too_old = any(release > compiler.release for release in lack.releases)
        fails = lack.stops_it and is_too_old and compiler.dialect == "clang"
        (draft.problems if fails else draft.warnings).append(_message(draft, lack))


def _of_a_stand_in(draft: Completion, title: str) -> list[str]:
    compiler, family = draft.compiler, draft.family
    named = draft.toolchain.releases.get(compiler.dialect, compiler.release)
    if named == compiler.release or family.name in draft.toolchain.takes:
        return []
    return [
        f"there are no facts of {titled(compiler.dialect, [named])} for {family.name}, so these "
        f"are those of {title}; for its own, see `targettuple probe`"
    ]


def _message(draft: Completion, lack: Lack) -> str:
    compiler = draft.compiler
    others = f"; it is in {titled(compiler.dialect, lack.releases)}" if lack.releases else ""
    return f"{compiler.title_of_lists} {lack.objection}{others}"
