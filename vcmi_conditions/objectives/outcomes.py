"""Which event of a map fires in a game state, for whom and why."""

from collections.abc import Callable, Iterator

import attrs

from _lintkit.wording import closest, quote, series
from vcmi_conditions.buildings.leaf import Building
from vcmi_conditions.errors import condition_error, require_type, type_error
from vcmi_conditions.logic.evaluation import evaluate, reasons
from vcmi_conditions.mods.leaf import Mod
from vcmi_conditions.objectives.game import PLACEHOLDER, Game
from vcmi_conditions.objectives.identifiers import NUMBERS, canonical, is_digits
from vcmi_conditions.objectives.leaf import Objective
from vcmi_conditions.objectives.map_header import EFFECTS, Event, MapHeader
from vcmi_conditions.objectives.state import GameState
from vcmi_conditions.tree import Leaf


@attrs.frozen
class Outcome:
    """What becomes of one player: ``result`` is ``"victory"``, ``"defeat"``, or None while they play on.

    ``event`` is the event that fired for this player, if one did, and ``reasons`` say why in English.
    """

    player: str
    result: str | None = None
    event: Event | None = None
    reasons: tuple[str, ...] = ()


def judge(header: MapHeader, state: GameState) -> list[Outcome]:
    """Return the outcome for each player who is still in the game, in colour order.

    A defeat takes the player out, and the rest are judged again. A victory ends the game for everyone.
    Raises ConditionError where the engine would crash.
    """
    require_type(header, MapHeader, "header", "a MapHeader, such as document.header()")
    require_type(state, GameState, "state")
    for objective in _objectives(header):
        if objective._definition.needs_type and objective.type is None:
            message = f"the game does not start: {objective.name} names no {objective._definition.kind}"
            raise condition_error("missing-type", message)
    game = Game(state, header.teams)
    outcomes = {colour: Outcome(colour) for colour in game.playing}
    while outcome := next(filter(None, (_decide(header, game, colour) for colour in game.playing)), None):
        outcomes[player := outcome.player] = outcome
        game.playing.remove(player)
        if outcome.result == "victory":
            for colour in game.playing:
                allied = colour in game.team_of(player)
                reason = f"{'their ally' if allied else 'their enemy'} {player} has won"
                outcomes[colour] = Outcome(colour, "victory" if allied else "defeat", reasons=(reason,))
            break
    return list(outcomes.values())


def _decide(header: MapHeader, game: Game, colour: str) -> Outcome | None:
    """Return the first event that holds for a player, or the one loss that needs no event."""
    for event in (each for each in header.events if each.effect in EFFECTS):
        # The engine evaluates every leaf, so one that crashes does so even if the result is settled.
        leaves = event.condition.leaves()
        values = {leaf: leaf._definition.holds(game, colour, event.effect) for leaf in leaves}
        if evaluate(event.condition, values.__getitem__):
            deciding = reasons(event.condition, values.__getitem__)
            why = tuple(leaf.describe(value) for leaf, value in deciding.items())
            return Outcome(colour, event.effect, event, why or ("the condition is always true",))
    if not any(game.owned_by(colour, "hero", "town")):
        return Outcome(colour, "defeat", reasons=("the player has no heroes and no towns",))
    return None


def objective_test(state: GameState, player: str | None, effect: str = "victory") -> Callable[[Leaf], bool]:
    """Return the function that says whether an objective holds for a player, in an event with this effect.

    The default player is the first human who is still in the game, or else the first AI.
    """
    game = Game(state, ())
    humans_first = sorted(game.playing, key=lambda colour: not state.players[colour].human)
    colour = next(iter(humans_first), "") if player is None else player
    if colour not in game.playing:
        who = f"{quote(colour)} is not in the game, which has" if colour else "the game has"
        raise condition_error("not-found", f"{who} {series(game.playing) or 'no player left'}")

    def holds(leaf: Leaf) -> bool:
        if isinstance(leaf, Building | Mod):
            raise type_error("tree", "objectives, to test in a GameState", leaf)
        objective = leaf if isinstance(leaf, Objective) else Objective(leaf.name, leaf.fields)
        return objective._definition.holds(game, colour, effect)

    return holds


def _objectives(header: MapHeader) -> list[Objective]:
    return list(dict.fromkeys(leaf for event in header.events for leaf in event.condition.leaves()))


def mismatches(header: MapHeader, state: GameState) -> Iterator[str]:
    """Yield a sentence wherever an objective misses the state, which may be a mistake in the state."""
    game = Game(state, header.teams)
    names_in_state = {
        "artifact": {canonical("artifact", name) for each in state.objects for name in each.artifacts},
        "creature": {canonical("creature", name) for each in state.objects for name in each.army},
        "object": {canonical("object", each.type) for each in state.objects},
    }
    for objective in _objectives(header):
        definition = objective._definition
        kind, wanted, position = definition.kind or "", definition.type, definition.position
        names = names_in_state.get(kind, set())
        unknown = sorted(names.difference(NUMBERS.get(kind, ()))) if wanted not in names else []
        spelt_otherwise = unknown and all(is_digits(each) != is_digits(wanted) for each in unknown)
        if spelt_otherwise and wanted not in NUMBERS.get(kind, ()):
            yield (
                f"The map gives the {kind} {wanted} by {'number' if is_digits(wanted) else 'name'}, and the"
                " state does not. A mod's names and numbers are not matched: spell it as the map does."
            )
        elif near := closest(wanted, [each for each in unknown if ":" not in each]):
            yield f"The state has the {kind} {quote(near)}, which is not the map's {quote(wanted)}."
        if position and not game.find(position, target := definition.target_type):
            if target == PLACEHOLDER or (target == "hero" and game.has_placeholder_over(position)):
                yield f"{objective.name} at {list(position)} is about a placeholder, so it never changes."
            elif target:
                yield (
                    f"The state has no {target} at {list(position)}, so {objective.name} ignores its"
                    ' position. Keep an object that is gone in the state, with "removed".'
                )
