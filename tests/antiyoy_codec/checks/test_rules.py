import pytest

import antiyoy_codec as ac
from antiyoy_codec.checks import catalogue
from antiyoy_codec.checks.all_rules import RULES
from tests.levels import CLASSIC, CODES, HANDMADE, HD, LEGACY, UNLOADABLE, corpus, edited, json_lines
from tests.matches import MATCH
from tests.paths import CORPUS, ROOT, needs_corpus


def classic(*pairs):
    return edited(CLASSIC, *pairs)


def hd(*pairs):
    return edited(HD, *pairs)


def handmade(name):
    return HANDMADE[name]["code"]


DIPLOMACY = "info:1 false", "info:1 true"
TALL = "".join(f"{row} 5 7 0," for row in range(33, 52))

# For each rule: the severity due, and a text with that one fault.
CASES = [
    ("no-code", "error", "Hello"),
    ("too-large", "error", CLASSIC + " " * 2**22),
    ("wrong-encoding", "error", HD.encode("cp1251")),
    ("bad-document", "error", '{"format": "classic"}'),
    ("several-codes", "warning", f"{CLASSIC}\n{LEGACY}"),
    ("several-codes", "error", f"{LEGACY}\n{LEGACY}"),
    ("missing-header", "error", LEGACY.partition("/")[2]),
    ("truncated", "error", handmade("truncated_in_land")),
    ("truncated", "warning", handmade("truncated_in_provinces")),
    ("may-be-truncated", "note", CLASSIC[: CLASSIC.index("relations")]),
    ("unclosed-section", "warning", handmade("final_hash_missing_after_goal")),
    ("missing-section", "error", hd("#rules:def 1", "")),
    ("missing-section", "error", hd("tiny,-1", "")),
    ("section-repeated", "warning", handmade("section_duplicated")),
    ("section-repeated", "note", CLASSIC + "goal:def 0#"),
    ("section-shadowed", "error", hd("#hexes:", "#hexes_x:none#hexes:")),
    ("missing-colon", "error", classic("#goal:def 0", "#goaldef 0#x:def a")),
    ("hash-in-text", "warning", classic("messages:", "messages:Level #1: go@")),
    ("line-break", "error", classic("#land", "#la\nnd")),
    ("ambiguous-break", "error", classic("30 5 7 1", "3\n0 5\n7 1")),
    ("space-before-number", "error", hd(",0 1 gray", ", 0 1 gray")),
    ("stray-space", "warning", classic("1 false false false", "1 false  true false")),
    ("odd-space", "error", classic("30 5 7", "30\t5 7")),
    ("escaped-text", "error", HD.replace("_", "\\_")),
    ("escaped-text", "error", HD.replace(">", "&gt;").replace("<", "&lt;")),
    ("split-code", "error", classic(",30 6", ",\nPart 2:\n30 6")),
    ("part-missing", "warning", "Part 1 of 3:\n" + classic("#coalitions:", "#coalitions\nPart 3 of 3:\n:")),
    ("html-escape", "note", classic("Greenton", "Tom &amp; Jerry")),
    ("letter-case", "note", classic("true", "True")),
    ("odd-spelling", "note", classic("@25", "@+25")),
    ("odd-spelling", "error", hd("tower", "strongtower")),
    ("empty-record", "error", classic("7 1,", "7 1,,")),
    ("missing-separator", "warning", classic("7 1,30", "7 1 30")),
    ("wrong-separator", "warning", hd("ai_balancer>ice>Ледник", "ai_balancer ice")),
    ("missing-fields", "error", hd("gray palm -1", "gray palm")),
    ("extra-fields", "warning", classic("30 5 7 1", "30 5 7 1 9")),
    ("bad-field", "error", classic("Greenton", "Green,ton")),
    ("bad-field", "warning", hd("<Mistvale", "<")),
    ("thousands-comma", "warning", classic("@25,", "@1,000,")),
    ("surrounding-text", "warning", "\ufeff" + LEGACY),
    ("final-line-break", "warning", LEGACY + "\r\n"),
    ("missing-separator", "note", classic("2 0,#", "2 0#")),
    ("round-trip", "note", "Here: " + classic("2@Redford@50", "2@")),
    ("unknown-section", "warning", classic("#goal:", "#gaol:")),
    ("section-hidden", "warning", classic("#goal:def 0", "#note:my goal:def 0")),
    ("missing-separator", "warning", classic("#editor_info:1", "editor_info:2")),
    ("hash-in-text", "warning", classic("messages:", "messages:Your #goal is to win@")),
    ("hash-in-text", "warning", classic("messages:", "messages:Hello@Rule #one: win@Go@")),
    ("hash-in-text", "error", classic("Three Farms", "The #land of ice")),
    ("missing-section", "error", classic("#units:", "#unit:")),
    ("missing-fields", "warning", classic("def 0", "survive_long_enough")),
    ("extra-fields", "warning", classic("@25,", "@25@7,")),
    ("bad-field", "warning", edited(LEGACY, "1 1 1 3", "1 1 1 x")),
    ("player-field-ignored", "note", hd(">Redford", ">Redford>0")),
    ("lock-not-saved", "warning", hd("war red", "neutral red")),
    ("odd-spelling", "warning", classic("#provinces:", "#provin-ces:")),
    ("unknown-section", "note", hd("0.5 0.8", "0.5 x")),
    ("hash-in-text", "warning", classic("#units:", "#units:#")),
    ("stray-space", "error", classic("size:1", "size:1 ")),
    ("stray-space", "note", classic("#land:", "#land :")),
    ("odd-spelling", "note", classic("code#", "code:#")),
    ("real-money-ignored", "warning", handmade("real_money_differs")),
    ("coalitions-ignored", "note", handmade("coalitions_other_text")),
    ("extra-numbers", "warning", edited(LEGACY, "0 0 10", "0 0 10 4")),
    ("hex-outside-field", "error", classic("30 6 7 0", "30 6 7 0,-1 5 7 0")),
    ("hex-outside-size", "error", hd("1 1 gray,", "1 1 gray,0 5 gray,")),
    ("unknown-size", "warning", handmade("level_size_3")),
    ("hex-unbuildable", "warning", classic("30 6 7 0", "30 6 7 0,30 14 7 0")),
    ("land-too-tall", "warning", classic("land:", "land:" + TALL)),
    ("too-big-to-share", "note", classic("size:1", "size:9")),
    ("empty-land", "error", handmade("empty_land_with_diplomacy")),
    ("hex-repeated", "warning", handmade("hex_duplicate")),
    ("hex-repeated", "warning", hd("1 1 gray,", "1 1 gray,0 1 gray pine -1,")),
    ("unknown-colour", "error", handmade("fraction_11_with_diplomacy")),
    ("unknown-colour", "error", hd("1 1 gray", "1 1 gren")),
    ("unknown-piece", "warning", handmade("object_8")),
    ("unknown-piece", "error", hd("palm", "mountain")),
    ("building-without-province", "note", handmade("capital_on_lone_hex")),
    ("unit-outside-field", "error", handmade("unit_outside_field")),
    ("unit-on-sea", "warning", classic("units:", "units:40 9 1 true,")),
    ("unknown-rank", "error", classic("29 5 1 true", "29 5 0 true")),
    ("unknown-rank", "error", edited(LEGACY, "0 0 1 1", "0 0 5 1")),
    ("unit-on-piece", "error", handmade("legacy_unit_on_tower")),
    ("unit-repeated", "warning", handmade("two_units_on_hex")),
    ("unit-on-lone-hex", "warning", classic("30 7 7 0", "30 7 4 0", "units:", "units:30 7 1 true,")),
    ("unit-on-neutral", "note", handmade("unit_on_neutral")),
    ("unit-starts-ready", "note", classic("1 true", "1 false")),
    ("unit-id", "warning", hd("peasant 0", "peasant -1")),
    ("no-seats", "error", classic("1 1 11", "1 0 0")),
    ("too-few-fractions", "note", handmade("fraction_not_below_quantity")),
    ("humans-out-of-range", "note", handmade("humans_negative")),
    ("first-player-changed", "warning", handmade("chosen_colour_8_neutral")),
    ("human-without-province", "warning", handmade("chosen_colour_absent")),
    ("unknown-difficulty", "warning", classic("general:1", "general:6")),
    ("no-players", "error", hd(HD.split("entities:")[1].split("#")[0], "", "war red aqua 999,", "-")),
    ("unknown-player", "error", hd("human>", "humen>")),
    ("player-never-moves", "error", hd("ai_balancer>red", "ai_hard>red")),
    ("player-skipped", "warning", hd("entities:", "entities:human>gray>G,")),
    ("turn-out-of-range", "note", hd("turn:0", "turn:3")),
    ("players-adjusted", "note", hd("ai_balancer>ice>Ледник,", "")),
    ("unknown-setting", "error", hd("tiny", "world")),
    ("version-zero", "error", hd("def 1", "def 0")),
    ("entry-without-province", "warning", handmade("province_on_neutral")),
    ("entry-overridden", "warning", classic("#relations", "29@5@4@Other@5,#relations")),
    ("province-without-entry", "note", hd("0<2<1<10<Redford,", "")),
    ("capital-added", "note", classic("28 5 0 3", "28 5 0 0")),
    ("capital-replaces", "warning", handmade("no_capital_no_free_hex")),
    ("several-capitals", "note", handmade("two_capitals")),
    ("money-negative", "warning", handmade("money_negative")),
    ("money-overflow", "warning", handmade("money_int_max")),
    ("history-cut-short", "warning", edited(MATCH, "um 3 -2", "mu 3 -2")),
    ("history-stalls", "warning", edited(MATCH, "um 3 -2", "um 3 2")),
    ("history-drifts", "note", edited(MATCH, "pb 2 -4 farm 1 0,", "")),
    ("letter-crashes", "error", hd("basket:0,", "basket:1,rde>aqua>0>,")),
    ("letter-lost", "warning", hd("basket:0,", "basket:1,red>aqua>0>gift@red@null@null@5@0@-@->,")),
    ("bankrupt-at-once", "note", classic("29 5 1 true", "29 5 4 true")),
    ("money-ignored", "note", LEGACY),
    ("money-disagrees", "note", handmade("legacy_money_disagrees")),
    ("name-replaced", "warning", handmade("name_accented")),
    ("name-empty", "note", handmade("name_empty")),
    ("messages-dropped", "warning", handmade("message_very_short")),
    ("message-unreadable", "warning", handmade("message_odd_characters")),
    ("message-long", "note", classic("messages:", f"messages:{'word ' * 50}@")),
    ("relations-without-diplomacy", "warning", handmade("relation_diplomacy_off")),
    ("relation-ignored", "warning", classic(*DIPLOMACY, "relations:", "relations:0 3 1,")),
    ("relation-ignored", "warning", hd("war red aqua", "war red mint")),
    ("relation-overridden", "warning", handmade("relation_conflicting")),
    ("relation-with-itself", "note", classic(*DIPLOMACY, "relations:", "relations:1 1 1,")),
    ("unknown-goal", "error", handmade("goal_unknown")),
    ("decided-at-once", "warning", classic("def 0", "survive_long_enough 1")),
    ("decided-at-once", "warning", classic(*DIPLOMACY, "relations:", "relations:0 1 1,2 1 1,")),
    ("goal-unreachable", "warning", classic("def 0", "destroy_target_kingdom 0")),
    ("goal-unreachable", "warning", classic("def 0", "reach_target_income 1000")),
    ("kingdom-unreachable", "warning", handmade("disconnected_island")),
]
each_case = pytest.mark.parametrize(("code", "severity", "text"), CASES, ids=[case[0] for case in CASES])


