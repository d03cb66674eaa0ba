import io
import json
import zipfile

import pytest
from hypothesis import given, settings, strategies as st

import vcmi_conditions as vc
from tests.vcmi_conditions.helpers import VCMI


def requires(tree):
    return f'{{"x": {{"requires": {tree}}}}}'


SAFE = [
    ('{"a": 1 // one\r\n "b": [1 2]}', '{"a": 1, // one\r\n "b": [1, 2]}', ["missing-comma"] * 2),
    ('{"a": {"b": 1}, "a": {"c": 1}\n"d": 1}', '{"a": {"b": 1}, "a": {"c": 1},\n"d": 1}', ["missing-comma"]),
    ('{"a" 1}', '{"a": 1}', ["missing-colon"]),
    ("{ # note\na_b:\xa01E2}", '{ // note\n"a_b": 1e2}', ["foreign-syntax"] * 4),
    ('{"a": 1}, ', '{"a": 1} ', ["trailing-text"]),
    ('{"a": 1 / one\n}', '{"a": 1 // one\n}', ["single-slash"]),
    ('{"a": 1 /* one */\n}', '{"a": 1 // one\n}', ["block-comment"]),
    ('{\r\n/* one */ "a": 1}', '{\r\n// one\r\n "a": 1}', ["block-comment"]),
    ('{/* the\n\tfirst, To\n*/\n"a": 1}', '{// the\n\t// first, To\n//\n"a": 1}', ["block-comment"]),
    (r'{"a": "\u00e9\ud83d\ude00 \u0022"}', r'{"a": "é😀 \""}', ["bad-escape"] * 2),
    (r'{"a": "it\'s"}', '{"a": "it\'s"}', ["bad-escape"]),
    ('{"a": "b\x01"}', '{"a": "b"}', ["control-character"]),
    ('{"a": True, "b": NULL}', '{"a": true, "b": null}', ["syntax-error"] * 2),
    ('{“a”: “b”, "c": "“d”"}', '{"a": "b", "c": "“d”"}', ["syntax-error"]),
    ('{ // a\r"b": 1\r}', '{ // a\n"b": 1\n}', ["syntax-error"]),
    ('\ufeff{"a": 1 "b": 2}', '\ufeff{"a": 1, "b": 2}', ["missing-comma"]),
    ('{"a": "b"//"c" or "d"\n"e": 1}', '{"a": "b",//"c" or "d"\n"e": 1}', ["missing-comma"]),
    ('{\n#note\n"a": 1}', '{\n//note\n"a": 1}', ["foreign-syntax"]),
    ('["noneOf", "isHuman", {"value": 1}]', '["noneOf", [ "isHuman", {"value": 1} ]]', ["malformed-node"]),
    (requires("[fort]"), requires('["fort"]'), ["bare-word"]),
    (
        requires("[anyOf [a], [b]]"),
        requires('["anyOf", ["a"], ["b"]]'),
        ["syntax-error"] * 3 + ["missing-comma"],
    ),
    (requires('["anyOf", "fort"]'), requires('["anyOf", [ "fort" ]]'), ["malformed-node"]),
    (
        requires('["AllOf", "a", "b"]'),
        requires('["allOf", [ "a" ], [ "b" ]]'),
        ["unknown-operator"] + ["malformed-node"] * 2,
    ),
    (
        requires('["noneOf", ["noneOf", ["a"]]]'),
        requires('["noneOf", [ "allOf", ["noneOf", ["a"]] ]]'),
        ["nested-none-of"],
    ),
]


