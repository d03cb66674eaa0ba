"""Slips at the start of a section, and stray text between sections."""

import re

import attrs
import pytest

import antiyoy_codec as ac
from tests.antiyoy_codec.checks.samples import CLASSIC, HD, classic, hd
from tests.matches import MATCH


@pytest.mark.parametrize(
    ("code", "colon"),
    [
        pytest.param(code, found.end() - 1, id=f"{name}-{found[1]}")
        for name, code in (("classic", CLASSIC), ("hd", HD))
        for found in re.finditer(r"#(\w+):(?=.*#.*:)", code)  # The last one would be a hashtag.
    ],
)
def test_a_section_that_lost_its_colon_is_read_and_mended(code, colon):
    text = code[:colon] + code[colon + 1 :]
    assert ac.loads(text) == ac.loads(code)
    assert "missing-colon" in [each.code for each in ac.check(text)]
    assert ac.fix(text).text == code


def test_a_longer_word_whose_rest_is_no_body_is_no_section():
    level = ac.loads(hd("#fog:false", "#foggy"))
    assert [each.text for each in level.layout.unknown] == ["foggy"]


@pytest.mark.parametrize(
    ("code", "word"), [(CLASSIC, "land"), (CLASSIC, "units"), (HD, "hexes"), (HD, "diplomacy")]
)
def test_a_hash_right_after_the_colon_of_a_list_is_named(code, word):
    with pytest.raises(ac.LevelCodeError, match=f'a "#" ends the {word} section here'):
        ac.loads(code.replace(f"#{word}:", f"#{word}:#"))


def test_records_after_a_hash_that_follows_a_whole_record_get_a_hint():
    (found,) = ac.check(classic("29 5 1 true,", "29 5 1 true,#30 5 1 true,"))
    assert (found.code, found.severity) == ("unknown-section", "warning")
    assert found.message.endswith('is the "#" before it a slip?')


def test_stray_text_that_the_game_takes_for_a_section_is_written_back_as_it_came():
    text = re.sub("#starting_provinces:[^#]*", "#starting_provincesRedford,", MATCH)
    assert text != MATCH
    assert ac.dumps(ac.loads(text)) == text


def test_stray_text_that_would_join_a_list_is_refused_with_the_way_out():
    level = ac.loads(classic("#relations:", "#general:1 1 11#ton@10,#relations:"))
    with pytest.raises(ac.LevelCodeError, match="the canonical code leaves out the stray text"):
        ac.dumps(level)
    assert ac.dumps(level, canonical=True) == CLASSIC


def test_an_empty_list_may_be_followed_by_an_unknown_section_that_ends_like_it():
    text = classic("#messages:", "#messages:#notes:Hello@")
    assert ac.dumps(ac.loads(text)) == text


def test_an_unknown_section_that_would_be_read_as_a_known_one_is_refused():
    layout = ac.classic.Layout(unknown=[ac.classic.UnknownSection("land", "level_size")])
    with pytest.raises(ac.LevelCodeError, match="read back differently"):
        ac.dumps(ac.ClassicLevel((), layout=layout))


def test_events_with_an_odd_space_are_written_as_they_are_held_and_check_names_it():
    level = ac.loads(MATCH)
    layout = ac.classic.Layout(unknown=[ac.classic.UnknownSection("notes:1", "fog")])
    held = attrs.evolve(level, layout=layout, history=attrs.evolve(level.history, events="te \xa0- red,"))
    assert "#events_list:te \xa0- red,#" in ac.dumps(held)
    assert "odd-space" in [each.code for each in ac.check(ac.dumps(held))]
