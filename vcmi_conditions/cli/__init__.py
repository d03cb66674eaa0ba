"""The ``vcmi-conditions`` command."""

from collections.abc import Sequence

from _lintkit.commands import dispatch

_COMMANDS = {
    "check": "report mistakes, with what the engine makes of each",
    "fix": "make the repairs that check suggests",
    "list": "list the trees and bonus limiters",
    "explain": "say what the trees mean, in English",
    "eval": "say which event of a map fires in a game state, for whom and why",
    "override": "write a map's or a campaign's conditions as entries for mapOverrides.json",
    "simplify": "remove what makes no difference from the trees",
    "format": "lay the trees out in one way",
    "plan": "find a build order, and what each choice in it shuts out",
    "graph": "draw a town's requirements, as DOT or Mermaid",
    "mods": "give the load order of a set of mods, and why any does not load",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    description = "Work with the allOf/anyOf/noneOf conditions of VCMI maps, towns and mods."
    return dispatch("vcmi-conditions", description, __name__, _COMMANDS, argv)
