"""From land and kingdoms to a level: capitals, trees, names, colours and the format."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, TypeAlias

from antiyoy_codec import classic, hd, legacy
from antiyoy_codec.board import HdColour, Piece, Position, geometry
from antiyoy_codec.board.original_game import PLAYER_COLOURS
from antiyoy_codec.board.place_names import place_name
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.generators.levels.generic_provinces import Starts
from antiyoy_codec.generators.levels.grids import HexGrid, cells, mask_of

# Of HD's sixteen, those that are easiest to tell apart, with the most distinct first.
_HD_COLOURS = ("green", "rose", "lavender", "ice", "whiskey", "orchid", "brass", "mint", "cyan", "red")
COLOURS: dict[str, Sequence[Any]] = {"classic": PLAYER_COLOURS, "legacy": PLAYER_COLOURS}
COLOURS["hd"] = list(map(HdColour, _HD_COLOURS))
_NAMES_WITHOUT_A_NUMBER = 253

Content: TypeAlias = tuple[Position, Any, Piece]
"""A hex's position, owner and piece."""


def contents(
    grid: HexGrid, starts: Starts, seats: Sequence[Any], rules: str, trees: float, rng: Random, equal: bool
) -> list[tuple[Any, Piece]]:
    """The owner and piece of each cell of land. With ``equal``, all players get as many trees."""
    land, kingdoms = starts.land, starts.kingdoms
    (claims, tied), capitals, farms, sites = grid.nearest(land, kingdoms), 0, 0, []
    for kingdom, claim in zip(kingdoms[: len(kingdoms) // grid.order], claims, strict=False):
        groups = sorted((_middle_first(grid, each) for each in grid.groups(kingdom)), key=len, reverse=True)
        capitals |= mask_of(group[0] for group in groups if group[1:])
        # The classic game would choose Slay rules for a level with neither neutral land nor a farm.
        farms |= 1 << groups[0][1] if rules == "generic" and sum(kingdoms) == land else 0
        spare = mask_of(cell for group in groups for cell in group[2:])  # One hex stays free for a unit.
        lone = mask_of(group[0] for group in groups if not group[1:])
        neutral = claim & ~tied & ~grid.grow(kingdom)
        sites.append([spare if rules == "slay" or not equal else 0, lone, neutral])
    wanted = trees * land.bit_count() / (len(kingdoms) if equal else 1)
    wood = grid.symmetric(_wood(grid, sites if equal else [[sum(map(sum, sites))]], wanted, rng))
    masks = {Piece.PINE: wood, Piece.PALM: wood & grid.coast(land), Piece.FARM: farms}
    masks[Piece.CAPITAL] = grid.symmetric(capitals)
    pieces = {cell: piece for piece, mask in masks.items() for cell in cells(mask)}
    owners = {cell: seat for seat, kingdom in zip(seats, kingdoms, strict=False) for cell in cells(kingdom)}
    return [(owners.get(cell, "neutral"), pieces.get(cell, Piece.NONE)) for cell in cells(land)]


def with_other_land(
    hexes: Sequence[Content], others: Iterable[Position], to: str, rules: str
) -> list[Content]:
    """The hexes, and empty land that belongs to no province on the other positions.

    One neutral hex would end the original game's Slay rules, so there they are lone hexes, in the colours
    that are the last to get a player.
    """
    owners = {at: owner for at, owner, _ in hexes}
    added = []
    for at in others:
        owners[at] = "neutral"
        if rules == "slay" and to != "hd":
            taken = [owners.get(near) for near in geometry.neighbours(at)]
            owners[at] = next(colour for colour in reversed(COLOURS[to]) if colour not in taken)
        added.append((at, owners[at], Piece.NONE))
    return [*hexes, *added]


def _middle_first(grid: HexGrid, province: int) -> list[int]:
    """A province's cells: first those that touch the most others, and of those the nearest its middle."""
    middle = geometry.middle([grid.positions[cell] for cell in cells(province)])
    hexes = sorted(cells(province), key=lambda cell: geometry.distance(grid.positions[cell], middle))
    return sorted(hexes, key=lambda cell: -(grid.grow(1 << cell) & province).bit_count())


def _wood(grid: HexGrid, sites: Sequence[Sequence[int]], wanted: float, rng: Random) -> int:
    """About ``wanted`` cells for each player, in loose clumps: as many for all from each kind of site."""
    noise = {cell: rng.gauss() for cell in grid.positions}
    rank = {at: noise[at] + 0.35 * sum(noise.get(at + step, 0) for step in grid.steps) for at in noise}
    kinds = [(masks, min(map(int.bit_count, masks))) for masks in zip(*sites, strict=True)]
    share = min(wanted / max(sum(room for _, room in kinds), 1), 1)
    counts = [(mask, round(share * room)) for masks, room in kinds for mask in masks]
    return sum(mask_of(sorted(cells(mask), key=rank.__getitem__)[:count]) for mask, count in counts)


def assemble(hexes: Sequence[Content], size: Any, to: str, rules: str, money: int, rng: Random) -> AnyLevel:
    """The level of these positions, owners and pieces, with a name and ``money`` for each province."""
    capitals = [(at, owner) for at, owner, piece in hexes if piece is Piece.CAPITAL]
    numbers = rng.sample(range(max(len(capitals), _NAMES_WITHOUT_A_NUMBER)), len(capitals))
    entries = [(at, place_name(number), money) for (at, _), number in zip(capitals, numbers, strict=True)]
    if to == "legacy":
        return legacy.LegacyLevel([legacy.Hex(*each) for each in hexes], size)
    if to == "classic":
        provinces = [classic.ProvinceEntry(*entry, number) for number, entry in enumerate(entries, 1)]
        return classic.ClassicLevel([classic.Hex(*each) for each in hexes], provinces=provinces, size=size)
    names = {owner: name for (_, owner), (_, name, _) in zip(capitals, entries, strict=True)}
    return hd.HdLevel(
        land=[hd.Hex(*each) for each in hexes],
        players=[
            hd.Player(each, hd.PlayerKind.AI_BALANCER, names[each]) for each in COLOURS[to] if each in names
        ],
        provinces=[hd.ProvinceEntry(*entry, number) for number, entry in enumerate(entries)],
        size=size,
        rules=hd.Ruleset.CLASSIC if rules == "slay" else hd.Ruleset.DEF,
    )
