"""Real files, against what the engine's own code made of them."""

import json
import re

import pytest

import vcmi_conditions as vc
from tests.paths import CORPUS, needs_corpus
from tests.vcmi_conditions.helpers import write
from vcmi_conditions.buildings.library import LIBRARY, read_library
from vcmi_conditions.syntax.reader import ParsedText

pytestmark = needs_corpus

FILES = CORPUS / "vcmi/files"
ENGINE = FILES / "vcmi+vcmi"
NOTE = CORPUS.parent / "sources/vcmi-design-note-2013.txt"


def lines(name):
    return [json.loads(line) for line in (CORPUS / "vcmi" / name).read_text("utf-8").splitlines()]


def check(command, *arguments):
    return json.loads(command("check", "--output-format", "json", *arguments).out)


def test_list_and_the_parsers_messages_agree_with_the_engine(command):
    for line in lines("trees.jsonl"):
        assert json.loads(command("list", FILES / line["file"], "--json").out) == line["trees"], line["file"]
        theirs = [tuple(map(int, re.findall(r"\d+", message)[:1])) for message in line["parser_messages"]]
        ours = [(each["line"],) for each in check(command, FILES / line["file"]) if "path" not in each]
        assert ours == theirs, line["file"]


def test_evaluation_agrees_with_the_engine():
    for line in (cases := lines("logic.jsonl")):
        tree, true = vc.from_json(line["tree"]), set(line["true"])
        assert vc.evaluate(tree, true.__contains__) is vc.predicate(tree)(true) is line["test"]
        assert vc.predicate(vc.simplify(tree))(true) is line["test"]
        assert vc.equivalent(tree, vc.from_json(line["minimize"])) is not line["minimize_changes_truth_table"]
    assert len(cases) == 300


def test_every_tree_survives_being_rewritten():
    for line in lines("trees.jsonl"):
        document = vc.load_document(FILES / line["file"])
        sound = [
            each
            for each in document.entries()
            if each.kind != "limiter" and "no operator" not in line.get("note", "")
        ]
        edited = document.replace({each.pointer: document.tree(each.pointer) for each in sound})
        assert json.dumps(edited._source.value) == json.dumps(document._source.value)
        assert edited.text.count("//") == document.text.count("//")


@pytest.mark.parametrize(
    ("file", "code", "place"),
    [
        ("vcmi+vcmi@7d7e65a/config/factions/conflux.json", "upgrades-itself", "/castle/upgrades"),
        ("vcmi+vcmi@327ff01/config/factions/dungeon.json", "duplicate-key", ""),
        ("vcmi+vcmi@836c466/config/factions/tower.json", "missing-operator", "/dwellingLvl7/"),
        ("vcmi+vcmi@c43783d/config/mapOverrides.json", "repeated-operand", "/data~1gem:2/"),
        ("vcmi+vcmi/config/mapOverrides.json", "duplicate-event", "/data~1gem:2/"),
    ],
)
def test_each_real_mistake_is_the_files_one_finding(command, file, code, place):
    (found,) = check(command, FILES / file)
    assert found["code"] == code
    assert place in found.get("path", "")


def test_the_engines_files_and_the_mods_on_top_have_no_error(command):
    found = check(command, ENGINE, *FILES.glob("vcmi-mods*"), *FILES.glob("smanolloff*"))
    assert {each["code"] for each in found if each["severity"] != "note"} == {
        "duplicate-event",
        "no-way-to-win",
        "missing-comma",
    }


def test_the_real_mods_have_only_notes_but_for_the_lost_commas(command):
    found = check(command, *FILES.glob("vcmi-mods*"), "--with", ENGINE / "config")
    assert {(each["code"], each["severity"]) for each in found} == {
        ("missing-comma", "warning"),
        ("missing-file", "note"),
        ("foreign-id", "note"),
    }


def test_a_safe_fix_changes_nothing_that_the_engine_reads_from_a_real_file():
    changed = {}
    for path in FILES.rglob("*.json"):
        if (fixed := vc.fix(path.read_bytes(), name=path.name)).applied:
            changed[path] = {each.code for each in fixed.applied}
            if changed[path] == {"missing-comma"}:
                assert ParsedText(fixed.text).value == ParsedText(path.read_text("utf-8-sig")).value
        else:
            assert fixed.to_bytes() == path.read_bytes()
    assert set().union(*changed.values()) <= {"missing-comma", "ignored-key"}
    assert changed


@pytest.mark.parametrize("file", ["cases.jsonl", "cases-loading.jsonl"])
def test_the_cases_of_mods_and_maps(command, tmp_path, file):
    allowed = {"clean": "note", "no_error": "note warning", "warning": "warning error", "error": "error"}
    wrong = []
    for case in (cases := lines(file)):
        folder = tmp_path / case["name"]
        for name, text in case["files"].items():
            write(folder / name, text)
        found = {each["severity"] for each in check(command, folder)}
        worst = next((each for each in ("error", "warning") if each in found), "note")
        if worst not in allowed[case["expect"]]:
            wrong.append((case["name"], worst))
        if "mods_exit" in case and command("mods", folder).status != case["mods_exit"]:
            wrong.append((case["name"], "mods_exit"))
        if "order" in case and vc.load_order(vc.load_manifests(folder)) != case["order"]:
            wrong.append((case["name"], "order"))
    assert (wrong, len(cases) >= 28) == ([], True)


def test_the_built_in_library_is_the_engines():
    value = ParsedText((ENGINE / "config/buildingsLibrary.json").read_text("utf-8")).value
    assert {
        name: fields for name, fields in read_library(value).items() if fields and name in value
    } == LIBRARY


def test_every_building_of_the_base_game_has_a_plan():
    towns = vc.load_towns(ENGINE / "config/factions")
    for town in towns:
        for name in town.buildings:
            order = [step.building for step in town.plan(name)]
            assert all(town.can_build(each, order[:at]) for at, each in enumerate(order))
    assert len(towns) == 10


@pytest.mark.skipif(not NOTE.exists(), reason="the format's design note is not beside the corpus")
@pytest.mark.parametrize(
    ("first", "last", "kind", "leaves", "slips"),
    [
        ('"condition"\n[', "\n]\n", "objective", 4, ["missing-colon", "missing-comma"]),
        ('"requirements" :\n[\n    "allOf",\n', "\n]\n", "mod", 5, ["ignored-key", "missing-comma"]),
        ('"requirements" :\n[\n    "allOf", //', "\n]", "building", 5, ["ignored-key"]),
        ('"findTheBlade"', "\n}\n", None, 1, ["unknown-objective"]),
        ('"victory" :\n[\n    "standardWin"', "}\n]\n", None, None, ["ignored-key"] * 2),
        ("// Text for victory", "> }\n", None, None, ["no-way-to-win", "foreign-syntax"]),
    ],
)
def test_the_design_notes_examples_read_as_printed(first, last, kind, leaves, slips):
    text = NOTE.read_text("utf-8")
    example = text[(start := text.index(first)) : text.index(last, start) + len(last)]
    assert [each.code for each in vc.check(example)] == ["fragment", *slips]
    assert vc.Document(example).text == example
    if leaves:
        assert len(list(vc.loads(example, kind).leaves())) == leaves
