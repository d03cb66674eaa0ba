import pytest

import antiyoy_codec as ac
from tests.matches import condition, letter, picture_of, strip

THREE = "aC a . rC r . yC y"
LAP = ["te -"] * 3


def end_of(picture, *events, **options):
    match = strip(picture, "".join(f"{each}," for each in events), players="ary", **options)
    return list(ac.replay(match))[-1]


def relations_after(*events):
    end = end_of(THREE, *events)
    return {each.first[0] + each.second[0]: (each.stance, each.lock) for each in end.relations}


def accepted(*conditions):
    return f"sl {letter('aqua', 'red', *conditions)}", "al 0"


def waiting(*events):
    history = end_of(THREE, *events).history
    return [(each.id, each.recipient) for each in history.letter_list] if history else []


@pytest.mark.parametrize(
    ("before", "notice", "after"),
    [
        ("neutral aqua red 0", "war", {"ar": ("enemy", 3)}),
        ("alliance aqua red 0", "friend", {"ar": ("friend", 0)}),
        ("friend aqua red 0", "neutral", {}),
        ("friend aqua red 1", "war", {"ar": ("friend", 1)}),
        ("friend aqua red 0", "alliance", {"ar": ("friend", 0)}),
        ("war aqua red 0", "war", {"ar": ("enemy", 0)}),
    ],
)
def test_a_notice_worsens_a_relation_that_is_not_locked(before, notice, after):
    sent = letter("red", "aqua", condition("notification", "red", notice))
    assert relations_after(f"srs {before}", f"sl {sent}") == after


def test_an_offer_counts_only_once_accepted():
    offer = accepted(
        condition("change_relation", "aqua", "friend", lock=4),
        condition("change_relation", "red", "war", "yellow"),
    )
    assert relations_after(offer[0]) == relations_after(offer[0], "dl 0") == {}
    assert relations_after(*offer) == {"ar": ("friend", 4), "ry": ("enemy", 0)}


def test_a_relation_cannot_change_to_null():
    with pytest.raises(ac.LevelCodeError, match="a relation cannot change to null"):
        relations_after(*accepted(condition("change_relation", "aqua")))


def test_a_lock_drops_when_the_earlier_player_is_up():
    locks = "srs friend aqua red 2", "srs friend yellow red 1", "srs friend aqua yellow 999"
    assert [lock for _, lock in relations_after(*locks, "te -").values()] == [2, 999, 0]
    assert [lock for _, lock in relations_after(*locks, *LAP, "te -").values()] == [1, 999, 0]


@pytest.mark.parametrize("ally", ["aqua", "red"])
@pytest.mark.parametrize(("lock", "after"), [(0, ("enemy", 5)), (999, ("friend", 999))])
def test_allies_join_a_war_unless_locked(ally, lock, after):
    enemy = "red" if ally == "aqua" else "aqua"
    events = "srs war aqua red 5", f"srs alliance {ally} yellow 0", f"srs friend {enemy} yellow {lock}"
    assert relations_after(*events, "te -")[f"{enemy[0]}y"] == after


def test_letters_are_numbered_and_expire_with_their_recipients_turn():
    sent = f"sl {letter('aqua', 'red', id=7)}", f"sl {letter('aqua', 'yellow', id=0)}"
    assert waiting(*sent, "te -") == [(0, "red"), (1, "yellow")]
    assert waiting(*sent, "te -", "te -") == [(1, "yellow")]
    assert waiting(*sent, "dl 7") == [(1, "yellow")]
    assert waiting(*sent, "dl 0") == [(1, "yellow")]
    assert waiting(*sent, "dl 1") == [(0, "red")]


@pytest.mark.parametrize("answered", [0, 7])
def test_an_id_that_only_the_written_letter_has_is_followed_with_a_note(answered):
    events = f"sl {letter('aqua', 'red', id=7)},dl {answered},"
    notes = [each.message for each in ac.check(strip(THREE, events)) if each.code == "history-drifts"]
    note = 'the viewer numbers the letters afresh, and so finds none for event 2 ("dl 7")'
    assert notes == ([note] if answered else [])


@pytest.mark.parametrize(
    ("gift", "money"), [(8, [5, 1, 0, 8]), (11, [3, 0, 0, 11]), (14, [0, 0, 0, 14]), (15, [5, 9, 0, 0])]
)
def test_money_goes_from_the_richest_provinces_to_the_largest(gift, money):
    events = accepted(condition("give_money", "aqua", money=gift))
    end = end_of("aC a . aC a rC r . rC r r", *events, money=[5, 9, 0, 0])
    assert [each.money for each in end.board.provinces] == money


@pytest.mark.parametrize(
    ("before", "rows", "after"),
    [
        ("aC a aF rC r", [2], "aC a rF rC r"),
        # The first hex takes the capital away, so the game puts another on the farm and then takes that too.
        ("aT aT aF aC rC rF", [3, 2], "aT aC rF rC rC rF"),
        ("aT a1 aC rC rF", [2, 1], "aT r rC rC rF"),
        ("a1 aC rC rF", [1], "a+ rC rC rF"),
    ],
)
def test_land_is_given_with_what_stands_on_it(before, rows, after):
    end = end_of(before, *accepted(condition("give_lands", "aqua", rows=rows)))
    assert picture_of(end) == after


def test_lone_units_die_only_after_the_first_effect_of_a_letter():
    land, money = condition("give_lands", "aqua", rows=[1]), condition("give_money", "red", money=1)
    assert picture_of(end_of("a1 aC rC rF", *accepted(land, money))) == "a1 rC rC rF"


def test_a_unit_that_is_given_away_cannot_move():
    end = end_of("aC a1 a1 rC r", *accepted(condition("give_lands", "aqua", rows=[2])))
    assert (picture_of(end), end.ready) == ("aC a1 r1 rC r", ((1, 0),))
