"""The steps that the edits are made of: those that all formats share, and those that each format supplies."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

import attrs

from antiyoy_codec.board import geometry, traversal
from antiyoy_codec.board.about import About
from antiyoy_codec.board.board import Board, Province, Tile
from antiyoy_codec.board.bounds import Sizes
from antiyoy_codec.board.enums import Owner
from antiyoy_codec.board.geometry import Position, Transform
from antiyoy_codec.board.traversal import evolve_any
from antiyoy_codec.errors import LevelCodeError, field_error
from antiyoy_codec.fields.enums import OpenEnum
from antiyoy_codec.fields.types import ChoiceType


class LevelBase(ABC):
    """A level's board, and the private steps behind the edits of ``Level``."""

    format: ClassVar[str]
    _colours: ClassVar[ChoiceType]
    _sizes: ClassVar[Sizes]

    _refitting: "tuple[Position, OpenEnum, tuple[Position, ...]] | None" = None
    """After flips or turns: the shift that made the land fit, and the size and land before the first."""

    if TYPE_CHECKING:

        @property
        def land(self) -> Sequence[Any]: ...
        @property
        def size(self) -> OpenEnum: ...
        @property
        def about(self) -> About | None: ...

    @cached_property
    def board(self) -> Board:
        """The level as the game works it out: tiles, provinces, economy and turn order."""
        return self._make_board()

    # Shared by all formats

    def _field_type(self, field: str, name: str | None = None) -> Any:
        """The type of one of the level's fields. Raises, under ``name``, if the format lacks it."""
        cls: Any = type(self)
        if field not in attrs.fields_dict(cls):
            raise self._cannot_hold(name or field)
        return attrs.fields_dict(cls)[field].metadata["type"]

    def _cannot_hold(self, name: str) -> LevelCodeError:
        return field_error("cannot-hold", name, f"{self.format} codes hold none; convert the level first")

    def _with_setting(self, field: str, value: object, name: str | None = None) -> Self:
        """Set a field. A format that lacks it accepts only a value that is off or empty."""
        if not value and not getattr(self, field, None):
            return self
        return evolve_any(self, **{field: self._field_type(field, name).accept(value, name or field)})

    def _with_borders(self, changes: Mapping[Position, Tile | None]) -> Self:
        """As ``_with_tiles``, for changes that may move the borders of provinces."""
        return self._with_tiles(changes)._inherit_from(self.board)

    def _with_colours(self, colours: Mapping[Owner, Owner]) -> Self:
        return traversal.replace_all(self, traversal.is_colour, lambda colour: colours.get(colour, colour))

    def _moved(self, transform: Transform) -> Self:
        return traversal.replace_all(self, traversal.is_position, transform)

    def _placed(self, shift: Position, size: OpenEnum) -> Self:
        moved = self if shift == (0, 0) else self._moved(geometry.translation(*shift))
        return moved if size == self.size else moved._with_size(size)

    def _only_at(self, positions: Collection[Position]) -> Self:
        """Drop every record that lies elsewhere."""
        return traversal.filter_positions(self, positions.__contains__)

    # A format may add to these

    def _merged(self, other: Self) -> Self:
        """Add the other level's records, but for those about a position or colours that this one has."""
        return traversal.merge(self, other)

    def _without_players(self, colours: Collection[Owner]) -> Self:
        """Drop the players and relations of these colours."""
        return traversal.filter_colours(self, lambda colour: colour not in colours)

    def _with_size(self, size: OpenEnum) -> Self:
        return evolve_any(self, size=size)

    # Each format supplies these

    @abstractmethod
    def _make_board(self) -> Board:
        """Work out the board."""

    @abstractmethod
    def _with_tiles(self, changes: Mapping[Position, Tile | None]) -> Self:
        """Replace or add these tiles, and remove those that are None. A record keeps its other fields."""

    @abstractmethod
    def _inherit_from(self, before: Board) -> Self:
        """Pass the names and money of the provinces on the earlier board to their successors."""

    @abstractmethod
    def _with_labels(self, provinces: list[Province], name: str | None, money: int | None) -> Self:
        """Set the provinces' name or money, whichever is not None."""

    @abstractmethod
    def _with_players(self, colours: Collection[Owner]) -> Self:
        """Make sure that these colours take turns."""

    @abstractmethod
    def _with_human_count(self, count: int) -> Self:
        """Make so many of the kingdoms human."""

    @abstractmethod
    def _with_human_colours(self, colours: Sequence[Owner]) -> Self:
        """Make these colours human, and no other kingdom."""
