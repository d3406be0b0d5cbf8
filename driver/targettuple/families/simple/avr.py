"""AVR: double may have 32 bits or 64."""

from __future__ import annotations

from ...model.field import Field
from . import family

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.target import TargetTuple


class Simple(family.Simple):
    own_fields = (
        Field(
            "long_double",
            "the format of double and long double",
            ("binary32", "binary64"),
            {"-mdouble=32": "binary32", "-mdouble=64": "binary64"},
            default="binary32",
            links=True,
            cc1={"binary64": "-mdouble=64"},
        ),
    )

    def gcc_cpu(self, cpu: str) -> str:
        return "avr2" if cpu == family.GENERIC else cpu  # what clang builds for with no -mmcu

    def type_flags(self, target: TargetTuple) -> list[str]:
        return ["-mdouble=64"] * (target.long_double == "binary64")