@pytest.mark.parametrize(("text", "expected", "codes"), SAFE)
def test_safe_repairs(text, expected, codes):
    fixed = vc.fix(text)
    assert (fixed.text, [each.code for each in fixed.applied], fixed.ok) == (expected, codes, True)
    assert fixed.to_bytes() == expected.encode()
    assert vc.fix(expected).applied == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{"a": "An "old" town", "b": "5" tall"}', r'{"a": "An \"old\" town", "b": "5\" tall"}'),
        ('{"a": "Improves ""Archery"" a little"}', r'{"a": "Improves \"Archery\" a little"}'),
        ('{"a": "say "hi"",\n"b": 1}', '{"a": "say \\"hi\\"",\n"b": 1}'),
        ('{"a": "say "hi", "bye" now"}', r'{"a": "say \"hi\", \"bye\" now"}'),
        ('{"a": ["Fixed "Archery" skill", "b"]}', r'{"a": ["Fixed \"Archery\" skill", "b"]}'),
        ('{"a": ["Fixed "fire" spell"]}', r'{"a": ["Fixed \"fire\" spell"]}'),
        ('{"a": "open,\r\n"b": 1}', '{"a": "open",\r\n"b": 1}'),
        (r'{"a": "config\data"}', r'{"a": "config\\data"}'),
        ('{"a": "b\tc"}', r'{"a": "b\tc"}'),
        ('{"a": flase, "b": fort, "c": None}', '{"a": false, "b": "fort", "c": null}'),
        ('{"a": "see "https://x.org" now"}', r'{"a": "see \"https://x.org\" now"}'),
        ('{"a": ["b", #ff0000\n]}', '{"a": ["b", //ff0000\n]}'),
        ('["daysPassed", {"value": thirty}]', '["daysPassed", {"value": "thirty"}]'),
        ('{"a": 1#, "b": 2\n}', '{"a": 1//, "b": 2\n}'),
        ('{/ "a": 1\n}', '{ "a": 1\n}'),
        ('{/*\n"a": 1\n*/\n}', '{//\n// "a": 1\n//\n}'),
        ('```json\n{"a": 1}\n```\n', '{"a": 1}\n'),
        (requires('["a", "b"]'), requires('["allOf", [ "a" ], [ "b" ]]')),
        (requires('[["a"], ["b"]]'), requires('["allOf", ["a"], ["b"]]')),
        (requires('["or", ["a"], ["b"]]'), requires('["anyOf", ["a"], ["b"]]')),
        ('{"requirements#override": ["fort"]}', '{"requires#override": ["fort"]}'),
        (requires("[]"), requires('[ "allOf" ]')),
    ],
)
def test_a_guess_needs_unsafe(text, expected):
    cautious = vc.fix(text)
    assert (cautious.text, cautious.applied, cautious.remaining) == (text, [], vc.check(text))
    assert vc.fix(text, unsafe=True).text == expected


@pytest.mark.parametrize(
    "text",
    [
        '{"a": [1, 2 "b": 3}',
        '{\nrequires" : [ "a" ],\n"b": 1}',
        '{"a": [text/a.json",\n"b"]}',
        requires('["allOf", [fort"], ["a"], ["b"]]'),
        '{"a": 1\n<<<<<<< HEAD\n"b": 1\n=======\n"b": 2\n>>>>>>> other\n}',
        '{"a": <fill in>, "b": 1 "c"}',
        r'{"a\u0023": "\u0001\ud800"}',
        '{"a": 1 /* never closed\n}',
        '{"a": "https:"//x.org",\n"b": 1}',
        '["destroy", {"type": "hero", "position": ["1", <y> "2", 0]}]',
        requires('["allOf", "AnyOf", ["a"], ["b"]]'),
        requires('["allOf", "fort, tavern"]'),
        requires('["allOf", /* later */ [],\n["a"]]'),
        requires('["anyOf", ["c"]], "requires": ["a"]'),
    ],
)
def test_what_cannot_be_repaired_is_left(text):
    assert vc.fix(text).text == text


def test_a_value_with_a_comment_in_it_is_not_written_anew():
    text = '["destroy", {"type": "hero", "position": ["1", # of Orrin\n2, 0]}]'
    assert vc.fix(text).text == text.replace("#", "//")


