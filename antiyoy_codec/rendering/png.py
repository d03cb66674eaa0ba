"""A scene as PNG."""

import io
import math
from collections.abc import Iterable, Sequence

try:
    from PIL import Image, ImageDraw
except ImportError as error:
    raise ImportError(
        'PNG needs the "image" extra (Pillow): run pip install ".[image]" in the project\'s folder',
        name=__name__,
    ) from error

from antiyoy_codec.rendering.fonts import Typecase
from antiyoy_codec.rendering.palette import Rgb
from antiyoy_codec.rendering.shapes import Line, Point, Polygon, Scene, Shape, Stamp, Text

MAX_SIDE = 4096
_ZOOM = 1.5
_CANVAS_PIXELS = 30_000_000


def to_png(scene: Scene) -> bytes:
    """The scene at one and a half times its size, or as large as fits in ``MAX_SIDE`` pixels."""
    zoom = min(_ZOOM, MAX_SIDE / max(scene.width, scene.height))
    width, height = round(scene.width * zoom), round(scene.height * zoom)
    # Pillow does not smooth edges, so the picture is drawn larger and then reduced.
    fineness = min(max(math.isqrt(_CANVAS_PIXELS // (width * height)), 2), 4)
    canvas = Image.new("RGB", (width * fineness, height * fineness), scene.background)
    _Painter(canvas).paint(scene.shapes, (0, 0), zoom * fineness)
    buffer = io.BytesIO()
    canvas.reduce(fineness).save(buffer, "PNG")
    return buffer.getvalue()


class _Painter:
    def __init__(self, canvas: Image.Image) -> None:
        self._draw = ImageDraw.Draw(canvas)
        self._typecase = Typecase()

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
                case Text(at, text, size, fill, bold, centred):
                    shown, font = self._typecase.set(text, size * scale, bold=bold)
                    self._draw.text(placed(at)[0], shown, fill, font, anchor="ms" if centred else "ls")
                case Stamp(symbol, at, size):
                    self.paint(symbol.shapes, placed(at)[0], scale * size)

    def _stroke(self, points: Sequence[Point], colour: Rgb, width: float) -> None:
        pixels = max(1, round(width))
        self._draw.line(points, colour, pixels)
        if pixels > 2:
            for x, y in points:
                left, top = int(x) - (pixels - 1) // 2, int(y) - (pixels - 1) // 2
                self._draw.ellipse((left, top, left + pixels - 1, top + pixels - 1), colour)
