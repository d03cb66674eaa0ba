"""The options of ``antiyoy edit``: a table of the edits, and how their arguments are read.

argparse does not read them: it keeps no order between options, and takes a hex such as -1,2 for an option.
"""

import argparse
import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, get_args

from _lintkit.arguments import one_path
from _lintkit.console import UsageError
from _lintkit.wording import did_you_mean, quote, series
from antiyoy_codec.board import Difficulty, GoalKind, Position, Size, area, distance, rectangle
from antiyoy_codec.board.bounds import LONGEST_SIDE
from antiyoy_codec.board.names import Corner, Side, Symmetry
from antiyoy_codec.codes import LEVELS
from antiyoy_codec.hd import HdSize, Ruleset

_HELP = """\
FILE is a level code or level JSON; - for standard input.
The edits are applied in the order given, and each may be repeated.

WHERE is a hex (ROW,COLUMN, such as 28,5), all within some steps of one (28,5:2),
the rectangle between two corners (28,5..30,9), a province's name, a colour,
or a piece or a rank, such as farm. Join several with +."""

_INTEGER = "[-+]?[0-9]{1,10}"
_HEX = rf" *\(?({_INTEGER}) *, *({_INTEGER})\)? *"


class Argument(NamedTuple):
    """One word after an option. ``read`` raises an error with the cause if the word will not do."""

    shown: str
    keyword: str
    read: Callable[[str], Any] = str
    required: bool = True


class Option(NamedTuple):
    """One edit: the level's method, its line of help, and its arguments."""

    method: str
    help: str
    arguments: Sequence[Argument]

    @property
    def usage(self) -> str:
        """Its arguments as the help shows them."""
        return " ".join(each.shown if each.required else f"[{each.shown}]" for each in self.arguments)

    def keywords(self, words: Sequence[str]) -> dict[str, Any]:
        """The method's arguments. Optional words may be left out, or come in any order."""
        required = [each for each in self.arguments if each.required]
        optional = [each for each in self.arguments if not each.required]
        if not len(required) <= len(words) <= len(self.arguments):
            raise ValueError(f"expected {self.usage}")
        found = {each.keyword: each.read(word) for each, word in zip(required, words, strict=False)}
        for word in words[len(required) :]:
            causes = []
            for each in (each for each in optional if each.keyword not in found):
                try:
                    found[each.keyword] = each.read(word)
                    break
                except ValueError as error:
                    causes.append(str(error))
            else:
                raise ValueError(causes[0] if len(causes) == 1 else f"{causes[0]} (expected {self.usage})")
        return found


class Step(NamedTuple):
    """One edit as it was asked for."""

    typed: str
    method: str
    keywords: dict[str, Any]


class TextsOption(Option):
    """An edit whose one argument is all of its words."""

    def keywords(self, words: Sequence[str]) -> dict[str, Any]:
        return {self.arguments[0].keyword: list(words)}


def places(text: str) -> list[Position | list[Position] | str]:
    """The parts of a WHERE: a position for a hex, a list for an area or a rectangle, and text for a name."""
    found: list[Position | list[Position] | str] = []
    for part in text.split("+"):
        if match := re.fullmatch(f"{_HEX}(?::([0-9]{{1,10}})|\\.\\.{_HEX})?", part):
            at = int(match[1]), int(match[2])
            opposite = (int(match[4]), int(match[5])) if match[4] else at
            if int(match[3] or 0) > LONGEST_SIDE or distance(at, opposite) > 2 * LONGEST_SIDE:
                raise ValueError(f"{quote(part)} is far larger than any level")
            found.append(area(at, int(match[3])) if match[3] else rectangle(at, opposite) if match[4] else at)
        elif "," in part:  # No name holds a comma.
            raise ValueError(f"{quote(part)} is not written as 28,5 or 28,5:2 or 28,5..30,9")
        else:
            found.append(part)
    return found


def _where(word: str) -> str:
    places(word)
    return word


def _integer(word: str) -> int:
    if not re.fullmatch(_INTEGER, word):
        raise ValueError(f"{quote(word)} is not a whole number of at most ten digits")
    return int(word)


