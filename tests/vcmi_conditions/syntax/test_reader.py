import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings, strategies as st

import vcmi_conditions as vc
from fuzz.fuzz_conditions import exercise
from tests.vcmi_conditions.helpers import VCMI, check, codes
from vcmi_conditions.syntax.reader import ParsedText

# The text, the value that the engine was seen to read from it, and the problems.
DIALECT = [
    ("[1, // two\n 3,]", [1, 3], []),
    ("[1, // a\r 2\n]", [1], []),
    ("{a1: 'x\"y', 2b: 1}", {"a1": 'x"y', "2b": 1}, []),
    ("[+1, .5, 5., 007, 1e2, -3]", [1, 0.5, 5.0, 7, 100.0, -3], []),
    (r'["\" \\ \/ \b \f \n \r \t"]', ['" \\ / \b \f \n \r \t'], []),
    ('["a\\\nb", "c\\\r\nd"]', ["ab", "cd"], []),
    ("[\x01 1\x0b]", [1], []),
    ('["// ,] /*", "#"]', ["// ,] /*", "#"], []),
    ('{"a#override": 1}', {"a": 1}, []),
    ('{"a#x": 1}', {"a": 1}, ["unknown-flag"]),
    ('[1 2 {"a": 1 "b": 2}]', [1, 2, {"a": 1, "b": 2}], ["missing-comma"] * 3),
    ("[1, /* x */ 2,\n 3]", [1, 3], ["block-comment"]),
    ("[1, / x 2,\n 3]", [1, 3], ["single-slash"]),
    ('["a""b", "c" "d"]', list("abcd"), ["missing-comma"] * 2),
    ('{"a": "x""b": "y" c: "z"}', {"a": "x", "b": "y", "c": "z"}, ["missing-comma"] * 2),
    ("[1,\n<<<<<<< HEAD\n2]", [1], ["merge-conflict"]),
    ("[1,\n=======\n2]", [1], ["merge-conflict"]),
    ("[1, <<<<<<< 2]", [1], ["syntax-error"]),
    (r'["\u00e9", "\x41"]', ["u00e9", "x41"], ["bad-escape"] * 2),
    (r"['a\', 'b']", ["a", "b"], ["bad-escape"]),
    ('["a\tb"]', ["ab"], ["control-character"]),
    ('["a\r\n, "b"]', ["a", "b"], ["unclosed-string"]),
    ('{"a": 1, "a": 2}', {"a": 2}, ["duplicate-key"]),
    ('{"a": [1], "a": [2]}', {"a": [1, 2]}, ["duplicate-key"]),
    ('{"a": {"b": [1], "c": 1}, "a": {"b": [2]}}', {"a": {"b": [1, 2], "c": 1}}, ["duplicate-key"]),
    ("[fort, town, nix, true, -]", [False, True, None, True, 0], ["bare-word"] * 4),
    ("[1] 2", [1], ["trailing-text"]),
    (f"[{2**64 + 3}]", [3], ["number-too-large"]),
    ("[1,,2]", [1], ["syntax-error"]),
    ('{"a": [1}', {"a": [1]}, ["syntax-error"]),
    ('{"a": {"b": 1', {"a": {"b": 1}}, ["syntax-error"]),
    ("[,]", [], ["syntax-error"]),
    ("", None, ["syntax-error"]),
]


@pytest.mark.parametrize("bulk", [True, False])
@pytest.mark.parametrize(("text", "value", "problems"), DIALECT)
def test_the_dialect_reads_as_in_the_engine(text, value, problems, bulk):
    reading = ParsedText(text, bulk=bulk)
    assert repr(reading.value) == repr(value)
    assert [problem.rule.code for problem in reading.problems.listed] == problems


@pytest.mark.parametrize(
    "inside",
    [
        '"a" 1',
        "a_b: 1",
        "$a: 1",
        '"a": 1E2',
        '"a":\xa01',
        '# no\n"a": 1',
        '"a": 0x1F',
        '"a": NaN',
        '"a": Infinity',
    ],
)
def test_what_stops_the_engine_is_an_error(inside):
    assert [each.severity for each in check(f"{{{inside}}}")] == ["error"]


@pytest.mark.parametrize(
    ("text", "fix"),
    [('[ // a\r"b"\r]', "LF or CRLF"), ('```json\n["a"]\n```', "Markdown"), ('{\n"a": [1}', "[ of line 2")],
)
def test_a_syntax_error_points_to_its_cause(text, fix):
    assert fix in check(text)[0].fix


@pytest.mark.parametrize(
    ("value", "severity", "column"),
    [
        ('"An "old" town"', "error", 11),
        ('"An " old " town"', "error", 11),
        ('"""Archery"" skill"', "error", 8),
        ('["An "old" town"]', "error", 12),
        ('["A ""b"" c"]', "warning", 11),
    ],
)
def test_an_unescaped_quote_is_the_one_finding(value, severity, column):
    (found,) = check(f'{{"a": {value}, "b": ["c,]"]}}')
    assert (found.code, found.severity, found.column) == ("unescaped-quote", severity, column)


