"""What a conversion loses. The boards are compared before and after, so that no loss goes unlisted."""

from collections.abc import Iterator

from _lintkit.wording import plural, quote, series
from antiyoy_codec.board import Difficulty, Piece, Stance
from antiyoy_codec.board.economy import STARTING_MONEY
from antiyoy_codec.board.inheritance import deciding_entries
from antiyoy_codec.classic import ClassicLevel, Goal
from antiyoy_codec.classic.sections import NOT_IN_FONT
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.conversion.builders import Built, is_locked, is_placeholder, named, title_of
from antiyoy_codec.conversion.colours import TO_HD, usual_colour
from antiyoy_codec.hd import HdLevel, PlayerKind
from antiyoy_codec.syntax.layout import Layout

_Loss = tuple[str, str]
"""What kind of thing is lost, and a sentence about it."""

LIKE_RULES = {"classic": "slay", "def": "generic"}
"""The original game's counterparts of HD's rulesets."""


def losses(source: AnyLevel, built: Built) -> Iterator[_Loss]:
    """Everything that the source holds and the level built from it does not."""
    yield from _of_land(source, built)
    yield from _of_players(source, built)
    yield from _of_provinces(source, built)
    yield from _of_settings(source, built.level)
    if source.format == "classic":
        yield from _of_classic(source)
    elif source.format == "hd":
        yield from _of_hd(source, built.level)
    elif count := sum(bool(each.extra) for each in source.land):
        yield "ignored-records", f"the extra numbers of {plural(count, 'hex', 'hexes')} are dropped"
    if source.format != "legacy":
        yield from _of_records(source)
        yield from layout_losses(source.layout)


def _of_land(source: AnyLevel, built: Built) -> Iterator[_Loss]:
    new = built.level.board
    pairs = ((tile, new[built.motion(at)]) for at, tile in source.board.items())
    if count := sum((old.piece, old.unit) != (now.piece, now.unit) for old, now in pairs):
        yield "pieces", f"the target has no word for what stands on {plural(count, 'hex', 'hexes')}"
    covered = (source.board[each.position].unit for each in source.land if each.piece is not Piece.NONE)
    if count := sum(unit is not None for unit in covered):
        yield "pieces", f"{plural(count, 'piece')} under a unit dropped, as in the game"
    if count := len(source.land) - len(source.board):
        yield "ignored-records", f"{plural(count, 'repeated hex', 'repeated hexes')} merged, as in the game"


def _of_players(source: AnyLevel, built: Built) -> Iterator[_Loss]:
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
    due, order = (
        [built.colours[each.colour] for each in old.turn_order],
        [each.colour for each in new.turn_order],
    )
    if due != order:
        yield "turn-order", f"the turn order is {', '.join(order)} instead of {', '.join(due)}"


def _of_provinces(source: AnyLevel, built: Built) -> Iterator[_Loss]:
    new = built.level.board
    pairs = [(name, new.province_at(built.motion(each.seat))) for each, name in named(source)]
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


def _of_settings(source: AnyLevel, target: AnyLevel) -> Iterator[_Loss]:
    old, new = source.board, target.board
    if LIKE_RULES.get(old.rules, old.rules) != LIKE_RULES.get(new.rules, new.rules):
        yield "rules", f"the rules change from {old.rules} to {new.rules}: the original game goes by the land"
    if old.fog and not new.fog:
        yield "fog", "legacy codes hold no fog"
    if old.diplomacy and not new.diplomacy:
        yield (
            "diplomacy",
            "legacy codes hold neither diplomacy nor relations",
        )
    if title_of(source) != title_of(target):
        yield "map-name", f"the map name {quote(title_of(source))} is dropped"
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


def _of_classic(source: ClassicLevel) -> Iterator[_Loss]:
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


def _of_hd(source: HdLevel, target: AnyLevel) -> Iterator[_Loss]:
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
        each.name for each in source.players if each.name not in implied and not is_placeholder(each.name)
    ]:
        yield (
            "player-names",
            f"the original game has no player names: {series(map(quote, names[:5]))} dropped",
        )
    if kinds := {each.kind for each in source.players} - {PlayerKind.HUMAN, PlayerKind.AI_BALANCER}:
        yield "player-types", f"{series(sorted(kinds))} will play as the balancer"
    past = source.history
    state = {
        "the campaign level": source.campaign,
        "the turn": source.turn or source.lap,
        "the history": past and (past.events or set(past.land) != set(source.land)),
        "the letters": past and past.letters.partition(",")[2],
        "the players' extra fields": any(each.extra for each in source.players),
    }
    if present := [name for name, value in state.items() if value]:
        yield "saved-state", f"the original game has no place for {series(present, 'or')}"


def _of_records(source: ClassicLevel | HdLevel) -> Iterator[_Loss]:
    board = source.board
    if count := len(source.provinces) - len(deciding_entries(source.provinces, board)):
        yield (
            "ignored-records",
            f"{plural(count, 'province entry', 'province entries')} that the game ignores dropped",
        )
    idle = [
        each
        for each in source.relations
        if each.stance not in (Stance.NEUTRAL, board.stance(each.first, each.second))
    ]
    if idle:
        yield "ignored-records", f"{plural(len(idle), 'relation')} without effect dropped"


def layout_losses(layout: Layout) -> Iterator[_Loss]:
    """What is lost when a layout is set aside."""
    if layout.unknown:
        names = [quote(each.text.partition(":")[0]) for each in layout.unknown[:5]]
        yield "unknown-sections", f"{plural(len(layout.unknown), 'unknown section')} dropped: {series(names)}"
    if (layout.before + layout.after).strip("\ufeff` \t\r\n"):
        yield "surrounding-text", "the text around the code is dropped"
