"""An RGB colour, and the colours of the background, the text and the marks."""

from functools import lru_cache
from typing import NamedTuple

from _lintkit.diagnostics import Severity
from antiyoy_codec.board import Owner
from antiyoy_codec.rendering.marks import MarkKind


class Rgb(NamedTuple):
    """A colour, from 0 to 255 a channel. It prints as ``#rrggbb``."""

    red: int
    green: int
    blue: int

    @classmethod
    def of(cls, number: int) -> "Rgb":
        """The colour ``0xRRGGBB``."""
        return cls(*number.to_bytes(3))

    def mix(self, other: "Rgb", share: float) -> "Rgb":
        """This colour with a share, from 0 to 1, of another mixed in."""
        return Rgb(*(round(mine + (theirs - mine) * share) for mine, theirs in zip(self, other, strict=True)))

    def text_colour(self) -> "Rgb":
        """DARK or LIGHT, whichever is easier to read on this colour."""
        return DARK if 0.3 * self.red + 0.59 * self.green + 0.11 * self.blue > 126 else LIGHT

    def __str__(self) -> str:
        return f"#{bytes(self).hex()}"


SEA = Rgb.of(0x363636)
PANEL = Rgb.of(0x272727)
DARK = Rgb.of(0x1D1B1E)
LIGHT = Rgb.of(0xFAF5E8)
FADED = Rgb.of(0xABA8A0)

MARK_COLOURS: dict[MarkKind, Rgb] = {
    Severity.ERROR: Rgb.of(0xFF4A3D),
    Severity.WARNING: Rgb.of(0xFFD21F),
    Severity.NOTE: Rgb.of(0x6FD3FF),
    "change": Rgb.of(0xFFFFFF),
    "province": Rgb.of(0xFFFFFF),
}


@lru_cache(typed=True)  # Typed, because the two games' colours of one name are equal.
def colour_of(owner: Owner) -> Rgb:
    """The colour of an owner's land."""
    return Rgb(*owner.rgb)
