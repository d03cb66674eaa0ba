import json

import pytest

import antiyoy_codec as ac
from tests.levels import CLASSIC, CODES, HANDMADE, HD, LEGACY, corpus, edited
from tests.paths import needs_corpus

DROWNED = edited(CLASSIC, "units:", "units:40 9 1 true,")


@pytest.mark.parametrize("name", [name for name, case in HANDMADE.items() if "same_as" in case])
def test_damage_is_fixed_to_an_error_free_code_of_the_same_level(name):
    fixed = ac.fix(HANDMADE[name]["code"])
    assert ac.loads(fixed.text) == ac.loads(HANDMADE[HANDMADE[name]["same_as"]]["code"])
    assert {each.severity for each in ac.check(fixed.text)} <= {"note"}


@pytest.mark.parametrize("unsafe", [False, True])
def test_fixing_twice_changes_nothing_more(unsafe):
    for case in HANDMADE.values():
        again = ac.fix(ac.fix(case["code"], unsafe).text, unsafe)
        assert again.applied == [], case["name"]


@needs_corpus
@pytest.mark.parametrize("name", CODES)
def test_published_codes_are_left_alone(name):
    for code in list(corpus(name).values())[::5]:
        assert ac.fix(code).text == code


def test_a_repair_that_discards_needs_unsafe():
    assert ac.fix(DROWNED).text == DROWNED
    fixed = ac.fix(DROWNED, unsafe=True)
    assert fixed.text == CLASSIC
    assert [(each.code, each.fix) for each in fixed.applied] == [("unit-on-sea", "drop the unit")]


def test_an_exact_copy_is_dropped_without_unsafe():
    assert (
        ac.fix(edited(CLASSIC, "30 6 7 0,", "30 6 7 0,30 6 7 0,", "true,", "true,29 5 1 true,")).text
        == CLASSIC
    )


def test_what_is_in_doubt_stays_while_the_rest_is_mended():
    doubtful = edited(CLASSIC, "@50", "@fifty")
    fixed = ac.fix(edited(doubtful, ",30 6", ",\n30 6", "#units", "#Units"))
    assert (fixed.text, fixed.ok) == (doubtful, False)


def test_money_with_a_thousands_comma_is_joined_only_on_request():
    text = edited(CLASSIC, "@25,", "@1,000,000,")
    assert ac.fix(text).text == text
    assert ac.fix(text, unsafe=True).text == edited(CLASSIC, "@25,", "@1000000,")


@pytest.mark.parametrize(("code", "before"), [(CLASSIC, "@"), (HD, "<")], ids=["classic", "hd"])
@pytest.mark.parametrize(
    ("name", "guess"),
    [("Red,ford", "Red ford"), ("Red, Old,Ford", "Red Old Ford"), ("Red" + ",a" * 20, "Red" + " a" * 20)],
)
def test_a_comma_in_a_provinces_name_becomes_a_space_only_on_request(code, before, name, guess):
    text, meant = (edited(code, f"{before}Redford", before + each) for each in (name, guess))
    causes = {each.column: each.message.partition(": ")[0] for each in ac.check(text)}
    assert causes[text.index(name) + len("Red,")] == 'the name holds ",", which ends the province'
    assert ac.fix(text).text == text
    assert ac.loads(ac.fix(text, unsafe=True).text) == ac.loads(meant)


def test_each_code_of_a_list_is_fixed_in_its_place():
    clean = f"One:\n{LEGACY}\nTwo: {LEGACY}\n\n{CLASSIC}\nBye"
    assert ac.fix(clean.replace("29 5", "29  5")).text == clean


def test_level_json_is_fixed_as_json():
    fixed = ac.fix(json.dumps(ac.to_json(ac.loads(DROWNED))), unsafe=True)
    assert ac.dumps(ac.from_json(json.loads(fixed.text))) == CLASSIC


def test_a_map_that_is_off_the_field_is_moved_not_cropped():
    level = ac.loads(CLASSIC)
    assert ac.loads(ac.fix(ac.dumps(level.shift(-30, 0)), unsafe=True).text) == level.shift(-28, 0)


@pytest.mark.parametrize(
    ("name", "clean", "slip"),
    [
        ("classic", "#units:", "#unit:"),
        ("classic", "#land:", "#lnad:"),
        ("classic", "Greenton", "Green#ton"),
        ("classic", "Three Farms#editor_info:1 false", "Three Farms#editor_info:1 nope"),
        ("classic", "29 5 1 true", "29 5 1 1"),
        ("classic", "@25", "@25.0"),
        ("classic", "1 1 11", "1 1 x"),
        ("hd", "human>", "humna>"),
        ("hd", "1 2 red,1 1 gray,2", "1 2 rde,1 1 gray,2"),
        ("hd", "city", "ctiy"),
        ("hd", "def 1", "deff 1"),
    ],
)
def test_a_slip_is_guessed_at_only_on_request_and_nothing_else_is_lost(name, clean, slip):
    text = edited(CODES[name], clean, slip)
    assert ac.fix(text).text == text
    assert ac.loads(ac.fix(text, unsafe=True).text) == ac.loads(CODES[name])


def test_a_hash_before_a_sections_name_in_a_message_is_not_made_a_section():
    text = edited(CLASSIC, "messages:", "messages:Your #goal is to win@")
    assert ac.fix(text).text == text
    assert ac.loads(ac.fix(text, unsafe=True).text).messages == ("Your goal is to win",)


def test_a_repair_that_serves_two_rules_lists_both():
    fixed = ac.fix(edited(CLASSIC, "@25,", "@25,29@5@3@Late@5,40@9@4@Sea@1,"), unsafe=True)
    assert sorted(each.code for each in fixed.applied) == ["entry-overridden", "entry-without-province"]


def test_a_fixed_document_keeps_its_schema_link_and_its_fence():
    data = {"$schema": "level.schema.json"} | ac.to_json(ac.loads(DROWNED))
    text = ac.fix(f"```json\n{json.dumps(data)}\n```\n", unsafe=True).text
    assert text.startswith('```json\n{"$schema": "level.schema.json",')
    assert text.endswith("}\n```\n")


def test_a_repair_is_offered_only_where_it_applies():
    offers = [ac.check(edited(CLASSIC, "Greenton", name))[0].fix for name in ("Orléans", "Зелень")]
    assert [bool(offer) for offer in offers] == [True, False]