def test_every_rule_has_a_case():
    assert {case[0] for case in CASES} == set(RULES)


@each_case
def test_one_cause_gives_one_diagnostic(code, severity, text):
    diagnostics = ac.check(text)
    assert [each.severity for each in diagnostics if each.code == code] == [severity]
    assert [each for each in diagnostics if each.code != code and each.severity != "note"] == []
    assert all(each.line and each.column for each in diagnostics)


@pytest.mark.parametrize(
    ("code", "text"),
    [(code, text) for code, _, text in CASES if RULES[code].repairs and "#gaol" not in text],
    ids=str,
)
def test_a_rule_with_a_repair_is_repaired(code, text):
    fixed = ac.fix(text, unsafe=True)
    assert code in {each.code for each in fixed.applied}
    assert code not in {each.code for each in fixed.remaining}
    assert fixed.ok


@pytest.mark.parametrize("name", HANDMADE)
def test_a_handmade_code_gets_what_it_is_owed(name):
    case = HANDMADE[name]
    worst = min(
        (each.severity for each in ac.check(case["code"])), key=list(ac.Severity).index, default="note"
    )
    allowed = {"error": ["error"], "warning": ["warning"], "no_error": ["warning", "note"], "clean": ["note"]}
    assert worst in allowed[case["expect"]]


