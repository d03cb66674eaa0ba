"""Kingdoms from the colours of a political map."""

from collections import Counter
from collections.abc import Mapping, Sequence

from antiyoy_codec.board import Owner
from antiyoy_codec.generators.errors import GenerationError
from antiyoy_codec.generators.levels.generic_provinces import Starts
from antiyoy_codec.generators.levels.grids import HexGrid, mask_of
from antiyoy_codec.generators.levels.pixels import ONE_COLOUR, Rgb, difference

_SMALLEST_KINGDOM = 0.01


def kingdoms_by_colour(
    grid: HexGrid, land: int, colours: Mapping[int, Rgb], seats: Sequence[Owner], rules: str
) -> Starts:
    """A kingdom for each of the commonest colours, each in the seat whose colour is most like its own.

    Further colours are neutral under generic rules. All other land goes to the nearest kingdom.
    """
    left = {cell: colour for cell, colour in colours.items() if land >> cell & 1}
    countries: dict[Rgb, int] = {}
    for usual, _ in Counter(left.values()).most_common():
        alike = [cell for cell, colour in left.items() if difference(colour, usual) < ONE_COLOUR]
        left = {cell: colour for cell, colour in left.items() if difference(colour, usual) >= ONE_COLOUR}
        # Borders and lettering give lone hexes, or a few, of a blended colour.
        least = max(_SMALLEST_KINGDOM * land.bit_count(), 2)
        parts = [part for part in grid.groups(mask_of(alike)) if part.bit_count() > 1]
        if any(part.bit_count() >= least for part in parts):
            countries[usual] = sum(parts)
    if len(countries) < 2:
        raise GenerationError("a political map needs land in two or more colours; try a larger size")
    largest = sorted(countries, key=lambda colour: -countries[colour].bit_count())
    claims, _ = grid.nearest(
        land, [countries[each] for each in largest[: len(seats) if rules == "slay" else None]]
    )
    free, seated, taken = list(seats[: len(largest)]), {}, 0
    for colour, claim in zip(largest[: len(seats)], claims, strict=False):
        seat = min(free, key=lambda seat: difference(_hue(seat.rgb), _hue(colour)))
        free.remove(seat)
        seated[seat], taken = claim & ~taken, taken | claim
    return Starts(land, [seated[seat] for seat in seats[: len(seated)]])


def _hue(colour: Rgb) -> Rgb:
    """The colour at full strength, so that pink is like red."""
    return tuple(255 * (channel - min(colour)) // (max(colour) - min(colour) or 1) for channel in colour)