@pytest.mark.parametrize("padding", [*range(3830, 3850), *range(4080, 4100, 3), 20_000])
def test_tokens_and_containers_that_cross_the_edge_of_a_window(padding):
    long = "x" * padding
    for bulk in (True, False):
        parsed = ParsedText(
            f'[{" " * padding}12.5e1 "{long}", ["{long[:-2820]}", true], // {long}\n-7]', bulk=bulk
        )
        assert parsed.value == [125.0, long, [long[:-2820], True], -7]
        assert [each.offset for each in parsed.problems.listed] == [padding + 8]


def test_the_engine_logs_32_containers():
    assert codes('{"a":' + "[" * 30 + "]" * 30 + "}") == []
    assert codes('{"a":' + "[" * 31 + "]" * 31 + "}") == ["deep-nesting"]


def test_positions_inside_plain_text():
    text = '{ // é\r\n "x": {"requires": ["allOf",\r\n\t["a"], ["a"],]}}'
    (found,) = check(text)
    assert (found.code, found.line, found.column, found.path) == ("repeated-operand", 3, 9, "/x/requires/2")


@pytest.mark.parametrize(
    "text",
    [
        '\ufeff["anyOf", ["é"], ["b"]]',
        '["anyOf", ["é"], ["b"]]'.encode("utf-16"),
        '["anyOf"\xa0["\\u00e9"] /* one\n two */ ["b"]],',
        "\"requires\" : ['anyOf', ['é'], ['b'],],",
        '"condition" ["anyOf" ["é"], ["b"]]',
        '"win" : {"condition" : ["anyOf", ["é"], ["b"]], "effect" : {}}',
        'anything : ["anyOf", ["é"], ["b"]]',
    ],
)
def test_loads_takes_every_spelling_whose_meaning_is_certain(text):
    assert vc.to_json(vc.loads(text)) == ["anyOf", ["é"], ["b"]]


@pytest.mark.parametrize(
    ("text", "code", "column"),
    [
        ('["allOf", [fort]]', "bare-word", 12),
        ('["a"] ["b"]', "trailing-text", 7),
        ('["allOf", "a"]', "malformed-node", 11),
        ('["a", "b"]', "missing-operator", 7),
        ('["AllOf", ["a"]]', "unknown-operator", 2),
        ('["daysPassed", {"value": "7"}]', "wrong-type", 17),
        ('["control", {"position": [1, 2]}]', "bad-position", 14),
        ("[“a”]", "syntax-error", 2),
        (b'["\xe9"]', "invalid-utf8", 3),
        ('"victory": ["a"], "lose": ["b"]', "several-trees", None),
        ('"limiters": ["IS_UNDEAD"]', "not-a-tree", None),
    ],
)
def test_loads_names_the_place_and_cause_of_a_doubt(text, code, column):
    with pytest.raises(vc.ConditionError) as caught:
        vc.loads(text, kind="objective")
    assert [(each.code, each.column) for each in caught.value.diagnostics] == [(code, column)]


text = st.text(
    st.characters(codec="utf-8", min_codepoint=32, exclude_characters="#") | st.sampled_from("\n\t\\")
)
plain = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**63 - 1)
    | st.floats(allow_nan=False, allow_infinity=False)
    | text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(text, inner, max_size=3),
    max_leaves=6,
)


@given(text, st.dictionaries(text, plain, max_size=3))
def test_written_json_is_standard_and_safe_for_the_engine(name, fields):
    value = ["anyOf", [f"x{name}", fields], ["b"]]
    written = vc.dumps(vc.from_json(value))
    reading = ParsedText(written)
    assert (json.loads(written), reading.value, reading.problems.listed) == (value, value, [])


@pytest.mark.parametrize(
    "leaf", [vc.Leaf("a", {"x": "\x1b"}), vc.Leaf("a", {"x": {"#y": 1}}), vc.Leaf("a", {"x": "\ud800"})]
)
def test_the_writer_names_a_field_that_the_dialect_cannot_hold(leaf):
    with pytest.raises(vc.ConditionError, match="/1/x"):
        vc.dumps(leaf)


PIECES = [
    *"[]{},:\"'\\\n #<>-",
    "//",
    "/*",
    "*/",
    '"a"',
    '"allOf"',
    '["a"]',
    '"requires":',
    "1",
    "E",
    "\\u0041",
    "f",
]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PIECES), max_size=14))
def test_any_text_gives_a_value_or_our_error(pieces):
    exercise("".join(pieces).encode())
    exercise(f"[{''.join(pieces)}]".encode())


@pytest.mark.parametrize(
    "path", [path for path in sorted(VCMI.rglob("*")) if path.is_file()], ids=lambda path: path.name
)
def test_the_fuzzers_seeds(path):
    exercise(path.read_bytes())


def test_many_threads_parse_at_once():
    texts = [f'["anyOf" {" " * n}["a{n}", {{v: {n}}}] {"[`b`] " * n}]'.replace("`", "'") for n in range(60)]

    def work(text):
        return vc.to_json(vc.loads(text)), sum(each.code == "missing-comma" for each in vc.check(text))

    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(work, texts))
    assert results == [(["anyOf", [f"a{n}", {"v": n}], *[["b"]] * n], n + 1) for n in range(60)]
