"""Numbers and the names that they stand for, between clean text and values, in bulk."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from antiyoy_codec.board.enums import Colour, OpenEnum, Piece, Rank
from antiyoy_codec.board.fast_init import LookupTable
from antiyoy_codec.board.geometry import Position

_N = TypeVar("_N", bound=OpenEnum)

INTEGERS = LookupTable[str, int](int, map(str, range(-60, 101)))
DIGITS = LookupTable[int, str](str, range(-60, 101))
FLAG_WORDS = {True: "true", False: "false"}


def _by_digits(enum: type[_N]) -> LookupTable[str, _N]:
    return LookupTable(lambda digits: enum.from_number(int(digits)), (str(each.number) for each in enum))


def _digits_of(enum: type[_N]) -> LookupTable[_N, str]:
    return LookupTable(lambda each: str(each.number), enum)


COLOURS, COLOUR_DIGITS = _by_digits(Colour), _digits_of(Colour)
PIECES, PIECE_DIGITS = _by_digits(Piece), _digits_of(Piece)
RANKS, RANK_DIGITS = _by_digits(Rank), _digits_of(Rank)


def positions(rows: Sequence[str], columns: Sequence[str]) -> Iterator[Position]:
    """The positions that two columns of digits spell."""
    return zip(INTEGERS.map(rows), INTEGERS.map(columns), strict=True)


def columns(body: str, width: int, terminator: str = ",") -> list[list[str]]:
    """Each column of a clean list whose records are ``width`` fields with spaces between them."""
    fields = body.replace(terminator, " ").split()
    return [fields[index::width] for index in range(width)]
