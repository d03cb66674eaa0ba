"""The edits of provinces' labels, of players and of settings. ``Level``'s methods describe each."""

from collections.abc import Iterable
from itertools import combinations
from typing import TypeVar

import attrs
from attrs import evolve

from antiyoy_codec.board import Colour, Difficulty, GoalKind, Level, Owner, Stance, Where
from antiyoy_codec.board.traversal import evolve_any
from antiyoy_codec.classic import ClassicLevel, Goal
from antiyoy_codec.comparison.locks import PERMANENT_LOCK
from antiyoy_codec.comparison.requests import Request, Result
from antiyoy_codec.editing import selection
from antiyoy_codec.editing.painting import kingdom_colour
from antiyoy_codec.errors import field_error
from antiyoy_codec.fields.types import BOOL, COUNT, INTEGER, TEXT, ChoiceType, ListType
from antiyoy_codec.hd import HdLevel
from antiyoy_codec.hd.model import NO_NAME

_L = TypeVar("_L", bound=Level)


def _setting(level: Level, *subjects: str) -> Result:
    return Result(level, Request(subjects=subjects))


def rename_province(level: Level, where: Where, name: str) -> Result:
    return _setting(
        level._with_labels(selection.provinces(level.board, where), TEXT.accept(name, "name"), None), "names"
    )


def set_money(level: Level, where: Where, money: int) -> Result:
    provinces = selection.provinces(level.board, where)
    return _setting(level._with_labels(provinces, None, INTEGER.accept(money, "money")), "money")


def set_relation(level: Level, first: object, second: object, stance: object) -> Result:
    pair = level._colours.accept(first, "first"), level._colours.accept(second, "second")
    relation = level._field_type("relations").inner.cls
    stance = attrs.fields(relation).stance.metadata["type"].accept(stance, "stance")
    return _setting(
        _with_relation(level, *pair, stance=stance), "relations", "alliances", "diplomacy", "ignored-records"
    )


def set_lock(level: Level, first: object, second: object, laps: int) -> Result:
    pair = kingdom_colour(level, first, "first"), kingdom_colour(level, second, "second")
    lock = COUNT.accept(laps, "laps")
    if level.format == "classic":
        raise field_error(
            "cannot-hold", "locks", "a classic level locks all relations or none: use set_locked"
        )
    return _setting(_with_relation(level, *pair, lock=lock), "locks", "diplomacy")


def set_locked(level: Level, on: bool) -> Result:
    on = BOOL.accept(on, "on")
    if not isinstance(level, HdLevel):
        return _setting(level._with_setting("locked", on, "locks"), "locks")
    pairs = (
        combinations(level.board.kingdoms, 2)
        if on
        else [(each.first, each.second) for each in level.relations]
    )
    for first, second in pairs:
        level = _with_relation(level, first, second, lock=PERMANENT_LOCK if on else 0)
    return _setting(level, "locks", "diplomacy")


def _with_relation(level: _L, first: Owner, second: Owner, **fields: object) -> _L:
    """Return the level with diplomacy on, and these fields set in the relation of a pair."""
    neutral = level._field_type("relations").inner.cls(first, second, Stance.NEUTRAL)
    kept, new = [], neutral
    for old in getattr(level, "relations", ()):
        if {old.first, old.second} == {first, second}:
            new = evolve(old, first=first, second=second)
        else:
            kept.append(old)
    if not level.board.diplomacy and any(each.stance is not Stance.NEUTRAL for each in kept):
        cause = "turning diplomacy on would wake other relations too; turn it on first, or remove them"
        raise field_error("cannot-hold", "relations", cause)
    new = evolve(new, **fields)
    return evolve_any(level, relations=kept if new == neutral else [*kept, new], diplomacy=True)


def set_diplomacy(level: Level, on: bool) -> Result:
    on = BOOL.accept(on, "on")
    if isinstance(level, HdLevel) and not on:
        level = evolve(level, relations=())
    # A classic level keeps its relations, which come into effect when diplomacy is turned on.
    return _setting(level._with_setting("diplomacy", on), "diplomacy", "ignored-records")


