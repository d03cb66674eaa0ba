import io
import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest
from hypothesis import example, given, settings, strategies as st

import antiyoy_codec as ac
from fuzz.level_properties import hold_for_input, hold_for_level
from tests.levels import CLASSIC, CODES, HD, LEGACY, any_level, corpus, corpus_levels, damaged
from tests.paths import needs_corpus

each_format = pytest.mark.parametrize("name", CODES)


@needs_corpus
@pytest.mark.parametrize(("name", "count"), [("classic", 182), ("legacy", 188), ("hd", 792)])
def test_every_real_code_comes_back_byte_for_byte(name, count):
    assert len(corpus(name)) == count
    for file, level in corpus_levels(name).items():
        assert ac.dumps(level) == corpus(name)[file], file
        assert ac.dumps(ac.from_json(json.loads(json.dumps(ac.to_json(level))))) == corpus(name)[file], file


@each_format
def test_a_level_keeps_no_copy_of_its_text(name):
    level = ac.loads(CODES[name])
    land = {"classic": "29 5 0 0,", "legacy": "29 5 0 0 1", "hd": "1 0 aqua peasant"}[name]
    assert land in CODES[name]
    assert land not in json.dumps(ac.to_json(level))
    assert land.encode() not in pickle.dumps(level)


@each_format
def test_levels_are_frozen_hashable_and_picklable(name):
    level = ac.loads(CODES[name])
    assert level.format == name
    copy = pickle.loads(pickle.dumps(level))
    assert {level, copy, ac.loads(" " + CODES[name])} == {level}
    assert ac.dumps(copy) == CODES[name]
    assert pickle.loads(pickle.dumps(level.board)) == level.board
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        level.land = ()


@settings(max_examples=150)
@given(any_level())
def test_any_level_survives_both_round_trips(level):
    hold_for_level(level)


@settings(max_examples=300)
@given(damaged() | st.text() | st.binary())
@example("1 1 1 3/28 5 0 3 0 0 25#2antiyoy_level_code# 0 0 1 1 25#28 6 0 0 0 0 25")
@example("1 1 1 3/28 5 0 3 0 0 25# and 1 1 1 3/28 5 0 3 0 0 25#")
@example(HD.replace("tiny,-1", "-.8 1.0"))
@example(HD.replace("starting_hexes:0 0 aqua city -1,", "starting_hexes:0 0 aqua city -10 2 red city -1,"))
@example(CLASSIC.replace("goal:d", "goa\r\n"))
def test_any_input_gives_a_level_or_our_error(source):
    hold_for_input(source)


@each_format
def test_a_format_reads_only_its_own_codes(name):
    package = getattr(ac, name)
    assert package.dumps(package.loads(CODES[name])) == CODES[name]
    for other in CODES.keys() - {name}:
        with pytest.raises(ac.LevelCodeError, match=f"in the {other} format"):
            package.loads(CODES[other])


def test_several_codes_are_several_levels_and_never_the_first():
    text = f"First: {CLASSIC}\n\nand in HD {HD}\nand the old one:\n{LEGACY}\n{LEGACY}\n"
    assert ac.loads_all(text) == [ac.loads(code) for code in (CLASSIC, HD, LEGACY, LEGACY)]
    with pytest.raises(ac.LevelCodeError, match="holds 4 codes"):
        ac.loads(text)


def test_paths_and_open_files(tmp_path):
    level, path = ac.loads(HD), tmp_path / "level.txt"
    ac.dump(level, path)
    assert path.read_bytes() == HD.encode()
    assert (
        ac.load(path)
        == ac.load(str(path))
        == ac.load(io.StringIO(HD))
        == ac.load(io.BytesIO(HD.encode()))
        == level
    )
    text, binary = io.StringIO(), io.BytesIO()
    ac.dump(level, text)
    ac.dump(level, binary)
    assert text.getvalue() == binary.getvalue().decode() == HD


def test_many_threads_read_at_once():
    texts = [
        code.replace("25", str(money)).replace(" 0,", "\n0,")
        for money in range(100)
        for code in CODES.values()
    ]
    with ThreadPoolExecutor(8) as pool:
        levels = list(pool.map(ac.loads, texts))
    assert [level.board.provinces[0].money for level in levels] == [
        money for money in range(100) for _ in CODES
    ]


def test_the_error_is_a_value_error_that_pickles():
    with pytest.raises(ValueError, match="no level code") as caught:
        ac.loads("hello")
    assert pickle.loads(pickle.dumps(caught.value)).diagnostics == caught.value.diagnostics