def _number(word: str) -> float:
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", word):
        raise ValueError(f"{quote(word)} is not a number such as 2 or 0.5")
    return float(word)


def _hex(word: str) -> Position:
    if not (match := re.fullmatch(_HEX, word)):
        raise ValueError(f"{quote(word)} is not a hex such as 28,5")
    return int(match[1]), int(match[2])


def _one_of(words: Iterable[str]) -> Callable[[str], str]:
    choices = list(dict.fromkeys(map(str, words)))

    def read(word: str) -> str:
        if word not in choices:
            raise ValueError(f"{quote(word)} is not {series(choices, 'or')}{did_you_mean(word, choices)}")
        return word

    return read


def _integer_or(read: Callable[[str], Any]) -> Callable[[str], Any]:
    return lambda word: int(word) if re.fullmatch(_INTEGER, word) else read(word)


def _optional(shown: str, keyword: str, read: Callable[[str], Any] = str) -> Argument:
    return Argument(shown, keyword, read, required=False)


_WHERE = Argument("WHERE", "where", _where)
_PAIR = [Argument("COLOUR", "first"), Argument("COLOUR", "second")]
_SWITCH = [Argument("on|off", "on", lambda word: _one_of(["on", "off"])(word) == "on")]
_SIZE = _optional("SIZE", "size", _one_of([*Size, *HdSize]))
_AROUND = _optional("HEX", "around", _hex)

GROUPS = {
    "in place of FILE": {
        "--new": Option(
            "new_level",
            "start from a hexagon of neutral land",
            [Argument("FORMAT", "format", _one_of(LEVELS)), _SIZE, _optional("RADIUS", "radius", _integer)],
        ),
    },
    "land and pieces": {
        "--add-land": Option(
            "add_land", "turn sea into land, by default neutral", [_WHERE, _optional("COLOUR", "owner")]
        ),
        "--remove-land": Option("remove_land", "turn land into sea", [_WHERE]),
        "--recolour": Option("recolour", "give land to a colour", [_WHERE, Argument("COLOUR", "owner")]),
        "--place": Option(
            "place",
            "put a piece or a unit on land, such as tower or knight",
            [
                _WHERE,
                Argument("THING", "thing"),
                _optional("ready", "ready", lambda word: bool(_one_of(["ready"])(word))),
            ],
        ),
        "--remove": Option("remove", "take away pieces and units", [_WHERE]),
    },
    "moving and reshaping": {
        "--shift": Option(
            "shift",
            "move along the grid's axes; each column is also half a hex up",
            [Argument("ROWS", "rows", _integer), Argument("COLUMNS", "columns", _integer)],
        ),
        "--east": Option(
            "shift", "move straight right, or left if negative", [Argument("COLUMNS", "east", _integer)]
        ),
        "--mirror": Option(
            "mirror",
            "flip in place: horizontal (the default) or vertical",
            [_optional("DIRECTION", "direction", _one_of(["horizontal", "vertical"]))],
        ),
        "--rotate": Option(
            "rotate",
            "turn clockwise, in steps of 60 degrees",
            [_optional("SIXTHS", "sixths", _integer), _AROUND],
        ),
        "--crop": Option("crop", "keep only this land", [_WHERE]),
        "--scale": Option(
            "scale",
            "make the land so many times as wide and as high",
            [Argument("FACTOR", "factor", _number)],
        ),
        "--fit": Option("fit", "centre the land in the smallest size that holds it, or in SIZE", [_SIZE]),
        "--symmetrise": Option(
            "symmetrise",
            "add copies in free colours: mirror (the default), rotational or double-mirror; "
            "touching on a SIDE such as north or south-west, or about a HEX",
            [
                _optional("SYMMETRY", "symmetry", _one_of(get_args(Symmetry))),
                _optional("SIDE", "side", _one_of(get_args(Side) + get_args(Corner))),
                _AROUND,
            ],
        ),
        "--join": Option(
            "join",
            "put another level on a SIDE, by default east, with GAP hexes of sea between",
            [
                Argument("FILE", "second", one_path),
                _optional("SIDE", "side", _one_of(get_args(Side))),
                _optional("GAP", "gap", _integer),
            ],
        ),
    },
    "provinces, players and settings": {
        "--money": Option(
            "set_money", "set provinces' starting money", [_WHERE, Argument("COINS", "money", _integer)]
        ),
        "--rename": Option("rename_province", "name a province", [_WHERE, Argument("NAME", "name")]),
        "--swap-colours": Option("swap_colours", "exchange two colours everywhere", _PAIR),
        "--humans": Option(
            "set_humans",
            "set how many kingdoms are human, or which: red+blue",
            [Argument("COUNT|COLOURS", "humans", _integer_or(lambda word: re.split("[+,]", word)))],
        ),
        "--relation": Option(
            "set_relation",
            "make two kingdoms neutral, friend, enemy or (HD) alliance, and turn diplomacy on",
            [*_PAIR, Argument("STANCE", "stance")],
        ),
        "--lock": Option(
            "set_lock",
            "in HD: lock a relation for so many laps; 999 is for ever",
            [*_PAIR, Argument("LAPS", "laps", _integer)],
        ),
        "--locked": Option("set_locked", "lock every relation for the whole game, or none", _SWITCH),
        "--first-player": Option(
            "set_first_player",
            "set who moves first; in a classic level that is the human",
            [Argument("COLOUR|random", "colour")],
        ),
        "--diplomacy": Option("set_diplomacy", "turn diplomacy on or off", _SWITCH),
        "--fog": Option("set_fog", "turn the fog of war on or off", _SWITCH),
        "--name": Option("set_name", "name the level", [Argument("NAME", "name")]),
        "--difficulty": Option(
            "set_difficulty", series(Difficulty, "or"), [Argument("DIFFICULTY", "difficulty")]
        ),
        "--rules": Option("set_rules", f"in HD: {series(Ruleset, 'or')}", [Argument("RULES", "rules")]),
        "--goal": Option(
            "set_goal",
            series((f"{each} {(each.takes or '').upper()}".strip() for each in GoalKind), "or"),
            [Argument("KIND", "kind"), _optional("ARGUMENT", "argument", _integer_or(str))],
        ),
        "--messages": TextsOption(
            "set_messages",
            "replace the messages that are shown when play starts",
            [_optional("TEXT ...", "messages")],
        ),
    },
}
_OPTIONS = {flag: option for options in GROUPS.values() for flag, option in options.items()}