def test_curly_quotes_inside_curly_quotes_stay():
    assert vc.fix("{“a”: “say “hi” now”}").text == '{"a": “say “hi” now”}'


def test_a_quote_before_the_slashes_of_a_url_is_named():
    (found,) = vc.check('{"a": "https:"//x.org",\n"b": 1}')
    assert found.fix.endswith("before //; if the text goes on, remove or escape that quote")


def test_a_repair_that_brings_an_error_does_not_hold_up_the_others():
    text = '{"a": 1 "x": {"requires": ["allOf", /* later */ [],\n["a"]]}}'
    assert vc.fix(text).text == text.replace("1 ", "1, ")


def test_bytes_keep_their_encoding_unless_the_engine_cannot_read_it():
    assert vc.fix(b'\xef\xbb\xbf{"a": "\xe9" "b": 1}').to_bytes() == b'\xef\xbb\xbf{"a": "\xe9", "b": 1}'
    assert vc.fix('{"a": "é" "b": 1}'.encode("utf-16")).to_bytes() == '{"a": "é", "b": 1}'.encode()


def test_a_map_keeps_its_other_members():
    header = (VCMI / "header.json").read_text("utf-8")
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("header.json", header.replace('"allOf",', '"allOf"'))
        archive.writestr("script.lua", "-- mine")
    with zipfile.ZipFile(io.BytesIO(vc.fix(buffer.getvalue()).to_bytes())) as archive:
        assert (archive.read("header.json").decode(), archive.read("script.lua")) == (header, b"-- mine")


def test_more_problems_than_are_listed_are_all_repaired():
    assert json.loads(vc.fix('{"a": [' + "1 " * 10_002 + "]}").text) == {"a": [1] * 10_002}


@settings(max_examples=60)
@given(st.data())
def test_any_lost_commas_come_back(data):
    text = (VCMI / "header.json").read_text("utf-8")
    commas = [at for at in range(len(text)) if text.startswith(",\n", at)]
    lost = data.draw(st.sets(st.sampled_from(commas)))
    assert vc.fix("".join(each for at, each in enumerate(text) if at not in lost)).text == text


def test_an_8_bit_file_is_never_written_in_two_encodings():
    content = '{"a": "café" "b": "caf\\u00e9"}'.encode("cp1252")
    fixed = vc.fix(content, unsafe=True)
    assert fixed.to_bytes() == content.replace(b'" "b', b'", "b')
    assert [each.code for each in fixed.remaining] == ["invalid-utf8", "bad-escape"]
    document = vc.Document('{"name": "café", "triggeredEvents": {}}'.encode("cp1252"))
    with pytest.raises(vc.ConditionError, match="two encodings"):
        document.with_event(vc.Event("won", vc.Objective("standardWin"), message="Gagné"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{"caf\\u00e9": 1, "café": "\\u00e8"}', '{"caf\\u00e9": 1, "café": "è"}'),
        ('["daysPassed", {"Value": 3, "VALUE": 4}]', '["daysPassed", {"value": 3, "VALUE": 4}]'),
    ],
)
def test_no_repair_repeats_a_key(text, expected):
    assert vc.fix(text).text == expected


def test_only_limits_the_repairs_to_the_findings_given():
    text = '["anyOf" ["daysPased", {"value": 3}], ["standardWinn"]]'
    findings = vc.check(text)
    assert [each.code for each in findings] == ["missing-comma", "unknown-objective", "unknown-objective"]
    fixed = vc.fix(text, unsafe=True, only=findings[2:])
    assert (fixed.text, fixed.applied) == (text.replace("Winn", "Win"), findings[2:])
    assert vc.fix(text, unsafe=True, only=[]).text == vc.fix(text, only=findings[2:]).text == text


def test_only_still_repairs_the_error_that_its_repair_brings():
    text = requires('["AllOf", "fort"]')
    assert vc.fix(text, unsafe=True, only=vc.check(text)[:1]).text == requires('["allOf", [ "fort" ]]')
