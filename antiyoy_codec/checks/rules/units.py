"""Rules on units."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from _lintkit.diagnostics import Severity
from antiyoy_codec.board import Piece, Position, Rank
from antiyoy_codec.board.bounds import FIELD
from antiyoy_codec.board.phrases import describe_hexes
from antiyoy_codec.board.traversal import evolve_any
from antiyoy_codec.checks.records import Original, land_of
from antiyoy_codec.checks.registry import Finding, rule
from antiyoy_codec.classic import ClassicLevel
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.hd import HdLevel


class _ListedUnit(NamedTuple):
    """A unit, and the record that lists it."""

    position: Position
    rank: Rank
    field: str
    number: int

    def finding(self, effect: str, *, certain: bool = False) -> Finding:
        name = self.rank if self.rank.is_known else "unit"
        message = f"the {name} at {self.position} {effect}"
        return Finding(message, [self.position], self.field, self.number, certain=certain)


def _units(level: Original) -> list[_ListedUnit]:
    if level.format == "classic":
        return [
            _ListedUnit(each.position, each.rank, "units", index) for index, each in enumerate(level.units)
        ]
    return [
        _ListedUnit(each.position, each.unit, "land", index)
        for index, each in enumerate(level.land)
        if each.unit
    ]


@rule("unit-outside-field", Severity.ERROR)
def unit_outside_field(level: ClassicLevel) -> Iterator[Finding]:
    """A unit outside rows 0 to 84 and columns 0 to 54 crashes the game."""
    for unit in _units(level):
        if unit.position not in level.board and unit.position not in FIELD:
            yield unit.finding("is outside the field: the game crashes")


@rule("unit-on-sea", Severity.WARNING)
def unit_on_sea(level: ClassicLevel) -> Iterator[Finding]:
    """The game drops a unit that stands on a hex missing from the land."""
    for unit in _units(level):
        if unit.position not in level.board and unit.position in FIELD and unit.rank.is_known:
            yield unit.finding("stands in the sea and will vanish")


@unit_outside_field.repair("drop the unit", unsafe=True)
@unit_on_sea.repair("drop the unit", unsafe=True)
def _drop_units_at_sea(level: ClassicLevel) -> ClassicLevel:
    return evolve(level, units=[each for each in level.units if each.position in level.board])


@rule("unknown-rank", Severity.ERROR, local=True)
def unknown_rank(level: Original) -> Iterator[Finding]:
    """A strength outside 1 to 4 crashes the game as soon as the unit comes into view."""
    for unit in _units(level):
        if not unit.rank.is_known:
            yield unit.finding(
                f"has strength {unit.rank}, not 1 to 4: the game crashes when it comes into view"
            )


@unknown_rank.repair("take the nearest strength", unsafe=True)
def _clamp_ranks(level: Original) -> Original:
    def nearest(rank: Rank) -> Rank:
        return Rank.from_number(min(max(rank.number, 1), 4))

    if level.format == "classic":
        return evolve(level, units=[evolve(each, rank=nearest(each.rank)) for each in level.units])
    return evolve(
        level, land=[evolve(each, unit=nearest(each.unit)) if each.unit else each for each in level.land]
    )


@rule("unit-on-piece", Severity.ERROR, local=True)
def unit_on_piece(level: Original) -> Iterator[Finding]:
    """A unit on a hex with an object crashes the game if no level has been loaded since launch. Otherwise the
    unit replaces the object."""
    units = _units(level)
    # A classic code places the units after all the land, and a legacy code each one with its hex.
    taken = {unit.position for unit in units}
    listed = [pair for pair in enumerate(land_of(level)) if pair[1].position in taken] if units else []
    is_legacy = level.format == "legacy"
    pieces = {
        each.position: (index, each.piece)
        for index, each in (listed[::-1] if is_legacy else listed)
        if not is_legacy or each.piece.number > 0
    }
    for unit in units:
        index, piece = pieces.get(unit.position, (0, Piece.NONE))
        if piece.number > 0 and (not is_legacy or index <= unit.number):
            name = piece if piece.is_known else "unknown object"
            yield unit.finding(f"shares its hex with the {name}: the game crashes if this is its first level")


@unit_on_piece.repair("remove the object, as the game does when it survives", unsafe=True)
def _clear_under_units(level: Original) -> Original:
    taken = {unit.position for unit in _units(level)}
    land = [evolve_any(each, piece=Piece.NONE) if each.position in taken else each for each in land_of(level)]
    return evolve_any(level, land=land)


@rule("unit-repeated", Severity.WARNING, local=True)
def unit_repeated(level: ClassicLevel) -> Iterator[Finding]:
    """Of two units on one hex the game drops the earlier."""
    last = {each.position: index for index, each in enumerate(level.units)}
    for index, unit in enumerate(_units(level)):
        if last[unit.position] != index:
            same = level.units[index] == level.units[last[unit.position]]
            yield unit.finding("will vanish, because a later unit stands on its hex", certain=same)


@unit_repeated.repair("drop the copy")
def _drop_copies(level: ClassicLevel) -> ClassicLevel:
    last = {each.position: (index, each) for index, each in enumerate(level.units)}
    kept = [
        each
        for index, each in enumerate(level.units)
        if index == last[each.position][0] or each != last[each.position][1]
    ]
    return evolve(level, units=kept)


@unit_repeated.repair("drop the earlier unit", unsafe=True)
def _keep_last(level: ClassicLevel) -> ClassicLevel:
    return evolve(level, units=list({each.position: each for each in level.units}.values()))


@rule("unit-on-lone-hex", Severity.WARNING)
def unit_on_lone_hex(level: Original) -> Iterator[Finding]:
    """A unit whose hex touches no other of its colour has no province to pay it, and dies when its owner's
    turn starts."""
    board = level.board
    for unit in _units(level):
        tile = board.get(unit.position)
        if (
            tile
            and not tile.owner.is_neutral
            and tile.owner.is_known
            and not board.province_at(unit.position)
        ):
            yield unit.finding("stands on a lone hex, and dies when its owner's turn starts")


@rule("unit-on-neutral", Severity.NOTE)
def unit_on_neutral(level: AnyLevel) -> Iterator[Finding]:
    """A unit on neutral land is kept. It never moves, and nobody pays for it."""
    if positions := [tile.position for tile in level.board.values() if tile.unit and tile.owner.is_neutral]:
        yield Finding(f"units stand on neutral land, on {describe_hexes(positions)}", positions)


@rule("unit-starts-ready", Severity.NOTE)
def unit_starts_ready(level: Original) -> Iterator[Finding]:
    """The units of whoever moves first can move at once, whatever their ready flag says."""
    board = level.board
    first = None if board.random_start else board.seats[0].colour
    if resting := [
        tile.position for tile in board.values() if tile.unit and not tile.ready and tile.owner == first
    ]:
        yield Finding(
            f"{first} moves first, so its units are ready after all on {describe_hexes(resting)}", resting
        )


@rule("unit-id", Severity.WARNING, local=True)
def unit_id(level: HdLevel) -> Iterator[Finding]:
    """Every unit needs an id of its own, from 0 up. With -1 it vanishes."""
    for index in _badly_numbered(level):
        each = level.land[index]
        effect = "and will vanish" if each.id == -1 else "which is not a number of its own from 0 up"
        message = f"the {each.unit} at {each.position} has the id {each.id}, {effect}"
        yield Finding(message, [each.position], index=index, certain=True)


@unit_id.repair("give it a free id")
def _renumber(level: HdLevel) -> HdLevel:
    bad = set(_badly_numbered(level))
    return evolve(
        level, land=[evolve(each, id=None) if index in bad else each for index, each in enumerate(level.land)]
    )


def _badly_numbered(level: HdLevel) -> Iterator[int]:
    holders: dict[int, Position] = {}
    for index, each in enumerate(level.land):
        if (
            each.unit
            and each.id is not None
            and (each.id < 0 or holders.setdefault(each.id, each.position) != each.position)
        ):
            yield index