@needs_corpus
def test_the_handmade_codes_are_those_that_were_run_in_the_game():
    run = [
        case
        for name in ("handmade", "handmade-more")
        for case in json_lines(CORPUS / "antiyoy" / f"{name}.jsonl")
    ]
    assert [(case["code"], case["expect"]) for case in run] == [
        (each["code"], each["expect"]) for each in HANDMADE.values()
    ]


@needs_corpus
@pytest.mark.parametrize("name", CODES)
def test_no_published_level_has_an_error_or_is_decided_at_once(name):
    for file, code in corpus(name).items():
        assert [
            each for each in ac.check(code) if each.severity == "error" or each.code == "decided-at-once"
        ] == [], file


@needs_corpus
def test_the_code_that_hd_cannot_load_gets_an_error_that_says_why():
    first = ac.check((CORPUS / "antiyoy" / "hd" / UNLOADABLE).read_bytes())[0]
    assert (first.severity, first.code) == ("error", "wrong-separator")


@needs_corpus
def test_a_name_is_called_replaced_exactly_where_the_game_replaced_it():
    for state in json_lines(CORPUS / "antiyoy" / "game-classic.jsonl"):
        code = corpus("classic")[state["file"]]
        board = ac.loads(code).board
        warned = {
            board.province_at(each.positions[0]).hexes[0]
            for each in ac.check(code)
            if each.code == "name-replaced"
        }
        nameless = {tuple(each["anchor"]) for each in state["provinces"] if "name" not in each}
        assert warned == {at for at in nameless if board.province_at(at).name}, state["file"]


def test_a_diagnostic_points_at_its_record_even_in_damaged_text():
    text = classic("#land:", "#land:\n", "units:", "units:\n 40 9 1 true,")
    (found,) = [each for each in ac.check(text) if each.code == "unit-on-sea"]
    assert (found.path, found.positions, found.line) == ("units[0]", ((40, 9),), 2)


def test_a_level_built_in_python_is_checked_by_path():
    (found,) = ac.check(ac.loads(CLASSIC).set_money((32, 5), -1))
    assert (found.code, found.path, found.line) == ("money-negative", "provinces[1]", None)


def test_the_page_of_rules_is_made_from_the_rules():
    assert (ROOT / "docs" / "rules.md").read_text(encoding="utf-8") == catalogue.markdown()
