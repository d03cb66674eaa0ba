"""What classic.lark cannot say about a classic code: its irregular fields, and where versions of it end."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any, ClassVar

from attrs import evolve, fields

from antiyoy_codec.board.economy import STARTING_MONEY
from antiyoy_codec.board.enums import Colour, GoalKind, Size
from antiyoy_codec.classic.model import ClassicLevel
from antiyoy_codec.classic.records import Goal
from antiyoy_codec.fields.types import INTEGER, LARGEST, SMALLEST, FieldType
from antiyoy_codec.syntax.format import Format
from antiyoy_codec.syntax.reading import Values
from antiyoy_codec.syntax.values import Codec, read_integer

_goal = lru_cache(32)(Goal)
"""Nearly all levels have one of a few goals, and checking a new one is slow."""


def read_first_player(text: str) -> Colour | None:
    """The code holds the fraction plus one, so that 0 can mean a random one. Java's integers wrap round."""
    number = read_integer(text)
    return Colour.from_number(LARGEST if number == SMALLEST else number - 1) if number else None


def _write_first_player(colour: Colour | str) -> str:
    if not isinstance(colour, Colour):
        return "0"
    return str(SMALLEST if colour.number == LARGEST else colour.number + 1)


class _Classic(Format[ClassicLevel]):
    irregular: ClassVar[Mapping[str, Codec]] = {
        "first_player": Codec(INTEGER, read_first_player, _write_first_player)
    }
    other_types: ClassVar[Mapping[str, FieldType]] = {
        "kind": fields(Goal).kind.metadata["type"],
        "argument": INTEGER,
    }
    when_absent: ClassVar[Mapping[str, Any]] = {
        "size": Size.from_number(-1),
        "fractions": 5,
        "kind": GoalKind.DEFAULT,
        "argument": 0,
    }
    required: ClassVar[Collection[str]] = "level_size", "land"
    demanded: ClassVar[Collection[str]] = ("units",)

    def to_attributes(self, values: Values) -> Values:
        values["goal"] = _goal(values["kind"], values["argument"])
        return values

    def from_attributes(self, attributes: Values, canonical: bool) -> Values:
        goal = attributes["goal"]
        attributes["kind"], attributes["argument"] = (
            goal.kind,
            goal.target.number if goal.target else goal.argument,
        )
        attributes["first_player"] = attributes["first_player"] or "random"
        if canonical:
            attributes["coalitions"] = self.defaults["coalitions"]
            attributes["provinces"] = [
                evolve(each, money=STARTING_MONEY) if each.name and each.money is None else each
                for each in attributes["provinces"]
            ]
        return attributes

    def ignored_sections(self, code: str = "") -> Collection[str]:
        return "map_name", "coalitions", "real_money"

    def stops_early(self, present: Collection[str], code: str) -> bool:
        """Every version that writes ``locked`` also writes a goal. Older ones stop at three other places."""
        if "goal" in present or not self.is_opening_part(present, varying=["coalitions"]):
            return False
        has_lock = bool(re.search(r"#editor_info:\S+ \w+ \w+ \w", code))
        return has_lock or [*present][-1:] not in (["units"], ["provinces"], ["messages"])


CLASSIC = _Classic(ClassicLevel)
