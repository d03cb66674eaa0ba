"""Finding the codes in a text, and cutting one into parts."""

import attrs
import pytest

import antiyoy_codec as ac
from tests.levels import CLASSIC, CODES, HD, LEGACY, corpus_levels, edited
from tests.paths import FIXTURES, needs_corpus

ISLES = ac.load(FIXTURES / "levels" / "isles.txt")


def test_find_gives_each_code_with_its_level_or_its_error():
    bad = edited(CLASSIC, "30 6 7 0", "30 x 7 0")
    text = f"One {bad}\nand two: {HD} 😀\n\nv2 {LEGACY}\nBye"
    first, second, third = ac.find(text)
    assert [text[slice(*each.span)] for each in (first, second, third)] == [bad, HD, LEGACY]
    assert [each.format for each in (first, second, third)] == ["classic", "hd", "legacy"]
    assert (first.level, second.level, third.level) == (None, ac.loads(HD), ac.loads(LEGACY))
    assert (second.error, third.error) == (None, None)
    assert [(each.code, each.line, each.column) for each in first.error.diagnostics] == [
        ("bad-field", 1, text.index("x") + 1)
    ]


def test_find_gives_nothing_for_prose_and_refuses_too_much():
    assert ac.find("the word antiyoy_level_code opens a code") == ac.find("") == []
    with pytest.raises(ac.LevelCodeError, match="4 MiB"):
        ac.find(" " * (2**22 + 1))


@pytest.mark.parametrize("between", ["#", " ", "\n", "\n\n", ", ", "\n#\n"])
@pytest.mark.parametrize("first", CODES)
@pytest.mark.parametrize("second", CODES)
def test_two_codes_are_told_apart_whatever_parts_them(first, second, between):
    assert ac.loads_all(CODES[first] + between + CODES[second]) == [
        ac.loads(CODES[each]) for each in (first, second)
    ]


@pytest.mark.parametrize("marker", ["antiyoy_level_cod", "ntiyoy_level_code", "antiyoy_levle_code", ""])
def test_a_code_whose_marker_is_damaged_is_found_with_an_error(marker):
    damaged = edited(CLASSIC, "antiyoy_level_code", marker)
    text = f"{CLASSIC}\n{damaged}"
    first, second = ac.find(text)
    assert (first.level, text[slice(*second.span)]) == (ac.loads(CLASSIC), damaged)
    assert [each.code for each in second.error.diagnostics] == ["no-code"]
    assert ac.fix(text, unsafe=True).text == f"{CLASSIC}\n{CLASSIC}"


@pytest.mark.parametrize(
    "name", ["antiyoy_level_code", "x onliyoy_level_code", "1 1 1 3/28 5 0 3 0 0 25", "land:"]
)
@pytest.mark.parametrize("around", ["{}", "Try this:\n{}\nThanks"])
def test_a_name_that_looks_like_a_code_reads_back(name, around):
    classic = attrs.evolve(ac.loads(CLASSIC), map_name=name, messages=[name]).rename_province((28, 5), name)
    hd = attrs.evolve(ac.loads(HD), pause_name=name).rename_province((0, 0), name)
    for level in (classic, hd):
        assert ac.loads(around.format(ac.dumps(level))) == level


@pytest.mark.parametrize("format", CODES)
@pytest.mark.parametrize("limit", [100, 101, 333, 2000])
def test_the_parts_fit_the_limit_and_read_back(format, limit):
    level = ac.convert(ISLES, format).level
    parts = ac.split(level, limit)
    assert max(map(len, parts)) <= limit
    assert ac.dumps(ac.loads("\n".join(parts).partition("```\n")[2].removesuffix("\n```"))) == ac.dumps(level)
    assert ac.loads("\nSam — Today at 12:30\n".join(parts)) == level
    for missing in range(len(parts)) if 1 < len(parts) < 20 else ():
        with pytest.raises(ac.LevelCodeError):
            ac.loads("\n".join(parts[:missing] + parts[missing + 1 :]))


def test_parts_are_labelled_and_cut_between_records():
    assert ac.split(LEGACY, 100) == [
        "Part 1 of 2:\n```\n1 1 1 3/28 5 0 3 0 0 25#29 5 0 0 1 1 25#28 6 0 0 0 0 25#30 5 7 1 0 0 10#\n```",
        "Part 2 of 2:\n```\n31 5 1 0 0 0 50#32 5 1 3 0 0 50\n```",
    ]
    assert ac.split(LEGACY, len(LEGACY) + 8) == [f"```\n{LEGACY}\n```"]
    assert len(ac.split(LEGACY, len(LEGACY) + 7)) == 2


def test_a_long_message_is_cut_inside_a_word_and_an_emoji_counts_twice():
    level = attrs.evolve(ac.loads(CLASSIC), messages=["hold the pass 😀😀 " * 30 + "!"])
    parts = ac.split(level, 100)
    assert max(len(each.encode("utf-16-le")) // 2 for each in parts) <= 100
    assert ac.loads("\n".join(parts)) == level


def test_too_small_a_limit_is_refused():
    with pytest.raises(ac.LevelCodeError, match="limit: 99 is too small; the least is 100"):
        ac.split(ISLES, 99)


def test_the_split_command_writes_parts_that_read_back(antiyoy):
    status, out, _ = antiyoy("split", "-", "--limit", 500, stdin=ac.dumps(ISLES))
    assert (status, out) == (0, "\n\n".join(ac.split(ISLES, 500)) + "\n")
    assert antiyoy("convert", "-", "--to", "classic", "--canonical", stdin=out).out == ac.dumps(
        ISLES, canonical=True
    )
    assert antiyoy("split", "-", "--limit", 99, stdin=CLASSIC).status == 2


@needs_corpus
@pytest.mark.parametrize("format", CODES)
def test_published_levels_are_split_and_read_back(format):
    for file, level in list(corpus_levels(format).items())[::12]:
        assert ac.loads("\n\n".join(ac.split(level))) == level, file


@pytest.mark.parametrize("code", CODES.values(), ids=CODES)
def test_a_bare_code_has_none_of_the_words_around_it(code):
    assert ac.dumps(ac.loads(f"Try this:\n{code}\nHave fun"), bare=True) == code


@pytest.mark.parametrize(
    ("text", "encoding", "message"),
    [
        (b"text", "klingon", "'klingon' is not a text encoding"),
        ("a\ud83d", None, r"1:2: error\[wrong-encoding\]: this is half of a surrogate pair"),
        ('{"format": "hd"}', None, "this looks like JSON, not a level code; read takes level JSON too"),
    ],
    ids=["unknown encoding", "half an emoji", "JSON"],
)
def test_loads_says_why_a_text_is_no_code(text, encoding, message):
    with pytest.raises(ac.LevelCodeError, match=message):
        ac.loads(text, encoding=encoding)


def test_split_refuses_more_parts_than_labels_can_number():
    level = ac.loads(CLASSIC).set_messages(["x" * 80_000])
    with pytest.raises(ac.LevelCodeError, match="over 999 parts"):
        ac.split(level, 100)


def test_split_refuses_a_message_that_chat_would_garble():
    level = ac.loads(CLASSIC).set_messages(["``` " * 100])
    with pytest.raises(ac.LevelCodeError, match="would not survive being cut into parts"):
        ac.split(level, 100)
