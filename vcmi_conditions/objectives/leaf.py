"""One objective of a map's victory or loss condition."""

from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple, TypeAlias

import attrs

from _lintkit.diagnostics import Severity
from _lintkit.wording import plural, quote
from vcmi_conditions.errors import Finding, declare
from vcmi_conditions.fields import NO_FIELDS
from vcmi_conditions.objectives.identifiers import COLOURS, canonical
from vcmi_conditions.syntax.pointers import type_name
from vcmi_conditions.syntax.trees import WRONG_TYPE
from vcmi_conditions.tree import Leaf, Range

Position: TypeAlias = tuple[int, int, int]

BAD_POSITION = declare(
    "bad-position", Severity.ERROR, "A `position` without three items stops the map loading."
)


class Signature(NamedTuple):
    """The fields that an objective reads: the kind of its ``type``, if any, and whether the other two."""

    kind: str | None = None
    value: bool = False
    position: bool = False


SIGNATURES = {
    "haveArtifact": Signature("artifact"),
    "haveCreatures": Signature("creature", value=True),
    "haveResources": Signature("resource", value=True),
    "haveBuilding": Signature("building", position=True),
    "control": Signature("object", position=True),
    "controlCurrent": Signature("object", position=True),
    "destroy": Signature("object", position=True),
    "transport": Signature("artifact", position=True),
    "daysPassed": Signature(value=True),
    "isHuman": Signature(value=True),
    "standardWin": Signature(),
    "daysWithoutTown": Signature(value=True),
    "constValue": Signature(value=True),
    "playerColor": Signature("colour"),
}
PROPOSED = "playerColor"
"""Proposed when the format was designed, and never added to the engine."""

READ_FIELDS = frozenset({"type", "value", "position"})
NOWHERE = (-1, -1, -1)

_NEVER = (Range("never", 0, 0),)


def is_number(value: Any) -> bool:
    """Whether the engine reads a JSON value as a number."""
    return isinstance(value, (int, float)) and not isinstance(value, bool)


def to_int32(value: Any) -> int:
    """The integer that the engine reads: fractions are cut off, overflow wraps, and other types are 0."""
    return (int(value) + 2**31) % 2**32 - 2**31 if is_number(value) else 0


