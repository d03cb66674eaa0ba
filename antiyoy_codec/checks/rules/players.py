"""Rules on the players of the original game."""

from collections.abc import Iterator

from attrs import evolve

from _lintkit.diagnostics import Severity
from _lintkit.wording import plural, series
from antiyoy_codec.board import Colour, Difficulty
from antiyoy_codec.board.original_game import FRACTIONS, PLAYER_COLOURS
from antiyoy_codec.checks.records import Original
from antiyoy_codec.checks.registry import Finding, rule
from antiyoy_codec.classic import ClassicLevel
from antiyoy_codec.codes import AnyLevel

_TOO_MANY_FRACTIONS = 10_000_000


@rule("no-seats", Severity.ERROR, local=True)
def no_seats(level: Original) -> Iterator[Finding]:
    """With no humans and no fractions the editor crashes as it opens, and with ten million fractions it runs
    out of memory. Play ignores the fractions."""
    if (level.humans <= 0 and level.fractions <= 0) or level.fractions >= _TOO_MANY_FRACTIONS:
        message = (
            f"{plural(level.humans, 'human')} and {level.fractions} fractions crash the editor as it opens"
        )
        yield Finding(message, field="fractions", certain=True)


@no_seats.repair("write 11 fractions, as the game does")
def _all_fractions(level: Original) -> Original:
    return evolve(level, fractions=FRACTIONS)


@rule("too-few-fractions", Severity.NOTE)
def too_few_fractions(level: Original) -> Iterator[Finding]:
    """A paste ignores the number of fractions, but in a level bundled with the game only the seats below it
    move."""
    highest = max((each.number for each in level.board.kingdoms if each.is_known), default=-1)
    if level.fractions <= highest and (level.humans > 0 or level.fractions > 0):
        message = (
            f"there are {level.fractions} fractions, and {highest} has a province; a paste does not mind"
        )
        yield Finding(message, field="fractions")


@rule("humans-out-of-range", Severity.NOTE, local=True)
def humans_out_of_range(level: Original) -> Iterator[Finding]:
    """Fewer than 0 humans act as 0, and more than 10 as 10."""
    acting = min(max(level.humans, 0), len(PLAYER_COLOURS))
    if acting != level.humans:
        yield Finding(f"{level.humans} humans act as {acting}", field="humans")


@rule("first-player-changed", Severity.WARNING)
def first_player_changed(level: ClassicLevel) -> Iterator[Finding]:
    """The first field of editor_info is the first player's fraction plus 1. 8 would be neutral, so the game
    takes cyan instead. From 12 to 15 it wraps round, which is only a note. Other numbers can leave a kingdom
    without a seat, so that it never moves; with diplomacy on, that crashes the game."""
    chosen, board = level.first_player, level.board
    if chosen is Colour.NEUTRAL:
        yield Finding("neutral cannot play: the game gives the first seat to cyan", field="first_player")
    elif chosen and not chosen.is_known:
        seated = [seat.colour for seat in board.seats]
        if unseated := [each for each in board.kingdoms if each.is_known and each not in seated]:
            effect = f"it leaves {series(unseated)} without a seat"
            effect += ", and with diplomacy on Play crashes" if level.diplomacy else " and so without a move"
            severity = Severity.ERROR if level.diplomacy else Severity.WARNING
        elif seated[0].is_known:
            effect, severity = f"it wraps round to {seated[0]}", Severity.NOTE
        else:
            effect, severity = "the first seat has nothing to play", Severity.WARNING
        message = f"there is no colour {chosen.number + 1} to play: {effect}"
        yield Finding(message, field="first_player", severity=severity)


@rule("human-without-province", Severity.WARNING)
def human_without_province(level: AnyLevel) -> Iterator[Finding]:
    """Seats are not matched to the map, so a human whose colour has no province has nothing to play. In a
    saved match that human has simply lost, and is not reported."""
    if level.format == "hd" and level.is_saved_match:
        return
    board = level.board
    if not board.kingdoms or (level.format == "classic" and level.first_player is Colour.NEUTRAL):
        return
    if board.random_start:
        if len(board.humans) > len(board.kingdoms):
            yield Finding(f"there are more humans than the {len(board.kingdoms)} kingdoms", field="humans")
    elif idle := [colour for colour in board.humans if colour not in board.kingdoms and colour.is_known]:
        who = (
            f"the human plays {idle[0]}, which has"
            if len(idle) == 1
            else f"humans play {series(idle)}, which have"
        )
        field = "players" if level.format == "hd" else "humans"
        if level.format == "classic" and board.seats[0].colour in idle:
            field = "first_player"
        yield Finding(f"{who} no province", field=field)


@rule("unknown-difficulty", Severity.WARNING, local=True)
def unknown_difficulty(level: Original) -> Iterator[Finding]:
    """A difficulty outside 0 to 5 plays as easy. Under Slay rules master plays as expert, which is a note."""
    if not level.difficulty.is_known:
        yield Finding(f"difficulty {level.difficulty} is not 0 to 5: it plays as easy", field="difficulty")
    elif level.difficulty is Difficulty.MASTER and level.board.rules == "slay":
        yield Finding("under Slay rules master plays as expert", field="difficulty", severity=Severity.NOTE)
