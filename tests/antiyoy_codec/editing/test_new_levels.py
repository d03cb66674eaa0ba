"""``new_level`` and ``fingerprint``. ``join`` is in board/test_reshaping.py."""

import attrs
import pytest

import antiyoy_codec as ac
from tests.antiyoy_codec.board import sample
from tests.antiyoy_codec.board.sample import every_format, tiles


@pytest.mark.parametrize(
    ("format", "centre", "size"),
    [("classic", (30, 7), "small"), ("legacy", (30, 7), "small"), ("hd", (0, 0), "tiny")],
)
def test_a_new_level_is_a_neutral_hexagon_that_plays_once_it_has_kingdoms(format, centre, size):
    level = ac.new_level(format)
    assert (level.format, level.size) == (format, size)
    assert {at: tile.owner.is_neutral for at, tile in level.board.items()} == dict.fromkeys(
        ac.area(centre, 3), True
    )
    land = list(level.board)
    played = level.recolour(land[:2], "green").recolour(land[-2:], "red")
    assert (len(tiles(played)), played.board.humans) == (37, ("green",))
    assert {each.severity for each in ac.check(played)} <= {"note"}


def test_a_new_level_takes_a_size_and_a_radius():
    level = ac.new_level(size="huge", radius=0)
    assert (level.format, level.size, list(level.board)) == ("classic", "huge", [(44, 20)])
    with pytest.raises(ac.LevelCodeError, match="too little room"):
        ac.new_level(radius=20)


@every_format
def test_a_fingerprint_ignores_the_order_of_records(level):
    level = level.symmetrise()
    lists = ("land", "units", "provinces", "relations", "real_money", "ready")
    reordered = attrs.evolve(
        level, **{name: getattr(level, name)[::-1] for name in lists if hasattr(level, name)}
    )
    assert reordered != level
    assert (
        ac.fingerprint(reordered)
        == ac.fingerprint(level)
        == ac.fingerprint(ac.loads(f"Try it:\n{ac.dumps(level)}\n"))
    )


def test_any_other_difference_changes_the_fingerprint():
    classic, legacy, hd = map(ac.loads, sample.CODES.values())
    levels = [
        edited
        for level in (classic, legacy, hd)
        for edited in (
            level,
            level.shift(1),
            level.set_money("red", 1),
            level.remove((2, 1)),
            level.set_humans(2),
        )
    ]
    levels += [
        classic.set_messages(["One", "Two"]),
        classic.set_messages(["Two", "One"]),
        classic.set_fog(True),
    ]
    levels += [
        attrs.evolve(hd, players=hd.players[::-1]),
        attrs.evolve(hd, ready=None),
        attrs.evolve(hd, ready=()),
    ]
    assert len(set(map(ac.fingerprint, levels))) == len(levels)


def test_a_fingerprint_is_the_same_in_every_release():
    assert [ac.fingerprint(ac.loads(code))[:16] for code in sample.CODES.values()] == [
        "e7542c1b9b01dc65",
        "295c164bd791a1c5",
        "cfab9a0c08919331",
    ]
