import json

import pytest

import antiyoy_codec as ac
from antiyoy_codec.cli.edit_options import GROUPS
from tests.antiyoy_codec.board import sample

CASES = [
    ("--add-land 3,1", lambda level: level.add_land((3, 1))),
    ("--add-land 3,1:1 red", lambda level: level.add_land(ac.area((3, 1), 1), "red")),
    ("--remove-land 1,5:1+(3,2)", lambda level: level.remove_land([(2, 4), (3, 2)])),
    ("--recolour 2,1..1,3 red", lambda level: level.recolour([(2, 1), (1, 3)], "red")),
    (
        "--place 1,2 baron ready --place 2,1 baron",
        lambda level: level.place((1, 2), "baron", ready=True).place((2, 1), "baron"),
    ),
    ("--remove Redford+neutral", lambda level: level.remove([(2, 2), (2, 3), (3, 3)])),
    ("--shift 5 -1 --east 3", lambda level: level.shift(5, -1).shift(east=3)),
    ("--mirror --mirror vertical", lambda level: level.mirror().mirror("vertical")),
    ("--rotate --rotate -2 3,3", lambda level: level.rotate().rotate(-2, around=(3, 3))),
    ("--crop 1,1:1+9,9", lambda level: level.crop("green")),
    ("--scale 1.5 --fit", lambda level: level.scale(1.5).fit()),
    ("--fit big --scale 2", lambda level: level.fit("big").scale(2)),
    ("--symmetrise", lambda level: level.symmetrise()),
    ("--symmetrise west rotational", lambda level: level.symmetrise("rotational", side="west")),
    ("--symmetrise mirror 0,6", lambda level: level.symmetrise(around=(0, 6))),
    ("--join other.txt", lambda level: ac.join(level, ac.loads(sample.CLASSIC))),
    ("--join other.txt north 2", lambda level: ac.join(level, ac.loads(sample.CLASSIC), side="north", gap=2)),
    ("--money 2,2:1 -5 --money red 7", lambda level: level.set_money("green", -5).set_money("red", 7)),
    ("--rename red A+B --money A+B 1", lambda level: level.rename_province("red", "A+B").set_money("red", 1)),
    ("--swap-colours red blue", lambda level: level.swap_colours("red", "blue")),
    ("--name=A=B --encoding cp1251 --fog=on", lambda level: level.set_name("A=B").set_fog(True)),
    ("--humans 2", lambda level: level.set_humans(2)),
    ("--humans red+blue", lambda level: level.set_humans(["red", "blue"])),
    ("--relation red green friend", lambda level: level.set_relation("red", "green", "friend")),
    ("--locked on --first-player random", lambda level: level.set_locked(True).set_first_player("random")),
    ("--diplomacy off --fog on", lambda level: level.set_diplomacy(False).set_fog(True)),
    ("--name Two --difficulty hard", lambda level: level.set_name("Two").set_difficulty("hard")),
    ("--goal survive_long_enough 9", lambda level: level.set_goal("survive_long_enough", 9)),
    ("--goal ensure_target_victory red", lambda level: level.set_goal("ensure_target_victory", "red")),
    ("--messages Hello again", lambda level: level.set_messages(["Hello", "again"])),
    ("--messages Hello --messages", lambda level: level),
]


@pytest.fixture
def edit(antiyoy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "other.txt").write_text(sample.CLASSIC)
    return lambda words, code=sample.CLASSIC: antiyoy("edit", "-", *words.split(), stdin=code)


@pytest.mark.parametrize(("words", "in_python"), CASES, ids=[words for words, _ in CASES])
def test_an_option_does_what_its_method_does(edit, words, in_python):
    assert edit(words)[:2] == (0, ac.dumps(in_python(ac.loads(sample.CLASSIC))))


def test_every_option_has_a_case_and_a_line_of_help(antiyoy):
    tried, shown = {word for words, _ in CASES for word in words.split()}, antiyoy("edit", "--help").out
    for flag, option in (pair for options in GROUPS.values() for pair in options.items()):
        assert flag in tried | {"--new", "--rules", "--lock"}  # Those are tested below.
        assert f"{flag} {option.usage}" in shown


