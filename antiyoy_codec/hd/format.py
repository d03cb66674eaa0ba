"""What hd.lark cannot say about an HD code: its irregular fields, its history, and where it may end."""

import re
from collections.abc import Collection, Mapping, Sequence
from operator import attrgetter
from typing import Any, ClassVar

from attrs import evolve, fields

from antiyoy_codec.fields.fast_init import make
from antiyoy_codec.fields.types import INTEGER, FieldType, ListType, TextType
from antiyoy_codec.hd.enums import default_size
from antiyoy_codec.hd.event_text import read_events, read_letters, write_events, write_letters
from antiyoy_codec.hd.events import EVENT, LETTER, Unknown
from antiyoy_codec.hd.model import SCREEN, HdLevel
from antiyoy_codec.hd.records import Hex, History
from antiyoy_codec.syntax.format import Format
from antiyoy_codec.syntax.layout import STANDARD
from antiyoy_codec.syntax.reading import Reading, Values
from antiyoy_codec.syntax.values import Codec, read_integer, tabled

_DECIMALS = {"camera": ("camera_x", "camera_y", "zoom"), "screen_size": ("width", "height", "hex_radius")}
"""The attributes that hold three decimals as one text, and the names of those in the grammar."""
_STARTING = {
    "starting_land": "land",
    "starting_provinces": "provinces",
    "starting_next_id": "next_province_id",
}
"""The fields of the opening position, and the attributes of HdLevel and History that match them."""
HISTORY_SECTIONS = ("starting_hexes", "events_list", "starting_provinces")
_MATCH_SECTIONS = ("ready", "turn", *HISTORY_SECTIONS)
_UNREAD_SECTIONS = ("camera", "core_init", "core_current_ids", "editor", "campaign", "pause_name")


class _Hd(Format[HdLevel]):
    irregular: ClassVar[Mapping[str, Codec]] = {
        "hex.id": tabled(
            INTEGER,
            lambda text: None if text == "-1" else read_integer(text),
            lambda number: "-1" if number is None else str(number),
            ["-1"],
        ),
        "diplomacy": Codec(TextType(), "-".__eq__, lambda is_on: "-" if is_on else "off"),
        "events": Codec(ListType(EVENT), read_events, write_events),
        "letters": Codec(ListType(LETTER), read_letters, write_letters),
    }
    other_types: ClassVar[Mapping[str, FieldType]] = {
        **{name: TextType() for names in _DECIMALS.values() for name in names},
        **{name: getattr(fields(History), own).metadata["type"] for name, own in _STARTING.items()},
        "next_letter_id": INTEGER,
    }
    when_absent: ClassVar[Mapping[str, Any]] = {
        **dict.fromkeys(_DECIMALS["camera"]),
        **dict(zip(_DECIMALS["screen_size"], SCREEN.split(), strict=True)),
        "size": None,
        "players": (),
        "next_province_id": 0,
        "ready": None,
        "next_letter_id": 0,
        "letters": (),
        "events": (),
        "starting_land": (),
        "starting_provinces": (),
        "starting_next_id": None,
    }
    required: ClassVar[Collection[str]] = "hexes", "player_entities", "rules"
    demanded: ClassVar[Collection[str]] = "client_init", "core_init"

    def to_attributes(self, values: Values) -> Values:
        for attribute, names in _DECIMALS.items():
            values[attribute] = values[names[0]] and " ".join(values[name] for name in names)
        values["diplomacy"] = values["diplomacy"] or bool(values["relations"])
        if values["size"] is None:
            values["size"] = default_size([each.position for each in values["land"]])
        values["history"] = _history(values)
        values["land"] = _with_unit_ids(values["land"])
        return values

    def from_attributes(self, attributes: Values, canonical: bool) -> Values:
        for attribute, names in _DECIMALS.items():
            attributes |= zip(names, (attributes[attribute] or "").split() or [None] * 3, strict=True)
        if attributes["relations"]:
            attributes["diplomacy"] = None
        history = attributes["history"]
        attributes["events"] = history.event_list if history else ()
        attributes["letters"] = history.letter_list if history else ()
        attributes["next_letter_id"] = history.next_letter_id if history else 0
        for name, own in _STARTING.items():
            attributes[name] = getattr(history, own) if history else attributes[own]
        # A part of the opening position that the code lacked stays out while it only repeats the map.
        for section in {*HISTORY_SECTIONS} & {*attributes["layout"].absent}:
            parts = self.grammar.sections[section].parts.keys() & _STARTING
            if all(attributes[name] == attributes[_STARTING[name]] for name in parts):
                attributes |= dict.fromkeys(parts)
        return attributes

    def ignored_sections(self, code: str = "") -> Collection[str]:
        """A paste reads nothing of a match's state, but the game does when it loads a saved match."""
        is_saved_match = re.search("#events_list:[^#]", code)
        return _UNREAD_SECTIONS if is_saved_match else _UNREAD_SECTIONS + _MATCH_SECTIONS

    def may_be_damaged(self, reading: Reading[Any], code: str) -> bool:
        """An event or a letter that fits no rule may be one that a chat program has changed."""
        records = reading.values.get("events", ()) + reading.values.get("letters", ())
        return Unknown in map(type, records) or super().may_be_damaged(reading, code)

    def stops_early(self, present: Collection[str], code: str) -> bool:
        """Every version writes all the sections as far as the history, but for the camera and the fog."""
        return "starting_provinces" not in present and self.is_opening_part(present, ["camera", "fog"])


def _history(values: Values) -> History | None:
    """The history, or None if it only repeats the map, as in a level that the editor saved."""
    now = start = {own: values[own] for own in _STARTING.values()}
    if values["starting_next_id"] is not None:
        start = {own: values[name] for name, own in _STARTING.items()}
        if "starting_hexes" in values.get("layout", STANDARD).absent:
            start["land"] = now["land"]
    elif values["starting_land"]:
        start = start | {"land": values["starting_land"]}
    events, letters, next_letter_id = values["events"], values["letters"], values["next_letter_id"]
    if start == now and not (events or letters or next_letter_id):
        return None
    start["land"] = _with_unit_ids(start["land"])
    return make(History, event_list=events, letter_list=letters, next_letter_id=next_letter_id, **start)


def _with_unit_ids(land: Sequence[Hex]) -> Sequence[Hex]:
    """An id of -1 is read as None, which is right for a piece. A unit keeps it, and vanishes in the game."""
    if all(each.id is not None for each in filter(attrgetter("unit"), land)):
        return land
    return tuple(evolve(each, id=-1) if each.unit and each.id is None else each for each in land)


HD = _Hd(HdLevel)
