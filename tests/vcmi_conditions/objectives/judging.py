"""Short ways to judge one objective in a small game."""

import vcmi_conditions as vc
from tests.vcmi_conditions.helpers import HUMAN, objective
from vcmi_conditions import MapObject, Player

HERE, THERE = (1, 2, 0), (5, 5, 0)
HOMES = [MapObject("hero", owner=colour) for colour in ("red", "blue", "tan")]


def outcomes(events, *objects, day=1, red=None, teams=(("red", "tan"),)):
    players = {"tan": Player(), "blue": Player(), "red": red or Player(human=True)}
    state = vc.GameState(day=day, players=players, objects=[*HOMES, *objects], teams=teams)
    return vc.judge(vc.MapHeader(events), state)


def holds(leaf, *objects, effect="victory", **options):
    return (
        outcomes([vc.Event("e", objective(["allOf", HUMAN, leaf]), effect)], *objects, **options)[0].event
        is not None
    )


def at(name, kind, position=HERE):
    return [name, {"type": kind, "position": list(position)}]
