"""Which part of a picture is land, and which hexes that covers."""

import math
from collections import Counter
from statistics import fmean

from antiyoy_codec.generators.errors import InputError
from antiyoy_codec.generators.levels import outlines
from antiyoy_codec.generators.levels.grids import HexGrid, cells, mask_of
from antiyoy_codec.generators.levels.pixels import ALIKE, Picture, Pixels, Rgb, contrast, median, share, where

_NOISE = 12
_SAMPLES = [(x / 5, y / 5) for x in range(-2, 3) for y in range(-2, 3)]
"""The points of a hex that are looked at. Just under half must be land, so that thin capes survive."""


def trace(pixels: Pixels, grid: HexGrid, *, invert: bool, political: bool) -> dict[int, Rgb]:
    """The colour of each hex of land, with the shape as large as the grid holds it in proportion."""
    picture, land = _find_land(Picture.of(pixels), political)
    if not political:
        land ^= _blue_lakes(picture, land)
    if not land or (land == picture.all and (invert or not political)):
        raise InputError("the picture is all one colour, so it has no coast to trace")
    # Dust, lettering and far islets would widen the view, and so shrink the land that matters.
    land = picture.without_specks(picture.all ^ land if invert else land)
    (xs, ys), dry = picture.box(land), {divmod(at, picture.width): picture.colours[at] for at in cells(land)}
    if (
        share(picture.thick(land, picture.side // 100), land) < 0.2
        and 7 * min(len(xs), len(ys)) > picture.side
    ):
        raise InputError("the picture has only thin lines; if they are an outline, close its gaps or fill it")
    left, top = xs.start + len(xs) / 2, ys.start + len(ys) / 2
    scale = max(len(xs) / (2 * grid.right + 3**0.5 / 2), len(ys) / (2 * grid.bottom + 0.5))
    if grid.order % 3 == 0:  # The grid is a hexagon.
        scale = (max(math.hypot(x - left, y - top) for y, x in dry) + 0.5) / min(grid.right, grid.bottom)
    colours = {}
    for cell, (x, y) in grid.centres.items():
        points = (
            (math.floor(top + (y + v) * scale), math.floor(left + (x + u) * scale)) for u, v in _SAMPLES
        )
        if len(hits := [dry[point] for point in points if point in dry]) >= len(_SAMPLES) // 2:
            colours[cell] = median(hits)
    return colours


def _find_land(picture: Picture, political: bool, margins: int = 3) -> tuple[Picture, int]:
    """The picture without any margin, and the mask of its land."""
    half = max(picture.opacities) // 2
    shape, filled = where(opacity > half for opacity in picture.opacities), 0
    if share(shape, picture.all) >= 0.99:
        if political:
            shape = _unlike_the_sea(picture)
        elif outline := outlines.pen_outline(picture):
            shape, filled = outline
        elif sea := _blue_sea(picture):
            return picture, picture.all ^ sea
        else:
            shape = _foreground(picture)
            paper = outlines.paper_on_a_desk(picture, shape) if margins else None
            if paper and (drawing := _find_land(paper, political, margins - 1))[1]:
                return drawing
    if margins and (inner := _inside_margin(picture, shape)):
        inner, land = _find_land(inner, political, margins - 1)
        if 0.01 < share(land, inner.all) < 0.99:
            return inner, land
    if filled := filled or outlines.filled(picture, shape):
        return picture, filled & ~outlines.lakes(picture, shape, filled)
    return picture, shape


def _blue_sea(picture: Picture) -> int:
    """The blue of a map; 0 if there is none, or if it is more likely a silhouette, ruling or a tint."""
    blue = where(map(_is_blue, picture.colours))
    if not 0.03 < share(picture.thick(blue, picture.side // 100), picture.all) < 0.995:
        return 0
    others = picture.colours_in(picture.all ^ blue)
    water, ground = median(picture.colours_in(blue)), median(others)
    at_edge, brightness = share(blue, picture.edge), fmean(water)
    has_colour = fmean([max(each) - min(each) > 20 for each in others]) > 0.5
    is_green = ground[1] > max(ground[0], ground[2]) + 10
    is_sea = at_edge > 0.5 or (at_edge > 0.1 and brightness > (70 if has_colour else 150))
    is_lake = has_colour and (_variety(others) > 0.2 or (is_green and brightness > 70))
    return blue if (is_sea or is_lake) and contrast(water, ground) >= ALIKE else 0


def _blue_lakes(picture: Picture, land: int) -> int:
    """The wide patches of blue that lie within land of other colours."""
    blue, radius = land & where(map(_is_blue, picture.colours)), picture.side // 100
    lakes = sum(
        each for each in picture.groups(picture.thick(blue, radius)) if not each & picture.rim(land, 2)
    )
    ground = picture.thick(land & ~blue, radius)
    if not lakes or share(ground, land) < 0.1:  # Otherwise it is a blue shape with an outline.
        return 0
    water, shore = median(picture.colours_in(lakes)), median(picture.colours_in(ground))
    return lakes if contrast(water, shore) >= ALIKE else 0


def _is_blue(colour: Rgb) -> bool:
    """True from turquoise to the near black of deep water, but not for violet or a greyish green."""
    red, green, blue = colour
    over_green = blue > green + 3 or (blue > green - 20 and blue > red + 60)
    return over_green and blue > red + min(7 + red // 4, 18) and green > red - 25


def _variety(colours: list[Rgb]) -> float:
    """The share of the colours that are unlike the usual one."""
    usual = median(colours)
    return fmean([contrast(each, usual) > 32 for each in colours])


def _unlike_the_sea(picture: Picture) -> int:
    """A political map's land. Its sea is the colour of most of the edge, or else the blue at the edge."""
    for edge in (whole := picture.colours_in(picture.edge), list(filter(_is_blue, whole))):
        usual = median(edge)
        if 2 * sum(contrast(each, usual) < _NOISE for each in edge) > len(edge):
            return where(contrast(each, usual) >= _NOISE for each in picture.colours)
    return picture.all


def _foreground(picture: Picture) -> int:
    """What differs from the colour at the edges. Where dark and light share the edges, dark is land."""
    edge = sorted(picture.colours_in(picture.edge), key=sum)
    background = edge[int(0.6 * (len(edge) - 1))]
    contrasts = [contrast(each, background) for each in picture.colours]
    if max(contrasts) < _NOISE:
        return 0
    # On a clean background, the pale parts of a shape in several colours are land too.
    noise = sorted(contrast(each, background) for each in edge)[int(0.9 * (len(edge) - 1))]
    threshold = min(_best_split(Counter(contrasts)), 48 + 3 * noise)
    land = where(each > threshold for each in contrasts)
    land &= ~outlines.ruling(picture, land) | picture.thick(land, 2)
    if 0.1 < share(wide := picture.thick(land, 3), picture.edge) < 1:
        parts = wide, (sea := picture.all ^ wide), picture.rim(wide, 3), picture.rim(sea, 3)
        dry, wet, shore, shallows = (fmean([contrasts[at] for at in cells(each)]) for each in parts)
        # Shade has no sharp edge. A shadow may have one, but is only grey, and lies beside long lines.
        lines = picture.without_specks(land & ~picture.grow(wide, 2), picture.side // 2)
        is_shadow = lines and 0.35 * max(background) < min(median(picture.colours_in(wide))) < min(background)
        if is_shadow or shore - shallows < 0.3 * (dry - wet):
            cause = "the picture is unevenly lit and has no closed outline"
            raise InputError(f"{cause}; close its gaps, draw it darker or fill it")
    return land


def _best_split(counts: Counter[int]) -> int:
    """The threshold that parts counted values into the two most distinct groups (Otsu's method)."""
    number, total = counts.total(), sum(value * count for value, count in counts.items())
    below, sum_below, spreads = 0, 0, []
    for value in range(max(counts)):
        below, sum_below = below + counts[value], sum_below + value * counts[value]
        spreads.append((total * below - sum_below * number) ** 2 / max(below * (number - below), 1))
    return spreads.index(max(spreads)) + spreads.count(max(spreads)) // 2


def _inside_margin(picture: Picture, shape: int) -> Picture | None:
    """If the shape is a map or a frame set on a margin, the picture within it."""
    parts = picture.groups(shape, picture.top << picture.height // 2 * picture.width)
    frame = max(parts, key=lambda part: math.prod(map(len, picture.box(part))), default=1)
    (xs, ys), inset = picture.box(frame), 2 + picture.side // 150
    if len(xs) * len(ys) < len(picture.colours) / 4 or min(len(xs), len(ys)) < 16 + 2 * inset:
        return None
    box = mask_of(y * picture.width for y in ys) * mask_of(xs)
    inner = box & ~picture.grow(picture.rim(box, 1) | box & picture.edge, inset - 1)
    is_solid = share(shape, picture.rim(inner, 1)) > 0.9
    if is_solid and share(shape, box) > 0.5:
        paint = picture.colours_in(inner & shape & ~picture.rim(shape, 2) or shape)  # Fringes are blends.
        if _variety(paint) < 0.03 and fmean(map(_is_blue, paint)) < 0.5:
            return None  # A plain block with holes in it is a silhouette.
    if not is_solid and share(shape, picture.rim(box, 1) | box & picture.edge) < 0.9:
        return None
    return picture.cropped(xs[inset:-inset], ys[inset:-inset])
