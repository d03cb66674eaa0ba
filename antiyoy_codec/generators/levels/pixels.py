"""Plain pixels, and the small smoothed copy of them that is traced."""

from collections.abc import Iterable
from statistics import median_low
from typing import NamedTuple, TypeAlias

import attrs

from antiyoy_codec.generators.errors import SettingError
from antiyoy_codec.generators.levels.grids import Grid, cells
from antiyoy_codec.generators.settings import MAX_SIDE, shown, whole_number

MAX_PICTURE_SIDE = 4 * MAX_SIDE
WORKING_SIDE = 320
ONE_COLOUR = 20
"""Colours that differ by less in every channel count as the same."""
_LEAST_TO_BLUR = 100
_BITS_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")

Rgb: TypeAlias = tuple[int, ...]


@attrs.frozen
class Pixels:
    """A picture as four bytes a pixel (red, green, blue, opacity), row by row from the top left.

    That is the layout of a canvas's ``ImageData``, and of Pillow's ``image.convert("RGBA").tobytes()``.
    """

    width: int
    height: int
    rgba: bytes | bytearray | memoryview = attrs.field(repr=False)

    def __attrs_post_init__(self) -> None:
        needed = 4 * whole_number("width", self.width, 1, MAX_PICTURE_SIDE)
        needed *= whole_number("height", self.height, 1, MAX_PICTURE_SIDE)
        if not isinstance(self.rgba, bytes | bytearray | memoryview):
            raise SettingError(f"rgba must be bytes, not {shown(self.rgba)}")
        object.__setattr__(self, "rgba", bytes(self.rgba))
        if len(self.rgba) != needed:
            raise SettingError(
                f"rgba must hold {needed:,} bytes, four for each pixel, not {len(self.rgba):,}"
            )


class Box(NamedTuple):
    """A rectangle of pixels."""

    left: int
    top: int
    width: int
    height: int


class Picture(Grid):
    """Colours in a grid where corners touch. The cell of the pixel at x and y is ``y * width + x``."""

    def __init__(self, width: int, colours: list[Rgb], opacities: list[int]) -> None:
        self.width, self.height = width, len(colours) // width
        self.colours, self.opacities = colours, opacities
        self.side = max(self.width, self.height)
        self.all = (1 << len(colours)) - 1
        self._left = self.rectangle(Box(0, 0, 1, self.height))
        self._right = self._left << width - 1
        self.edge = self.rim(Box(0, 0, self.width, self.height))

    @classmethod
    def of(cls, pixels: Pixels) -> "Picture":
        """The pixels shrunk to the working size and blurred, since grain would riddle the land with holes."""
        width, height, data = pixels.width, pixels.height, bytes(pixels.rgba)
        step = -(-max(width, height) // WORKING_SIDE)
        window = max(step, 3 if min(width, height) >= _LEAST_TO_BLUR else 1)
        tall, wide = min(window, height), min(window, width)
        channels: list[list[int]] = [[], [], [], []]
        for top in range(0, height - tall + 1, step):
            rows = (data[4 * width * y : 4 * width * (y + 1)] for y in range(top, top + tall))
            sums = list(map(sum, zip(*rows, strict=True)))
            for number, channel in enumerate(channels):
                windows = zip(*(sums[4 * x + number :: 4 * step] for x in range(wide)), strict=False)
                channel += [total // (tall * wide) for total in map(sum, windows)]
        return cls((width - wide) // step + 1, list(zip(*channels[:3], strict=True)), channels[3])

    def grow(self, mask: int, steps: int = 1) -> int:
        """The pixels within so many steps of the mask."""
        for _ in range(steps):
            mask |= (mask & ~self._right) << 1 | (mask & ~self._left) >> 1
            mask = (mask | mask << self.width | mask >> self.width) & self.all
        return mask

    def shrink(self, mask: int, steps: int) -> int:
        """The pixels that are more than so many steps from any outside the mask."""
        return self.all ^ self.grow(self.all ^ mask, steps)

    def thick(self, mask: int, radius: int) -> int:
        """The mask without its parts that are at most twice ``radius`` wide."""
        return self.grow(self.shrink(mask, radius), radius)

    def without_specks(self, mask: int, least: int = 0) -> int:
        """The parts of the mask with over ``least`` pixels, and over a hundredth of the largest part's."""
        parts = list(self.groups(mask, mask & mask >> 1 & mask >> self.width or mask))
        least = max(least, max(map(int.bit_count, parts), default=0) // 100)
        return sum(part for part in parts if part.bit_count() > least)

    def rectangle(self, box: Box) -> int:
        """The mask of a box."""
        return (
            int(f"{(1 << box.width) - 1 << box.left:0{self.width}b}" * box.height, 2) << box.top * self.width
        )

    def rim(self, box: Box) -> int:
        """The mask of a box's outermost pixels."""
        inner = Box(box.left + 1, box.top + 1, box.width - 2, box.height - 2)
        return self.rectangle(box) ^ (self.rectangle(inner) if min(inner) > 0 else 0)

    def box(self, mask: int) -> Box:
        """The smallest box that holds a mask, which must not be empty."""
        numbers = cells(mask)
        xs, top = {cell % self.width for cell in numbers}, numbers[0] // self.width
        return Box(min(xs), top, max(xs) - min(xs) + 1, numbers[-1] // self.width - top + 1)

    def cropped(self, box: Box) -> "Picture":
        """The part of the picture in a box."""
        kept = cells(self.rectangle(box))
        return Picture(box.width, [self.colours[at] for at in kept], [self.opacities[at] for at in kept])

    def colours_in(self, mask: int) -> list[Rgb]:
        """The colours of the pixels in a mask."""
        return [self.colours[cell] for cell in cells(mask)]


def where(flags: Iterable[bool]) -> int:
    """The mask of the pixels whose flag is true."""
    return int(bytes(flags).translate(_BITS_TO_DIGITS)[::-1], 2)


def share(part: int, whole: int) -> float:
    """How much of the mask ``whole`` is in the mask ``part``, from 0 to 1."""
    return (part & whole).bit_count() / max(whole.bit_count(), 1)


def median_colour(colours: Iterable[Rgb]) -> Rgb:
    """The median of each channel."""
    return tuple(map(median_low, zip(*colours, strict=True)))


def difference(one: Rgb, other: Rgb) -> int:
    """The largest difference in a channel."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]), abs(one[2] - other[2]))
