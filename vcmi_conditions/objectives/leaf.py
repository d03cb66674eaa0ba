"""One objective of a map's victory or loss condition, and how the engine reads its fields."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any

import attrs

from _lintkit.diagnostics import Severity
from _lintkit.wording import quote
from vcmi_conditions.errors import Finding, declare, require_type, tuple_of
from vcmi_conditions.fields import NO_FIELDS, as_fields
from vcmi_conditions.objectives.definitions import DEFINITIONS, Definition, Unknown
from vcmi_conditions.objectives.display_names import display_name, plural_name
from vcmi_conditions.objectives.game import Position
from vcmi_conditions.objectives.identifiers import NO_TYPE, canonical, is_digits
from vcmi_conditions.repairs import Replace
from vcmi_conditions.syntax.json_values import is_number, type_name
from vcmi_conditions.syntax.trees import WRONG_TYPE
from vcmi_conditions.tree import Leaf, Range

BAD_POSITION = declare(
    "bad-position", Severity.ERROR, "A `position` without three items stops the map loading."
)

READ_FIELDS = frozenset({"type", "value", "position"})
NOWHERE = (-1, -1, -1)


def to_int32(value: Any) -> int:
    """Return the integer that the engine reads: fractions are cut, overflow wraps, other types are 0."""
    return (int(value) + 2**31) % 2**32 - 2**31 if is_number(value) else 0


def _read_type(kind: str, spelling: Any) -> str | None:
    if is_number(spelling):
        return None if to_int32(spelling) == NO_TYPE else canonical(kind, to_int32(spelling))
    if not (isinstance(spelling, str) and spelling):
        return None
    # Only a building's id may be in quotes. Elsewhere "54" is a name, which nothing has.
    return quote(spelling) if is_digits(spelling) and kind != "building" else canonical(kind, spelling)


def _unquoted(value: Any) -> Any:
    """Return the number that a string spells, such as "7"; or the value as it is."""
    return int(value) if isinstance(value, str) and is_digits(value.removeprefix("-")) else value


@attrs.frozen(init=False, eq=False, repr=False)
class Objective(Leaf):
    """``Objective("control", type="town", position=(1, 4, 0))``, or with the fields as a mapping.

    ``fields`` keeps the spelling. ``type``, ``value`` and ``position`` are what the engine reads from them,
    or None where it reads nothing; objectives are compared by those.
    """

    type: str | None = attrs.field(init=False)
    value: int | None = attrs.field(init=False)
    position: Position | None = attrs.field(init=False)
    _mod_name: str | None = attrs.field(default=None, kw_only=True, alias="_mod_name")
    """What a number means in the HotA or WoG map that it came from."""
    _target: str | None = attrs.field(default=None, kw_only=True, alias="_target")
    """What its map calls the object at ``position``, such as ``red's hero Orrin``."""

    def __init__(
        self,
        name: str,
        fields: Mapping[str, Any] = NO_FIELDS,
        *,
        type: str | int | None = None,
        value: int | None = None,
        position: Sequence[int] | None = None,
        _mod_name: str | None = None,
        _target: str | None = None,
    ) -> None:
        require_type(type, str | int | None, "type", "a name or a numeric id")
        require_type(value, int | None, "value")
        tile = None if position is None else tuple_of(position, int, "position", "(x, y, level)")
        keywords = {"type": type, "value": value, "position": tile}
        if given := {key: each for key, each in keywords.items() if each is not None}:
            fields = {**as_fields(fields), **given}
        self.__attrs_init__(name, fields, _mod_name=_mod_name, _target=_target)

    def __attrs_post_init__(self) -> None:
        definition = DEFINITIONS.get(self.name, Unknown) if isinstance(self.name, str) else Unknown
        identifier = value = position = None
        if definition.kind:
            identifier = _read_type(definition.kind, self.fields.get("type"))
        if definition.reads_value:
            value = -1 if self.fields is NO_FIELDS else to_int32(self.fields.get("value"))
        if definition.reads_position and isinstance(items := self.fields.get("position"), list):
            position = tuple(map(to_int32, items[:3])) if len(items) >= 3 else None
        object.__setattr__(self, "type", identifier)
        object.__setattr__(self, "value", value)
        object.__setattr__(self, "position", None if position == NOWHERE else position)
        Leaf.__attrs_post_init__(self)

    @property
    def _definition(self) -> Definition:
        """What the objective means, with these fields."""
        if self.name not in DEFINITIONS:
            return Unknown("", 0, None, f"the unknown objective {quote(self.name)}")
        definition, name = DEFINITIONS[self.name], self._mod_name or self.type or ""
        kind = definition.kind or ""
        if not name:
            subject = f"unnamed {kind}"
        elif is_digits(name.removeprefix("-")):
            subject = f"unknown {kind} (number {name})"
        elif kind == "creature" and self.value != 1:
            subject = plural_name(display_name(kind, name))
        else:
            subject = ("the " if kind in ("artifact", "building") else "") + display_name(kind, name)
        return definition(name, self.value or 0, self.position, subject, self._target)

    def _comparison_key(self) -> Hashable:
        if self.name not in DEFINITIONS:
            return Leaf._comparison_key(self)
        content = (self.type, self.value, self.position, self.fields.canonical(without=READ_FIELDS))
        is_bare = content in ((None, None, None, ""), (None, -1, None, ""))
        return self.name if is_bare else (self.name, *content)

    def _field_problems(self) -> Iterator[Finding]:
        definition = DEFINITIONS.get(self.name, Unknown)
        value, spelling, position = map(self.fields.get, ("value", "type", "position"))
        if definition.reads_value and value is not None and not is_number(value):
            message = f"value is {type_name(value)}, which the engine reads as 0"
            meant, is_certain = _unquoted(value), isinstance(value, str) or self.name == "isHuman"
            repair = Replace(int(meant), safe=is_certain) if isinstance(meant, int) else None
            yield Finding(WRONG_TYPE, (1, "value"), message, "write a number, without quotes", repair=repair)
        if definition.kind and not (isinstance(spelling, str | None) or is_number(spelling)):
            message = f"type is {type_name(spelling)}, so the engine reads no {definition.kind} from it"
            yield Finding(WRONG_TYPE, (1, "type"), message, "write one name or numeric id")
        if position is not None and not (isinstance(position, list) and len(position) >= 3):
            message = "the engine refuses the map: a position is an array of three numbers"
            lacks_level = isinstance(position, list) and len(position) == 2 and all(map(is_number, position))
            repair = Replace((*position, 0)) if lacks_level else None
            fix = "write [ x, y, level ]; the surface is 0"
            yield Finding(BAD_POSITION, (1, "position"), message, fix, repair=repair)
        elif position is not None and not all(map(is_number, position[:3])):
            message = "the engine reads each part of this position that is not a number as 0"
            numbers = tuple(map(_unquoted, position))
            repair = Replace(numbers, safe=True) if all(map(is_number, numbers)) else None
            fix = "write numbers, without quotes"
            yield Finding(WRONG_TYPE, (1, "position"), message, fix, repair=repair)

    def ranges(self) -> tuple[Range, ...]:
        """Return the objective in terms of the day, the player's stocks, and facts that are true or false."""
        # Equal objectives must make equal claims, so the name that a mod gives a number is left out.
        objective = attrs.evolve(self, _mod_name=None) if self._mod_name else self
        ranges = objective._definition.ranges()
        return Leaf.ranges(self) if ranges is None else ranges

    def describe(self, holds: bool = True) -> str:
        """Return what the engine tests, in English."""
        if_true, if_false = self._definition.clauses()
        return if_true if holds else if_false


IS_HUMAN = Objective("isHuman", {"value": 1})
