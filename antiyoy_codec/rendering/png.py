"""Draw a scene as PNG, or a series of them as GIF, with Pillow."""

import io
import math
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import chain

try:
    from PIL import GifImagePlugin, Image, ImageChops, ImageDraw
except ImportError as error:
    raise ImportError(
        'A PNG or GIF needs the "image" extra (Pillow): run pip install ".[image]" in the project\'s folder',
        name=__name__,
    ) from error

from antiyoy_codec.rendering.fonts import FontCache
from antiyoy_codec.rendering.palette import Rgb
from antiyoy_codec.rendering.shapes import (
    MAX_PIXELS,
    Line,
    Point,
    Polygon,
    Scene,
    Shape,
    SymbolUse,
    TextShape,
)

_ZOOM = 1.5
_UNCHANGED = 255
"""The transparent index of a GIF's palette, which leaves 255 colours."""
_CANVAS_PIXELS = 30_000_000


def to_png(scene: Scene, box: tuple[int, int] | None = None) -> bytes:
    """The file of ``to_image``."""
    buffer = io.BytesIO()
    to_image(scene, box).save(buffer, "PNG")
    return buffer.getvalue()


def to_image(scene: Scene, box: tuple[int, int] | None = None) -> Image.Image:
    """The scene scaled to fit ``box``; by default at 1.5 times its size, if that is within the limit."""
    zoom, width, height = scene.fit(box) if box else scene.fit((MAX_PIXELS, MAX_PIXELS), _ZOOM)
    # Pillow does not smooth edges, so the picture is drawn larger and then reduced.
    oversampling = min(max(math.isqrt(_CANVAS_PIXELS // (width * height)), 2), 4)
    canvas = Image.new("RGB", (width * oversampling, height * oversampling), scene.background)
    _Painter(canvas).paint(chain(*scene.layers.values()), (0, 0), zoom * oversampling)
    return canvas.reduce(oversampling)


def encode_gif(frames: Iterable[tuple[Image.Image, int]]) -> bytes:
    """A looping GIF of images of one size, each with its milliseconds.

    Pillow's ``save`` would hold all the images at once. This holds two, and stores only the changed pixels.
    """
    parts: list[bytes] = []
    previous = None
    for image, duration in frames:
        # Median cut keeps the colours of large areas exact, so a repainted part matches its surroundings.
        frame = image.quantize(_UNCHANGED, Image.Quantize.MEDIANCUT)
        frame.putpalette(bytes(frame.getpalette() or ()).ljust(3 * 256, b"\0"))
        options = {"duration": duration, "disposal": 1, "include_color_table": True}
        if previous is None:
            parts += GifImagePlugin.getheader(frame.copy(), info={"loop": 0})[0]
        else:
            change = reduce(ImageChops.lighter, ImageChops.difference(image, previous).split())
            frame.paste(_UNCHANGED, mask=change.point(lambda level: 0 if level else 255))
            options["transparency"] = _UNCHANGED
        parts += GifImagePlugin.getdata(frame, (0, 0), **options)
        previous = image
    return b"".join([*parts, b";"])


class _Painter:
    def __init__(self, canvas: Image.Image) -> None:
        self._draw = ImageDraw.Draw(canvas)
        self._fonts = FontCache()

    def paint(self, shapes: Iterable[Shape], origin: Point, scale: float) -> None:
        def placed(*points: Point) -> list[Point]:
            return [(origin[0] + x * scale, origin[1] + y * scale) for x, y in points]

        for shape in shapes:
            match shape:
                case Polygon(points, fill, stroke, width):
                    if fill:
                        self._draw.polygon(placed(*points), fill)
                    if stroke:
                        self._stroke(placed(*points, points[0]), stroke, width * scale)
                case Line(points, stroke, width):
                    self._stroke(placed(*points), stroke, width * scale)
                case TextShape(at, text, size, fill, bold, centred):
                    shown, font = self._fonts.fit(text, size * scale, bold=bold)
                    self._draw.text(placed(at)[0], shown, fill, font, anchor="ms" if centred else "ls")
                case SymbolUse(symbol, at, size):
                    self.paint(symbol.shapes, placed(at)[0], scale * size)

    def _stroke(self, points: Sequence[Point], colour: Rgb, width: float) -> None:
        pixels = max(1, round(width))
        self._draw.line(points, colour, pixels)
        if pixels > 2:
            for x, y in points:
                left, top = int(x) - (pixels - 1) // 2, int(y) - (pixels - 1) // 2
                self._draw.ellipse((left, top, left + pixels - 1, top + pixels - 1), colour)
