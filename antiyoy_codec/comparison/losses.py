"""The one comparison of a level before and after, which every edit and conversion passes through.

Each function here knows one kind of content. It looks at the two levels, and not at what made the second, so
a loss is found whichever edit causes it. What the request asked for is then left out.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from _lintkit.diagnostics import Diagnostic, Severity
from _lintkit.wording import plural, quote, series
from antiyoy_codec.board import Board, Difficulty, Owner, Piece, Province, Stance
from antiyoy_codec.board.economy import STARTING_MONEY
from antiyoy_codec.board.inheritance import deciding_entries
from antiyoy_codec.board.phrases import count_things, describe_province
from antiyoy_codec.board.place_names import given_names, is_made_up
from antiyoy_codec.classic import Goal
from antiyoy_codec.classic.records import NOT_IN_FONT
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.comparison.colours import TO_HD, usual_colour
from antiyoy_codec.comparison.locks import is_locked
from antiyoy_codec.comparison.other_fields import other_values
from antiyoy_codec.comparison.requests import Request
from antiyoy_codec.hd import HdLevel, PlayerKind
from antiyoy_codec.syntax.layout import STANDARD, Layout

_Loss = tuple[str, str]
"""The diagnostic code without its "lost-", and the message."""

CLASSIC_RULES = {"classic": "slay", "def": "generic"}
"""The original game's counterparts of HD's rulesets."""

_MOST_NAMED = 5


class _Pair(NamedTuple):
    old: AnyLevel
    new: AnyLevel
    request: Request

    @property
    def is_converted(self) -> bool:
        return self.old.format != self.new.format


def losses(before: AnyLevel, after: AnyLevel, request: Request) -> list[Diagnostic]:
    """Return a warning for each thing that ``before`` holds and ``after`` lacks, unless it was asked for."""
    pair = _Pair(before, after, request)
    found = (loss for compare in _COMPARISONS for loss in compare(pair))
    return _warnings(loss for loss in found if loss[0] not in request.subjects)


def lost_when_canonical(level: AnyLevel) -> list[Diagnostic]:
    """Return a warning for each thing that the canonical code of a level leaves out."""
    return _warnings(_layout_losses(getattr(level, "layout", STANDARD), STANDARD))


def _warnings(lost: Iterable[_Loss]) -> list[Diagnostic]:
    return [Diagnostic(f"lost-{kind}", Severity.WARNING, message) for kind, message in lost]


def _land(pair: _Pair) -> Iterator[_Loss]:
    old, new, request = pair.old.board, pair.new.board, pair.request
    things, hexes = Counter[str](), 0
    for at, tile in old.items():
        if at not in request.hexes:
            target = request.move(at)
            now = None if target is None else new.get(target)
            hexes += now is None
            if not tile.is_free and (now is None or (tile.piece, tile.unit) != (now.piece, now.unit)):
                things[str(tile.unit or tile.piece)] += 1
    if hexes:
        yield "land", f"there is no room for {plural(hexes, 'hex', 'hexes')}"
    if things and pair.is_converted:
        yield "pieces", f"the target has no word for what stands on {plural(things.total(), 'hex', 'hexes')}"
    elif things:
        counts = (count_things(count, name) for name, count in things.items())
        yield "pieces", f"there is no room for {series(counts)}"
    if (count := _pieces_under_units(pair.old) - _pieces_under_units(pair.new)) > 0:
        yield "pieces", f"{plural(count, 'piece')} under a unit dropped, as in the game"


def _pieces_under_units(level: AnyLevel) -> int:
    return sum(
        level.board[each.position].unit is not None for each in level.land if each.piece is not Piece.NONE
    )


def _players(pair: _Pair) -> Iterator[_Loss]:
    old, new, request = pair.old.board, pair.new.board, pair.request
    if old.random_start and not new.random_start:
        yield "random-player", f"the first player is no longer picked at random: it is {old.seats[0].colour}"
    if pair.is_converted:
        usual = TO_HD.get if pair.new.format == "hd" else usual_colour
        owners = dict.fromkeys([*old.kingdoms, *(tile.owner for tile in old.values())])
        changes = [
            f"{owner}{' (human)' if owner in old.humans else ''} becomes {request.colour(owner)}"
            for owner in owners
            if request.colour(owner) != usual(owner)
        ]
        if changes:
            yield "colours", series(changes)
    gone = [
        owner
        for owner, provinces in old.kingdoms.items()
        if request.colour(owner) not in new.kingdoms
        and not all(_was_asked(each, request) for each in provinces)
    ]
    if gone:
        yield "kingdoms", f"no province is left to {series(gone)}"
    kept = {request.colour(owner) for owner in old.kingdoms} & new.kingdoms.keys()
    expected = [seat._replace(colour=request.colour(seat.colour)) for seat in old.turn_order]
    were, are = ([seat for seat in seats if seat.colour in kept] for seats in (expected, new.turn_order))
    if (order := [each.colour for each in are]) != (wanted := [each.colour for each in were]):
        yield "turn-order", f"the turn order is {', '.join(order)} instead of {', '.join(wanted)}"
    humans, were_humans = (sorted(each.colour for each in seats if each.human) for seats in (are, were))
    if "turn-order" in request.subjects:  # In the original game that chooses the humans' colours too.
        humans, were_humans = [], []
    if humans == were_humans and len(_human_kingdoms(new)) < len(_human_kingdoms(old)):
        humans, were_humans = _human_kingdoms(new), _human_kingdoms(old)
    if humans != were_humans and not (old.random_start or new.random_start):
        now, before = series(humans) or "nobody", series(were_humans) or "nobody"
        yield "humans", f"humans play {now} instead of {before}"


def _human_kingdoms(board: Board) -> list[Owner]:
    return sorted(seat.colour for seat in board.turn_order if seat.human)


def _was_asked(province: Province, request: Request) -> bool:
    return all(at in request.hexes for at in province.hexes)


def _provinces(pair: _Pair) -> Iterator[_Loss]:
    new, request = pair.new.board, pair.request
    names, poorer = list[str](), list[Province]()
    for province, name in given_names(pair.old.board):
        targets = filter(None, map(request.move, province.hexes))
        heirs = {heir.seat: heir for heir in map(new.province_at, targets) if heir}.values()
        if not _was_asked(province, request):
            names += [name] if name and all(heir.name != name for heir in heirs) else []
            is_set = province.money != STARTING_MONEY or len(heirs) > 0
            poorer += [province] if is_set and all(heir.money != province.money for heir in heirs) else []
    listed = series(map(quote, names[:_MOST_NAMED]))
    if names and not pair.new.can_hold("province_names"):
        yield "names", f"legacy codes hold no names: those of {plural(len(names), 'province')} are dropped"
    elif names and pair.is_converted:
        yield "names", f'a separator becomes "-" in {listed}'
    elif names:
        yield "names", f"no province of its own is left for the name {listed}"
    if poorer:
        listed = series(map(describe_province, poorer[:_MOST_NAMED]))
        yield "money", f"no province of its own is left for the money of {listed}"
    if (count := len(pair.old.board.provinces)) != len(new.provinces) and not request.hexes:
        yield "provinces", f"the land makes {plural(len(new.provinces), 'province')} instead of {count}"
    if pair.is_converted:
        yield from _unused_by_the_game(pair)


def _unused_by_the_game(pair: _Pair) -> Iterator[_Loss]:
    """Names and money that the new code holds, and that its game does not use."""
    unshown = [name for _, name in given_names(pair.old.board) if name and NOT_IN_FONT.search(name)]
    if unshown and pair.new.format == "classic":
        listed = series(map(quote, unshown[:_MOST_NAMED]))
        yield "names", f"the game replaces {listed}, unless it is set to a language with those letters"
    count = sum(each.money != STARTING_MONEY for each in pair.new.board.provinces)
    if count and pair.new.format == "legacy":
        yield "money", f"the money of {plural(count, 'province')} is in the code, but a paste ignores it"


def _settings(pair: _Pair) -> Iterator[_Loss]:
    source, target = pair.old, pair.new
    old, new = source.board, target.board
    if CLASSIC_RULES.get(old.rules, old.rules) != CLASSIC_RULES.get(new.rules, new.rules):
        reason = "" if target.can_hold("rules") else ": the original game goes by the land"
        yield "rules", f"the rules change from {old.rules} to {new.rules}{reason}"
    if old.fog != new.fog:
        change = f"the fog is turned {'on' if new.fog else 'off'}"
        yield "fog", change if target.can_hold("fog") else "legacy codes hold no fog"
    if old.diplomacy and not target.can_hold("diplomacy"):
        yield "diplomacy", "legacy codes hold neither diplomacy nor relations"
    elif old.diplomacy != new.diplomacy:
        yield "diplomacy", f"diplomacy is turned {'on' if new.diplomacy else 'off'}"
    if source.name and source.name != target.name:
        yield "map-name", f"the map name {quote(source.name)} is dropped"
    difficulty, now = (getattr(each, "difficulty", Difficulty.BALANCER) for each in (source, target))
    if difficulty != now and any(not seat.human for seat in old.turn_order):
        if target.can_hold("difficulty"):
            yield "difficulty", f"the computer plays on {now}, not on {difficulty}"
        else:
            reason = "HD has no difficulty"
            yield "difficulty", f"{reason}: the computer plays as the balancer, not on {difficulty}"
    if source.format == "classic":
        reason = "" if target.can_hold("goal") else "only classic codes hold a goal: "
        goal = source.goal
        if goal.target and not pair.is_converted:
            goal = Goal(goal.kind, target=pair.request.colour(goal.target))
        if goal.kind != Goal().kind and goal != getattr(target, "goal", None):
            yield "goal", f"{reason}{goal.kind} is dropped"
        if count := sum(each not in getattr(target, "messages", ()) for each in source.messages if each):
            reason = "" if target.can_hold("messages") else "only classic codes hold messages: "
            yield "messages", f"{reason}{plural(count, 'message')} dropped"


def _relations(pair: _Pair) -> Iterator[_Loss]:
    source, target, colour = pair.old, pair.new, pair.request.colour
    if source.format == "legacy" or target.format == "legacy":
        return
    written: dict[frozenset[Owner], Any] = {
        frozenset((each.first, each.second)): each for each in target.relations
    }
    changed = Counter[tuple[Stance, Stance | None]]()
    for both, stance in source.board.relations.items():
        now = written.get(frozenset(map(colour, both)))
        if now and all(each in source.board.kingdoms for each in both):
            now = now if all(colour(each) in target.board.kingdoms for each in both) else None
        changed[stance, now.stance if now else None] += now is None or now.stance != stance
    if count := changed.pop((Stance.ALLIANCE, Stance.FRIEND), 0):
        yield (
            "alliances",
            f"the original game has no alliances: {plural(count, 'alliance')} made a friendship",
        )
    if count := changed.total():
        reason = "" if target.diplomacy else ": an HD code holds none with diplomacy off"
        yield "relations", f"{plural(count, 'relation')} lost{reason}"
    dormant = {frozenset((each.first, each.second)) for each in source.relations} - {*source.board.relations}
    woken = {frozenset(map(colour, both)) for both in dormant} & {*target.board.relations}
    if woken and not pair.is_converted:
        yield "diplomacy", f"{plural(len(woken), 'relation')} that had no effect will now have one"
    if source.format == "classic":
        if source.locked and source.diplomacy and target.format == "classic" and not target.locked:
            yield "locks", "the relations are no longer locked"
        return
    locked = [each for each in source.relations if each.lock]
    if target.format == "classic" and locked and not is_locked(source):
        yield "locks", "the original game locks all relations or none, so the locks are dropped"
    elif target.format == "hd":
        pairs = ((each, written.get(frozenset((colour(each.first), colour(each.second))))) for each in locked)
        if count := sum(getattr(now, "lock", 0) != each.lock for each, now in pairs):
            yield "locks", f"{plural(count, 'lock')} dropped"


def _hd_players(pair: _Pair) -> Iterator[_Loss]:
    source, target = pair.old, pair.new
    if source.format != "hd":
        return
    kept = {each.colour: each for each in getattr(target, "players", ())}
    pairs = [(each, kept.get(pair.request.colour(each.colour))) for each in source.players]
    # The HD editor names each player after a province, so such a name is not lost with the player.
    implied = {"-", *(each.name for each in source.provinces)}
    own = [
        each.name for each, now in pairs if each.name not in implied and not (now and now.name == each.name)
    ]
    if names := [name for name in own if not is_made_up(name)]:
        reason = (
            "the original game has no player names"
            if pair.is_converted
            else "no player is left for the names"
        )
        yield "player-names", f"{reason}: {series(map(quote, names[:_MOST_NAMED]))} dropped"
    plain = (PlayerKind.HUMAN, PlayerKind.AI_BALANCER)
    changed = (each.kind for each, now in pairs if pair.is_converted or (now and now.kind != each.kind))
    if kinds := {kind for kind in changed if kind not in plain}:
        yield "player-types", f"{series(sorted(kinds))} will play as the balancer"


def _saved_state(pair: _Pair) -> Iterator[_Loss]:
    if pair.old.format != "hd":
        return
    before = _state_of(pair.old)
    after = _state_of(pair.new) if pair.new.format == "hd" else {}
    if lost := [name for name, amount in before.items() if amount > after.get(name, 0)]:
        subject = "the original game has" if pair.is_converted else "the result has"
        yield "saved-state", f"{subject} no place for {series(lost, 'or')}"


def _state_of(level: HdLevel) -> dict[str, int]:
    """Return how much a level holds of each part of a saved game's state."""
    history = level.history
    return {
        "the campaign level": bool(level.campaign),
        "the turn": bool(level.turn) + bool(level.lap),
        "the history": len(history.event_list) + (set(history.land) != set(level.land)) if history else 0,
        "the letters": len(history.letter_list) if history else 0,
        "the players' extra fields": sum(bool(each.extra) for each in level.players),
    }