@attrs.frozen(eq=False, repr=False)
class Objective(Leaf):
    """``Objective("control", {"type": "town", "position": [1, 4, 0]})``.

    ``fields`` keeps the spelling. ``type``, ``value`` and ``position`` are what the engine reads from them,
    or None where it reads nothing; objectives are compared by those.
    """

    type: str | None = attrs.field(init=False)
    value: int | None = attrs.field(init=False)
    position: Position | None = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        kind, has_value, has_position = SIGNATURES.get(self.name) or Signature()
        identifier = value = position = None
        spelling = self.fields.get("type")
        if kind and (is_number(spelling) or (isinstance(spelling, str) and spelling)):
            identifier = canonical(kind, spelling if isinstance(spelling, str) else to_int32(spelling))
        if has_value:
            value = -1 if self.fields is NO_FIELDS else to_int32(self.fields.get("value"))
        if has_position and isinstance(place := self.fields.get("position"), list) and len(place) >= 3:
            position = tuple(map(to_int32, place[:3]))
        object.__setattr__(self, "type", identifier)
        object.__setattr__(self, "value", value)
        object.__setattr__(self, "position", None if position == NOWHERE else position)
        Leaf.__attrs_post_init__(self)

    def _comparison_key(self) -> Hashable:
        if self.name not in SIGNATURES:
            return Leaf._comparison_key(self)
        content = (self.type, self.value, self.position, self.fields.canonical(without=READ_FIELDS))
        return (
            self.name if content in ((None, None, None, ""), (None, -1, None, "")) else (self.name, *content)
        )

    def _field_problems(self) -> Iterator[Finding]:
        signature = SIGNATURES.get(self.name) or Signature()
        value, spelling, place = (
            self.fields.get("value"),
            self.fields.get("type"),
            self.fields.get("position"),
        )
        if signature.value and value is not None and not is_number(value):
            message = f"value is {type_name(value)}, which the engine reads as 0"
            yield Finding(WRONG_TYPE, (1, "value"), message, "write a number, without quotes")
        if signature.kind and spelling is not None and not (isinstance(spelling, str) or is_number(spelling)):
            message = f"type is {type_name(spelling)}, so the engine reads no {signature.kind} from it"
            yield Finding(WRONG_TYPE, (1, "type"), message, "write one name or numeric id")
        if place is not None and not (isinstance(place, list) and len(place) >= 3):
            message = "the engine refuses the map: a position is an array of three numbers"
            yield Finding(BAD_POSITION, (1, "position"), message, "write [ x, y, level ]; the surface is 0")
        elif place is not None and not all(map(is_number, place[:3])):
            message = "the engine reads each part of this position that is not a number as 0"
            yield Finding(WRONG_TYPE, (1, "position"), message)

    def ranges(self) -> tuple[Range, ...]:
        """The objective in terms of the day, the player's stocks, and facts that are true or false."""
        thing, value, place = self.type, self.value or 0, self.position
        match self.name:
            case "daysPassed":  # The first day is 1.
                return (Range("day", value + 1),) if value > 0 else ()
            case "daysWithoutTown":  # The counter is unset, or below 0, while the player has a town.
                return (Range("townless", max(value, 0)),)
            case "isHuman":
                return {1: (Range("human", 1),), 0: (Range("human", None, 1),)}.get(value, _NEVER)
            case "constValue":
                return () if value else _NEVER
            case "haveResources" | "haveCreatures":
                return (Range((self.name, thing), value),) if value > 0 else ()
            case "haveArtifact" | "transport":
                there = [Range(("transport", thing, place), 1)] * (self.name == "transport")
                return (Range(("artifact", thing), 1), *there)
            case "haveBuilding":
                there = [Range(("building", thing, place), 1)] * (place is not None)
                return (Range("townless", None, 0), Range(("building", thing), 1), *there)
            case "control" | "controlCurrent":  # With a position, control may also mean "never owned".
                now = [Range(("owned", thing, place), 1)] * (self.name != "control" and place is not None)
                return (Range(("control", thing, place), 1), *now)
            case "destroy" | "standardWin":
                return (Range((self.name, thing, place), 1),)
            case "playerColor" if thing in COLOURS:
                index = COLOURS.index(str(thing))
                return (Range("colour", index or None, index + 1 if index + 1 < len(COLOURS) else None),)
        return Leaf.ranges(self)

    def describe(self, holds: bool = True) -> str:
        """What the engine tests, in English."""
        return self._clauses()[not holds]

    def _clauses(self) -> tuple[str, str]:
        kind = (SIGNATURES.get(self.name) or Signature()).kind
        thing = self.type or f"unnamed {kind}"
        thing = f"{kind} #{thing}" if thing.isdigit() else thing
        value = self.value or 0
        at = f" at {list(self.position)}" if self.position else ""
        match self.name:
            case "daysPassed":
                return f"it is day {max(value, 0) + 1} or later", f"it is day {value} or earlier"
            case "daysWithoutTown" if value > 0:
                days = plural(value, "day")
                return _both("the player has", "the player has not", f"been without a town for {days}")
            case "daysWithoutTown":
                return _both("the player has", "the player has not", "been left without a town")
            case "isHuman" if value in (0, 1):
                return _both("the player is", "the player is not", "human" if value else "an AI")
            case "isHuman":
                return _both("the player is", "the player is not", f"of kind {value}, which nobody is")
            case "constValue":
                return ("always", "never") if value else ("never", "always")
            case "haveResources" | "haveCreatures":
                return _both("the player has at least", "the player has less than", f"{value:,} {thing}")
            case "haveArtifact":
                return _both("one of the player's heroes", "none of the player's heroes", f"has {thing}")
            case "transport":
                return _both("a hero of the player", "no hero of the player", f"has {thing} in the town{at}")
            case "haveBuilding" if at:
                return _both("the player owns", "the player does not own", f"a town{at} that has {thing}")
            case "haveBuilding":
                return _both("one of the player's towns", "none of the player's towns", f"has {thing}")
            case "control" | "controlCurrent":
                what = f"the {thing}{at}" if at else f"every {thing}"
                return _both("the player's team controls", "the player's team does not control", what)
            case "destroy" if at:
                return _both("the player has", "the player has not", f"destroyed the {thing}{at}")
            case "destroy":
                return _both("no", "at least one", f"{thing} is left on the map")
            case "standardWin":
                return "all enemies are defeated", "not all enemies are defeated"
            case "playerColor":
                return _both("the player is", "the player is not", thing)
        unknown = f"the unknown objective {quote(self.name)}"
        return f"{unknown} holds", f"{unknown} does not hold"


def _both(if_true: str, if_false: str, rest: str) -> tuple[str, str]:
    return f"{if_true} {rest}", f"{if_false} {rest}"
