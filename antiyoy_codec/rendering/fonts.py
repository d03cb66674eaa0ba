"""Choose fonts for a PNG. Pillow's own has only ASCII, so the usual system fonts are tried first."""

from contextlib import suppress
from functools import cache
from typing import cast

from PIL import ImageFont

from antiyoy_codec.rendering.captions import text_width, transliterate

Font = ImageFont.FreeTypeFont

_REGULAR = (
    "DejaVuSans.ttf", "verdana.ttf", "Verdana.ttf", "LiberationSans-Regular.ttf", "NotoSans-Regular.ttf",
    "NotoSansCJK-Regular.ttc", "msyh.ttc", "malgun.ttf", "Arial Unicode.ttf",
)  # fmt: skip
_BOLD = ("DejaVuSans-Bold.ttf", "verdanab.ttf", "Verdana Bold.ttf", "LiberationSans-Bold.ttf", *_REGULAR)
_PROBE_SIZE = 24
_NO_CHARACTER = "\uffff"


class FontCache:
    """The fonts of one picture, each opened when it is first needed."""

    def __init__(self) -> None:
        self._open = cache(_open)
        self._resize = cache(lambda font, size: font.font_variant(size=size))
        self._glyph = cache(lambda font, character: bytes(font.getmask(character)))

    def fit(self, text: str, size: float, *, bold: bool) -> tuple[str, Font]:
        """The text as it can be shown, and a font in which it fits the width that the scene left for it."""
        font = self._best_font(text, _BOLD if bold else _REGULAR)
        shown = transliterate(text, lambda character: self._has(font, character))
        available = text_width(text, size, bold=bold) + size / 2
        needed = self._resize(font, max(1, round(size))).getlength(shown)
        return shown, self._resize(font, max(1, round(size * (available / max(needed, available)))))

    def _best_font(self, text: str, files: tuple[str, ...]) -> Font:
        """The first font that has every letter, or else the first that lacks fewest, or else Pillow's own."""
        missing: dict[Font, int] = {}
        for font in filter(None, map(self._open, files)):
            missing[font] = sum(not (each.isascii() or self._has(font, each)) for each in text)
            if not missing[font]:
                break
        return min(missing, key=missing.__getitem__) if missing else cast(Font, self._open(None))

    def _has(self, font: Font, character: str) -> bool:
        """Whether the font has a character. It draws all that it lacks as the same box."""
        return self._glyph(font, character) != self._glyph(font, _NO_CHARACTER)


def _open(file: str | None) -> Font | None:
    """A system font, or None if it is not installed. Without a file name, Pillow's own font."""
    with suppress(OSError):
        return (
            ImageFont.truetype(file, _PROBE_SIZE) if file else cast(Font, ImageFont.load_default(_PROBE_SIZE))
        )
    return None
