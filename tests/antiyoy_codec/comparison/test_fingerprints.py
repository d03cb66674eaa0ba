import hashlib
from collections import defaultdict

import attrs
import pytest
from hypothesis import given, strategies as st

import antiyoy_codec as ac
from tests.paths import CORPUS, FIXTURES, needs_corpus

ISLES = ac.load(FIXTURES / "levels" / "isles.txt")
shapes = st.sets(st.tuples(st.integers(0, 2), st.integers(0, 2)), max_size=5)


def outline(land):
    return ac.fingerprint(ac.ClassicLevel([ac.Hex(at) for at in land]), outline=True)


def views(land):
    """All twelve turns and flips, each moved to the origin."""
    found = set()
    for hexes in (list(land), [(column, row) for row, column in land]):
        for _ in range(6):
            hexes = [(-column, row + column) for row, column in hexes]
            top, left = min(hexes, default=(0, 0))
            found.add(frozenset((row - top, column - left) for row, column in hexes))
    return frozenset(found)


@given(shapes, shapes)
def test_outlines_are_equal_exactly_for_congruent_land(first, second):
    assert {outline(view) for view in views(first)} == {outline(first)}
    assert (outline(first) == outline(second)) == (views(first) == views(second))


@pytest.mark.parametrize(
    "copy",
    [
        ISLES.mirror().rotate(2).shift(3, 1),
        ISLES.recolour("red", "neutral").set_name("Mine now"),
        ac.convert(ISLES, "hd").level,
        ac.convert(ISLES, "legacy").level,
    ],
)
def test_an_outline_finds_a_copy_that_the_full_fingerprint_does_not(copy):
    assert ac.fingerprint(copy, outline=True) == ac.fingerprint(ISLES, outline=True)
    assert ac.fingerprint(copy) != ac.fingerprint(ISLES)


def test_stored_outlines_stay_valid():
    """Two hexes stand in one row, numbered 0 and 1."""
    assert outline([(7, 7), (8, 7)]) == hashlib.sha256(b"[2, [0, 1]]").hexdigest()


def test_about_is_no_part_of_a_fingerprint():
    assert ac.fingerprint(attrs.evolve(ISLES, about=ac.About("Sam"))) == ac.fingerprint(ISLES)


@needs_corpus
def test_real_levels_are_grouped_as_by_trying_every_turn():
    by_outline, by_views = defaultdict(set), defaultdict(set)
    for path in (CORPUS / "antiyoy").glob("*/*.txt"):
        if level := ac.find(path.read_bytes())[0].level:
            by_outline[ac.fingerprint(level, outline=True)].add(path)
            by_views[views(level.board)].add(path)
    assert list(by_outline.values()) == list(by_views.values())
    assert sum(len(group) for group in by_views.values() if len(group) > 1) > 150
