"""Rules on whether the game can be won, and is not won already."""

from collections.abc import Iterator

from attrs import evolve

from _lintkit.diagnostics import Severity
from _lintkit.wording import did_you_mean, plural, quote
from antiyoy_codec.board import Board, GoalKind, Owner, Piece, Stance
from antiyoy_codec.board.economy import ECONOMIES
from antiyoy_codec.checks.records import likeliest
from antiyoy_codec.checks.registry import Finding, rule
from antiyoy_codec.classic import ClassicLevel, Goal
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.fields.enums import code_word

_LAST_ONE_STANDING = (GoalKind.DEFAULT, GoalKind.DESTROY_EVERYONE)
_BY_FRIENDSHIP = (GoalKind.DEFAULT, GoalKind.DIPLOMATIC_VICTORY, GoalKind.SURVIVE_LONG_ENOUGH)


def _goal(level: AnyLevel) -> Goal:
    """The goal in play. The game ignores the level's own if no human has a province."""
    board = level.board
    is_idle = bool(board.humans) and not board.random_start and _player(board) is None
    return level.goal if level.format == "classic" and not is_idle else Goal()


def _player(board: Board) -> Owner | None:
    """The first human who has something to play, if the code decides who that is."""
    return (
        None if board.random_start else next((each for each in board.humans if each in board.kingdoms), None)
    )


@rule("unknown-goal", Severity.ERROR, local=True)
def unknown_goal(level: ClassicLevel) -> Iterator[Finding]:
    """A type of goal that the game lacks crashes it."""
    kind = level.goal.kind
    if not kind.is_known:
        yield Finding(
            f"the game has no goal {quote(kind)}, and crashes{did_you_mean(kind, map(code_word, GoalKind))}",
            field="goal",
        )


@unknown_goal.repair("take the likeliest goal, or else the default", unsafe=True)
def _default_goal(level: ClassicLevel) -> ClassicLevel:
    return evolve(
        level, goal=Goal(likeliest(level.goal.kind, GoalKind, GoalKind.DEFAULT), level.goal.argument)
    )


@rule("decided-at-once", Severity.WARNING)
def decided_at_once(level: AnyLevel) -> Iterator[Finding]:
    """The game is won or lost as soon as the first turn ends, because its goal is met from the start, or
    nobody has a province, which is an error. A saved match may simply be over, and is not reported."""
    board, goal = level.board, _goal(level)
    if not board.kingdoms:
        message = "nobody has a province, which takes two touching hexes of one colour: there is no game"
        yield Finding(message, severity=Severity.ERROR)
    elif level.format == "hd" and level.is_saved_match:
        return
    elif len(board.kingdoms) == 1 and goal.kind in _LAST_ONE_STANDING:
        yield Finding(f"{next(iter(board.kingdoms))} is the only kingdom, and wins when the first turn ends")
    elif level.format == "classic" and (reason := _why_decided(board, goal)):
        yield Finding(f"{reason} when the first turn ends", field="goal")


def _why_decided(board: Board, goal: Goal) -> str | None:
    player, target, kingdoms = _player(board), goal.target, board.kingdoms
    if goal.kind in _BY_FRIENDSHIP and board.diplomacy:
        friends = [
            each for pair, stance in board.relations.items() if stance is Stance.FRIEND for each in pair
        ]
        friend_of_all = next(
            (each for each in dict.fromkeys(friends) if friends.count(each) == len(kingdoms) - 1), None
        )
        if friend_of_all:
            return f"{friend_of_all} is friends with all the rest, and wins"
    if target and target not in kingdoms:
        result = "wins" if goal.kind is GoalKind.DESTROY_TARGET_KINGDOM else "loses"
        name = target if target.is_known else f"fraction {target}"
        return f"the target, {name}, has no province: the player {result}"
    if goal.kind is GoalKind.ENSURE_TARGET_VICTORY and len(kingdoms) == 1:
        return f"the target, {target}, is the only kingdom: the game is over"
    if goal.kind is GoalKind.SURVIVE_LONG_ENOUGH and goal.argument <= 1:
        return f"the goal is to survive {plural(goal.argument, 'turn')}: the player wins"
    if goal.kind is GoalKind.REACH_TARGET_INCOME and board.humans:
        for each in [player] if player else kingdoms:
            income = sum(province.income or 0 for province in kingdoms[each])
            if income >= goal.argument:
                who = "the player" if player else "a player who is given that colour"
                return f"{each} has an income of {income}, and needs {goal.argument}: {who} wins"
    return None


