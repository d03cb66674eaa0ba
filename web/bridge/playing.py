"""Playing a level. A game is the level's text, a seed, and the actions taken so far."""

from typing import Any, TypeAlias

import attrs

import antiyoy_codec as ac

from .calls import Json, exposed
from .viewing import describe, read

Action: TypeAlias = str | list[Any]
"""``end`` for the end of a turn, ``computer`` for a computer's whole turn, or the fields of a Move."""

_latest: dict[tuple[str, int], tuple[list[Action], ac.Game]] = {}
"""The game last asked for, so that one more action does not play all the others again."""


def _game_after(text: str, seed: int, actions: list[Action]) -> ac.Game:
    done, game = _latest.get((text, seed), ([], None))
    if game is None or actions[: len(done)] != done:
        done, game = [], ac.Game(read(text), seed)
    game = game.copy()
    for action in actions[len(done) :]:
        if action == "end":
            game.end_turn()
        elif action == "computer":
            game.play_computer_turn()
        else:
            game.play(ac.Move(*action))
    _latest.clear()
    _latest[text, seed] = actions, game
    return game


@exposed
def play(text: str, seed: int, actions: list[Action]) -> Json:
    """Return the position after the actions, whose turn it is, and the legal moves."""
    game = _game_after(text, seed, actions)
    position = attrs.evolve(game.level, history=None)  # Describing a saved match would replay it.
    return {
        "level": describe(position),
        "toMove": game.to_move,
        "lap": game.lap,
        "winner": game.winner,
        "moves": game.legal_moves(),
    }


@exposed
def save_game(text: str, seed: int, actions: list[Action]) -> str:
    """Return the game as the code of a saved match."""
    return ac.dumps(_game_after(text, seed, actions).level)
