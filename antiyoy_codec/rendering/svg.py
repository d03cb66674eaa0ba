"""Write a scene as SVG."""

from collections.abc import Sequence
from html import escape
from itertools import chain

from antiyoy_codec.rendering.grid import COLUMN_WIDTH, HALF_HEIGHT
from antiyoy_codec.rendering.shapes import Line, Point, Polygon, Scene, Shape, SymbolUse, TextShape

_FONTS = "DejaVu Sans, Verdana, sans-serif"


def to_svg(scene: Scene, box: tuple[int, int] | None = None, *, interactive: bool = False) -> str:
    """A document that needs no other file, and can also be put inside a web page. It is scaled to ``box``."""
    shapes = chain(*scene.layers.values())
    symbols = {shape.symbol.name: shape.symbol for shape in shapes if isinstance(shape, SymbolUse)}
    _, width, height = scene.fit(box or (scene.width, scene.height))
    grid = (
        f' data-origin="{scene.origin[0]} {scene.origin[1]}" data-row-step="0 {-2 * HALF_HEIGHT}"'
        f' data-column-step="{COLUMN_WIDTH} {-HALF_HEIGHT}"'
    )
    sea = ' class="sea"' if interactive else ""
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {scene.width} {scene.height}"{grid if interactive else ""} '
        f'role="img" font-family="{_FONTS}" stroke-linejoin="round" stroke-linecap="round">',
        f"<title>{_text(scene.description)}</title>",
        "<defs>",
        *(
            f'<g id="antiyoy-{name}">{"".join(map(element, each.shapes))}</g>'
            for name, each in symbols.items()
        ),
        "</defs>",
        f'<rect{sea} width="{scene.width}" height="{scene.height}" fill="{scene.background}"/>',
    ]
    for name, layer in scene.layers.items():
        elements = map(element, layer)
        lines += [f'<g class="{name}">', *elements, "</g>"] if interactive else elements
    return "\n".join([*lines, "</svg>\n"])


def element(shape: Shape) -> str:
    """Return the SVG element that draws a shape."""
    match shape:
        case Polygon(points, fill, stroke, width):
            edge = f' stroke="{stroke}" stroke-width="{_number(width)}"' if stroke else ""
            return f'<polygon points="{_points(points)}" fill="{fill or "none"}"{edge}/>'
        case Line(points, stroke, width):
            edge = f' stroke="{stroke}" stroke-width="{_number(width)}"'
            return f'<polyline points="{_points(points)}" fill="none"{edge}/>'
        case TextShape((x, y), text, size, fill, bold, centred):
            style = ' font-weight="bold"' * bold + ' text-anchor="middle"' * centred
            place = f'x="{_number(x)}" y="{_number(y)}"'
            return f'<text {place} font-size="{_number(size)}" fill="{fill}"{style}>{_text(text)}</text>'
        case SymbolUse(symbol, at, scale):
            resize = f" scale({_number(scale)})" if scale != 1 else ""
            return f'<use href="#antiyoy-{symbol.name}" transform="translate({_points([at])}){resize}"/>'


def _text(text: str) -> str:
    """Escaped to ASCII, so that the document survives being saved in any encoding."""
    return escape(text).encode("ascii", "xmlcharrefreplace").decode()


def _points(points: Sequence[Point]) -> str:
    return " ".join([f"{_number(x)},{_number(y)}" for x, y in points])


def _number(number: float) -> str:
    return f"{round(number, 2) + 0:g}"
