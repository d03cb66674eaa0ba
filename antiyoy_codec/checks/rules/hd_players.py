"""Rules on the players of an HD level."""

from collections.abc import Iterator

from attrs import evolve

from _lintkit.diagnostics import Severity
from _lintkit.wording import did_you_mean, quote, series
from antiyoy_codec.board import HdColour
from antiyoy_codec.checks.records import likeliest
from antiyoy_codec.checks.registry import Finding, rule
from antiyoy_codec.hd import HdLevel, Player, PlayerKind

_WORKING = (PlayerKind.HUMAN, PlayerKind.AI_BALANCER, PlayerKind.AI_RANDOM)


def _usable(level: HdLevel) -> dict[int, Player]:
    """The players that the game does not skip, by index."""
    first = {each.colour: index for index, each in reversed(list(enumerate(level.players)))}
    return {
        index: each
        for index, each in enumerate(level.players)
        if first[each.colour] == index and not each.colour.is_neutral
    }


@rule("no-players", Severity.ERROR)
def no_players(level: HdLevel) -> Iterator[Finding]:
    """Without a usable player the game crashes."""
    if not _usable(level):
        yield Finding("there is no player that the game can use: it crashes", field="players")


@no_players.repair("give each colour a player, the first of them human", unsafe=True)
def _add_players(level: HdLevel) -> HdLevel:
    return evolve(level, players=HdLevel(level.land).players or level.players)


@rule("unknown-player", Severity.ERROR, local=True)
def unknown_player(level: HdLevel) -> Iterator[Finding]:
    """A player of a type or a colour that the game lacks crashes it."""
    for index, each in enumerate(level.players):
        for noun, value, known in (("player type", each.kind, PlayerKind), ("colour", each.colour, HdColour)):
            if not value.is_known:
                message = f"the game has no {noun} {quote(value)}, and crashes{did_you_mean(value, known)}"
                yield Finding(message, field="players", index=index)


@rule("player-never-moves", Severity.ERROR)
def player_never_moves(level: HdLevel) -> Iterator[Finding]:
    """Only human, ai_balancer and ai_random work in a level. At the first turn of any other type the game
    freezes, crashes or stops for good. It is a warning if the player has no province and is removed."""
    players = _usable(level)
    for index, each in players.items():
        if each.kind.is_known and each.kind not in _WORKING:
            is_removed = len(players) > 2 and each.colour not in level.board.kingdoms
            effect = (
                "it has no province, and is removed" if is_removed else "the game stops at its first turn"
            )
            message = f"{each.colour} is played by {each.kind}, which does not work in a level: {effect}"
            yield Finding(
                message, field="players", index=index, severity=Severity.WARNING if is_removed else None
            )


@player_never_moves.repair("make it ai_balancer", unsafe=True)
@unknown_player.repair(
    "take the likeliest word; or else ai_balancer, or drop a player of no colour", unsafe=True
)
def _use_working_players(level: HdLevel) -> HdLevel:
    players = []
    for each in level.players:
        colour, kind = (
            likeliest(each.colour, HdColour, each.colour),
            likeliest(each.kind, _WORKING, each.kind),
        )
        if colour.is_known:
            players.append(
                evolve(each, colour=colour, kind=kind if kind in _WORKING else PlayerKind.AI_BALANCER)
            )
    return evolve(level, players=players)


@rule("player-skipped", Severity.WARNING, local=True)
def player_skipped(level: HdLevel) -> Iterator[Finding]:
    """The game skips a player that is gray, or that repeats a colour."""
    usable = _usable(level)
    for index, each in enumerate(level.players):
        if index not in usable and usable:
            reason = "gray is neutral" if each.colour.is_neutral else f"{each.colour} has a player already"
            yield Finding(
                f"the game skips the player {quote(each.name)}: {reason}", field="players", index=index
            )


@player_skipped.repair("drop the player", unsafe=True)
def _drop_skipped(level: HdLevel) -> HdLevel:
    return evolve(level, players=list(_usable(level).values()))


@rule("turn-out-of-range", Severity.NOTE)
def turn_out_of_range(level: HdLevel) -> Iterator[Finding]:
    """The turn is an index into the players, from 0. A paste never reads it, but one past the last player
    crashes the game when it loads the code from a save slot."""
    count = len(_usable(level))
    if count and not 0 <= level.turn < count:
        message = f"it is the turn of player {level.turn}, of 0 to {count - 1}; a paste starts with the first"
        yield Finding(message, field="turn")


@turn_out_of_range.repair("start with the first player", unsafe=True)
def _start_over(level: HdLevel) -> HdLevel:
    return evolve(level, turn=0)


@rule("players-adjusted", Severity.NOTE)
def players_adjusted(level: HdLevel) -> Iterator[Finding]:
    """At launch the editor gives a computer player to each colour with a province, and removes players with
    none."""
    players, kingdoms = _usable(level).values(), level.board.kingdoms
    colours = {each.colour for each in players}
    if colours and (unplayed := [colour for colour in kingdoms if colour not in colours and colour.is_known]):
        yield Finding(f"the game adds a computer player for {series(unplayed)}", field="players")
    if idle := [
        each.colour for each in players if each.colour not in kingdoms and each.kind is not PlayerKind.HUMAN
    ]:
        yield Finding(f"there is no province for the computer to play as {series(idle)}", field="players")


@rule("player-field-ignored", Severity.NOTE, local=True)
def player_field_ignored(level: HdLevel) -> Iterator[Finding]:
    """The game ignores what follows a ">" after a player's name. One dialect keeps a field there."""
    for index, each in enumerate(level.players):
        if each.extra:
            yield Finding(
                f"the game ignores {quote(each.extra)} after this player's name", field="players", index=index
            )
