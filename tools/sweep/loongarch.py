"""LoongArch command lines. The rules for its departures are those of the small families."""

from functools import partial

from .small import departures, draw_for, implied

__all__ = ["departures", "draw", "implied"]

draw = partial(draw_for, "loongarch")
