"""What x86 instructions need and where they lead, from iced-x86."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator
from itertools import accumulate, islice
from operator import add, attrgetter
from typing import Any

import iced_x86 as iced
from iced_x86 import FlowControl, Mnemonic, OpKind, Register

from ...model import code
from ...model.code import ASKS, INVALID, Flow, Hit, Link, Span
from .fields import FEATURES

_BATCH = 512  # instructions that are looked at together, and again if one is new or lacking
_CODE, _TARGET = attrgetter("code"), attrgetter("near_branch_target")
_CPUID = {number: name for name, number in vars(iced.CpuidFeature).items() if name.isupper()}
# Iced's name -> ours, where that is more than a change of case. A feature that the tuple does not
# hold stands for one that came with it.
_RENAMED = {
    **dict.fromkeys(("FPU", "FPU287", "FPU387"), "x87"),
    **{"SSE4_1": "sse4.1", "SSE4_2": "sse4.2", "BMI1": "bmi", "CMPXCHG16B": "cx16"},
    **{"PCLMULQDQ": "pclmul", "RDRAND": "rdrnd", "CET_SS": "shstk", "MONITORX": "mwaitx"},
    **{"HLE_OR_RTM": "rtm", "SGX1": "sgx", "AESKLE": "kl", "CLFSH": "sse2", "MONITOR": "sse3"},
    **{"RDTSCP": "sse4.2|sse4a", "TSC": "cx8", "MULTIBYTENOP": "cmov", "CET_IBT": "cmov"},
}
# Every processor has these, or takes them for a no-op, or only a kernel may use them.
_HARMLESS = frozenset(
    """INTEL8086 INTEL186 INTEL286 INTEL386 INTEL486 X64 SYSCALL SEP PAUSE MPX CLDEMOTE PREFETCHW
    PREFETCHITI MSR RDPMC SMAP SMM SMX VMX SVM INVEPT INVVPID SKINIT_OR_SVM""".split()
)
_BY_MNEMONIC: dict[object, tuple[str, ...]] = {
    **dict.fromkeys((Mnemonic.CPUID, Mnemonic.XGETBV), (ASKS,)),
    # Compilers write tzcnt for any processor, as the older ones take it for bsf.
    Mnemonic.TZCNT: (),
    # The first two do nothing without a shadow stack, and the others follow only if there is one.
    **dict.fromkeys((Mnemonic.RDSSPD, Mnemonic.RDSSPQ, Mnemonic.INCSSPD, Mnemonic.INCSSPQ), ()),
    Mnemonic.CRC32: ("crc32|sse4.2",),
    Mnemonic.INVALID: (INVALID,),
}
_FLOWS = {
    FlowControl.CALL: Flow.CALL,
    FlowControl.CONDITIONAL_BRANCH: Flow.BRANCH,
    FlowControl.XBEGIN_XABORT_XEND: Flow.BRANCH,
    FlowControl.UNCONDITIONAL_BRANCH: Flow.JUMP,
    FlowControl.INDIRECT_BRANCH: Flow.INDIRECT,
    FlowControl.RETURN: Flow.RETURN,
    FlowControl.EXCEPTION: Flow.TRAP,
}
_FAR_CALL = re.compile(rb"[\xe8\xe9](?=(...[\0-\x0f\xf0-\xff]))", re.S)
_IMMEDIATES = (OpKind.IMMEDIATE32, OpKind.IMMEDIATE32TO64, OpKind.IMMEDIATE64)
_SPELLINGS = {name.replace("-", ""): name for name in FEATURES.rows}


class Decoder(code.Decoder):
    tested_by_libraries = frozenset(
        "rtm pku rdrnd rdseed fxsr xsave xsavec ldmxcsr stmxcsr waitpkg".split()
    )
    sees_addresses = record_binds = True

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._bits = 64 if self.header.machine == 62 else 32
        self.resolver_relocation = 37 if self._bits == 64 else 42
        # Of iced's codes so far: those that the target runs, and what each other one lacks.
        self._fine: set[int] = set()
        self._bad: dict[int, tuple[str, ...]] = {}

    def _read(self, span: Span) -> iced.Decoder:
        return iced.Decoder(self._bits, span.code, ip=span.start)

    def _needs(self, instruction: iced.Instruction) -> Iterator[str]:
        if instruction.mnemonic in _BY_MNEMONIC:
            yield from _BY_MNEMONIC[instruction.mnemonic]
            return
        if self._bits == 64 and instruction.mnemonic in (Mnemonic.LAHF, Mnemonic.SAHF):
            yield "sahf"
        for name in (_CPUID[number] for number in instruction.cpuid_features()):
            if name not in _HARMLESS:
                plain = name.lower().replace("_", "")
                yield _RENAMED.get(name) or _SPELLINGS.get(plain, plain)

    def hits(self, span: Span) -> Iterator[Hit]:
        fine, bad, decoder = self._fine, self._bad, self._read(span)
        while decoder.can_decode:
            position, address = decoder.position, decoder.ip
            if fine.issuperset(set(map(_CODE, islice(decoder, _BATCH)))):
                continue
            decoder.position, decoder.ip = position, address
            for instruction in [each for each in islice(decoder, _BATCH) if each.code not in fine]:
                if (kind := instruction.code) not in bad:
                    bad[kind] = self.lacking(self._needs(instruction))
                if not bad[kind]:
                    fine.add(kind)
                yield from (Hit(instruction.ip, need) for need in bad[kind])

    def targets(self, span: Span) -> set[int]:
        return set(map(_TARGET, self._read(span)))

    def far_targets(self, span: Span) -> set[int]:
        """Without decoding: all that looks like a call or a jump with a 32-bit distance."""
        pieces = _FAR_CALL.split(span.code)
        ends = accumulate(
            map(len, pieces[:-1:2]), lambda end, gap: end + gap + 1, initial=span.start + 4
        )
        distances = struct.unpack(f"<{len(pieces) // 2}i", b"".join(pieces[1::2]))
        return set(map(add, islice(ends, 1, None), distances))

    def links(self, span: Span, table: int) -> Iterator[Link]:
        for each in self._read(span):
            if pointer := self._pointer(each, table):
                yield Link(each.ip, each.next_ip, Flow.ADDRESS, pointer)
            flow = Flow.TRAP if each.mnemonic == Mnemonic.HLT else _FLOWS.get(each.flow_control)
            if flow and (each.near_branch_target or flow not in code.TRANSFERS):
                yield Link(each.ip, each.next_ip, flow, each.near_branch_target)

    def _pointer(self, each: iced.Instruction, table: int) -> int:
        if each.is_ip_rel_memory_operand:
            return each.ip_rel_memory_address
        moves, last = each.mnemonic in (Mnemonic.MOV, Mnemonic.PUSH), each.op_count - 1
        if moves and not self.header.is_movable and each.op_kind(last) in _IMMEDIATES:
            return each.immediate(last)
        if not each.memory_displ_size or each.memory_base in (Register.ESP, Register.RSP):
            return 0
        if each.memory_base == Register.NONE:
            return each.memory_displacement
        # 32-bit PIC counts from the table, whose address may be in any register.
        return (table + each.memory_displacement) & 0xFFFFFFFF if self._bits == 32 else 0

    def text(self, span: Span) -> str:
        first = self._read(span.part(span.start, span.start + 15)).decode()
        return span.code[:4].hex(" ") if first.is_invalid else f"{first:ix}"
