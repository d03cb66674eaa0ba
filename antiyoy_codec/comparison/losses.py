"""Listing what a conversion loses, mostly by comparing the boards before and after it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from _lintkit.wording import plural, quote, series
from antiyoy_codec.board import Difficulty, Piece, Stance
from antiyoy_codec.board.economy import STARTING_MONEY
from antiyoy_codec.board.enums import Owner
from antiyoy_codec.board.geometry import Transform
from antiyoy_codec.board.inheritance import deciding_entries
from antiyoy_codec.board.place_names import given_names, is_made_up
from antiyoy_codec.classic import ClassicLevel, Goal
from antiyoy_codec.classic.records import NOT_IN_FONT
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.comparison.colours import TO_HD, usual_colour
from antiyoy_codec.comparison.locks import is_locked
from antiyoy_codec.comparison.other_fields import other_values
from antiyoy_codec.hd import HdLevel, PlayerKind
from antiyoy_codec.syntax.layout import Layout

_Loss = tuple[str, str]
"""The diagnostic code without its "lost-", and the message."""

CLASSIC_RULES = {"classic": "slay", "def": "generic"}
"""The original game's counterparts of HD's rulesets."""


class BuiltLevel(NamedTuple):
    """The new level, and how the old one's positions and colours map onto it."""

    level: AnyLevel
    move: Transform
    colours: Mapping[Owner, Owner]


def losses(source: AnyLevel, built: BuiltLevel) -> Iterator[_Loss]:
    """Yield everything that the source holds and the level built from it does not."""
    yield from _land_losses(source, built)
    yield from _player_losses(source, built)
    yield from _province_losses(source, built)
    yield from _setting_losses(source, built.level)
    if source.format == "classic":
        yield from _classic_losses(source)
    elif source.format == "hd":
        yield from _hd_losses(source, built.level)
    yield from _other_field_losses(source)
    if source.format != "legacy":
        yield from _record_losses(source)
        yield from layout_losses(source.layout)


def _land_losses(source: AnyLevel, built: BuiltLevel) -> Iterator[_Loss]:
    new = built.level.board
    pairs = ((tile, new[built.move(at)]) for at, tile in source.board.items())
    if count := sum((old.piece, old.unit) != (now.piece, now.unit) for old, now in pairs):
        yield "pieces", f"the target has no word for what stands on {plural(count, 'hex', 'hexes')}"
    covered = (source.board[each.position].unit for each in source.land if each.piece is not Piece.NONE)
    if count := sum(unit is not None for unit in covered):
        yield "pieces", f"{plural(count, 'piece')} under a unit dropped, as in the game"
    if count := len(source.land) - len(source.board):
        yield "ignored-records", f"{plural(count, 'repeated hex', 'repeated hexes')} merged, as in the game"


def _player_losses(source: AnyLevel, built: BuiltLevel) -> Iterator[_Loss]:
    old, new = source.board, built.level.board
    if old.random_start:
        yield "random-player", f"the first player is no longer picked at random: it is {old.seats[0].colour}"
    usual = TO_HD.get if built.level.format == "hd" else usual_colour
    owners = dict.fromkeys([*old.kingdoms, *(tile.owner for tile in old.values())])
    changes = [
        f"{owner}{' (human)' if owner in old.humans else ''} becomes {built.colours[owner]}"
        for owner in owners
        if built.colours[owner] != usual(owner)
    ]
    if changes:
        yield "colours", series(changes)
    expected = [built.colours[each.colour] for each in old.turn_order]
    order = [each.colour for each in new.turn_order]
    if expected != order:
        yield "turn-order", f"the turn order is {', '.join(order)} instead of {', '.join(expected)}"


def _province_losses(source: AnyLevel, built: BuiltLevel) -> Iterator[_Loss]:
    new = built.level.board
    pairs = [(name, new.province_at(built.move(each.seat))) for each, name in given_names(source.board)]
    changed = [name for name, province in pairs if name and province and province.name != name]
    if changed and built.level.format == "legacy":
        yield "names", f"legacy codes hold no names: those of {plural(len(changed), 'province')} are dropped"
    elif changed:
        yield "names", f'a separator becomes "-" in {series(map(quote, changed[:5]))}'
    unshown = [name for name, _ in pairs if name and NOT_IN_FONT.search(name)]
    if unshown and built.level.format == "classic":
        listed = series(map(quote, unshown[:5]))
        yield "names", f"the game replaces {listed}, unless it is set to a language with those letters"
    count = sum(each.money != STARTING_MONEY for each in new.provinces)
    if count and built.level.format == "legacy":
        yield "money", f"the money of {plural(count, 'province')} is in the code, but a paste ignores it"


