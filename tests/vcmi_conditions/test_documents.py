import io
import json
import zipfile

import pytest

import vcmi_conditions as vc
from tests.vcmi_conditions.helpers import VCMI, codes, event, header, town

A_OR_B = vc.Building("a") | vc.Building("b")


def kinds(value, name=None):
    return [(entry.pointer, entry.kind) for entry in vc.Document(json.dumps(value), name).entries()]


def test_trees_are_found_where_the_engine_looks():
    assert kinds({"data/a~:1": header(e=event(["standardWin"]))}) == [
        ("/data~1a~0:1/triggeredEvents/e/condition", "event")
    ]
    assert kinds({"town": {"base": {"filters": {"f": ["fort"]}}}}) == [
        ("/town/base/filters/f", "town-filter")
    ]
    assert kinds({"knight": {"mapObject": {"filters": {"old": ["orrin"], "new": {"male": True}}}}}) == [
        ("/knight/mapObject/filters/old", "hero-filter")
    ]
    assert kinds({"factions": town(fort={"requires": ["a"]})}, "mod.json") == [
        ("/factions/keep/town/buildings/fort/requires", "building")
    ]
    assert kinds({"requirements": ["a"], "depends": ["b"]}, "mod.json") == [("/requirements", "mod")]


@pytest.mark.parametrize(
    "limiters", [["noneOf", "IS_UNDEAD", {"type": "FACTION_LIMITER"}], [], "SHOOTER_ONLY", [["allOf"], []]]
)
def test_limiters_are_listed_and_never_judged(limiters):
    value = {"imp": {"abilities": [{"limiters": limiters, "limiter": {"noneOf": [{"a": 1}]}}]}}
    assert kinds(value) == [("/imp/abilities/0/limiters", "limiter")]
    assert codes(value) == []
    with pytest.raises(vc.ConditionError, match="another grammar"):
        vc.Document(json.dumps(value)).replace({"/imp/abilities/0/limiters": A_OR_B})


def test_a_pasted_limiter_and_other_arrays_are_not_judged():
    assert codes(["noneOf", "IS_UNDEAD"]) == []
    assert codes([["gr24_", "gr25_"]], name="surface_terrain.json") == []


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


class Pipe(io.BytesIO):
    """Makes zipfile write data descriptors, as streaming packers do."""

    def seek(self, *_):
        raise OSError


@pytest.mark.parametrize("stream", [io.BytesIO, Pipe])
def test_a_vmap_keeps_its_other_members_packed_as_they_were(stream):
    with zipfile.ZipFile(buffer := stream(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.comment = b"by hand"
        archive.writestr("карта.json", "[1]" * 999)
        archive.writestr("header.json", (VCMI / "header.json").read_bytes())
        archive.writestr("script.lua", "x" * 999, zipfile.ZIP_STORED)
    before = buffer.getvalue()
    added = vc.standard.gather_resources("gold", 50_000).event("rich")
    after = vc.Document(before).with_event(added).to_bytes()
    with zipfile.ZipFile(io.BytesIO(before)) as old, zipfile.ZipFile(io.BytesIO(after)) as new:
        assert (new.testzip(), new.namelist(), new.comment) == (None, old.namelist(), b"by hand")
        _, header_start, script_start = (info.header_offset for info in old.infolist())
        assert after.startswith(before[:header_start])
        assert before[script_start : old.start_dir] in after
    assert added in vc.Document(after).header().events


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


def test_a_text_object():
    value = {
        "exactStrings": ["%s took %d gold (%+d) from %s"],
        "localStrings": [30012],
        "message": [0, 6, 7, 8, 5, 9, 3],
        "numbers": [40, 5, 7],
        "stringsTextID": ["hero.name"],
    }
    text = vc.Text.from_json(value)
    assert text.render({"hero.name": "Ada"}) == "Ada took 40 gold (+5) from {table 3, row 12}\n7"
    assert text.to_json() == value
