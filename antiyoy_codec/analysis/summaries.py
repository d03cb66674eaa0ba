"""The facts about a level that ``antiyoy info`` shows, as plain dicts and lists."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from antiyoy_codec.analysis import balance
from antiyoy_codec.board import Level, Piece, Province
from antiyoy_codec.codes import AnyLevel, as_level
from antiyoy_codec.conversion.pasting import as_pasted


def summary(level: Level) -> dict[str, Any]:
    """A level's settings, players, economy and fairness, as ``antiyoy info --json`` prints them.

    What the format does not hold, or the game decides at random, is None. Money is as after a paste.
    """
    level = as_pasted(as_level(level))
    board, tiles = level.board, level.board.values()
    goal = level.goal if level.format == "classic" else None
    hexes = _tally(tile.owner for tile in tiles)
    humans = set(board.humans)
    spheres = balance.spheres(board)
    favoured, reason = balance.favoured(board, spheres)
    return {
        "format": level.format,
        "name": level.name or None,
        "size": str(level.size),
        "rules": board.rules,
        "difficulty": None if level.format == "hd" else str(level.difficulty),
        "goal": goal
        and {"kind": str(goal.kind), "argument": goal.argument, "target": goal.target and str(goal.target)},
        "diplomacy": board.diplomacy,
        "fog": board.fog,
        "turn_order": None if board.random_start else [str(seat.colour) for seat in board.turn_order],
        "humans": None if board.random_start and humans else list(map(str, board.humans)),
        "match": _match(level),
        "hexes": len(board),
        "islands": len(board.islands),
        "hexes_by_owner": hexes,
        "pieces": _tally(tile.piece for tile in tiles if tile.piece is not Piece.NONE),
        "units": _tally(tile.unit for tile in tiles if tile.unit),
        "kingdoms": [
            {
                "owner": str(owner),
                "human": None if board.random_start else owner in humans,
                "provinces": len(held),
                "hexes": sum(each.size for each in held),
                "share": len(spheres[owner].hexes),
                "frontier": len(spheres[owner].frontier),
                "distance": spheres[owner].distance,
                "rivals": len(spheres[owner].rivals),
                "sphere_income": spheres[owner].income,
            }
            | _totals(held)
            for owner, held in board.kingdoms.items()
        ],
        "favoured": list(map(str, favoured)),
        "fairness": reason,
        "provinces": [
            {"owner": str(each.owner), "name": each.name, "position": list(each.hexes[0])} | _totals([each])
            for each in board.provinces
        ],
        "relations": sorted(
            [*sorted(map(str, pair)), str(stance)] for pair, stance in board.relations.items()
        ),
    }


def _match(level: AnyLevel) -> dict[str, Any] | None:
    if level.format != "hd" or not level.is_saved_match:
        return None
    from antiyoy_codec.matches.replayer import match_summary

    return match_summary(level)


def _totals(provinces: Sequence[Province]) -> dict[str, Any]:
    known = provinces[0].income is not None
    return {
        "size": sum(each.size for each in provinces),
        "money": sum(each.money for each in provinces),
        "income": sum(each.income or 0 for each in provinces) if known else None,
        "upkeep": sum(each.upkeep or 0 for each in provinces) if known else None,
        "army": _tally(rank for each in provinces for rank in each.army),
    }


def _tally(names: Iterable[str]) -> dict[str, int]:
    return dict(sorted(Counter(map(str, names)).items()))
