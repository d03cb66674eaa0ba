"""The facts about a level that ``antiyoy info`` shows, as plain dicts and lists."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, TypedDict, cast

from _lintkit.wording import plural
from antiyoy_codec.analysis import balance
from antiyoy_codec.board import About, Board, Level, Owner, Piece, Province
from antiyoy_codec.board.names import AnyColourName
from antiyoy_codec.codes import AnyLevel, as_level
from antiyoy_codec.comparison.fingerprints import fingerprint
from antiyoy_codec.comparison.locks import is_locked
from antiyoy_codec.conversion.pasting import as_pasted


class AboutSummary(TypedDict):
    """A level's ``about``."""

    author: str
    tags: list[str]
    notes: str


class GoalSummary(TypedDict):
    """A classic level's goal."""

    kind: str
    argument: int
    target: AnyColourName | None


class MatchSummary(TypedDict):
    """The length of a saved match, and the only colour left with a province, if there is one."""

    events: int
    turns: int
    winner: AnyColourName | None


class LockSummary(TypedDict):
    """Two HD players whose relation cannot change for so many laps."""

    first: AnyColourName
    second: AnyColourName
    laps: int


class Totals(TypedDict):
    """The economy of one or more provinces. Income and upkeep are None under a mod's rules."""

    size: int
    money: int
    income: int | None
    upkeep: int | None
    army: dict[str, int]


class ProvinceSummary(Totals):
    """A province, with its first hex."""

    owner: AnyColourName
    name: str | None
    position: list[int]


class KingdomSummary(Totals):
    """A kingdom's provinces taken together, and the figures of its sphere."""

    owner: AnyColourName
    human: bool | None
    provinces: int
    hexes: int
    share: int
    frontier: int
    distance: int | None
    rivals: int
    sphere_income: int


class Summary(TypedDict):
    """What ``summary`` returns. A mod's colour has its number or its word in place of a name."""

    format: Literal["classic", "legacy", "hd"]
    name: str | None
    about: AboutSummary | None
    size: str
    rules: str
    difficulty: str | None
    goal: GoalSummary | None
    messages: list[str]
    diplomacy: bool
    fog: bool
    turn_order: list[AnyColourName] | None
    humans: list[AnyColourName] | None
    match: MatchSummary | None
    hexes: int
    islands: int
    outline: str
    hexes_by_owner: dict[str, int]
    pieces: dict[str, int]
    units: dict[str, int]
    kingdoms: list[KingdomSummary]
    favoured: list[AnyColourName]
    fairness: str
    provinces: list[ProvinceSummary]
    relations: list[list[str]]
    locked: bool
    locks: list[LockSummary]


def summary(level: Level) -> Summary:
    """Return a level's settings, players, economy and fairness, as ``antiyoy info --json`` prints them.

    What the format does not hold, or the game decides at random, is None. Money is as after a paste.
    """
    level = as_pasted(as_level(level))
    board, tiles = level.board, level.board.values()
    spheres = balance.spheres(board)
    favoured, reason = balance.favoured(board, spheres)
    return {
        "format": level.format,
        "name": level.name or None,
        "about": _about(level.about) if level.about else None,
        "size": str(level.size),
        "rules": board.rules,
        "difficulty": None if level.format == "hd" else str(level.difficulty),
        "goal": _goal(level),
        "messages": list(filter(None, level.messages)) if level.format == "classic" else [],
        "diplomacy": board.diplomacy,
        "fog": board.fog,
        "turn_order": None if board.random_start else [_name(seat.colour) for seat in board.turn_order],
        "humans": None if board.random_start and board.humans else list(map(_name, board.humans)),
        "match": _match(level),
        "hexes": len(board),
        "islands": len(board.islands),
        "outline": fingerprint(level, outline=True),
        "hexes_by_owner": _tally(tile.owner for tile in tiles),
        "pieces": _tally(tile.piece for tile in tiles if tile.piece is not Piece.NONE),
        "units": _tally(tile.unit for tile in tiles if tile.unit),
        "kingdoms": [_kingdom(board, owner, spheres[owner]) for owner in board.kingdoms],
        "favoured": list(map(_name, favoured)),
        "fairness": reason,
        "provinces": [
            {
                "owner": _name(each.owner),
                "name": each.name,
                "position": list(each.hexes[0]),
                **_totals([each]),
            }
            for each in board.provinces
        ],
        "relations": sorted(
            [*sorted(map(str, pair)), str(stance)] for pair, stance in board.relations.items()
        ),
        "locked": is_locked(level),
        "locks": [
            {"first": _name(each.first), "second": _name(each.second), "laps": each.lock}
            for each in (level.relations if level.format == "hd" else ())
            if each.lock
        ],
    }


def goal_in_words(level: AnyLevel) -> str | None:
    """Return a phrase such as "survive 20 turns", or None if the level has the usual goal."""
    if level.format != "classic" or level.goal.kind == "default":
        return None
    goal = level.goal
    target = str(goal.target).replace("_", " ")
    phrases = {
        "survive_long_enough": f"survive {plural(goal.argument, 'turn')}",
        "reach_target_income": f"reach an income of {goal.argument:,}",
        "destroy_target_kingdom": f"destroy {target}",
        "ensure_target_victory": f"help {target} to win",
    }
    return phrases.get(goal.kind, goal.kind.replace("_", " "))


def _name(owner: Owner) -> AnyColourName:
    return cast(AnyColourName, str(owner))


def _about(about: About) -> AboutSummary:
    return {"author": about.author, "tags": list(about.tags), "notes": about.notes}


def _goal(level: AnyLevel) -> GoalSummary | None:
    if level.format != "classic":
        return None
    goal = level.goal
    target = _name(goal.target) if goal.target else None
    return {"kind": str(goal.kind), "argument": goal.argument, "target": target}


def _match(level: AnyLevel) -> MatchSummary | None:
    if level.format != "hd" or not level.is_saved_match:
        return None
    from antiyoy_codec.matches.replayer import match_summary

    return cast(MatchSummary, match_summary(level))


def _kingdom(board: Board, owner: Owner, sphere: balance.Sphere) -> KingdomSummary:
    provinces = board.kingdoms[owner]
    return {
        "owner": _name(owner),
        "human": None if board.random_start else owner in board.humans,
        "provinces": len(provinces),
        "hexes": sum(each.size for each in provinces),
        "share": len(sphere.hexes),
        "frontier": len(sphere.frontier),
        "distance": sphere.distance,
        "rivals": len(sphere.rivals),
        "sphere_income": sphere.income,
        **_totals(provinces),
    }


def _totals(provinces: Sequence[Province]) -> Totals:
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
