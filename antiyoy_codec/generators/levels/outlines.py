"""Finding an outline drawn on paper, which may be unevenly lit or ruled, and filling it."""

from functools import reduce
from itertools import pairwise
from operator import or_

from antiyoy_codec.generators.levels.grids import cells
from antiyoy_codec.generators.levels.pixels import ALIKE, Picture, contrast, median, share

_GREYS = [round(255 * 0.964**step) for step in range(57)]
_DARKER_BY = (14, 8, 4, 2, 2, 1)
"""By how many of the greys ink is darker than its paper. The most is tried first, to miss pale ruling."""
_FEWEST_RULED_LINES = 4


def pen_outline(picture: Picture) -> tuple[int, int] | None:
    """The ink of an outline with the same paper on both sides, and its filled shape; if there is one."""
    greys = bytes((3 * red + 6 * green + blue) // 10 for red, green, blue in reversed(picture.colours))
    dark = [int(greys.translate((b"1" * grey).ljust(256, b"0")), 2) for grey in _GREYS]
    # Shade is dark over a wide area, and ink only in thin lines.
    shade = [picture.thick(each, picture.side // 60) for each in dark[: -max(_DARKER_BY)]]
    inks = [reduce(or_, (dark[at + steps] & ~each for at, each in enumerate(shade))) for steps in _DARKER_BY]
    edges = reduce(or_, (darker & picture.rim(each, 2) for each, darker in zip(dark, dark[4:], strict=False)))
    for strong, ink in pairwise(inks):
        # Fainter ink counts near strong ink, since a line is never equally dark all along.
        pen = ink & picture.grow(strong, 6) & ~ruling(picture, ink)
        pen = picture.without_specks(pen, picture.side // 10)
        # A small outline beside a longer coast is a legend or a letter.
        shape = filled(picture, pen)
        if share(shape, picture.all) > 0.1 or (shape and share(picture.grow(shape, 3), edges) >= 0.5):
            sides = (picture.rim(each, 8) & ~picture.grow(ink) for each in (shape, picture.all ^ shape))
            inside, outside = (median(picture.colours_in(each)) for each in sides)
            return (pen, shape) if inside and outside and contrast(inside, outside) < 32 else None
    return None


def filled(picture: Picture, ink: int) -> int:
    """The shape that most of the ink encloses, with gaps of up to a tenth of the picture closed; or 0."""
    shapes = []
    for radius in (max(picture.side // part, 1) for part in (320, 160, 80, 40, 20)):
        paper = picture.all ^ picture.grow(ink, radius)
        outside = picture.flood(picture.edge & paper, paper)
        shape = picture.all ^ picture.grow(outside | picture.edge & ~ink, radius)
        shapes.append((picture.grow(paper ^ outside, radius) & shape, shape))
    # Wide bridges would also close bays, so take the narrowest that enclose most of what any can.
    least = max(0.6 * max(inside.bit_count() for inside, _ in shapes), 0.01 * len(picture.colours))
    inside, shape = next((each for each in shapes if each[0].bit_count() >= least), (0, 0))
    shape = picture.flood(inside, picture.thick(shape, picture.side // 120))
    return shape if share(picture.grow(shape, 2), ink) > 0.5 and share(ink, shape) < 0.3 else 0


def lakes(picture: Picture, ink: int, shape: int) -> int:
    """What is enclosed by the lines within a filled outline that do not touch its coast.

    Loops that are under a twentieth of the picture wide are taken for letters or symbols.
    """
    inland = ink & shape & ~picture.flood(ink & picture.rim(shape, 3), ink)
    gap = picture.side // 100
    paper = picture.all ^ picture.grow(inland, gap)
    enclosed = picture.all ^ picture.grow(picture.flood(picture.edge & paper, paper), gap)
    return picture.thick(enclosed, picture.side // 40) & shape


def paper_on_a_desk(picture: Picture, shape: int) -> Picture | None:
    """If the shape is a large, pale sheet with four straight sides, the upright part of it."""
    desk = picture.flood(picture.edge & ~shape, picture.all ^ shape)
    if not 0.25 < share(sheet := picture.all ^ desk, picture.all) < 1:
        return None
    points = [divmod(cell, picture.width) for cell in cells(picture.thick(sheet, 2) or sheet)]
    (y0, x0), (y1, x1), (y2, x2), (y3, x3) = (  # The corners, clockwise from the top left.
        max(points, key=lambda at: down * at[0] + right * at[1])
        for down, right in ((-1, -1), (-1, 1), (1, 1), (1, -1))
    )
    area = ((x2 - x0) * (y3 - y1) - (x3 - x1) * (y2 - y0)) / 2
    xs, ys = range(max(x0, x3) + 4, min(x1, x2) - 3), range(max(y0, y1) + 4, min(y2, y3) - 3)
    if not 0.94 < area / len(points) < 1.02 or len(xs) * len(ys) < area / 2:
        return None
    paper, around, holes = (
        median(picture.colours_in(each)) for each in (sheet, desk, picture.thick(sheet & ~shape, 3))
    )
    has_lake = holes and contrast(holes, around) < ALIKE
    return None if has_lake or sum(paper) < sum(around) or min(paper) < 100 else picture.cropped(xs, ys)


def ruling(picture: Picture, ink: int) -> int:
    """The ink of lines that run nearly straight across or down most of the picture, if there are several."""
    width, lines = picture.width, 0
    for edge, along, across, length in (
        (picture.left, 1, width, width),
        (picture.top, width, 1, picture.height),
    ):
        margin = length // 10
        ends = _follow(edge << margin * along, ink, along, across, length - 2 * margin - 1)[0]
        if len(list(picture.groups(ends))) >= _FEWEST_RULED_LINES:
            lines |= _follow(ends, ink, -along, across, length - margin - 1)[1]
            lines |= _follow(ends, ink, along, across, margin)[1]
    return lines


def _follow(ends: int, ink: int, along: int, across: int, steps: int) -> tuple[int, int]:
    """Follow ink, drifting at most one pixel in six. Returns the ends, and all pixels on the way."""
    passed = ends
    for step in range(steps):
        ends = ends << along if along > 0 else ends >> -along
        passed |= (ends := ink & (ends if step % 6 else ends | ends << across | ends >> across))
    return ends, passed