def _ignored_records(pair: _Pair) -> Iterator[_Loss]:
    before, after = _count_ignored(pair.old), _count_ignored(pair.new)
    for (singular, many, rest), count in (before - after).items():
        yield "ignored-records", f"{plural(count, singular, many)} {rest}"
    if pair.old.format == "classic" and pair.old.locked and not pair.old.diplomacy and pair.is_converted:
        yield "ignored-records", "the lock on relations is dropped; without diplomacy it has no effect"


def _count_ignored(level: AnyLevel) -> Counter[tuple[str, str | None, str]]:
    """Count the records that make no difference in the game, by the words for them."""
    board, dropped = level.board, "that the game ignores dropped"
    counts = Counter[tuple[str, str | None, str]]()
    counts["repeated hex", "repeated hexes", "merged, as in the game"] = len(level.land) - len(board)
    if level.format == "classic":
        counts["unit", None, dropped] = len(level.units) - sum(
            tile.unit is not None for tile in board.values()
        )
        counts["real_money record", None, dropped] = len(level.real_money)
    if level.format != "legacy":
        deciding = deciding_entries(level.provinces, board)
        counts["province entry", "province entries", dropped] = len(level.provinces) - len(deciding)
        counts["relation", None, "without effect dropped"] = sum(
            each.stance not in (Stance.NEUTRAL, board.stance(each.first, each.second))
            for each in level.relations
        )
    return counts


