"""Plain pixels, and the small smoothed copy of them that is traced."""

from collections.abc import Iterable
from statistics import median_low
from typing import TypeAlias

import attrs

from antiyoy_codec.generators.errors import SettingError
from antiyoy_codec.generators.levels.grids import Grid, cells
from antiyoy_codec.generators.settings import of_type, whole_number

MAX_PICTURE_SIDE, WORKING_SIDE, _LEAST_TO_BLUR = 32_768, 320, 100
ALIKE = 20
"""Colours that differ by less in every channel count as the same."""

Rgb: TypeAlias = tuple[int, ...]


@attrs.frozen
class Pixels:
    """A picture as red, green, blue and opacity bytes, row by row from the top left, as in ``ImageData``."""

    width: int
    height: int
    rgba: bytes | bytearray | memoryview = attrs.field(repr=False)

    def __attrs_post_init__(self) -> None:
        needed = 4 * whole_number("width", self.width, 1, MAX_PICTURE_SIDE)
        needed *= whole_number("height", self.height, 1, MAX_PICTURE_SIDE)
        of_type("rgba", self.rgba, bytes | bytearray | memoryview, "bytes")
        if (given := memoryview(self.rgba).nbytes) != needed:
            raise SettingError(f"rgba must hold {needed:,} bytes, four for each pixel, not {given:,}")


class Picture(Grid):
    """Colours in a grid where corners touch. The cell of the pixel at x and y is ``y * width + x``."""

    def __init__(self, width: int, colours: list[Rgb], opacities: list[int]) -> None:
        self.width, self.height = width, len(colours) // width
        self.colours, self.opacities = colours, opacities
        self.side, self.all = max(self.width, self.height), (1 << len(colours)) - 1
        self.left, self.top = int("1".zfill(width) * self.height, 2), (1 << width) - 1
        self.right = self.left << width - 1
        self.edge = self.left | self.right | self.top | self.top << len(colours) - width

    @classmethod
    def of(cls, pixels: Pixels) -> "Picture":
        """The pixels shrunk to the working size and blurred, since grain would riddle the land with holes."""
        width, height, data = pixels.width, pixels.height, bytes(pixels.rgba)
        step = -(-max(width, height) // WORKING_SIDE)
        window = min(max(step, 3 if min(width, height) >= _LEAST_TO_BLUR else 1), width, height)
        channels: list[list[int]] = [[], [], [], []]
        for top in range(0, height - window + 1, step):
            rows = (data[4 * width * y : 4 * width * (y + 1)] for y in range(top, top + window))
            sums = list(map(sum, zip(*rows, strict=True)))
            for number, channel in enumerate(channels):
                squares = zip(*(sums[4 * x + number :: 4 * step] for x in range(window)), strict=False)
                channel += [total // (window * window) for total in map(sum, squares)]
        return cls((width - window) // step + 1, list(zip(*channels[:3], strict=True)), channels[3])

    def grow(self, mask: int, steps: int = 1) -> int:
        """The pixels within so many steps of the mask."""
        for _ in range(steps):
            mask |= (mask & ~self.right) << 1 | (mask & ~self.left) >> 1
            mask = (mask | mask << self.width | mask >> self.width) & self.all
        return mask

    def rim(self, mask: int, steps: int) -> int:
        """The pixels of the mask that are within so many steps of one outside it."""
        return mask & self.grow(self.all ^ mask, steps)

    def thick(self, mask: int, radius: int) -> int:
        """The mask without its parts that are at most twice ``radius`` wide."""
        return self.grow(mask ^ self.rim(mask, radius), radius)

    def without_specks(self, mask: int, least: int = 0) -> int:
        """The parts of the mask with over ``least`` pixels, and over a hundredth of the largest part's."""
        parts = list(self.groups(mask, mask & mask >> 1 & mask >> self.width or mask))
        least = max(least, max(map(int.bit_count, parts), default=0) // 100)
        return sum(part for part in parts if part.bit_count() > least)

    def box(self, mask: int) -> tuple[range, range]:
        """The x and y that a mask spans."""
        ys, xs = zip(*(divmod(cell, self.width) for cell in cells(mask)), strict=True)
        return range(min(xs), max(xs) + 1), range(ys[0], ys[-1] + 1)

    def cropped(self, xs: range, ys: range) -> "Picture":
        """The part of the picture with these x and y."""
        kept = [y * self.width + x for y in ys for x in xs]
        return Picture(len(xs), [self.colours[at] for at in kept], [self.opacities[at] for at in kept])

    def colours_in(self, mask: int) -> list[Rgb]:
        """The colours of the pixels in a mask."""
        return [self.colours[cell] for cell in cells(mask)]


def where(flags: Iterable[bool]) -> int:
    """The mask of the pixels whose flag is true."""
    return int(bytes(flags).translate(bytes.maketrans(b"\0\1", b"01"))[::-1], 2)


def share(part: int, whole: int) -> float:
    """How much of the mask ``whole`` is in the mask ``part``, from 0 to 1."""
    return (part & whole).bit_count() / max(whole.bit_count(), 1)


def median(colours: Iterable[Rgb]) -> Rgb:
    """The median of each channel."""
    return tuple(map(median_low, zip(*colours, strict=True)))


def contrast(one: Rgb, other: Rgb) -> int:
    """The largest difference in a channel."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]), abs(one[2] - other[2]))