def set_goal(level: Level, kind: object, argument: object = None) -> Result:
    if not isinstance(level, ClassicLevel):
        raise level._cannot_hold("goal")
    goal = Goal(ChoiceType(GoalKind, by_number=False).accept(kind, "kind"))
    if goal.target and argument is not None:
        goal = Goal(goal.kind, target=level._colours.accept(argument, "argument"))
    elif isinstance(argument, str) or (argument is None and goal.kind.takes):
        wanted = "a colour" if goal.target else "a number" if goal.kind.takes else "no argument"
        raise field_error("wrong-value", "argument", f"{goal.kind} takes {wanted}")
    elif argument is not None:
        goal = Goal(goal.kind, INTEGER.accept(argument, "argument"))
    return _setting(evolve(level, goal=goal), "goal")


def set_name(level: Level, name: str) -> Result:
    name = TEXT.accept(name, "name") or (NO_NAME if level.format == "hd" else "")
    return _setting(level._with_setting(level._name_field, name, "name"), "map-name")


def set_messages(level: Level, messages: Iterable[str]) -> Result:
    return _setting(level._with_setting("messages", ListType(TEXT).accept(messages, "messages")), "messages")


def set_humans(level: Level, humans: object) -> Result:
    if isinstance(humans, Iterable) and not isinstance(humans, bytes):
        colours = [
            kingdom_colour(level, each, "humans")
            for each in ([humans] if isinstance(humans, str) else humans)
        ]
        # In the original game the humans take the first seats, so naming them chooses who begins.
        level = level._with_human_colours(colours) if colours else level._with_human_count(0)
        return _setting(level, "humans", "player-types", "turn-order", "random-player")
    return _setting(level._with_human_count(COUNT.accept(humans, "humans")), "humans", "player-types")


def set_first_player(level: Level, colour: object) -> Result:
    first = None if colour == "random" else kingdom_colour(level, colour, "colour")
    if isinstance(level, ClassicLevel):
        return _setting(evolve(level, first_player=first), "turn-order", "random-player")
    if isinstance(level, HdLevel) and first:
        seated = level._with_players([first])
        index = next(index for index, each in enumerate(seated.players) if each.colour is first)
        return _setting(_led_by(seated, index), "turn-order")
    if first is not Colour.GREEN:
        cause = (
            "HD never picks one at random" if level.format == "hd" else "in legacy codes green always begins"
        )
        raise field_error("cannot-hold", "first_player", f"{cause}; convert the level first")
    return Result(level)


def set_difficulty(level: Level, difficulty: object) -> Result:
    chosen = ChoiceType(Difficulty, by_number=True).accept(difficulty, "difficulty")
    return _setting(level._with_setting("difficulty", chosen), "difficulty")


def set_rules(level: Level, rules: object) -> Result:
    if not level.can_hold("rules"):
        cause = (
            f"in {level.format} codes, any neutral land, farm or strong tower makes them generic, not slay"
        )
        raise field_error("cannot-hold", "rules", cause)
    return _setting(evolve_any(level, rules=level._field_type("rules").accept(rules, "rules")), "rules")


def set_fog(level: Level, on: bool) -> Result:
    return _setting(level._with_setting("fog", BOOL.accept(on, "on")), "fog")


def restart(level: Level) -> Result:
    if not isinstance(level, HdLevel):
        return Result(level)
    fresh = _led_by(level, level.turn if 0 <= level.turn < len(level.players) else 0)
    history = level.history and evolve(level.history, event_list=())
    return _setting(evolve(fresh, turn=0, lap=0, campaign=None, history=history), "saved-state", "turn-order")


def _led_by(level: HdLevel, index: int) -> HdLevel:
    """Return the level with its players rotated so that this one is the first."""
    return evolve(level, players=[*level.players[index:], *level.players[:index]])
