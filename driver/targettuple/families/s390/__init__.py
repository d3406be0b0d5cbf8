"""IBM's 31-bit ESA/390, which GCC knows and clang does not."""

from __future__ import annotations

from ...model.machine import BIG
from ..small import Small
from ..small.fields import SmallTuple, architectures
from ..small.rows import Unprobed, Variant

VARIANTS = (Variant("s390", BIG, gnu="s390", debian="s390"),)


class S390Tuple(SmallTuple):
    arch = architectures(VARIANTS)


class S390(Small[S390Tuple]):
    name = "s390"
    machine = S390Tuple
    variants = VARIANTS
    tables = Unprobed(VARIANTS, 32, "binary128", char_signed=False)
    kernel = "s390"


FAMILY = S390()
