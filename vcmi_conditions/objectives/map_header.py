"""The part of a map header, or of a scenario's override, that says how the game ends."""

import re
from collections.abc import Callable, Iterable
from typing import Any

import attrs

from _lintkit.wording import plural
from vcmi_conditions.errors import check_field_types, require_type, tuple_of
from vcmi_conditions.objectives.game import Position
from vcmi_conditions.objectives.identifiers import COLOURS
from vcmi_conditions.objectives.leaf import Objective, to_int32
from vcmi_conditions.objectives.messages import Text
from vcmi_conditions.syntax.json_values import elements, member, members
from vcmi_conditions.syntax.trees import write_tree
from vcmi_conditions.tree import Tree, require_tree

EVENTS = "triggeredEvents"
EFFECTS = ("victory", "defeat")
LEVEL_NAMES = ("surface", "underground")
_NUMBERED_LEVEL = re.compile(r"level-([3-9]|[1-9][0-9])")


def _of_objectives(tree: Tree[Any]) -> Tree[Objective]:
    """Return the tree with objectives as leaves, even if it was read without ``kind="objective"``."""
    require_tree(tree, "condition")
    if all(isinstance(leaf, Objective) for leaf in tree.leaves()):
        return tree
    return tree.map(lambda leaf: leaf if isinstance(leaf, Objective) else Objective(leaf.name, leaf.fields))


def _as_text(value: Text | str | dict[str, Any] | None) -> Text:
    return Text.from_json(value) if value is None or isinstance(value, (str, dict)) else value


def _is_text(_: object, field: "attrs.Attribute[Text]", value: object) -> None:
    require_type(value, Text, field.name, "a Text or a str")


@attrs.frozen(field_transformer=check_field_types)
class Event:
    """A condition, and what happens to the player for whom it holds.

    ``effect`` is ``"victory"`` or ``"defeat"``; with any other the event never fires. That player sees
    ``message``, and the others ``message_to_send``.
    """

    name: str
    condition: Tree[Objective] = attrs.field(converter=_of_objectives)
    effect: str = "victory"
    message: Text = attrs.field(default=Text(), converter=_as_text, validator=_is_text)
    message_to_send: Text = attrs.field(default=Text(), converter=_as_text, validator=_is_text)
    description: Text = attrs.field(default=Text(), converter=_as_text, validator=_is_text)


def name_order(name: str) -> bytes:
    """Return the sort key of an event in JSON: the engine tries them in the bytewise order of their names."""
    return name.encode("utf-8", "surrogatepass")


def _by_name(events: Iterable[Event]) -> tuple[Event, ...]:
    return tuple(sorted(events, key=lambda event: name_order(event.name)))


def _events(events: Iterable[Event]) -> tuple[Event, ...]:
    return tuple_of(events, Event, "events", "a list of Event")


