"""A safe fix loses nothing: it changes spelling and never content, and `--write` keeps every word."""

import json

import pytest
from hypothesis import given, settings

import antiyoy_codec as ac
from tests.levels import CLASSIC, HD, LEGACY, damaged, edited
from tests.paths import FIXTURES

NO_MARKER = CLASSIC.replace("antiyoy_level_code", "antiyoy_level_cod")

LEFT_ALONE = {
    "JSON that holds a code": json.dumps([{"name": "one", "code": LEGACY}]),
    "a script that mentions a code": f'import antiyoy_codec\nlevel = antiyoy_codec.loads("{LEGACY}")\n',
    "an assignment": f'x = "{LEGACY}"\n',
    "a title and a fence": f"My level:\n```\n{LEGACY}\n```\n",
    "a lost separator after HD's next id": edited(HD, "provinces:3>", "provinces:3"),
    "a title": f"My best map\n{LEGACY}",
    "a number": f"{LEGACY}\n\n42",
    "the end of a classic code, then a legacy code": f"{CLASSIC[150:]}\n{LEGACY}",
    "a classic code without its marker, then a legacy code": f"{NO_MARKER}\n{LEGACY}",
    "a second code whose marker lost a letter": f"{CLASSIC}\n{NO_MARKER}",
    "a second code with neither marker nor size": CLASSIC + "\n" + NO_MARKER.replace("size", "sze"),
    "a repeated section that turns something off": edited(HD, "fog:false", "fog:true") + "fog:false#",
    "a name and a time": f"Sam — Today at 12:30\n{LEGACY}",
    "a doubled slash": edited(LEGACY, "/", "//"),
    "a slash in the header": edited(LEGACY, "1 1 1 3", "1 1 / 3"),
    "a question mark for the last separator": edited(LEGACY, "50#32", "50?32"),
    "two legacy codes parted by a hash": f"{LEGACY}#2{LEGACY[1:]}",
    "labels between parts": edited(CLASSIC, ",30 6", ",\nPart 2:\n30 6"),
    "a damaged camera": edited(HD, "0.5 0.8", "0.5 x"),
    "two goals": edited(CLASSIC, "#goal:", "#goals:survive_long_enough 20#goal:"),
}


@pytest.mark.parametrize("name", LEFT_ALONE)
def test_write_leaves_a_file_alone_rather_than_lose_any_of_it(name, antiyoy, tmp_path):
    path = tmp_path / "level.txt"
    path.write_bytes(LEFT_ALONE[name].encode())
    antiyoy("fix", tmp_path, "--write")
    antiyoy("fix", path, "-o", path)
    assert path.read_bytes().decode() == LEFT_ALONE[name]


@pytest.mark.parametrize(
    "name",
    [
        name
        for name in LEFT_ALONE
        if any(word in name for word in ("slash", "mark", "end")) and "neither" not in name
    ],
)
def test_not_even_a_copy_loses_what_may_be_part_of_a_code(name):
    fixed = ac.fix(LEFT_ALONE[name])
    assert (fixed.text, fixed.ok) == (LEFT_ALONE[name], False)


def test_prose_is_left_out_of_a_copy_and_of_the_file_only_on_request(antiyoy, tmp_path):
    path = tmp_path / "level.txt"
    path.write_text(LEFT_ALONE["a title"])
    assert antiyoy("fix", path)[:2] == (0, LEGACY)
    status, _, err = antiyoy("fix", path, "--write")
    assert (status, "words are removed from a file only with --unsafe" in err) == (1, True)
    assert (antiyoy("fix", path, "--write", "--unsafe").status, path.read_text()) == (0, LEGACY)


@pytest.mark.parametrize("around", ["{}\n", "```text\n{}\n```\n", '"{}"', "[code]{}[/code]", "> {}\r\n"])
def test_write_removes_packaging_that_says_nothing(around, antiyoy, tmp_path):
    path = tmp_path / "level.txt"
    path.write_bytes(around.format(LEGACY).encode())
    assert (antiyoy("fix", path, "--write").status, path.read_text()) == (0, LEGACY)


def test_write_mends_the_code_and_keeps_the_words_around_it(antiyoy, tmp_path):
    path = tmp_path / "level.txt"
    path.write_text("My map\n" + edited(LEGACY, "30 5", "30\t5") + "\nBye")
    assert (antiyoy("fix", path, "--write").status, path.read_text()) == (1, f"My map\n{LEGACY}\nBye")


