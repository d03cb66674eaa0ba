"""The fonts of a PNG. Pillow's own has only ASCII, so those that systems usually have come first."""

from contextlib import suppress

from PIL import ImageFont

from antiyoy_codec.rendering.lettering import respelt, width_of

Font = ImageFont.FreeTypeFont

_REGULAR = (
    "DejaVuSans.ttf", "verdana.ttf", "Verdana.ttf", "LiberationSans-Regular.ttf", "NotoSans-Regular.ttf",
    "NotoSansCJK-Regular.ttc", "msyh.ttc", "malgun.ttf", "Arial Unicode.ttf",
)  # fmt: skip
_BOLD = ("DejaVuSans-Bold.ttf", "verdanab.ttf", "Verdana Bold.ttf", "LiberationSans-Bold.ttf", *_REGULAR)
_PROBE_SIZE = 24
_NO_CHARACTER = "\uffff"


class Typecase:
    """The fonts of one picture, each opened when it is first needed."""

    def __init__(self) -> None:
        self._faces: dict[str, Font | None] = {}
        self._sized: dict[tuple[Font, int], Font] = {}
        self._glyphs: dict[tuple[Font, str], bytes] = {}

    def set(self, text: str, size: float, *, bold: bool) -> tuple[str, Font]:
        """The text as it can be shown, and a font in which it fits the room that the scene left for it."""
        face = self._face_for(text, _BOLD if bold else _REGULAR)
        shown = respelt(text, lambda character: self._has(face, character))
        room, needed = width_of(text, size, bold=bold) + size / 2, self._at(face, size).getlength(shown)
        return shown, self._at(face, size if needed <= room else size * room / needed)

    def _face_for(self, text: str, files: tuple[str, ...]) -> Font:
        """The first font that has every letter, or else the first of those that lack fewest."""
        gaps: dict[Font, int] = {}
        for face in filter(None, map(self._open, files)):
            gaps[face] = sum(not (each.isascii() or self._has(face, each)) for each in text)
            if not gaps[face]:
                break
        return min(gaps, key=gaps.__getitem__) if gaps else self._built_in()

    def _open(self, file: str) -> Font | None:
        if file not in self._faces:
            self._faces[file] = None
            with suppress(OSError):
                self._faces[file] = ImageFont.truetype(file, _PROBE_SIZE)
        return self._faces[file]

    def _built_in(self) -> Font:
        face = self._faces.get("") or ImageFont.load_default(_PROBE_SIZE)
        assert isinstance(face, Font), "given a size, Pillow returns an outline font or raises ImportError"
        self._faces[""] = face
        return face

    def _at(self, face: Font, size: float) -> Font:
        key = face, max(1, round(size))
        if key not in self._sized:
            self._sized[key] = face.font_variant(size=key[1])
        return self._sized[key]

    def _has(self, face: Font, character: str) -> bool:
        """A font draws every character that it lacks as the same box."""
        for each in character, _NO_CHARACTER:
            if (face, each) not in self._glyphs:
                self._glyphs[face, each] = bytes(face.getmask(each))
        return self._glyphs[face, character] != self._glyphs[face, _NO_CHARACTER]
