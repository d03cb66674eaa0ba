"""``Game``: a match that a program plays move by move."""

from random import Random
from typing import NamedTuple, Self

from antiyoy_codec.board import HdColour, Level, Piece, Position, Rank
from antiyoy_codec.errors import LevelCodeError, field_error, require_type
from antiyoy_codec.fields.types import POSITION
from antiyoy_codec.hd import HdLevel
from antiyoy_codec.hd.events import THING
from antiyoy_codec.matches import computer, rules
from antiyoy_codec.matches.live import LiveMatch
from antiyoy_codec.matches.opening import as_hd, set_up
from antiyoy_codec.matches.territory import IllegalEvent


class Move(NamedTuple):
    """A unit's move from ``source`` to ``target``, or a purchase of a ``thing`` for ``target``.

    For a purchase, ``source`` is a hex of the province that pays; ``legal_moves`` gives the smallest.
    """

    source: Position
    target: Position
    thing: Piece | Rank | None = None

    def __str__(self) -> str:
        if self.thing is None:
            return f"move the unit on {self.source} to {self.target}"
        return f"buy a {self.thing.replace('_', ' ')} for {self.target} from the province at {self.source}"


class Game:
    """A match under HD's rules, which changes as it is played. The seed decides all the dice.

    A classic or legacy level is converted first, so colours and positions are those of ``game.level``. A
    saved match goes on where it was saved. Raises LevelCodeError if HD cannot play the level.
    """

    def __init__(self, level: Level, seed: int = 0) -> None:
        require_type(seed, int, "seed", "an integer")
        self._match = LiveMatch(set_up(as_hd(level)), Random(str(seed)))

    def __repr__(self) -> str:
        status = f"won by {self.winner}" if self.winner else f"{self.to_move} to move"
        return f"<Game in lap {self.lap}, {status}>"

    @property
    def to_move(self) -> HdColour:
        """The colour whose turn it is. A player who is out keeps a turn, with no legal moves."""
        return self._match.state.to_move

    @property
    def lap(self) -> int:
        """How many times every player has had a turn."""
        return self._match.state.lap

    @property
    def winner(self) -> HdColour | None:
        """The colour that held all the provinces when a turn ended, or None while the match goes on."""
        return self._match.winner

    @property
    def is_over(self) -> bool:
        """Whether the match is won. HD has no draw, so a match need never be over."""
        return self._match.winner is not None

    @property
    def level(self) -> HdLevel:
        """The position now, as a saved match that ``replay`` and the game's viewer play back."""
        return self._match.saved()

    def legal_moves(self) -> list[Move]:
        """Return every move and purchase that the player to move may make, besides ending the turn."""
        if self.is_over:
            return []
        state, positions = self._match.state, self._match.state.territory.grid.positions
        moves = [
            Move(positions[source], positions[target])
            for source in rules.movable_units(state)
            for target in rules.destinations(state, source)
        ]
        for province in state.territory.owned_by(state.to_move):
            smallest = min(positions[at] for at in province.hexes)
            moves += [Move(smallest, positions[at], thing) for thing, at in rules.purchases(state, province)]
        return moves

    def play(self, move: Move) -> None:
        """Make a move. An illegal one raises LevelCodeError with the reason, and changes nothing."""
        require_type(move, Move, "move", "a Move")
        thing = None if move.thing is None else THING.accept(move.thing, "move.thing")
        move = Move(
            POSITION.accept(move.source, "move.source"), POSITION.accept(move.target, "move.target"), thing
        )
        self._require_unfinished()
        try:
            self._play(move)
        except IllegalEvent as reason:
            raise _illegal(f"cannot {move}: {reason}") from None

    def _play(self, move: Move) -> None:
        state = self._match.state
        source, target = state.territory.number_of(move.source), state.territory.number_of(move.target)
        if move.thing is None:
            if reason := rules.why_not_move(state, source, target):
                raise IllegalEvent(reason)
            self._match.move_unit(source, target)
        else:
            province = state.province_at(source)
            if reason := rules.why_not_buy(state, province, move.thing, target):
                raise IllegalEvent(reason)
            self._match.buy(province, move.thing, target)

    def end_turn(self) -> None:
        """End the turn. The next player is paid, trees grow, and the match may end."""
        self._require_unfinished()
        self._match.end_turn()

    def play_computer_turn(self) -> None:
        """Let the game's computer player play the rest of this turn, and end it."""
        self._require_unfinished()
        computer.play_turn(self._match)

    def copy(self) -> Self:
        """Return a game that goes on from here with the same dice, without changing this one."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, _match=self._match.copy())
        return twin

    __copy__ = copy

    def _require_unfinished(self) -> None:
        if self.is_over:
            raise _illegal(f"the match is over, and {self.winner} has won")


def _illegal(cause: str) -> LevelCodeError:
    return field_error("illegal-move", "move", cause)