@rule("goal-unreachable", Severity.WARNING)
def goal_unreachable(level: ClassicLevel) -> Iterator[Finding]:
    """The goal can never be met: friendship with diplomacy off or locked, an income that all the land
    does not give, or the destruction of the player's own kingdom. An income that is less than twice what the
    land gives is a note, as a draft may yet gain that much land."""
    board, goal = level.board, level.goal
    reason, severity = None, None
    if goal.kind is GoalKind.DIPLOMATIC_VICTORY and not level.diplomacy:
        reason = "a diplomatic victory needs diplomacy, which is off"
    elif (
        goal.kind is GoalKind.DIPLOMATIC_VICTORY
        and level.locked
        and Stance.FRIEND not in board.relations.values()
    ):
        reason = "a diplomatic victory needs friends, but there are none and relations are locked"
    elif (
        goal.kind is GoalKind.DESTROY_TARGET_KINGDOM
        and len(board.humans) == 1
        and goal.target == _player(board)
    ):
        reason = f"the kingdom to destroy, {goal.target}, is the player's own"
    elif goal.kind is GoalKind.REACH_TARGET_INCOME:
        most = len(board) * ECONOMIES[board.rules].income.get(Piece.FARM, 1)
        if goal.argument > most:
            reason = (
                f"all the land gives an income of {most} at the very most, and the goal is {goal.argument}"
            )
            severity = Severity.NOTE if goal.argument < 2 * most else None
    if reason and board.kingdoms:
        yield Finding(f"the goal cannot be reached: {reason}", field="goal", severity=severity)


@rule("kingdom-unreachable", Severity.WARNING)
def kingdom_unreachable(level: AnyLevel) -> Iterator[Finding]:
    """Units cannot cross the sea, so a province that no land leads to cannot be conquered. It is a note where
    the goal does not demand that, or diplomacy offers another way."""
    board, goal = level.board, _goal(level)
    if len(board.kingdoms) < 2 or len(board.islands) < 2:
        return
    # Whoever must do the conquering: the player, or the kingdom that the player must help to win.
    must_help_target = goal.kind is GoalKind.ENSURE_TARGET_VICTORY and goal.target in board.kingdoms
    player = goal.target if must_help_target else _player(board)
    seats = {each.seat for each in board.provinces}
    island_of = {at: number for number, island in enumerate(board.islands) for at in seats & island}
    settled = {island_of[each.seat] for each in board.provinces}
    home = {island_of[each.seat] for each in board.kingdoms[player]} if player else {min(settled)}
    for owner, provinces in board.kingdoms.items():
        if cut_off := [each.seat for each in provinces if island_of[each.seat] not in home]:
            is_target = goal.kind is GoalKind.DESTROY_TARGET_KINGDOM and goal.target == owner
            matters = (
                player
                and not board.diplomacy
                and (goal.kind in _LAST_ONE_STANDING or is_target or must_help_target)
            )
            start = f"{player}'s land" if player else "the mainland"
            what = (
                owner if len(cut_off) == len(provinces) else f"{plural(len(cut_off), 'province')} of {owner}"
            )
            message = f"no land leads from {start} to {what}" + (
                ", so it cannot be conquered" if matters else ""
            )
            yield Finding(message, cut_off, severity=None if matters else Severity.NOTE)
