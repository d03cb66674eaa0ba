"""The ``antiyoy`` command."""

from collections.abc import Sequence

from _lintkit.commands import dispatch

__all__ = ["main"]

_COMMANDS = {
    "check": "say what the game will do with a level code",
    "fix": "repair a level code",
    "convert": "convert between JSON and the classic, legacy and HD formats",
    "extract": "write each level of a thread, a source file or a JSON pack to a file",
    "info": "show a level's rules, players and economy, or list a folder of levels",
    "playtest": "let the computer play a level many times, and say who wins",
    "render": "draw a level in the terminal, as SVG or PNG, or a folder as a gallery",
    "diff": "say what changed between two levels",
    "edit": "paint, crop, scale, join or symmetrise a level, or change its settings",
    "split": "cut a level code into parts that fit chat messages",
    "schema": "print the JSON Schema of level documents",
    "explain": "describe a rule of check, or list them all",
    "generate": "make terrain, a world, or a playable level",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command with these arguments, or those of the process, and return its exit status."""
    return dispatch("antiyoy", "Work with Antiyoy level codes.", __name__, _COMMANDS, argv)