def _levels(levels: Iterable[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    return tuple_of(levels, tuple | list, "levels", "a list of (width, height)")


def _teams(teams: Iterable[tuple[str, ...]]) -> tuple[tuple[str, ...], ...]:
    return tuple(map(tuple, tuple_of(teams, tuple | list, "teams", "a list of lists of colours")))


def _players(players: Iterable[str]) -> tuple[str, ...]:
    return tuple_of(players, str, "players", "a list of colours")


@attrs.frozen(field_transformer=check_field_types)
class MapHeader:
    """A map's events, in the order in which the engine tries them, with their summary texts and icons.

    The events are sorted by name, as those of a JSON header are. With ``keep_order`` they stay as given, as
    those of a .h3m do. Saving loses that order, so comparisons ignore it.
    ``levels`` holds each level's width and height, and ``teams`` the colours of allies.
    """

    events: tuple[Event, ...] = attrs.field(default=(), converter=_events, eq=_by_name)
    victory_text: Text = attrs.field(default=Text(), converter=_as_text, validator=_is_text)
    victory_icon: int = 0
    defeat_text: Text = attrs.field(default=Text(), converter=_as_text, validator=_is_text)
    defeat_icon: int = 0
    levels: tuple[tuple[int, int], ...] = attrs.field(default=(), converter=_levels)
    teams: tuple[tuple[str, ...], ...] = attrs.field(default=(), converter=_teams)
    players: tuple[str, ...] = attrs.field(default=(), converter=_players, eq=False, kw_only=True)
    name: str = attrs.field(default="", eq=False, kw_only=True)
    description: str = attrs.field(default="", eq=False, kw_only=True)
    keep_order: bool = attrs.field(default=False, eq=False, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if not self.keep_order:
            object.__setattr__(self, "events", _by_name(self.events))


def is_map_header(value: Any) -> bool:
    """True if an object is a map's own header, and not an override or an excerpt."""
    return isinstance(value, dict) and ("mapLevels" in value or "versionMajor" in value)


def text_key(value: dict[str, Any], effect: str) -> str:
    """Return the key of a summary text: maps and overrides name it differently."""
    in_map = is_map_header(value) or f"{effect}Message" in value
    return f"{effect}Message" if in_map else f"{effect}String"


def level_number(name: str) -> int | None:
    """Return the number of the level under this key of ``mapLevels``. The engine does not read ``index``."""
    if numbered := _NUMBERED_LEVEL.fullmatch(name):
        return int(numbered[1]) - 1
    return LEVEL_NAMES.index(name) if name in LEVEL_NAMES else None


def read_levels(value: Any) -> tuple[tuple[int, int], ...]:
    """Return the width and height of each level of a header. All have those of the surface."""
    levels = members(value, "mapLevels")
    size = to_int32(member(levels, "surface", "width")), to_int32(member(levels, "surface", "height"))
    numbers = [number for number in map(level_number, levels) if number is not None]
    return (size,) * (max(numbers, default=-1) + 1)


def off_map(position: Position, levels: tuple[tuple[int, int], ...]) -> str | None:
    """Return a clause that says how a position is off the map, or None if it may be on it."""
    x, y, level = position
    where = f"the position {list(position)} is off the map"
    if min(position) < 0:
        return where
    if not levels:
        return None
    if level >= len(levels):
        return f"{where}, which has {plural(len(levels), 'level')}, counted from 0"
    width, height = levels[level]
    is_beyond = min(width, height) > 0 and (x >= width or y >= height)
    return f"{where}, which is {width} by {height} tiles" if is_beyond else None


def read_teams(value: dict[str, Any]) -> list[tuple[str, ...]]:
    """Return the colours of each team of a header."""
    teams = elements(value, "teams")
    return [tuple(each for each in team if isinstance(each, str)) for team in teams if isinstance(team, list)]


def read_header(
    value: dict[str, Any], condition_of: Callable[[str], Tree[Objective]], translations: dict[str, str]
) -> MapHeader:
    """Return the header in a JSON object. ``condition_of`` gives the tree of an event, by name."""
    return MapHeader(
        [_read_event(name, event, condition_of(name)) for name, event in members(value, EVENTS).items()],
        Text.from_json(value.get(text_key(value, "victory"))),
        to_int32(value.get("victoryIconIndex")),
        Text.from_json(value.get(text_key(value, "defeat"))),
        to_int32(value.get("defeatIconIndex")),
        read_levels(value),
        read_teams(value),
        players=[colour for colour in COLOURS if members(value, "players", colour)],
        name=Text.from_json(value.get("name")).render(translations),
        description=Text.from_json(value.get("description")).render(translations),
    )


def _read_event(name: str, value: Any, condition: Tree[Objective]) -> Event:
    effect = member(value, "effect", "type")
    texts = member(value, "message"), member(value, "effect", "messageToSend"), member(value, "description")
    return Event(str(name), condition, effect if isinstance(effect, str) else "", *map(Text.from_json, texts))


def write_event(event: Event) -> dict[str, Any]:
    """Return an event as a JSON object."""

    def text(key: str, text: Text) -> dict[str, Any]:
        return {key: text.to_json()} if text.steps else {}

    return {
        "condition": write_tree(event.condition),
        **text("description", event.description),
        "effect": {**text("messageToSend", event.message_to_send), "type": event.effect},
        **text("message", event.message),
    }


def write_header(header: MapHeader) -> dict[str, Any]:
    """Return the events, in firing order, and what bears on them, as the JSON header of a .vmap has it."""
    sizes = [{"width": width, "height": height} for width, height in header.levels]
    level_names = [*LEVEL_NAMES, *(f"level-{number}" for number in range(3, len(sizes) + 1))]
    return {
        "name": header.name,
        **({"description": header.description} if header.description else {}),
        "mapLevels": dict(zip(level_names, sizes, strict=False)),
        "teams": list(map(list, header.teams)),
        "victoryIconIndex": header.victory_icon,
        "victoryMessage": header.victory_text.to_json(),
        "defeatIconIndex": header.defeat_icon,
        "defeatMessage": header.defeat_text.to_json(),
        EVENTS: {event.name: write_event(event) for event in header.events},
    }