def test_hd_hexes_may_be_negative(edit):
    expected = ac.loads(sample.HD).add_land((-1, -2), "red").rotate(around=(-1, 2))
    assert edit("--add-land -1,-2 red --rotate -1,2", sample.HD).out == ac.dumps(expected)


def test_hd_has_a_choice_of_rules(edit):
    assert edit("--rules duel", sample.HD).out == sample.HD.replace("rules:def", "rules:duel")


def test_a_legacy_code_gets_no_line_break(edit):
    assert edit("--humans 2", sample.LEGACY + "\n") == (0, sample.LEGACY.replace("1 1 1 2/", "1 1 2 2/"), "")


def test_a_level_may_be_started_from_nothing(antiyoy):
    outcome = antiyoy("edit", "--new", "hd", "small", "2", "--recolour", "0,0:1", "red")
    assert outcome.out == ac.dumps(
        ac.new_level("hd", size="small", radius=2).recolour(ac.area((0, 0), 1), "red")
    )


def test_the_output_may_be_the_input_or_json_but_not_a_joined_level(antiyoy, edit, tmp_path):
    foggy = ac.loads(sample.CLASSIC).set_fog(True)
    assert edit("--join other.txt -o other.txt").status == 2
    assert antiyoy("edit", "other.txt", "--fog", "on", "--scale", "90", "-o", "other.txt").status == 1
    assert (tmp_path / "other.txt").read_text() == sample.CLASSIC
    assert antiyoy("edit", "other.txt", "--fog", "on", "-o", "other.txt") == (0, "", "")
    assert antiyoy("edit", "other.txt", "-o", "level.JSON") == (0, "", "")
    assert (tmp_path / "other.txt").read_text() == ac.dumps(foggy)
    assert json.loads((tmp_path / "level.JSON").read_text()) == ac.to_json(foggy)


def test_a_relation_is_locked(edit):
    assert "#diplomacy:neutral red green 5,#" in edit("--diplomacy off --lock red green 5", sample.HD).out


def test_only_new_problems_are_mentioned(edit):
    assert edit("--fog on").err == ""
    assert "the result will not play (hex-outside-field)" in edit("--shift 90 0").err
    assert "the result has a new problem (human-without-province)" in edit("--humans 3").err
    assert "warning[lost-names]: of the second level" in edit("--join other.txt", sample.LEGACY).err


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("--recolour 9,9 red", 2, "--recolour 9,9 red: (9, 9) is sea; --add-land puts land there"),
        ("--recolour 9,9:1 red", 2, "--recolour 9,9:1 red: there is no land there"),
        ("--money 2,4:0 1", 2, "--money 2,4:0 1: there is no province there"),
        ("--recolour 1,1 gren", 2, '--recolour 1,1 gren: "gren" is not a colour; did you mean "green"?'),
        ("--remove Redfort", 2, 'did you mean "Redford"?'),
        ("--remove 1,1;2", 2, '"1,1;2" is not written as 28,5 or'),
        ("--remove 1,1:101", 2, '"1,1:101" is far larger than any level'),
        ("--remove 0,0..0,201", 2, "is far larger than any level"),
        ("--recolor 1,1 red", 2, 'there is no edit "--recolor"; did you mean "--recolour"?'),
        ("--scale twice", 2, '"twice" is not a number'),
        ("--shift 1 x", 2, '"x" is not a whole number'),
        ("--fog yes", 2, '"yes" is not on or off'),
        ("--symmetrise mirrr", 2, 'did you mean "mirror"? (expected [SYMMETRY] [SIDE] [HEX])'),
        ("--place 1,1", 2, "expected WHERE THING [ready]"),
        ("--fit big small", 2, "expected [SIZE]"),
        ("--join -", 2, "only one level can come from standard input"),
        ("--join missing.txt", 2, "missing.txt: No such file"),
        ("--new hd", 2, "give either one FILE"),
        ("--scale 30", 1, "--scale 30: land: there is too little room"),
    ],
)
def test_a_wrong_edit_is_named_and_nothing_is_printed(edit, words, status, message):
    outcome = edit(words)
    assert (outcome.status, outcome.out, message in outcome.err) == (status, "", True), outcome.err


def test_the_file_goes_first(antiyoy):
    assert "FILE goes before the edits" in antiyoy("edit", "--fit", "level.txt").err
    assert antiyoy("edit").status == 2
