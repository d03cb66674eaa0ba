"""Fingerprints, for finding copies of a level."""

import hashlib
import json
from collections.abc import Collection
from itertools import permutations
from operator import add, neg

from antiyoy_codec.board import Level, Position, traversal
from antiyoy_codec.errors import require_type


def fingerprint(level: Level, *, outline: bool = False) -> str:
    """Return 64 hexadecimal digits, which are the same for levels that differ only in the order of records.

    The order of the turns and of the messages counts. Spelling, layout, ``about`` and HD history do not.
    With ``outline`` only the shape of the land counts: in any format, wherever it lies, turned or mirrored.
    """
    require_type(level, Level, "level", "a level")
    require_type(outline, bool, "outline", "True or False")
    if outline:
        content: object = _standard_shape(level.board.keys())
    else:
        turns = [each.colour for each in getattr(level, "players", ())]
        content = [level.format, traversal.unordered(level), turns]
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()


def _standard_shape(land: Collection[Position]) -> tuple[int, list[int]]:
    """Return a width, and the hexes numbered row by row. A shift, turn or flip does not change them.

    A hex has three cube coordinates: its row, its column, and minus their sum. The twelve turns and flips
    take any two of them, both negated or neither, as the new row and column. The least result is the
    standard. Results are compared first by their sums, so that usually only one of the twelve is sorted.
    """
    if not land:
        return 0, []
    rows, columns = map(list, zip(*land, strict=True))
    diagonals = list(map(add, rows, columns))
    as_they_are = [rows, columns, list(map(neg, diagonals))]
    negated = [list(map(neg, rows)), list(map(neg, columns)), diagonals]
    views = []
    for axes in as_they_are, negated:
        measured = [(sum(axis) - min(axis) * len(axis), axis) for axis in axes]
        for (row_sum, new_rows), (column_sum, new_columns) in permutations(measured, 2):
            views.append(((row_sum, column_sum), new_rows, new_columns))
    least_sums = min(sums for sums, _, _ in views)
    return min(_numbered(rows, columns) for sums, rows, columns in views if sums == least_sums)


def _numbered(rows: list[int], columns: list[int]) -> tuple[int, list[int]]:
    width = max(columns) - min(columns) + 1
    first = min(rows) * width + min(columns)
    return width, sorted([row * width + column - first for row, column in zip(rows, columns, strict=True)])
