"""The games' colours, and ours."""

from typing import NamedTuple
from zlib import crc32

from _lintkit.diagnostics import Severity
from antiyoy_codec.board import Colour, HdColour, Owner


class Rgb(NamedTuple):
    """A colour, from 0 to 255 a channel. It prints as ``#rrggbb``."""

    red: int
    green: int
    blue: int

    @classmethod
    def of(cls, number: int) -> "Rgb":
        """The colour ``0xRRGGBB``."""
        return cls(*number.to_bytes(3))

    def towards(self, other: "Rgb", share: float) -> "Rgb":
        """This colour with a share of another mixed in."""
        return Rgb(*(round(mine + (theirs - mine) * share) for mine, theirs in zip(self, other, strict=True)))

    def contrast(self) -> "Rgb":
        """Ink or paper, whichever is easier to read on this colour."""
        return INK if 0.3 * self.red + 0.59 * self.green + 0.11 * self.blue > 126 else PAPER

    def __str__(self) -> str:
        return f"#{bytes(self).hex()}"


SEA = Rgb.of(0x363636)
PANEL = Rgb.of(0x272727)
INK = Rgb.of(0x1D1B1E)
PAPER = Rgb.of(0xFAF5E8)
FADED = Rgb.of(0xABA8A0)

SEVERITIES = {
    Severity.ERROR: Rgb.of(0xFF4A3D),
    Severity.WARNING: Rgb.of(0xFFD21F),
    Severity.NOTE: Rgb.of(0x6FD3FF),
}

# Two tables, because the games share names but not shades, and members that share a name are equal.
_CLASSIC: dict[Owner, int] = {
    Colour.GREEN: 0x60B55C,
    Colour.RED: 0xB55C77,
    Colour.BLUE: 0x735CB5,
    Colour.CYAN: 0x5CB5B0,
    Colour.YELLOW: 0xB5BC64,
    Colour.RUST: 0xA74E40,
    Colour.DARK_GREEN: 0x3E8137,
    Colour.NEUTRAL: 0x666666,
    Colour.OLIVE: 0x80A32F,
    Colour.MAGENTA: 0xB55DAD,
    Colour.ORANGE: 0xCD782E,
}
_HD: dict[Owner, int] = {
    HdColour.GRAY: 0x848484,
    HdColour.YELLOW: 0xB7BC64,
    HdColour.GREEN: 0x95BC66,
    HdColour.AQUA: 0x66BC9B,
    HdColour.CYAN: 0x74ACC2,
    HdColour.BLUE: 0x9393C1,
    HdColour.PURPLE: 0xC189BB,
    HdColour.RED: 0xC38797,
    HdColour.BROWN: 0xBD9A7B,
    HdColour.MINT: 0x5AAD71,
    HdColour.LAVENDER: 0x8085E8,
    HdColour.BRASS: 0xA9A438,
    HdColour.ICE: 0x6BC6C4,
    HdColour.ROSE: 0xB7676F,
    HdColour.ALGAE: 0x80D07B,
    HdColour.ORCHID: 0xD882CF,
    HdColour.WHISKEY: 0xD79B61,
}


def colour_of(owner: Owner) -> Rgb:
    """The colour of an owner's land. One that the game lacks gets a pale shade that follows from its name."""
    if owner.is_known:
        return Rgb.of((_HD if isinstance(owner, HdColour) else _CLASSIC)[owner])
    return Rgb.of(crc32(ascii(owner.value).encode()) >> 8).towards(PAPER, 0.6)
