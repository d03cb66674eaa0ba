"""Which moves are legal.

Each rule is a function named ``why_not_...``. It returns the reason that forbids a move, or None if the move
is legal. The lists of legal moves, the computer player and the error for an illegal move all use these.
"""

from antiyoy_codec.board.defence import defence_of
from antiyoy_codec.board.enums import TREES, HdColour
from antiyoy_codec.matches.state import MatchState
from antiyoy_codec.matches.territory import (
    CAPITAL,
    FARM,
    GRAVE,
    RANKS,
    STRENGTHS,
    STRONG_TOWER,
    TOWER,
    LiveProvince,
    Thing,
)

UNIT_STEPS = 4
KNIGHT_STRENGTH = max(RANKS)

_CLEARED_BY_UNITS = {None, GRAVE, *TREES}
_TOO_WELL_DEFENDED = [
    f"it has a defence of {defence}, and the attacker must be stronger"
    for defence in range(KNIGHT_STRENGTH + 1)
]


def why_not_capture(state: MatchState, strength: int, at: int) -> str | None:
    """Say why a unit of the player to move cannot take a foreign hex that it reaches."""
    territory = state.territory
    if state.has_diplomacy and territory.province_of[at] and not may_attack(state, territory.owners[at]):
        return "a province can be attacked only in a war"
    if strength == KNIGHT_STRENGTH and not state.is_classic:
        return None
    defence = defence_of(at, territory.grid.neighbours[at], territory.owners, territory.guards)
    return _TOO_WELL_DEFENDED[defence] if defence >= strength else None


def may_attack(state: MatchState, colour: HdColour) -> bool:
    """Return whether diplomacy lets the player to move attack the provinces of a colour."""
    return colour not in state.players or state.diplomacy.is_at_war(state.to_move, colour)


def why_not_enter(state: MatchState, strength: int, at: int) -> str | None:
    """Say why a unit of the player to move cannot go to a hex that it reaches, own or foreign."""
    if state.territory.owners[at] is not state.to_move:
        return why_not_capture(state, strength, at)
    thing = state.territory.things[at]
    if thing in STRENGTHS:
        return (
            None if strength + STRENGTHS[thing] in RANKS else "together they would be stronger than a knight"
        )
    return None if thing in _CLEARED_BY_UNITS else "a building stands there"


def why_not_place(state: MatchState, thing: Thing, at: int) -> str | None:
    """Say why a bought thing cannot go on a hex that is in the buying province, or touches it."""
    territory = state.territory
    is_own = territory.owners[at] is state.to_move
    if thing in STRENGTHS:
        if state.is_duel and not is_own and not _touches_capital_or_farm(state, at):
            return "under these rules a unit bought abroad must touch one of your capitals or farms"
        return why_not_enter(state, STRENGTHS[thing], at)
    if not is_own:
        return "a building must be on the province's own land"
    if territory.things[at] is not None and not (thing is STRONG_TOWER and territory.things[at] is TOWER):
        return "the hex is not empty"
    if thing is FARM and not _touches_capital_or_farm(state, at):
        return "a farm must touch a capital or another farm"
    return None


def _touches_capital_or_farm(state: MatchState, at: int) -> bool:
    things, owners = state.territory.things, state.territory.owners
    for near in state.territory.grid.neighbours[at]:
        if (things[near] is FARM or things[near] is CAPITAL) and owners[near] is state.to_move:
            return True
    return False


def why_not_move(state: MatchState, source: int, target: int) -> str | None:
    """Say why the player to move cannot send the unit on one hex to another."""
    strength = STRENGTHS.get(state.territory.things[source])
    if strength is None:
        return "there is no unit to move"
    if state.territory.owners[source] is not state.to_move:
        return f"it is {state.to_move}'s turn"
    if source not in movable_units(state):
        return "the unit is not ready"
    if target not in _hexes_in_range(state, source):
        return f"a unit goes 1 to {UNIT_STEPS} steps, and only the last may leave its province"
    return why_not_enter(state, strength, target)


def why_not_buy(state: MatchState, province: LiveProvince, thing: Thing, at: int) -> str | None:
    """Say why a province cannot buy a thing for a hex."""
    if province.owner is not state.to_move:
        return f"it is {state.to_move}'s turn"
    if reason := state.why_not_pay(province, thing):
        return reason
    if at not in _hexes_in_and_beside(state, province):
        return "the hex is neither in the province nor beside it"
    return why_not_place(state, thing, at)


def movable_units(state: MatchState) -> list[int]:
    """Return the hexes of the ready units of the player to move, province by province."""
    ready = state.territory.ready
    return [
        at for province in state.territory.owned_by(state.to_move) for at in province.hexes if at in ready
    ]


def destinations(state: MatchState, source: int) -> list[int]:
    """Return every hex that a movable unit may be sent to."""
    strength = state.strength_at(source)
    return [at for at in _hexes_in_range(state, source) if not why_not_enter(state, strength, at)]


def purchases(state: MatchState, province: LiveProvince) -> list[tuple[Thing, int]]:
    """Return each thing that a province of the player to move may buy, with each hex where it may go."""
    hexes = _hexes_in_and_beside(state, province)
    affordable = [thing for thing in state.economy.prices if not state.why_not_pay(province, thing)]
    return [(thing, at) for thing in affordable for at in hexes if not why_not_place(state, thing, at)]


def _hexes_in_range(state: MatchState, source: int) -> list[int]:
    own, foreign = state.territory.reach(source, UNIT_STEPS)
    return own[1:] + foreign


def _hexes_in_and_beside(state: MatchState, province: LiveProvince) -> list[int]:
    own, foreign = state.territory.reach(province.hexes[0])
    return own + foreign
