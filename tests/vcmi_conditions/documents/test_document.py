import json
import pickle

import pytest

import vcmi_conditions as vc
from tests.vcmi_conditions import map_files
from tests.vcmi_conditions.helpers import VCMI, header
from tests.vcmi_conditions.map_files import vmap

A_OR_B = vc.Building("a") | vc.Building("b")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_replacing_changes_no_other_byte(encoding):
    text = "{ // café\r\n  x : {'requires#override' : %s , // after\r\n 'cost' : 1e2 \"n\" : 007 }, }"
    document = vc.Document((text % "[ 'old' ]").encode(encoding)).replace({"/x/requires": A_OR_B})
    assert document.to_bytes() == (text % '[ "anyOf", [ "a" ], [ "b" ] ]').encode(encoding)


def test_comments_inside_a_tree_stay_with_their_nodes():
    text = (
        '"requires" : ["allOf", // why\r\n  // first\r\n  ["b"], ["gone"], // orphan\r\n  ["a"] // last\r\n]'
    )
    assert vc.Document(text).replace({"/requires": vc.Building("a") & vc.Building("b")}).text == (
        '"requires" : [\r\n  "allOf", // why\r\n  // orphan\r\n'
        '  [ "a" ], // last\r\n  // first\r\n  [ "b" ]\r\n]'
    )
    lone = vc.Document(text).replace({"/requires": vc.Building("z")})
    assert (lone.text.count("//"), lone.entries()[0].value) == (4, ["z"])


def test_a_tree_under_a_repeated_key_is_not_rewritten():
    document = vc.Document('{"x": {"requires": ["a"], "requires": ["b"]}}')
    with pytest.raises(vc.ConditionError, match="repeated key"):
        document.replace({"/x/requires": A_OR_B})


def test_adding_and_removing_an_event_restores_the_text():
    document = vc.load_document(VCMI / "header.json")
    edited = document.with_event(vc.standard.survive(30).event("wait"))
    assert [each.name for each in edited.header().events][-1] == "wait"
    assert vc.check(edited) == []
    assert edited.without_event("wait").text == document.text


@pytest.mark.parametrize(
    "text", ['{"mapLevels": {}}', '"triggeredEvents": {} // end', '{"triggeredEvents": { // c\n}, }']
)
def test_the_first_event(text):
    added = vc.standard.defeat_all_enemies().event()
    assert vc.Document(text).with_event(added).header().events == (added,)


def test_a_header_is_written_over_one_scenario_only():
    document = vc.load_document(VCMI / "mapOverrides.json")
    wanted = vc.standard.header(vc.standard.flag_mines(), vc.standard.lose_hero((1, 2, 0)))
    edited = document.with_header(wanted, "data/salt:0")
    assert edited.header("data/salt:0") == wanted
    assert edited.text.endswith(document.text[document.text.index('\t"data/salt:1"') :])
    assert '"victoryString" : "core.vcdesc.10"' in edited.text
    assert document.with_header(document.header("data/salt:1"), "data/salt:1").text == document.text
    with pytest.raises(vc.ConditionError, match="name one of the 2 scenarios"):
        document.header()


def test_the_header_of_a_map():
    found = vc.load_document(VCMI / "salt-road.vmap").header()
    assert (found.levels, found.teams, found.victory_icon) == (((36, 36),), (("red", "tan"),), 11)
    assert str(found.defeat_text) == "Keep the caravan master alive"
    assert found.events[-1].message.render({"core.genrltxt.659": "Won"}) == "Won"


@pytest.mark.parametrize(
    "name", ["header.json", "mapOverrides.json", "salt-road.vmap", "angel-isles.h3m", "salt-wars.h3c"]
)
def test_a_document_can_be_pickled_and_compared(name):
    document = vc.load_document(VCMI / name)
    explanation, diagnostics = document.explain(), vc.check(document)
    copy = pickle.loads(pickle.dumps(document))
    assert (copy, hash(copy), repr(copy)) == (document, hash(document), repr(document))
    assert (copy.explain(), vc.check(copy), copy.entries()) == (explanation, diagnostics, document.entries())
    assert copy.to_bytes() == (VCMI / name).read_bytes()
    assert copy != vc.Document("{}")


@pytest.mark.parametrize("name", ["angel-isles.h3m", "salt-wars.h3c"])
def test_binary_maps_are_read_only(name):
    document = vc.load_document(VCMI / name)
    pointer = document.entries()[0].pointer
    assert document.tree(pointer) == vc.Objective("standardWin")
    for edit in (
        lambda: document.replace({pointer: vc.AllOf()}),
        lambda: document.with_event(vc.standard.survive(9).event()),
        lambda: document.without_event("standardVictory"),
        lambda: document.with_header(vc.MapHeader()),
    ):
        with pytest.raises(vc.ConditionError, match=r"error\[read-only\]"):
            edit()
    assert vc.fix(document.to_bytes(), unsafe=True).to_bytes() == document.to_bytes()


def test_the_levels_of_a_header_go_by_name_and_have_the_size_of_the_surface():
    levels = {
        "level-3": {"index": 0},
        "underground": {"width": 9, "height": 9},
        "surface": {"width": 72, "height": 36, "index": 2},
    }
    assert vc.Document(json.dumps({"mapLevels": levels})).header().levels == ((72, 36),) * 3


def test_the_name_and_players_of_a_vmap():
    name = {"message": [2], "stringsTextID": ["header.name"]}
    value = header() | {
        "name": name,
        "description": "Salt",
        "players": {"tan": {"canPlay": "AIOnly"}, "red": {"canPlay": "PlayerOrAI"}},
    }
    found = vc.Document(vmap(value, english={"header.name": "Isles"})).header()
    assert (found.name, found.description, found.players) == ("Isles", "Salt", ("red", "tan"))
    assert vc.Document(vmap(value)).header().name == "{header.name}"


def test_the_fixtures_are_what_the_tests_own_writers_make():
    for name, content in map_files.fixtures().items():
        made, stored = vc.Document(content), vc.load_document(VCMI / name)
        assert (made.explain(), made.entries()) == (stored.explain(), stored.entries())
