"""What classic and legacy levels share, since both load into the original game."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, ClassVar, Self

from _lintkit.wording import series
from antiyoy_codec.board import bounds, setup
from antiyoy_codec.board.enums import Colour, Owner, Size
from antiyoy_codec.board.fields import ChoiceType
from antiyoy_codec.board.level import Level
from antiyoy_codec.board.traversal import evolve_any
from antiyoy_codec.errors import field_error


class OriginalLevel(Level):
    """A level of the original game, whose seats follow from the first player and the number of humans."""

    _colours: ClassVar[ChoiceType] = ChoiceType(Colour, by_number=True)
    _sizes: ClassVar[bounds.Sizes] = bounds.ORIGINAL_SIZES

    if TYPE_CHECKING:

        @property
        def fractions(self) -> int: ...

    def _default_size(self) -> Size:
        return bounds.smallest_size([each.position for each in self.land], may_shift=False) or Size.HUGE

    def _with_human_count(self, count: int) -> Self:
        if count > len(setup.PLAYER_COLOURS):
            raise field_error("cannot-hold", "humans", f"the game has {len(setup.PLAYER_COLOURS)} seats")
        # The editor crashes on a level with neither humans nor fractions.
        return evolve_any(
            self, humans=count, fractions=self.fractions if self.fractions > 0 else setup.FRACTIONS
        )

    def _with_human_colours(self, colours: Sequence[Owner]) -> Self:
        """Humans take the first seats, so find the first player with whom these colours have them."""
        can_choose = hasattr(self, "first_player")
        choices: list[tuple[int, Owner]] = []
        for colour in colours if can_choose else [Colour.GREEN]:
            order = [seat.colour for seat in setup.seats(Colour.from_word(colour), 0)]
            count = max((index + 1 for index, each in enumerate(order) if each in colours), default=0)
            if {*order[:count]} & {*self.board.kingdoms, *colours} == {*colours}:
                choices.append((count, colour))
        if choices:
            count, first = min(choices, key=lambda choice: choice[0])
            level = self._with_human_count(count)
            return evolve_any(level, first_player=first) if can_choose else level
        cause = (
            f"humans take the first seats, in the order {series(setup.PLAYER_COLOURS)}"
            f"{' from any start' * can_choose}; swap colours so that no other kingdom sits among them"
        )
        raise field_error("cannot-hold", "humans", cause)

    def _with_players(self, colours: Collection[Owner]) -> Self:
        """In a level that is bundled with the game, only the fractions below ``fractions`` move."""
        needed = [colour.number + 1 for colour in colours if colour.is_known]
        return evolve_any(self, fractions=max([self.fractions, *needed]))