def _setting_losses(source: AnyLevel, target: AnyLevel) -> Iterator[_Loss]:
    old, new = source.board, target.board
    if CLASSIC_RULES.get(old.rules, old.rules) != CLASSIC_RULES.get(new.rules, new.rules):
        yield "rules", f"the rules change from {old.rules} to {new.rules}: the original game goes by the land"
    if old.fog and not new.fog:
        yield "fog", "legacy codes hold no fog"
    if old.diplomacy and not new.diplomacy:
        yield "diplomacy", "legacy codes hold neither diplomacy nor relations"
    if source.name != target.name:
        yield "map-name", f"the map name {quote(source.name)} is dropped"
    has_computers = any(not seat.human for seat in old.turn_order)
    if (
        source.format != "hd"
        and target.format == "hd"
        and has_computers
        and source.difficulty is not Difficulty.BALANCER
    ):
        yield (
            "difficulty",
            f"HD has no difficulty: the computer plays as the balancer, not on {source.difficulty}",
        )


def _classic_losses(source: ClassicLevel) -> Iterator[_Loss]:
    if source.goal.kind != Goal().kind:
        yield "goal", f"only classic codes hold a goal: {source.goal.kind} is dropped"
    if source.locked and not source.diplomacy:
        yield "ignored-records", "the lock on relations is dropped; without diplomacy it has no effect"
    if count := sum(bool(each) for each in source.messages):
        yield "messages", f"only classic codes hold messages: {plural(count, 'message')} dropped"
    ignored = {
        "unit": len(source.units) - sum(tile.unit is not None for tile in source.board.values()),
        "real_money record": len(source.real_money),
    }
    for noun, count in ignored.items():
        if count:
            yield "ignored-records", f"{plural(count, noun)} that the game ignores dropped"


def _hd_losses(source: HdLevel, target: AnyLevel) -> Iterator[_Loss]:
    if target.board.diplomacy:
        if count := sum(each is Stance.ALLIANCE for each in source.board.relations.values()):
            yield (
                "alliances",
                f"the original game has no alliances: {plural(count, 'alliance')} made a friendship",
            )
        if any(each.lock for each in source.relations) and not is_locked(source):
            yield "locks", "the original game locks all relations or none, so the locks are dropped"
    # The HD editor names each player after a province, so such a name is not lost with the player.
    implied = {"-", *(each.name for each in source.provinces)}
    if names := [
        each.name for each in source.players if each.name not in implied and not is_made_up(each.name)
    ]:
        yield (
            "player-names",
            f"the original game has no player names: {series(map(quote, names[:5]))} dropped",
        )
    if kinds := {each.kind for each in source.players} - {PlayerKind.HUMAN, PlayerKind.AI_BALANCER}:
        yield "player-types", f"{series(sorted(kinds))} will play as the balancer"
    history = source.history
    state = {
        "the campaign level": source.campaign,
        "the turn": source.turn or source.lap,
        "the history": history and (history.events or set(history.land) != set(source.land)),
        "the letters": history and history.letters.partition(",")[2],
        "the players' extra fields": any(each.extra for each in source.players),
    }
    if present := [name for name, value in state.items() if value]:
        yield "saved-state", f"the original game has no place for {series(present, 'or')}"


def _record_losses(source: ClassicLevel | HdLevel) -> Iterator[_Loss]:
    board = source.board
    if count := len(source.provinces) - len(deciding_entries(source.provinces, board)):
        yield (
            "ignored-records",
            f"{plural(count, 'province entry', 'province entries')} that the game ignores dropped",
        )
    without_effect = [
        each
        for each in source.relations
        if each.stance not in (Stance.NEUTRAL, board.stance(each.first, each.second))
    ]
    if without_effect:
        yield "ignored-records", f"{plural(len(without_effect), 'relation')} without effect dropped"


def _other_field_losses(source: AnyLevel) -> Iterator[_Loss]:
    for (section, field), count in Counter(each[:2] for each in other_values(source)).items():
        records = (
            plural(count, "hex", "hexes") if section == "land" else f"{plural(count, 'record')} of {section}"
        )
        if field == "extra":
            yield "ignored-records", f"the extra fields of {records} are dropped"
        else:
            yield "other-fields", f"the target has no place for {field and f'the {field} of '}{records}"


def layout_losses(layout: Layout) -> Iterator[_Loss]:
    """Yield what is lost when a code is written without its layout."""
    if layout.unknown:
        names = [quote(each.text.partition(":")[0]) for each in layout.unknown[:5]]
        yield "unknown-sections", f"{plural(len(layout.unknown), 'unknown section')} dropped: {series(names)}"
    if (layout.before + layout.after).strip("\ufeff` \t\r\n"):
        yield "surrounding-text", "the text around the code is dropped"
