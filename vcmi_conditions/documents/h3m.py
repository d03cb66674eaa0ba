"""The header of a Heroes III map (.h3m), and the events that the engine makes of it."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

import attrs

from vcmi_conditions import standard
from vcmi_conditions.buildings.library import IDS
from vcmi_conditions.documents.binary_fields import GZIP, OTHER_FORMAT, FieldReader
from vcmi_conditions.objectives.identifiers import COLOURS, NO_TYPE
from vcmi_conditions.objectives.map_header import MapHeader

FORMATS = {14: "RoE", 21: "AB", 28: "SoD", 29: "Chronicles", 32: "HotA", 51: "WoG"}
NEWEST_HOTA_REVISION = 9
MAX_HEROES = 10_000
"""Per player. The engine has no such limit, but a damaged count must not take minutes to refuse."""

_HOTA_FIELDS = {1: 2, 2: 4, 5: 5, 7: 1, 8: 12 + 1, 9: 4}
"""How many bytes each revision of HotA added before the common fields."""

_ID_COUNTS = {
    "RoE": (127, 118),
    "AB": (129, 145),
    "SoD": (144, 145),
    "Chronicles": (144, 145),
    "WoG": (171, 197),
}
_HOTA_ID_COUNTS = {7: (166, 200), 5: (166, 186), 3: (165, 171), 0: (163, 171)}
"""How many artifacts and creatures there are, from each revision on."""

_MODS = {"HotA": "hota", "WoG": "wog"}
_NEGATIVE_CREATURE_IDS = 15


def _decode(text: bytes, encoding: Callable[[], str]) -> str:
    """Return a text as the engine shows it: empty if it does not convert."""
    try:
        return text.decode("ascii" if text.isascii() else encoding())
    except UnicodeError:
        return ""


def starts_h3m(start: bytes) -> bool:
    """True if these unpacked bytes start with the number of a map format."""
    return len(start) >= 4 and int.from_bytes(start[:4], "little") in FORMATS


MainTowns: TypeAlias = Mapping[tuple[int, ...], str]
"""The colour of each player's main town, by the town's position."""


def read_h3m(fields: FieldReader, encoding: Callable[[], str]) -> tuple[MapHeader, str | None, MainTowns]:
    """Return a map's header, the mod whose numbering it uses, if any, and its main towns.

    It reads as far as the teams. ``encoding`` is called if a text is not ASCII.
    """
    reader = _HeaderReader(fields)
    return reader.read(encoding), _MODS.get(reader.format), reader.main_towns


class _HeaderReader:
    """Reads the fields in the order of the file."""

    def __init__(self, fields: FieldReader) -> None:
        self._fields = fields
        if fields.peek(3) == GZIP:
            message = "this map is packed with gzip twice, and the engine removes one layer; unpack it once"
            raise OTHER_FORMAT.error(message)
        if (number := fields.unsigned(4)) not in FORMATS:
            message = f"the engine refuses this file: {number} is not the number of a map format"
            raise OTHER_FORMAT.error(message)
        self.format = FORMATS[number]
        self.main_towns: dict[tuple[int, ...], str] = {}
        self._since_ab = self.format != "RoE"
        self._artifacts, self._creatures = _ID_COUNTS.get(self.format) or self._read_hota_revision()

    def _read_hota_revision(self) -> tuple[int, int]:
        if (revision := self._fields.unsigned(4)) > NEWEST_HOTA_REVISION:
            message = f"the engine reads HotA maps up to revision {NEWEST_HOTA_REVISION}, not {revision}"
            raise OTHER_FORMAT.error(message)
        self._fields.take(sum(size for since, size in _HOTA_FIELDS.items() if revision >= since))
        return next(counts for since, counts in _HOTA_ID_COUNTS.items() if revision >= since)

    def read(self, encoding: Callable[[], str]) -> MapHeader:
        fields = self._fields
        fields.take(1)
        size, has_underground = fields.signed(4), fields.flag()
        fields.part = "the name and description"
        name, description = _decode(fields.string(), encoding), _decode(fields.string(), encoding)
        fields.take(2 if self._since_ab else 1)  # The difficulty, and the heroes' highest level.
        fields.part = "the players"
        players = tuple(colour for colour in COLOURS if self._read_player(colour))

        fields.part = "the victory condition"
        victory, standard_too, applies_to_ai = None, False, False
        if (victory_type := fields.signed(1)) >= 0:
            standard_too, applies_to_ai = fields.flag(), fields.flag()
            victory = self._read_victory(victory_type)
        fields.part = "the loss condition"
        defeat = self._read_loss(fields.signed(1))
        fields.part = "the teams"
        teams = self._read_teams(players)

        header = standard.header(
            victory,
            defeat,
            allow_standard_victory=standard_too,
            applies_to_ai=applies_to_ai,
            players=len(players),
        )
        levels = [(size, size)] * (2 if has_underground else 1)
        return attrs.evolve(
            header, levels=levels, players=players, teams=teams, name=name, description=description
        )

    def _read_player(self, colour: str) -> bool:
        """Read a player's fields, and return whether anyone can play that colour."""
        fields = self._fields
        human, ai = fields.take(2)
        if not (human | ai) & 1:
            fields.take({"RoE": 6, "AB": 12}.get(self.format, 13))
            return False
        fields.take({"RoE": 3, "AB": 4}.get(self.format, 5))  # The AI's tactic, and the factions.
        if fields.flag():  # The main town.
            fields.take(2 if self._since_ab else 0)
            self.main_towns[self._read_position()] = colour
        if fields.take(2)[1] != 255:  # The main hero's portrait and name.
            fields.take(1)
            fields.string()
        if self._since_ab:
            fields.take(1)
            for _ in range(fields.count("heroes", MAX_HEROES)):
                fields.take(1)
                fields.string()
        return True

    def _read_victory(self, victory_type: int) -> standard.Goal:
        fields, position = self._fields, self._read_position
        id_size = 2 if self._since_ab else 1
        match victory_type:
            case 0:
                return standard.acquire_artifact(self._read_artifact(id_size))
            case 1:
                return standard.gather_creatures(self._read_creature(id_size), fields.signed(4))
            case 2:
                return standard.gather_resources(fields.signed(1), fields.signed(4))
            case 3:
                town, hall, fort = position(), self._read_level(3), self._read_level(2)
                return standard._upgrade_town(town, IDS["townHall"] + hall, IDS["fort"] + fort)
            case 4:
                return standard.build_grail(town if (town := position())[2] <= 2 else None)
            case 5:
                return standard.defeat_hero(position())
            case 6:
                return _with_control_current(standard.capture_town(position()))
            case 7:
                return standard.defeat_monster(position())
            case 8:
                return _with_control_current(standard.flag_dwellings())
            case 9:
                return _with_control_current(standard.flag_mines())
            case 10:
                return standard.transport_artifact(self._read_artifact(1), position())
            case 11:
                return standard.defeat_all_monsters()
        return standard.survive(fields.signed(4))

    def _read_loss(self, loss_type: int) -> standard.Goal | None:
        if loss_type < 0:
            return None
        if loss_type < 2:
            return (standard.lose_town, standard.lose_hero)[loss_type](self._read_position())
        return standard.time_expires(self._fields.unsigned(2))

    def _read_teams(self, players: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
        numbers = self._fields.take(len(COLOURS)) if self._fields.byte() else range(len(COLOURS))
        teams: dict[int, tuple[str, ...]] = {}
        for colour, number in zip(COLOURS, numbers, strict=True):
            if colour in players:
                teams[number] = (*teams.get(number, ()), colour)
        return tuple(teams.values())

    def _read_position(self) -> tuple[int, ...]:
        return tuple(self._fields.take(3))

    def _read_level(self, highest: int) -> int:
        return min(max(self._fields.signed(1), 0), highest)

    def _read_artifact(self, size: int) -> int:
        return number if (number := self._fields.unsigned(size)) < self._artifacts else NO_TYPE

    def _read_creature(self, size: int) -> int:
        if (number := self._fields.unsigned(size)) < self._creatures:
            return number
        negative = number - (1 << 8 * size)
        return negative if negative >= -_NEGATIVE_CREATURE_IDS else NO_TYPE


def _with_control_current(goal: standard.Goal) -> standard.Goal:
    """In a victory the two objectives mean the same, and the engine's own reader makes this one."""
    condition = goal.condition.map(lambda leaf: attrs.evolve(leaf, name="controlCurrent"))
    return attrs.evolve(goal, condition=condition)
