"""Finding an outline drawn on paper, which may be unevenly lit or ruled, and filling it."""

from antiyoy_codec.generators.levels.pixels import Box, Picture, difference, median_colour, share

_SHADE = 0.93
"""Brightness is compared in steps of this ratio."""
_DARKEST_PAPER = 22
_CONTRASTS = (7, 4, 2, 1)
"""By how many steps ink may be darker than its paper. The strongest is tried first, to miss pale ruling."""
_FEWEST_RULED_LINES = 4


def pen_outline(picture: Picture) -> tuple[int, int] | None:
    """The ink of an outline with the same paper on both sides, and its filled shape; if there is one."""
    pen = picture.side // 60
    greys = bytes((3 * red + 6 * green + blue) // 10 for red, green, blue in reversed(picture.colours))
    limits = (round(255 * _SHADE**step) for step in range(_DARKEST_PAPER + max(_CONTRASTS)))
    darker = [int(greys.translate((b"1" * limit).ljust(256, b"0")), 2) for limit in limits]
    # Shade is dark over a wide area, and ink only in thin lines.
    shaded = [picture.thick(each, pen) for each in darker[:_DARKEST_PAPER]]
    for contrast in _CONTRASTS:
        ink = 0
        for step, shade in enumerate(shaded):
            ink |= darker[step + contrast] & ~shade
        if share(ink, picture.all) > 0.25:
            break
        ink = picture.without_specks(ink & ~ruling(picture, ink), picture.side // 10)
        if shape := filled(picture, ink):
            paper = picture.all ^ picture.grow(ink)
            inside, outside = shape ^ picture.shrink(shape, 2 * pen), picture.grow(shape, pen) ^ shape
            sides = [median_colour(picture.colours_in(each & paper or each)) for each in (inside, outside)]
            return (ink, shape) if all(sides) and difference(*sides) < 32 else None
    return None


def filled(picture: Picture, ink: int) -> int:
    """The shape that most of the ink encloses, with gaps of up to a tenth of the picture closed; or 0."""
    shapes = []
    for radius in sorted({1, *(max(picture.side // part, 1) for part in (160, 80, 40, 20))}) if ink else ():
        paper = picture.all ^ picture.grow(ink, radius)
        outside = picture.flood(picture.edge & paper, paper)
        shape = picture.all ^ picture.grow(outside | picture.edge & ~ink, radius)
        shapes.append((picture.grow(paper ^ outside, radius) & shape, shape))
    largest = max((inside.bit_count() for inside, _ in shapes), default=0)
    if largest < 0.03 * picture.all.bit_count():
        return 0
    # Wide bridges would also close bays, so take the narrowest that enclose most of what any can.
    inside, shape = next(each for each in shapes if each[0].bit_count() >= 0.6 * largest)
    shape = picture.flood(inside, picture.thick(shape, picture.side // 120))
    return shape if share(picture.grow(shape, 2), ink) > 0.5 and share(ink, shape) < 0.3 else 0


def ruling(picture: Picture, ink: int) -> int:
    """The ink of lines that run nearly straight across or down most of the picture, if there are several."""
    width, height = picture.width, picture.height
    lines = 0
    for start, along, across, length in (
        (Box(width // 10, 0, 1, height), 1, width, width),
        (Box(0, height // 10, width, 1), width, 1, height),
    ):
        far = 8 * length // 10
        ends, _ = _follow(picture.rectangle(start) & ink, ink, along, across, far)
        if len(list(picture.groups(ends))) >= _FEWEST_RULED_LINES:
            lines |= _follow(ends, ink, -along, across, far + length // 10)[1]
            lines |= _follow(ends, ink, along, across, length - far - length // 10 - 1)[1]
    return lines


def _follow(run: int, ink: int, along: int, across: int, steps: int) -> tuple[int, int]:
    """Follow ink, drifting at most one pixel in six. Returns the ends, and all pixels on the way."""
    passed = run
    for step in range(steps):
        run = run << along if along > 0 else run >> -along
        run = ink & (run if step % 6 else run | run << across | run >> across)
        passed |= run
    return run, passed
