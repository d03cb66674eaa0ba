"""Prepare names for display: escape, shorten, transliterate and measure them."""

import unicodedata
from collections.abc import Callable

from _lintkit.wording import printable

_MAX_LENGTH = 28

_LATIN = dict(
    zip(
        "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґўјљњђћџıłøđßæœ",
        "a b v g d e yo zh z i y k l m n o p r s t u f kh ts ch sh shch ' y ' e yu ya "  # noqa: SIM905
        "i yi ye g u j lj nj dj c dz i l o d ss ae oe".split(),
        strict=True,
    )
)

# Widths in ems, a little generous for DejaVu Sans and Verdana, which are wider than the other usual fonts.
_WIDTHS = (
    dict.fromkeys(" .,:;'|ijlIJіјı", 0.31)
    | dict.fromkeys("!()[]-/\\frt", 0.41)
    | dict.fromkeys("cszгтсэзья", 0.56)
    | dict.fromkeys("wмыюф#&+<=>", 0.82)
    | dict.fromkeys("mMW@%жшщМФЫ…", 0.96)
    | dict.fromkeys("ЖШЩЮ", 1.09)
)


def caption(text: str) -> str:
    """The text with control characters escaped, and truncated if it is longer than any real name."""
    shown = printable(text[: _MAX_LENGTH + 1])
    return shown if len(shown) <= _MAX_LENGTH else shown[: _MAX_LENGTH - 3] + "..."


def transliterate(text: str, can_show: Callable[[str], bool]) -> str:
    """The text with each character that cannot be shown put in plain Latin letters, or else as ``?``."""
    return "".join(each if each.isascii() or can_show(each) else _latin(each) for each in text)


def _latin(character: str) -> str:
    if spelling := _LATIN.get(character.lower()):
        return spelling.capitalize() if character.isupper() else spelling
    bare = "".join(
        part for part in unicodedata.normalize("NFKD", character) if not unicodedata.combining(part)
    )
    return bare if bare.isascii() else "?"


def text_width(text: str, size: float, *, bold: bool = False) -> float:
    """An estimate in pixels. The viewer of an SVG chooses the font, so the width cannot be measured."""
    return sum(map(_ems, text)) * size * (1.13 if bold else 1)


def _ems(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF":
        return 1.05
    return _WIDTHS.get(character, 0.72 if character.isupper() else 0.64)
