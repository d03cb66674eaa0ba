"""Each text of fixtures/pasted-texts.jsonl does what its line expects."""

import pytest

import antiyoy_codec as ac
from tests.levels import HD, PASTED, edited
from tests.matches import MATCH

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


@pytest.mark.parametrize("row", ["Isle,{},Sam", "7,{},5", "{};5", "[12:30] +44 7700 900123: {}"])
def test_a_legacy_code_in_a_row_of_other_things_is_read(row):
    assert ac.dumps(ac.loads(row.format(LEGACY))) == LEGACY


@pytest.mark.parametrize("text", ["{}…", "{}... Read more", "{}\n1/2", "Bölüm 1/2:\n{}", "{},000", "1,00{}"])
def test_a_legacy_code_that_is_seen_to_go_on_is_refused(text):
    with pytest.raises(ac.LevelCodeError):
        ac.loads(text.format(LEGACY))


def test_the_damaged_turn_of_a_saved_match_is_a_guess():
    with pytest.raises(ac.LevelCodeError, match='the lap "8x"'):
        ac.loads(edited(MATCH, "turn:0 8", "turn:0 8x"))


def test_a_lost_comma_between_events_is_supplied():
    assert ac.fix(edited(MATCH, "t,um", "t um")).text == MATCH


def test_labels_without_a_total_give_the_order_too():
    assert ac.loads(f"Part 2:\n{HD[300:]}\nPart 1:\n{HD[:300]}") == ac.loads(HD)


def test_an_unlabelled_copy_of_a_part_is_a_guess():
    cuts = [HD.index("0 1 gray"), HD.index("2 1 ice")]
    parts = HD[: cuts[0]], *[HD[cuts[0] : cuts[1]]] * 2, HD[cuts[1] :]
    with pytest.raises(ac.LevelCodeError, match="stands twice"):
        ac.loads("\n".join(f"Sam: {each}" for each in parts))


@pytest.mark.parametrize(
    ("wrapped", "name"), [("Three -\nshores", "Three - shores"), ("Far-\noff", "Far-off")]
)
def test_a_break_after_a_dash_is_a_space_and_one_after_a_hyphen_is_not(wrapped, name):
    assert ac.loads(edited(HD, "0 0 aqua", "0 0\naqua", "Three shores", wrapped)).name == name
