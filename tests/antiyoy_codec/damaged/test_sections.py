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


def test_a_longer_word_in_place_of_a_section_may_be_that_section():
    with pytest.raises(ac.LevelCodeError, match='there is no fog section, only "foggy"'):
        ac.loads(hd("#fog:false", "#foggy"))


@pytest.mark.parametrize(
    ("code", "word"), [(CLASSIC, "land"), (CLASSIC, "units"), (HD, "hexes"), (HD, "diplomacy")]
)
def test_a_hash_right_after_the_colon_of_a_list_is_named(code, word):
    with pytest.raises(ac.LevelCodeError, match=f'a "#" ends the {word} section here'):
        ac.loads(code.replace(f"#{word}:", f"#{word}:#"))


def test_records_after_a_hash_that_follows_a_whole_record_are_not_dropped():
    text = classic("29 5 1 true,", "29 5 1 true,#30 6 1 true,")
    with pytest.raises(ac.LevelCodeError, match='a "#" ends the units section here'):
        ac.loads(text)
    assert ac.fix(text, unsafe=True).text == classic("29 5 1 true,", "29 5 1 true,30 6 1 true,")


@pytest.mark.parametrize("code", [CLASSIC, HD, MATCH], ids=["classic", "hd", "match"])
@pytest.mark.parametrize("instead", ["", " ", "\n"])
def test_a_section_that_lost_its_hash_is_never_swallowed(code, instead):
    for found in re.finditer("#(?=.)", code):
        text = code[: found.start()] + instead + code[found.end() :]
        (read,) = ac.find(text)
        if read.level:
            assert ac.dumps(read.level) == code, text
        else:
            assert ac.loads(ac.fix(text, unsafe=True).text).board == ac.loads(code).board, text


def test_an_empty_list_may_be_followed_by_an_unknown_section_that_ends_like_it():
    text = classic("#messages:", "#messages:#notes:Hello@")
    assert ac.dumps(ac.loads(text)) == text


@pytest.mark.parametrize("text", ["land:x", "ton@10,", "29 5 1 true,", ""])
def test_stored_text_that_is_no_section_is_written_as_an_unknown_one(text):
    layout = ac.classic.Layout(unknown=[ac.classic.UnknownSection(text, "units")])
    code = ac.dumps(attrs.evolve(ac.loads(CLASSIC), layout=layout))
    assert code == classic("#provinces", f"#stray:{text}#provinces")
    assert ac.loads(code) == ac.loads(CLASSIC)
