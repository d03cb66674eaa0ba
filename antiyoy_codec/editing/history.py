"""Updates an HD level's history after an edit, or refuses an edit that its events would not lead to."""

from collections.abc import Iterator
from operator import attrgetter

from attrs import evolve

from antiyoy_codec.board import traversal
from antiyoy_codec.comparison.requests import Request
from antiyoy_codec.errors import field_error
from antiyoy_codec.hd import HdLevel, History
from antiyoy_codec.hd.events import AnyLetter, Letter


def with_updated_history(before: HdLevel, after: HdLevel, request: Request) -> HdLevel:
    """Return the edited level with its history updated.

    Events are true of one position only, so LevelCodeError is raised if they do not lead to the new one.
    Without events, the opening position is the level itself, and letters follow their hexes and colours.
    """
    history = after.history
    if history is None:
        return after
    if history.event_list and _position(before) != _position(after):
        cause = (
            "this is a saved match, and its events would not lead to the edited position; to go on from "
            "this position without them, call restart() first, or give the command --restart"
        )
        raise field_error("saved-match", "history", cause)
    if history.event_list:
        return evolve(after, history=_with_new_names(history, before, after))
    opening_of = attrgetter("land", "provinces", "players")
    if opening_of(before) == opening_of(after) and not before.is_saved_match:
        return after
    letters = list(_letters_after(history, after, request))
    opening = History(
        after.land, after.provinces, after.next_province_id, (), letters, history.next_letter_id
    )
    return evolve(
        after, history=opening if letters or (history.next_letter_id and not before.is_saved_match) else None
    )


def _position(level: HdLevel) -> object:
    """Return all that a match's events decide or depend on. The size decides ties and where capitals go."""
    money = [(each.hexes, each.money) for each in level.board.provinces]
    settings = level.size, level.rules, level.diplomacy, set(level.relations)
    return dict(level.board), money, [each.colour for each in level.players], settings


def _with_new_names(history: History, before: HdLevel, after: HdLevel) -> History:
    """Return the history with each renamed province under its new name from the opening on."""
    old = {each.id: each.name for each in before.provinces}
    names = {each.id: each.name for each in after.provinces if old.get(each.id, each.name) != each.name}
    return evolve(
        history, provinces=[evolve(each, name=names.get(each.id, each.name)) for each in history.provinces]
    )


def _letters_after(history: History, level: HdLevel, request: Request) -> Iterator[AnyLetter]:
    """Yield the letters in the level's new terms. One that names land that has gone has no place in it."""
    for letter in history.letter_list:
        if not isinstance(letter, Letter):
            yield letter
            continue
        places = {at: request.move(at) for condition in letter.conditions for at in condition.hexes}
        if all(at in level.board for at in places.values()):
            moved = traversal.replace_all(letter, traversal.is_position, places.__getitem__)
            yield traversal.replace_all(moved, traversal.is_colour, request.colour)
