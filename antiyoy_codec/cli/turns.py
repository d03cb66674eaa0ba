"""The ``--turn`` option of ``render`` and ``convert``: one position of a saved HD match."""

import argparse
import re
from collections import deque

from _lintkit import console
from _lintkit.batch import errors_in
from _lintkit.diagnostics import Diagnostic, Severity
from _lintkit.files import display_name, is_folder
from _lintkit.wording import plural, quote
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.errors import field_error
from antiyoy_codec.hd import HdLevel


def add_turn_option(parser: argparse.ArgumentParser, use: str) -> None:
    """Declare the option. ``use`` says what the command does with the position."""
    text = f"{use} a saved HD match's position after N turns; 0 is the opening, and each player's move counts"
    parser.add_argument("--turn", type=_turn, metavar="N|end", help=text)


def _turn(text: str) -> int | str:
    if not re.fullmatch(r"\d{1,9}|end", text):
        raise argparse.ArgumentTypeError(f'expected a number from 0 up, or "end", not {quote(text)}')
    return text if text == "end" else int(text)


def saved_match(level: AnyLevel, path: str, options: argparse.Namespace, option: str) -> HdLevel:
    """The level, if it is the saved match that the option needs."""
    if level.format != "hd" or not level.is_saved_match:
        raise _error(f"{option} needs a saved HD match, and this level has no events", path, options)
    return level


def chosen_position(level: AnyLevel, path: str, options: argparse.Namespace) -> HdLevel:
    """The position that ``--turn`` names."""
    from antiyoy_codec.hd.events import Unknown
    from antiyoy_codec.matches.replayer import at_turn, events_of, states, turn_starts

    match = saved_match(level, path, options, "--turn")
    if options.turn == "end":
        return match
    with errors_in(path):
        if options.turn <= (last := len(turn_starts(match)) - 1):
            return at_turn(match, options.turn)
        if any(isinstance(each, Unknown) for each in events_of(match)):
            deque(states(match), maxlen=0)  # Raises, naming the event: the turns may have been miscounted.
    cause = f'the match has {plural(last, "turn")}, so --turn takes 0 to {last}, or "end"'
    raise _error(cause, path, options)


def fresh_level(
    level: AnyLevel, path: str, options: argparse.Namespace, *, replaces_match: bool
) -> tuple[AnyLevel, list[Diagnostic]]:
    """Return the position that ``--turn`` names as a level of its own, and what that loses."""
    from antiyoy_codec.matches.replayer import opening_losses

    position = chosen_position(level, path, options)
    lost = [] if options.turn == "end" else opening_losses(position)
    if replaces_match:
        lost.append(
            Diagnostic("lost-saved-state", Severity.WARNING, "one position holds none of the match's events")
        )
    return position.restart(), lost


def _error(cause: str, path: str, options: argparse.Namespace) -> Exception:
    """For one file the call is wrong. In a folder it is that file's error, and the others are still done."""
    if is_folder(options.file):
        return field_error("cannot-replay", display_name(path), cause)
    return console.UsageError(f"{display_name(path)}: {cause}")
