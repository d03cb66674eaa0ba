"""From land and kingdoms to a level: capitals, trees, names, colours and the format."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from antiyoy_codec import classic, hd, legacy
from antiyoy_codec.board import Difficulty, HdColour, Piece, geometry
from antiyoy_codec.board.place_names import place_name
from antiyoy_codec.board.setup import PLAYER_COLOURS
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.generators.levels.fields import Field
from antiyoy_codec.generators.levels.generic_provinces import Starts
from antiyoy_codec.generators.levels.grids import HexGrid, cells, mask_of

# Of HD's sixteen, those that are easiest to tell apart, with the most distinct first.
HD_COLOURS = (
    HdColour.GREEN, HdColour.ROSE, HdColour.LAVENDER, HdColour.ICE, HdColour.WHISKEY,
    HdColour.ORCHID, HdColour.BRASS, HdColour.MINT, HdColour.CYAN, HdColour.RED,
)  # fmt: skip
_NAMES_WITHOUT_A_NUMBER = 253


class Options(NamedTuple):
    """The settings that matter once the land is shared out. ``trees`` is a share of the land."""

    to: str
    rules: str
    humans: int
    difficulty: Difficulty
    money: int
    trees: float


def pieces(grid: HexGrid, starts: Starts, options: Options, rng: Random, *, equal: bool) -> dict[int, Piece]:
    """The capitals and trees, by cell. With ``equal``, all players get the same trees."""
    land, kingdoms = starts.land, starts.kingdoms
    claims, tied = grid.nearest(land, kingdoms)
    capitals, sites = 0, []
    for kingdom, claim in zip(kingdoms[: len(kingdoms) // grid.order], claims, strict=False):
        spare = 0
        for province in (group for group in grid.groups(kingdom) if group.bit_count() > 1):
            capital, _, *others = _from_the_middle(grid, province)  # One more hex stays free for a unit.
            capitals |= 1 << capital
            spare |= mask_of(others) if options.rules == "slay" or not equal else 0
        lone = mask_of(cell for cell in cells(kingdom) if grid.grow(1 << cell) & kingdom == 1 << cell)
        sites.append([spare, lone, claim & ~tied & ~grid.grow(kingdom)])
    wanted = options.trees * land.bit_count() / (len(kingdoms) if equal else 1)
    trees = grid.symmetric(_trees(grid, sites if equal else [[sum(map(sum, sites))]], wanted, rng))
    coast = grid.coast(land)
    placed = {cell: Piece.PALM if coast >> cell & 1 else Piece.PINE for cell in cells(trees)}
    return placed | dict.fromkeys(cells(grid.symmetric(capitals)), Piece.CAPITAL)


def _from_the_middle(grid: HexGrid, province: int) -> list[int]:
    """A province's cells: first those that touch the most others, and of those the nearest its middle."""
    middle = geometry.middle([grid.positions[cell] for cell in cells(province)])

    def key(cell: int) -> tuple[int, int]:
        return -(grid.grow(1 << cell) & province).bit_count(), geometry.distance(grid.positions[cell], middle)

    return sorted(cells(province), key=key)


def _trees(grid: HexGrid, sites: Sequence[Sequence[int]], wanted: float, rng: Random) -> int:
    """About ``wanted`` cells, in loose clumps, for each player: as many for all from each kind of site."""
    chance = {cell: rng.gauss() for cell in grid.positions}
    steps = [rows + columns * grid.stride for rows, columns in geometry.STEPS]

    def fertility(cell: int) -> float:
        return chance[cell] + 0.35 * sum(chance.get(cell + step, 0) for step in steps)

    kinds = list(zip(*sites, strict=True))
    room = [min(map(int.bit_count, masks)) for masks in kinds]
    trees = []
    for masks, most in zip(kinds, room, strict=True):
        count = min(round(wanted * most / max(sum(room), 1)), most)
        for mask in masks:
            trees += sorted(cells(mask), key=fertility, reverse=True)[:count]
    return mask_of(trees)


def assemble(
    field: Field, land: int, kingdoms: Sequence[int], placed: dict[int, Piece], options: Options, rng: Random
) -> AnyLevel:
    """The level in the format asked for. The kingdoms are in turn order, and the first ones are human."""
    move = geometry.translation(*field.origin)
    positions = {cell: move(field.grid.positions[cell]) for cell in cells(land)}
    colours: Sequence[Any] = HD_COLOURS if options.to == "hd" else PLAYER_COLOURS
    owners = {cell: colours[player] for player, kingdom in enumerate(kingdoms) for cell in cells(kingdom)}
    hexes = [
        (at, owners.get(cell, "neutral"), placed.get(cell, Piece.NONE)) for cell, at in positions.items()
    ]
    capitals = [cell for cell, piece in placed.items() if piece is Piece.CAPITAL]
    numbers = rng.sample(range(max(len(capitals), _NAMES_WITHOUT_A_NUMBER)), len(capitals))
    names = dict(zip(capitals, map(place_name, numbers), strict=True))
    entries = [(positions[cell], name, options.money) for cell, name in names.items()]
    if isinstance(field.size, hd.HdSize):
        titles = {owners[cell]: name for cell, name in names.items()}
        kinds = [hd.PlayerKind.HUMAN] * options.humans + [hd.PlayerKind.AI_BALANCER] * len(kingdoms)
        return hd.HdLevel(
            land=[hd.Hex(*each) for each in hexes],
            players=[
                hd.Player(colours[seat], kinds[seat], titles[colours[seat]]) for seat in range(len(kingdoms))
            ],
            provinces=[hd.ProvinceEntry(*entry, number) for number, entry in enumerate(entries)],
            size=field.size,
            rules=hd.Ruleset.CLASSIC if options.rules == "slay" else hd.Ruleset.DEF,
        )
    if options.to == "legacy":
        return legacy.LegacyLevel(
            [legacy.Hex(*each) for each in hexes], field.size, options.difficulty, options.humans
        )
    return classic.ClassicLevel(
        land=[classic.Hex(*each) for each in hexes],
        provinces=[classic.ProvinceEntry(*entry, number) for number, entry in enumerate(entries, 1)],
        size=field.size,
        difficulty=options.difficulty,
        humans=options.humans,
    )
