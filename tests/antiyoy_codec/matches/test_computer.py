from itertools import takewhile

import pytest

import antiyoy_codec as ac
from antiyoy_codec.hd import events
from antiyoy_codec.matches import computer
from antiyoy_codec.matches.live import LiveMatch
from antiyoy_codec.matches.opening import Opening
from antiyoy_codec.matches.replayer import events_of, states, turn_starts
from tests.matches import picture_of, recorded, strip
from tests.paths import needs_corpus


@pytest.mark.parametrize(
    ("before", "money", "rules", "after"),
    [
        ("aC a^ a1 . rC r", 0, "def", "aC a1 a . rC r"),  # An own tree comes before a target.
        (". aC a a1 . rC r", 0, "def", "a1 aC a a . rC r"),  # Land beside the capital scores most.
        (". aC a3 rT r rC", 0, "def", ". aC a a3 r rC"),  # A baron goes for the tower.
        ("aC a . rC r", 10, "def", "aC a a1 rC r"),
        ("aC a .T rC r", 12, "def", "aC aF .T rC r"),
        ("aC a .T rC r", 12, "classic", "aC a .T rC r"),
        ("aC a a aT .T rC r", 10, "duel", "aC a a1 aT .T rC r"),  # A reserve goes on the last empty hex.
        ("aC aF a1 a1 .T rC r", 20, "classic", "aC aF a a2 .T rC r"),
        ("aC aF a1 a1 .T rC r", 19, "classic", "aC aF a1 a1 .T rC r"),  # Merging asks for the price in hand.
    ],
)
def test_one_turn(before, money, rules, after):
    game = ac.Game(strip(before, money=[money], rules=rules))
    game.play_computer_turn()
    assert (picture_of(game.level), game.to_move) == (after, "red")


class DiceThrown(Exception):
    pass


class NoDice:
    """Stops the turn at the first throw, after which the game's own match is no guide."""

    def choice(self, _):
        raise DiceThrown

    def random(self):
        return 1


def choices(history):
    """The moves up to the end of the turn, without the unit ids, which the game also uses up in secret."""
    moves = takewhile(lambda each: not isinstance(each, events.EndTurn), history)
    return [str(each) for each in moves if not isinstance(each, events.SetMoney)]


@needs_corpus
def test_each_turn_of_the_games_own_computer_is_matched_up_to_the_first_dice():
    compared = 0
    for record in recorded("replays"):
        saved = ac.loads(record["code"])
        computers = {each.colour for each in saved.players if each.kind == "ai_balancer"}
        starts = set(turn_starts(saved)[1:-1])
        for number, state in enumerate(states(saved) if not saved.diplomacy else ()):
            if number in starts and state.to_move in computers:
                match, theirs = LiveMatch(Opening(saved, (), state), NoDice()), events_of(saved)[number:]
                try:
                    computer.play_turn(match)
                    length = None
                except DiceThrown:
                    length = len(events_of(match.saved()))
                ours = choices(events_of(match.saved()))
                assert ours == choices(theirs)[:length], (record["name"], number)
                compared += len(ours)
    assert compared > 1000
