"""Each text of fixtures/pasted-texts.jsonl does what its line expects."""

import pytest

import antiyoy_codec as ac
from tests.levels import PASTED, edited

LAND = [((20, 4), "green"), ((21, 4), "green"), ((22, 4), "neutral"), ((23, 4), "red"), ((24, 4), "red")]
LEGACY = "1 1 1 2/20 4 0 3 0 0 10#21 4 0 0 0 0 10#22 4 1 0 0 0 10#23 4 1 3 0 0 50"

JOINED = [
    "split-in-two-fences", "parts-reversed", "stamps-without-a-year", "name-before-each-part",
    "numbers-in-prose", "name-broken-over-lines", "numeric-entities", "header-with-a-server-tag",
    "header-in-russian",
]  # fmt: skip
REFUSED = {
    "gap-before-extra-number": "this hex has 5 fields",
    "split-with-chat-header": "User - Today",
    "save-slot-xml": "this is a save slot",
    "lost-hash-before-goal": 'no "#" stands before the section goal',
    "first-part-alone": "part 2 of 2 is missing",
    "parts-of-two-codes": "the labels of the parts do not add up",
    "hex-list-without-header": "no header before it",
}
ERRORS = {
    "legacy-then-another-code": "crash",
    "digit-beyond-ffff": "crash",
    "word-in-mail-basket": "crash",
    "cut-letter-in-mail-basket": "crash",
    "no-province": "province",
}


@pytest.mark.parametrize("name", JOINED)
def test_the_whole_level_is_read_and_fixed(name):
    for text in PASTED[name], ac.fix(PASTED[name]).text:
        level = ac.loads(text)
        assert [(each.position, each.owner) for each in level.land] == LAND
        assert [each.piece for each in level.land] == ["capital", "none", "none", "none", "capital"]
        assert [each.money for each in level.provinces] == [10, 10]


@pytest.mark.parametrize("name", REFUSED)
def test_the_refusal_names_its_cause_and_the_safe_fix_changes_nothing(name):
    with pytest.raises(ac.LevelCodeError, match=REFUSED[name]):
        ac.loads(PASTED[name])
    assert not ac.fix(PASTED[name]).ok


@pytest.mark.parametrize("name", ERRORS)
def test_what_the_game_fails_on_is_an_error(name):
    assert any(ERRORS[name] in each.message for each in ac.check(PASTED[name]) if each.severity == "error")


@pytest.mark.parametrize("name", ["cell-after-legacy", "cell-before-legacy"])
def test_a_neighbouring_cell_is_no_part_of_a_legacy_code(name):
    assert ac.dumps(ac.loads(PASTED[name])) == ac.fix(PASTED[name]).text == LEGACY


@pytest.mark.parametrize("name", ["html-escaped-hd", "escapes-from-json"])
def test_escapes_are_undone(name):
    assert [each.name for each in ac.loads(PASTED[name]).players] == ["Ash", "Elm"]
    assert "#player_entities:human>aqua>Ash," in ac.fix(PASTED[name]).text


def test_a_lost_hash_after_numbers_is_supplied():
    text = PASTED["lost-hash-before-diplomacy"]
    assert ac.loads(text).diplomacy
    assert ac.fix(text).text == edited(text, "0diplomacy", "0#diplomacy")


def test_the_unsafe_fix_supplies_a_header():
    assert ac.loads(ac.fix(PASTED["hex-list-without-header"], unsafe=True).text).land == ac.loads(LEGACY).land


def test_a_mods_extra_fields_are_kept_and_hide_nothing():
    assert ac.dumps(ac.loads(PASTED["ships-mod-extra-fields"])) == PASTED["ships-mod-extra-fields"]
    found = {each.code for each in ac.check(PASTED["extra-field-hides-warnings"])}
    assert {"unknown-size", "unit-on-sea"} <= found


def test_a_word_between_two_codes_is_prose():
    levels = ac.loads_all(PASTED["version-word-between-codes"])
    assert [each.format for each in levels] == ["classic", "legacy"]


def test_a_list_without_a_header_is_found_among_other_codes():
    hexes = PASTED["hex-list-without-header"]
    found = ac.find(f'{PASTED["numbers-in-prose"]}\nand {hexes}\nor {LEGACY}\nreturn "{hexes}";')
    causes = [each.error and each.error.diagnostics[0].code for each in found]
    assert causes == [None, "missing-header", None, "missing-header"]
