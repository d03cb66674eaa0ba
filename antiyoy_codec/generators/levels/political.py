"""Kingdoms from the colours of a political map."""

from collections import Counter
from collections.abc import Sequence
from itertools import product

from antiyoy_codec.board import Owner
from antiyoy_codec.generators.errors import GenerationError
from antiyoy_codec.generators.levels.generic_provinces import Starts
from antiyoy_codec.generators.levels.grids import HexGrid, mask_of
from antiyoy_codec.generators.levels.land import joined
from antiyoy_codec.generators.levels.pixels import ALIKE, Rgb, contrast


def kingdoms_by_colour(grid: HexGrid, colours: dict[int, Rgb], seats: Sequence[Owner], rules: str) -> Starts:
    """A kingdom for each of the commonest colours, in the seat most like it. Further colours are neutral."""
    land = left = joined(grid, mask_of(colours))
    countries: dict[Rgb, int] = {}
    for usual, _ in Counter(colours.values()).most_common():
        alike = left & mask_of(at for at, colour in colours.items() if contrast(colour, usual) < ALIKE)
        # Borders and lettering give a few hexes of a blended colour. Those go to the nearest country.
        parts, left = [part for part in grid.groups(alike) if part.bit_count() > 1], left ^ alike
        if any(100 * part.bit_count() >= land.bit_count() for part in parts):
            countries[usual] = sum(parts)
    if len(countries) < 2:
        raise GenerationError("a political map needs land in two or more colours; try a larger size")
    largest = sorted(countries, key=lambda each: -countries[each].bit_count())
    kept = largest[: len(seats)] if rules == "slay" else largest
    claims, taken = grid.nearest(land, [countries[each] for each in kept])[0], 0
    for colour, claim in zip(kept, claims, strict=True):
        countries[colour], taken = claim & ~taken, taken | claim
    seats, seated = seats[: len(largest)], dict[Owner, Rgb]()
    pairs = product(seats, largest[: len(seats)])
    for seat, colour in sorted(pairs, key=lambda pair: contrast(_hue(pair[0].rgb), _hue(pair[1]))):
        if seat not in seated and colour not in seated.values():
            seated[seat] = colour
    return Starts(land, [countries[seated[seat]] for seat in seats])


def _hue(colour: Rgb) -> Rgb:
    """The colour at full strength, so that pink is like red."""
    return tuple(255 * (channel - min(colour)) // (max(colour) - min(colour) or 1) for channel in colour)
