"""The part of a map header, or of a scenario's override, that says how the game ends."""

from collections.abc import Callable, Iterable
from typing import Any

import attrs

from vcmi_conditions.objectives.leaf import Objective, to_int32
from vcmi_conditions.objectives.messages import Text, as_text
from vcmi_conditions.syntax.pointers import member, members
from vcmi_conditions.syntax.trees import to_json
from vcmi_conditions.tree import Tree

EFFECTS = ("victory", "defeat")
LEVEL_NAMES = ("surface", "underground")


def _of_objectives(tree: Tree[Any]) -> Tree[Objective]:
    """A tree that was read without ``kind="objective"`` means the same in an event."""
    if all(isinstance(leaf, Objective) for leaf in tree.leaves()):
        return tree
    return tree.map(lambda leaf: leaf if isinstance(leaf, Objective) else Objective(leaf.name, leaf.fields))


@attrs.frozen
class Event:
    """A condition, and what happens to the player for whom it holds.

    ``effect`` is ``"victory"`` or ``"defeat"``; with any other the event never fires. That player sees
    ``message``, and the others ``message_to_send``.
    """

    name: str
    condition: Tree[Objective] = attrs.field(converter=_of_objectives)
    effect: str = "victory"
    message: Text = attrs.field(default=Text(), converter=as_text)
    message_to_send: Text = attrs.field(default=Text(), converter=as_text)
    description: Text = attrs.field(default=Text(), converter=as_text)


def firing_order(name: str) -> bytes:
    """The engine tries events in the bytewise order of their names."""
    return name.encode("utf-8", "surrogatepass")


def _in_firing_order(events: Iterable[Event]) -> tuple[Event, ...]:
    return tuple(sorted(events, key=lambda event: firing_order(event.name)))


@attrs.frozen
class MapHeader:
    """A map's events, in the order in which the engine tries them, with their summary texts and icons.

    ``levels`` holds each level's width and height, and ``teams`` the colours of allies.
    """

    events: tuple[Event, ...] = attrs.field(default=(), converter=_in_firing_order)
    victory_text: Text = attrs.field(default=Text(), converter=as_text)
    victory_icon: int = 0
    defeat_text: Text = attrs.field(default=Text(), converter=as_text)
    defeat_icon: int = 0
    levels: tuple[tuple[int, int], ...] = ()
    teams: tuple[tuple[str, ...], ...] = ()


def is_map_header(value: Any) -> bool:
    """Whether an object is a map's own header rather than an override or an excerpt."""
    return isinstance(value, dict) and ("mapLevels" in value or "versionMajor" in value)


def text_key(value: dict[str, Any], effect: str) -> str:
    """The key of a summary text: maps and overrides name it differently."""
    in_map = is_map_header(value) or f"{effect}Message" in value
    return f"{effect}Message" if in_map else f"{effect}String"


def read_levels(value: Any) -> tuple[tuple[int, int], ...]:
    """The width and height of each level of a header."""
    levels = members(value, "mapLevels")

    def index(name: str) -> int:
        usual = LEVEL_NAMES.index(name) if name in LEVEL_NAMES else len(LEVEL_NAMES)
        return to_int32(members(levels, name).get("index", usual))

    ordered = [levels[name] for name in sorted(levels, key=index)]
    return tuple((to_int32(member(level, "width")), to_int32(member(level, "height"))) for level in ordered)


def written_events(value: dict[str, Any]) -> dict[str, Any]:
    """The events by name. In an override, null is none: it removes the event of another copy of the file."""
    events = members(value, "triggeredEvents")
    return (
        events if is_map_header(value) else {name: each for name, each in events.items() if each is not None}
    )


def read_header(value: dict[str, Any], condition_of: Callable[[str], Tree[Objective]]) -> MapHeader:
    """The header in a JSON object. ``condition_of`` gives the tree of an event, by name."""
    teams = value.get("teams")
    return MapHeader(
        [read_event(name, event, condition_of(name)) for name, event in written_events(value).items()],
        Text.from_json(value.get(text_key(value, "victory"))),
        to_int32(value.get("victoryIconIndex")),
        Text.from_json(value.get(text_key(value, "defeat"))),
        to_int32(value.get("defeatIconIndex")),
        read_levels(value),
        tuple(
            tuple(colour for colour in team if isinstance(colour, str))
            for team in (teams if isinstance(teams, list) else ())
            if isinstance(team, list)
        ),
    )


def read_event(name: str, value: Any, condition: Tree[Objective]) -> Event:
    """The event in a JSON object."""
    effect = member(value, "effect", "type")
    texts = member(value, "message"), member(value, "effect", "messageToSend"), member(value, "description")
    message, to_send, description = map(Text.from_json, texts)
    return Event(
        str(name), condition, effect if isinstance(effect, str) else "", message, to_send, description
    )


def write_event(event: Event) -> dict[str, Any]:
    """An event as a JSON object."""

    def text(key: str, text: Text) -> dict[str, Any]:
        return {key: text.to_json()} if text.steps else {}

    return {
        "condition": to_json(event.condition),
        **text("description", event.description),
        "effect": {**text("messageToSend", event.message_to_send), "type": event.effect},
        **text("message", event.message),
    }
