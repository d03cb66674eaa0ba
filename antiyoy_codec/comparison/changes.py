"""Comparing two levels: ``diff``."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

import attrs

from _lintkit.wording import plural, quote, series
from antiyoy_codec.board import About, Board, Level, Owner, Piece, Position, Province, Tile
from antiyoy_codec.board.inheritance import heirs
from antiyoy_codec.board.phrases import describe_hexes
from antiyoy_codec.board.place_names import given_names, is_slot_name
from antiyoy_codec.classic import Goal
from antiyoy_codec.codes import AnyLevel, as_level
from antiyoy_codec.comparison.colours import FROM_HD, assign_colours
from antiyoy_codec.comparison.locks import is_locked
from antiyoy_codec.comparison.losses import CLASSIC_RULES
from antiyoy_codec.comparison.other_fields import other_values
from antiyoy_codec.errors import LevelCodeError, require_type


@attrs.frozen
class Change:
    """One difference: its ``subject`` (``land``, ``province``, ``goal``…), a sentence, and its hexes."""

    subject: str
    message: str
    positions: tuple[Position, ...] = ()

    def __str__(self) -> str:
        return f"{self.subject}: {self.message}"


class _Side(NamedTuple):
    """One of the two levels, with a function that gives its colours the names that the other one uses."""

    level: AnyLevel
    colour: Callable[[Owner], str]


def diff(a: Level, b: Level) -> list[Change]:
    """Return what changed from one level to the other.

    The order of records and the hex that labels a province make no difference. Between the original game and
    HD, neither do the position of the land nor the two games' names for one colour.
    """
    require_type(a, Level, "a", "a level")
    require_type(b, Level, "b", "a level")
    old, new = as_level(a), as_level(b)
    between_games = (old.format == "hd") != (new.format == "hd")
    changes = []
    if (shift := _shift_between(old.board, new.board, between_games)) != (0, 0):
        with suppress(LevelCodeError):  # If a position would overflow, compare without shifting.
            old = old.shift(*shift)
            changes += [] if between_games else [Change("land", f"shifted by {shift}, in rows and columns")]
    sides = _side(old, new), _side(new, old)
    return [
        *changes,
        *_setting_changes(*sides),
        *_land_changes(*sides),
        *_province_changes(*sides),
        *_relation_changes(*sides),
        *_other_changes(old, new),
    ]


def whole_level_change(level: AnyLevel, verb: str) -> Change:
    """Return the change for a level that has no other version: it was "added" or "deleted"."""
    name = f" {quote(level.name, 200)}" if level.name else ""
    hexes, kingdoms = plural(len(level.board), "hex", "hexes"), series(level.board.kingdoms) or "none"
    return Change(
        "level", f"{verb}{name}: {level.format}, {hexes}, {level.board.rules} rules, kingdoms {kingdoms}"
    )


def _side(level: AnyLevel, other: AnyLevel) -> _Side:
    if level.format != "hd" or other.format == "hd":
        return _Side(level, str)
    names: Mapping[Owner, str] = FROM_HD
    with suppress(LevelCodeError):
        assigned = assign_colours(level.board, green_first=False).colours
        names = {**assigned, **FROM_HD}
    return _Side(level, lambda owner: str(names.get(owner, f"HD's {owner}")))


def _shift_between(old: Board, new: Board, between_games: bool) -> Position:
    """Return the shift that makes the old land the new. Between the games, the best overlap is enough."""
    if not (old and new):
        return 0, 0
    corners = [(pick(old), pick(new)) for pick in (min, max)]
    shifts = [(0, 0), *((end[0] - start[0], end[1] - start[1]) for start, end in corners)]
    overlaps = {
        shift: sum((row + shift[0], column + shift[1]) in new for row, column in old) for shift in shifts
    }
    best = max(overlaps, key=overlaps.__getitem__)
    return best if between_games or overlaps[best] == len(old) == len(new) else (0, 0)


def _setting_changes(old: _Side, new: _Side) -> Iterator[Change]:
    before, after = _settings(old, new.level), _settings(new, old.level)
    for name, value in before.items():
        if name in after and after[name] != value:
            yield Change(name, f"{value} -> {after[name]}")


def _settings(side: _Side, other: AnyLevel) -> dict[str, str]:
    level, board = side.level, side.level.board
    goal, messages = (level.goal, level.messages) if level.format == "classic" else (Goal(), ())
    order = [side.colour(seat.colour) + (" (human)" if seat.human else "") for seat in board.turn_order]
    has_argument = goal.kind.takes or not goal.kind.is_known
    switches = {"diplomacy": board.diplomacy, "fog": board.fog, "locked": is_locked(level)}
    settings = {
        "rules": board.rules if level.format == other.format else CLASSIC_RULES.get(board.rules, board.rules),
        "turn order": f"random, {len(board.humans)} human"
        if board.random_start
        else ", ".join(order) or "nobody",
        "goal": f"{goal.kind} {goal.target or goal.argument}" if has_argument else goal.kind,
        "messages": series(quote(each, 200) for each in messages) or "none",
    } | {name: "on" if value else "off" for name, value in switches.items()}
    about = level.about or About()
    tags = series(map(quote, about.tags)) or "none"
    settings |= {"author": quote(about.author, 200), "tags": tags, "notes": quote(about.notes, 2000)}
    if not is_slot_name(level.name):
        settings["map name"] = quote(level.name, 200)
    if level.format == "hd":
        players = (f"{each.colour} {each.kind} {quote(each.name)}" for each in level.players)
        locks = sorted(
            f"{'-'.join(sorted((each.first, each.second)))} {each.lock}"
            for each in level.relations
            if each.lock
        )
        settings |= {"players": ", ".join(players), "locks": ", ".join(locks) or "none"}
    else:
        settings["difficulty"] = str(level.difficulty)
    if level.format == other.format == "classic":
        settings["locked"] = "on" if level.locked else "off"
    if (level.format == "hd") == (other.format == "hd"):
        settings["size"] = str(level.size)
    return settings


def _land_changes(old: _Side, new: _Side) -> Iterator[Change]:
    before, after = old.level.board, new.level.board
    grouped = defaultdict[tuple[str, str], list[Position]](list)
    for position in sorted(before.keys() | after.keys()):
        was, now = before.get(position), after.get(position)
        owners = old.colour(was.owner) if was else "sea", new.colour(now.owner) if now else "sea"
        for subject, (first, second) in (("land", owners), ("piece", (_occupant(was), _occupant(now)))):
            if first != second:
                grouped[subject, f"{first} -> {second}"].append(position)
    for (subject, change), positions in sorted(grouped.items()):
        yield Change(subject, f"{change} on {describe_hexes(positions)}", tuple(positions))


def _occupant(tile: Tile | None) -> str:
    if tile and tile.unit:
        return f"{'ready ' if tile.ready else ''}{tile.unit if tile.unit.is_known else f'unit {tile.unit}'}"
    return str(tile.piece) if tile and tile.piece is not Piece.NONE else "nothing"


def _province_changes(old: _Side, new: _Side) -> Iterator[Change]:
    successors = heirs(old.level.board, new.level.board)
    names = {province.seat: name for province, name in given_names(new.level.board)}

    def change(side: _Side, province: Province, name: str | None, what: str) -> Change:
        label = quote(name) if name else f"at {province.seat}"
        return Change("province", f"{side.colour(province.owner)} {label} {what}", province.hexes)

    for province, name in given_names(old.level.board):
        heir = successors.get(province.hexes[0])
        if heir is None:
            yield change(old, province, name, "is gone")
            continue
        if (renamed := names.pop(heir.seat)) != name:
            yield change(old, province, name, f"is renamed {quote(renamed)}" if renamed else "loses its name")
        if heir.money != province.money:
            yield change(old, province, name, f"money {province.money} -> {heir.money}")
    for province in new.level.board.provinces:
        if province.seat in names:
            yield change(new, province, names[province.seat], f"is new, with {province.money} coins")


def _relation_changes(old: _Side, new: _Side) -> Iterator[Change]:
    before, after = (
        {
            " and ".join(sorted(map(side.colour, pair))): stance
            for pair, stance in side.level.board.relations.items()
        }
        for side in (old, new)
    )
    for pair in sorted(before.keys() | after.keys()):
        if before.get(pair) != after.get(pair):
            yield Change("relation", f"{pair}: {before.get(pair, 'neutral')} -> {after.get(pair, 'neutral')}")


def _other_changes(old: AnyLevel, new: AnyLevel) -> Iterator[Change]:
    """Compare the fields that the functions above do not know, hex by hex where they have a position."""
    values = defaultdict[tuple[str, Position | None], tuple[list[str], list[str]]](lambda: ([], []))
    for side, level in enumerate((old, new)):
        for each in other_values(level):
            values[f"{each.section} {each.field}".rstrip(), each.position][side].append(each.json)
    grouped = defaultdict[tuple[str, str], list[Position]](list)
    for (subject, position), texts in values.items():
        before, after = (", ".join(sorted(each)) or "nothing" for each in texts)
        if before != after:
            grouped[subject, f"{before} -> {after}"] += [] if position is None else [position]
    for (subject, change), positions in sorted(grouped.items()):
        positions.sort()
        yield Change(
            subject, f"{change} on {describe_hexes(positions)}" if positions else change, tuple(positions)
        )
