"""What the page shows of a text: its problems, and its level's picture, figures and settings."""

import contextlib
import functools
import json
from collections import Counter
from typing import Final

import attrs

import antiyoy_codec as ac

from .calls import Format, Json, exposed
from .wording import listed, plain

_THINGS = [*(piece for piece in ac.Piece if piece is not ac.Piece.NONE), *ac.Rank]
_SETTINGS: Final = (
    *("name", "goal", "messages", "difficulty", "rules", "fog", "diplomacy"),
    *("relations", "locks", "first_player", "province_names"),
)

read = functools.lru_cache(maxsize=4)(ac.read)


@exposed
def view(text: str, spheres: bool = False) -> Json:
    """Return a text's problems and its level, or else each of its codes if it holds several."""
    result: Json = {"codes": [], "level": None, "isGuess": False}
    try:
        level = read(text)
    except ac.LevelCodeError as error:
        if len(codes := codes_in(text)) > 1:
            return result | {"codes": codes, "problems": listed([])}
        found = ac.check(text)
        found = found if any(each.severity != "note" for each in found) else error.diagnostics
        with contextlib.suppress(ac.LevelCodeError):
            result.update(level=describe(_guess(text), spheres), isGuess=True)
        return result | {"problems": listed(found)}
    try:
        return result | {"level": describe(level, spheres), "problems": listed(ac.check(text))}
    except ac.LevelCodeError as error:  # The land is too large to draw.
        return result | {"problems": listed([*error.diagnostics, *ac.check(text)])}


def _guess(text: str) -> ac.AnyLevel:
    return read(ac.fix(text, unsafe=True).text)


@exposed
def codes_in(text: str) -> list[str]:
    """Return each code of a text as it stands there, damage included."""
    codes = [text[slice(*each.span)] for each in ac.find(text)]
    with contextlib.suppress(json.JSONDecodeError, RecursionError):
        json.loads(text)  # In a JSON pack, the escapes in a code belong to the pack and are no damage.
        codes = [code if code.startswith("{") else json.loads(f'"{code}"') for code in codes]
    return codes


@exposed
def preview(text: str) -> Json:
    """Return what a row of a list shows of a text: how many levels it holds, and a lone one's picture."""
    try:
        level = read(text)
    except ac.LevelCodeError:
        if (count := len(ac.find(text))) != 1:
            return {"levels": count, "level": None}
        level = _guess(text)
    counts = Counter(each.severity for each in ac.check(text))
    facts = {"name": level.name or None, "format": level.format, "hexes": len(level.board)}
    picture = ac.render(level, "svg", legend=False)
    return {
        "levels": 1,
        "level": facts | {"svg": picture, "errors": counts[ac.Severity.ERROR]},
    }


def describe(level: ac.AnyLevel, spheres: bool = False) -> Json:
    """Return all that the page shows of a level."""
    board, summary = level.board, ac.summary(level)
    province_of = {at: index for index, province in enumerate(board.provinces) for at in province.hexes}
    return {
        "svg": ac.render(level, "svg", interactive=True, legend=False, spheres=spheres),
        "summary": summary | {"fairness": plain(summary["fairness"])},
        "tiles": [
            (
                *at,
                tile.owner,
                None if tile.is_free else tile.unit or tile.piece,
                province_of.get(at),
                tile.ready,
            )
            for at, tile in board.items()
        ],
        "bounds": board.bounds and {axis: (on[0], on[-1]) for axis, on in attrs.asdict(board.bounds).items()},
        "humans": len(board.humans),
        "messages": getattr(level, "messages", None),
        "locks": _locks(level),
        "events": summary["match"] and summary["match"]["events"],
    } | _choices_in(level.format)


def _locks(level: ac.AnyLevel) -> Json:
    """Return whether all relations are locked, and in HD for how many laps each pair is."""
    if level.format != "hd":
        return {"all": level.format == "classic" and level.locked, "pairs": None}
    pairs = [(each.first, each.second, each.lock) for each in level.relations if each.lock]
    fresh = attrs.evolve(level, history=None) if pairs else None  # A saved match refuses the edit.
    return {"all": fresh is not None and fresh.set_locked(True) == fresh, "pairs": pairs}


@functools.cache
def _choices_in(format: Format) -> Json:
    """Return a format's colours, and what it can hold."""
    level, is_hd = ac.new_level(format), format == "hd"
    colours = sorted(ac.HdColour if is_hd else ac.Colour, key=lambda colour: not colour.is_neutral)
    return {
        "colours": {colour: f"#{bytes(colour.rgb).hex()}" for colour in colours},
        "choices": {
            "size": sizes(format),
            "rules": list(ac.hd.Ruleset),
            "difficulty": list(ac.Difficulty),
            "goals": {kind: kind.takes for kind in ac.GoalKind},
            "stances": [each for each in ac.Stance if is_hd or each is not ac.Stance.ALLIANCE],
            "settings": [name for name in _SETTINGS if level.can_hold(name)],
        },
    }


@exposed
def sizes(format: Format) -> list[str]:
    """Return the sizes that a level of a format can have."""
    return list(ac.hd.HdSize if format == "hd" else ac.Size)


@exposed
def symbols() -> Json:
    """Return a picture that defines the symbol of every piece and unit."""
    level = ac.new_level()
    for at, thing in zip(level.board, _THINGS, strict=False):
        level = level.place(at, thing)
    buildings = [ac.Piece.FARM, ac.Piece.TOWER, ac.Piece.STRONG_TOWER]
    things = {"all": _THINGS, "units": list(ac.Rank), "forSale": [*ac.Rank, *buildings]}
    return {"svg": ac.render(level, "svg", legend=False), "things": things}