def help_text() -> str:
    """The part of ``--help`` that lists the edits."""
    lines = [_HELP]
    for title, options in GROUPS.items():
        lines.append(f"\n{title}:")
        for flag, option in options.items():
            lines += f"  {flag} {option.usage}", textwrap.indent(textwrap.fill(option.help, 72), " " * 6)
    return "\n".join(lines)


def read_steps(words: Iterable[str]) -> tuple[str | None, list[Step]]:
    """The file, or None with ``--new``, and the edits in order. Raises UsageError for a wrong word."""
    files: list[str] = []
    edits: list[list[str]] = []
    for word in words:
        if re.fullmatch(r"--[\w-]+(?:=.*)?", word, re.DOTALL):
            edits.append(word.split("=", 1))
            if (flag := edits[-1][0]) not in _OPTIONS:
                raise UsageError(f"there is no edit {quote(flag)}{did_you_mean(flag, _OPTIONS)}")
        else:
            (edits[-1] if edits else files).append(word)
    steps = []
    for flag, *values in sorted(edits, key=lambda edit: edit[0] != "--new"):
        typed, option = " ".join([flag, *values]), _OPTIONS[flag]
        try:
            steps.append(Step(typed, option.method, option.keywords(values)))
        except (ValueError, argparse.ArgumentTypeError) as error:
            has_level = files or any(edit[0] == "--new" for edit in edits)
            raise UsageError(
                f"{typed}: {error}{'' if has_level else '; FILE goes before the edits'}"
            ) from None
    if len(files) + sum(step.method == "new_level" for step in steps) != 1:
        raise UsageError("give either one FILE, before the edits, or --new")
    try:
        return one_path(files[0]) if files else None, steps
    except argparse.ArgumentTypeError as error:
        raise UsageError(error) from None
