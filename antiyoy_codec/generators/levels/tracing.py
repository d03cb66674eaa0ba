"""Which part of a picture is land, and which hexes that covers."""

import math
from collections import Counter
from statistics import fmean

from antiyoy_codec.generators.errors import InputError
from antiyoy_codec.generators.levels import outlines
from antiyoy_codec.generators.levels.grids import HexGrid, cells
from antiyoy_codec.generators.levels.pixels import (
    ONE_COLOUR,
    Box,
    Picture,
    Rgb,
    difference,
    median_colour,
    share,
    where,
)

_FAINTEST = 12
"""The least difference in a channel, out of 255, that is taken for more than noise."""
_SAMPLES = [(x / 5, y / 5) for x in range(-2, 3) for y in range(-2, 3)]
"""The points of a hex that are looked at, measured from its centre."""
_LEAST_COVER = 0.45
"""Less than half, so that a leg or a peninsula that is one hex wide survives."""


def trace(picture: Picture, grid: HexGrid, *, invert: bool, political: bool) -> dict[int, Rgb]:
    """The colour of each hex of land, with the shape as large as the grid holds it in proportion."""
    picture, land = _find_land(picture, political)
    if not land or (land == picture.all and (invert or not political)):
        raise InputError("the picture is all one colour, so it has no coast to trace")
    # Dust, lettering and far islets would widen the view, and so shrink the land that matters.
    land = picture.without_specks(picture.all ^ land if invert else land)
    box, centres, pixels = picture.box(land), grid.centres(), set(cells(land))
    if share(picture.thick(land, picture.side // 100), land) < 0.2 and min(box[2:]) > picture.side / 7:
        raise InputError("the picture has only thin lines; if they are an outline, close its gaps or fill it")
    right, bottom = map(max, zip(*centres.values(), strict=True))
    left, top = box.left + box.width / 2, box.top + box.height / 2
    scale = max(box.width / (2 * right + 3**0.5 / 2), box.height / (2 * bottom + 0.5))
    if grid.order % 3 == 0:  # The grid is a hexagon.
        reach = max(math.hypot(at % picture.width - left, at // picture.width - top) for at in pixels)
        scale = (reach + 0.5) / min(right, bottom)
    colours = {}
    for cell, (x, y) in centres.items():
        points = ((left + (x + across) * scale, top + (y + down) * scale) for across, down in _SAMPLES)
        hits = [math.floor(y) * picture.width + int(x) for x, y in points if 0 <= x < picture.width]
        if len(hits := [at for at in hits if at in pixels]) > _LEAST_COVER * len(_SAMPLES):
            colours[cell] = median_colour(picture.colours[at] for at in hits)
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
    if margins and shape and (inner := _inside_margin(picture, shape)):
        inner, land = _find_land(inner, political, margins - 1)
        if 0.01 < share(land, inner.all) < 0.99:
            return inner, land
    if not filled and share(shape, whole := outlines.filled(picture, shape)) < 0.2:
        filled = whole
    return picture, filled or shape


def _blue_sea(picture: Picture) -> int:
    """The blue of a map; 0 if there is none, or if it is more likely a silhouette, ruling or a tint."""
    blue = where(map(_is_blue, picture.colours))
    if (
        not 0.03 < share(blue, picture.all) < 0.995
        or share(picture.thick(blue, picture.side // 100), blue) < 0.5
    ):
        return 0
    others = picture.colours_in(picture.all ^ blue)
    water, ground = median_colour(picture.colours_in(blue)), median_colour(others)
    at_edge, brightness = share(blue, picture.edge), fmean(water)
    has_colour = fmean([max(each) - min(each) > 20 for each in others]) > 0.5
    is_green = ground[1] > max(ground[0], ground[2]) + 10
    is_sea = (
        at_edge > 0.5
        or (at_edge > 0.1 and brightness > (70 if has_colour else 150))
        or (has_colour and (_variety(others) > 0.2 or (is_green and brightness > 70)))
    )
    return blue if is_sea and difference(water, ground) >= ONE_COLOUR else 0


def _is_blue(colour: Rgb) -> bool:
    """True from turquoise to the near black of deep water, but not for violet or a greyish green."""
    red, green, blue = colour
    over_green = blue > green + 3 or (blue > green - 20 and blue > red + 60)
    return over_green and blue > red + min(7 + red // 4, 18) and green > red - 25


def _variety(colours: list[Rgb]) -> float:
    """The share of the colours that are unlike the usual one."""
    usual = median_colour(colours)
    return fmean([difference(each, usual) > 32 for each in colours])


def _unlike_the_sea(picture: Picture) -> int:
    """A political map's land. Its sea is the colour of most of the edge, or else the blue at the edge."""
    edge = picture.colours_in(picture.edge)
    for colours in (edge, list(filter(_is_blue, edge))):
        usual = median_colour(colours)
        if 2 * sum(difference(each, usual) < ONE_COLOUR for each in colours) > len(colours):
            return where(difference(each, usual) >= ONE_COLOUR for each in picture.colours)
    return picture.all


def _foreground(picture: Picture) -> int:
    """What differs from the colour at the edges. Where dark and light share the edges, dark is land."""
    edge = sorted(picture.colours_in(picture.edge), key=sum)
    background = edge[int(0.6 * (len(edge) - 1))]
    differences = [difference(each, background) for each in picture.colours]
    if max(differences) < _FAINTEST:
        return 0
    # On a clean background, the pale parts of a shape in several colours are land too.
    noise = sorted(difference(each, background) for each in edge)[int(0.9 * (len(edge) - 1))]
    threshold = min(_best_split(Counter(differences)), 48 + 3 * noise)
    land = where(each > threshold for each in differences)
    land &= ~outlines.ruling(picture, land) | picture.thick(land, 2)
    if 0.1 < share(land, picture.edge) < 1:
        sea = picture.all ^ land
        dry, wet, shore, shallows = (
            fmean([differences[at] for at in cells(each)])
            for each in (land, sea, land & picture.grow(sea, 3), sea & picture.grow(land, 3))
        )
        if shore - shallows < 0.3 * (dry - wet):
            raise InputError(
                "the picture has uneven light but no closed outline or solid shape; "
                "draw the outline darker and without gaps, or fill it"
            )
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
    middle = picture.rectangle(Box(0, picture.height // 2, picture.width, 1))
    boxes = (picture.box(part) for part in picture.groups(shape, middle))
    box = max(boxes, key=lambda each: each.width * each.height, default=Box(0, 0, 0, 0))
    inset = 2 + min(box.width, box.height) // 100
    inner = Box(box.left + inset, box.top + inset, box.width - 2 * inset, box.height - 2 * inset)
    if box.width * box.height < len(picture.colours) / 4 or min(inner.width, inner.height) < 16:
        return None
    is_solid = share(shape, picture.rim(inner)) > 0.9
    if is_solid and share(shape, picture.rectangle(box)) > 0.5:
        body = shape & picture.rectangle(inner)
        paint = picture.colours_in(picture.shrink(body, 2) or body)  # Colours blend at the fringes.
        if _variety(paint) < 0.03 and fmean(map(_is_blue, paint)) < 0.5:
            return None  # A plain block with holes in it is a silhouette.
    return picture.cropped(inner) if is_solid or share(shape, picture.rim(box)) >= 0.9 else None