def _other_fields(pair: _Pair) -> Iterator[_Loss]:
    before = Counter(each[:2] for each in other_values(pair.old) if each.position not in pair.request.hexes)
    after = Counter(each[:2] for each in other_values(pair.new))
    for (section, field), count in (before - after).items():
        records = (
            plural(count, "hex", "hexes") if section == "land" else f"{plural(count, 'record')} of {section}"
        )
        if field == "extra":
            yield "ignored-records", f"the extra fields of {records} are dropped"
        else:
            yield "other-fields", f"the target has no place for {field and f'the {field} of '}{records}"


def _about(pair: _Pair) -> Iterator[_Loss]:
    if pair.old.about and pair.old.about != pair.new.about:
        yield "about", "the author, tags and notes are dropped"


def lost_in_code(level: AnyLevel) -> list[Diagnostic]:
    """Return a warning for each thing that a level's JSON holds and its code cannot."""
    message = 'a code holds no "about", so the author, tags and notes are dropped; level JSON keeps them'
    return _warnings([("about", message)] if level.about else [])


def _layout(pair: _Pair) -> Iterator[_Loss]:
    return _layout_losses(getattr(pair.old, "layout", STANDARD), getattr(pair.new, "layout", STANDARD))


def _layout_losses(old: Layout, new: Layout) -> Iterator[_Loss]:
    kept = {each.text for each in new.unknown}
    if lost := [each for each in old.unknown if each.text not in kept]:
        names = [quote(each.text.partition(":")[0]) for each in lost[:_MOST_NAMED]]
        yield "unknown-sections", f"{plural(len(lost), 'unknown section')} dropped: {series(names)}"
    if _has_words(old.before + old.after) and (old.before, old.after) != (new.before, new.after):
        yield "surrounding-text", "the text around the code is dropped"


def _has_words(text: str) -> bool:
    """Return whether text around a code is more than blanks and fences."""
    return bool(text.strip("\ufeff` \t\r\n"))


_COMPARISONS: tuple[Callable[[_Pair], Iterator[_Loss]], ...] = (
    _land, _players, _provinces, _settings, _relations, _hd_players, _saved_state, _other_fields,
    _ignored_records, _about, _layout,
)  # fmt: skip