def test_two_legacy_codes_parted_by_a_hash_are_each_mended():
    clean = LEFT_ALONE["two legacy codes parted by a hash"]
    assert ac.fix(clean.replace("29 5", "29  5")).text == clean


@pytest.mark.parametrize("blank", ["\u2028", "\u2029", "\x85", "\u200b", "\v"])
@pytest.mark.parametrize("code", [CLASSIC, LEGACY])
def test_a_gap_that_cannot_be_seen_is_closed_up_inside_a_number(code, blank):
    assert ac.fix(edited(code, "30 5 7", f"3{blank}0 5 7")).text == code


@pytest.mark.parametrize("blank", ["\xa0", "\t", "\u3000"])
@pytest.mark.parametrize("code", [CLASSIC, LEGACY])
def test_a_gap_that_can_be_seen_is_never_closed_up(code, blank):
    text = edited(code, "30 5 7", f"3{blank}0 5 7")
    assert (ac.fix(text).text, ac.fix(text).ok) == (text, False)


@pytest.mark.parametrize(
    ("name", "slip"), [("goal", "goals"), ("provinces", "provinces2"), ("land", "lands")]
)
def test_a_section_that_the_game_reads_under_a_longer_name_keeps_its_content(name, slip):
    clean = edited(CLASSIC, "def 0", "survive_long_enough 20")
    text = edited(clean, f"#{name}:", f"#{slip}:")
    assert (ac.fix(text).text, ac.fix(text, unsafe=True).text) == (text, clean)


def test_a_keyword_under_a_longer_name_is_kept_too():
    clean = edited(HD, "war red aqua 999,", "-")
    assert ac.fix(edited(clean, "#diplomacy:", "#diplomacys:"), unsafe=True).text == clean


def test_a_hashtag_that_the_game_takes_for_a_section_loses_only_its_hash():
    assert ac.fix(f"My #landscape map: {CLASSIC}").text == f"My landscape map: {CLASSIC}"


def test_a_name_is_not_mended_if_the_game_would_then_crash_on_its_section():
    harmful = edited(CLASSIC, "#editor_info:1 false", "#Editor_info:24 true")
    fixed = ac.fix(edited(harmful, "1 true", "1 True"))
    assert (fixed.text, [each.code for each in fixed.applied], fixed.ok) == (harmful, ["letter-case"], True)


def test_a_unit_without_an_id_gets_a_free_one():
    assert ac.fix(edited(HD, "peasant 0", "peasant"), unsafe=True).text == HD


def test_a_saved_match_keeps_its_history():
    match = (FIXTURES / "levels" / "version-1" / "hd.txt").read_text(encoding="utf-8")
    text = edited(match, "peasant 0,", "peasant -1,")
    assert ac.fix(text).text == text


def test_ignored_rules_are_neither_mended_nor_listed(antiyoy):
    text = edited(CLASSIC, ",30 6", ", 30 6", "true", "True", "@25", "@-25")
    fixed = ac.fix(text, unsafe=True, ignore=["letter-case", "money-negative"])
    assert (fixed.text, fixed.remaining) == (
        edited(CLASSIC, "true", "True", "@25", "@-25"),
        ac.check(fixed.text)[2:],
    )
    assert antiyoy("fix", "-", "--ignore", "space-before-number", stdin=text).out == text.replace(
        "True", "true"
    )
    assert antiyoy("fix", "-", "--ignore", "letter-cas", stdin=text).status == 2
    with pytest.raises(ac.LevelCodeError, match='no rule is called "letter-cas"; did you mean "letter-case"'):
        ac.fix(text, ignore=["letter-cas"])


def errors(diagnostics):
    return {each.code for each in diagnostics if each.severity == "error"}


@settings(max_examples=200)
@given(damaged())
def test_a_safe_fix_adds_no_error_and_keeps_the_meaning(text):
    fixed = ac.fix(text)
    assert errors(fixed.remaining) <= errors(ac.check(text))
    spelling_only = not any(each.line is None for each in fixed.applied)
    for before, after in zip(ac.find(text), ac.find(fixed.text), strict=True):
        assert before.level is None or after.level == before.level or not spelling_only
