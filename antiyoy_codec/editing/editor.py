"""``edit`` and ``join``: run an edit, update an HD level's history, and list the losses."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import attrs

from _lintkit.diagnostics import Diagnostic
from _lintkit.wording import did_you_mean, quote
from antiyoy_codec.board import Level
from antiyoy_codec.board.names import Side
from antiyoy_codec.codes import as_level
from antiyoy_codec.comparison.losses import losses
from antiyoy_codec.comparison.requests import Request, Result
from antiyoy_codec.conversion.formats import convert
from antiyoy_codec.editing import moving, painting, reshaping, settings
from antiyoy_codec.editing.history import with_updated_history
from antiyoy_codec.errors import field_error, require_type

_L = TypeVar("_L", bound=Level)
_L_co = TypeVar("_L_co", bound=Level, covariant=True)

_FUNCTIONS: list[Callable[..., Result]] = [
    painting.add_land, painting.remove_land, painting.recolour, painting.place, painting.remove,
    painting.crop, painting.swap_colours,
    settings.rename_province, settings.set_money, settings.set_relation, settings.set_lock,
    settings.set_locked, settings.set_goal, settings.set_name, settings.set_messages, settings.set_humans,
    settings.set_first_player, settings.set_difficulty, settings.set_rules, settings.set_fog,
    settings.set_diplomacy, settings.restart,
    moving.shift, moving.mirror, moving.rotate, moving.fit,
    reshaping.scale, reshaping.symmetrise,
]  # fmt: skip
EDITS = {function.__name__: function for function in _FUNCTIONS}
"""The function behind each edit method of a level."""


@attrs.frozen
class Edited(Generic[_L_co]):
    """The edited level, and a warning for each thing that differs in it and was not asked for."""

    level: _L_co
    losses: list[Diagnostic]


def edit(level: _L, method: str, *arguments: Any, **keywords: Any) -> Edited[_L]:
    """Make the edit that a level's method of this name makes, or ``join``, and list its losses.

    A loss is what the result has no room for, or what the game derives from the land, such as Slay rules.
    """
    before = as_level(level)
    require_type(method, str, "method", "the name of an edit")
    if method == "join":
        return _join(level, *arguments, **keywords)
    if method not in EDITS:
        raise field_error("wrong-value", "method", f"{quote(method)} is no edit{did_you_mean(method, EDITS)}")
    after, request = _checked(before, *EDITS[method](before, *arguments, **keywords))
    return Edited(after, losses(before, after, request))


def edited(level: _L, method: str, *arguments: Any) -> _L:
    """As ``edit``, for a level's own methods, which return only the level."""
    after: _L = _checked(level, *EDITS[method](level, *arguments)).level
    return after


def join(first: _L, second: Level, *, side: Side = "east", gap: int = 0) -> _L:
    """Return the two levels side by side, touching or with ``gap`` hexes of sea where they are closest.

    The result has the format and the settings of ``first``, in a size that holds it. A ``second`` of another
    format is converted. Its kingdoms keep their names, money, units and relations, and take free colours
    where ``first`` uses theirs. Raises LevelCodeError if there are too few colours or too little room.
    """
    require_type(first, Level, "first", "a level")
    joined: _L = _join(first, second, side=side, gap=gap).level
    return joined


def _join(first: Any, second: Level, *, side: Side = "east", gap: int = 0) -> Edited[Any]:
    require_type(second, Level, "second", "a level")
    converted = convert(second, first.format)
    joined, first_request, second_request = reshaping.join(first, converted.level, side, gap)
    joined = _checked(first, joined, first_request).level
    of_second = [*converted.losses, *losses(converted.level, joined, second_request)]
    of_second = [attrs.evolve(each, message=f"of the second level: {each.message}") for each in of_second]
    return Edited(joined, losses(first, joined, first_request) + of_second)


def _checked(before: Any, after: Any, request: Request) -> Result:
    if before.format != "hd":
        return Result(after, request)
    checked = with_updated_history(before, after, request)
    object.__setattr__(checked, "_refitting", after._refitting)
    return Result(checked, request)
