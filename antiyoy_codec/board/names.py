"""The enumerations' names as literal types, so that a type checker accepts "green" and rejects "gren".

The functions are for ``attrs.field(converter=...)``, where their argument's type tells the type checker what
a constructor accepts. They are never called: ``fields.checked`` puts the real converters in their place.
"""

from typing import Any, Literal, TypeAlias

from antiyoy_codec.board.enums import Difficulty, GoalKind, Owner, Piece, Rank, Size, Stance
from antiyoy_codec.fields.enums import OrderedEnum

ColourName: TypeAlias = Literal[
    "green", "red", "blue", "cyan", "yellow", "rust", "dark_green", "neutral", "olive", "magenta", "orange"
]
HdColourName: TypeAlias = Literal[
    "gray", "neutral", "yellow", "green", "aqua", "cyan", "blue", "purple", "red", "brown", "mint",
    "lavender", "brass", "ice", "rose", "algae", "orchid", "whiskey",
]  # fmt: skip
PieceName: TypeAlias = Literal["none", "pine", "palm", "capital", "tower", "grave", "farm", "strong_tower"]
RankName: TypeAlias = Literal["peasant", "spearman", "baron", "knight"]
SizeName: TypeAlias = Literal["small", "medium", "big", "huge"]
HdSizeName: TypeAlias = Literal["tiny", "small", "normal", "big", "large", "giant", "giant_landscape"]
DifficultyName: TypeAlias = Literal["easy", "normal", "hard", "expert", "balancer", "master"]
StanceName: TypeAlias = Literal["neutral", "friend", "enemy", "alliance"]
GoalKindName: TypeAlias = Literal[
    "default", "destroy_everyone", "diplomatic_victory", "survive_long_enough", "destroy_target_kingdom",
    "reach_target_income", "ensure_target_victory",
]  # fmt: skip
RulesetName: TypeAlias = Literal["def", "classic", "duel", "experimental"]

AnyColourName: TypeAlias = ColourName | HdColourName
AnyColour: TypeAlias = Owner | AnyColourName
"""A colour of either game, or the name of one."""

Side: TypeAlias = Literal["north", "east", "south", "west"]
Corner: TypeAlias = Literal["north-east", "north-west", "south-east", "south-west"]
Symmetry: TypeAlias = Literal["mirror", "rotational", "double-mirror"]
Direction: TypeAlias = Literal["horizontal", "vertical"]

AnySize: TypeAlias = OrderedEnum | SizeName | HdSizeName
"""A ``Size`` or an ``HdSize``, or the name of one."""


def colour(value: Owner | ColourName) -> Any: ...
def hd_colour(value: Owner | HdColourName) -> Any: ...
def piece(value: Piece | PieceName) -> Any: ...
def rank(value: Rank | RankName) -> Any: ...
def size(value: Size | SizeName) -> Any: ...
def difficulty(value: Difficulty | DifficultyName) -> Any: ...
def stance(value: Stance | StanceName) -> Any: ...
def goal_kind(value: GoalKind | GoalKindName) -> Any: ...
