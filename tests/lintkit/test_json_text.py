import json

import pytest
from hypothesis import given, strategies as st

from _lintkit.json_text import JsonError, JsonLimitError, JsonOffsets, parse_json
from _lintkit.json_writing import pretty_json, update_json


@pytest.mark.parametrize(
    ("marked", "cause"),
    [
        ('^// mine\n{"a": 1}', "a comment"),
        ('{"a": 1, ^/* two */ "b": 2}', "a comment"),
        ('{"a": "http://x" ^# mine\n}', "a comment"),
        ('{"a": 1}\n^// end', "a comment"),
        ('{"a": 1^,\r\n}', "a trailing comma"),
        ('{"a": [1, 2^, ]}', "a trailing comma"),
        ("{^“a”: 1}", "curly quotes"),
        ('{"a": ^„x“}', "curly quotes"),
        ('{"a^”: 1, "b": 2}', "curly quotes"),
        ('{"a": "x^”,\n"b": 2}', "curly quotes"),
        ("{^'a': 1}", "single quotes"),
        ("{^a: 1}", "key has no quotes"),
        ('{"a": ^True}', "true, false and null"),
        ('{"a":^\xa01}', "no-break"),
        ('{"a": "“x”" ^"b": 2}', "expecting ',' delimiter"),
        ('{"a": [1^', "cut short"),
        ("^", "empty"),
        ('{"a": 1, "b": {"a": 2}, "c": "a", ^"a": 3}', 'the key "a" twice'),
        ('{"a": 1, ^"\\u0061" : 1}', 'the key "a" twice'),
        ('[{"a": "}"}, {"a": 1, ^"a": 1}]', 'the key "a" twice'),
    ],
)
def test_a_mistake_is_named_at_its_place(marked, cause):
    with pytest.raises(JsonError, match=cause) as caught:
        parse_json(marked.replace("^", ""), 100)
    assert caught.value.offset == marked.index("^")


def test_the_same_marks_inside_a_string_are_no_mistake():
    assert parse_json('{"a": "// “x”, ] # \\""}', 100) == {"a": '// “x”, ] # "'}


def test_whole_numbers_are_integers_while_a_float_holds_them_exactly():
    numbers = parse_json("[3.0, 1e2, 3.5, 9007199254740991.0, 9007199254740992.0]", 100)
    assert list(map(type, numbers)) == [int, int, float, int, float]


def test_the_limits_at_their_boundaries():
    assert parse_json("[1,2,3]", 3) == [1, 2, 3]
    with pytest.raises(JsonLimitError, match="over 2 values"):
        parse_json("[1,2,3]", 2)
    assert parse_json("[" * 200 + '"[["' + "]" * 200, 999)
    with pytest.raises(JsonLimitError, match="deeper than 200") as caught:
        parse_json("[" * 201 + "]" * 201, 999)
    assert caught.value.offset == 200


@pytest.mark.parametrize(
    ("path", "rest"), [([], '{"a'), (["a", 1, "b"], "2}"), (["a", 5, "b"], "[1"), (["a", 0, "b"], "1,")]
)
def test_a_path_leads_to_its_value_or_as_near_as_it_can(path, rest):
    text = ' {"a" : [1, {"b": 2}]}'
    assert text[JsonOffsets(text).of(path) :].startswith(rest)


def test_pretty_json_gives_each_record_a_line():
    value = {"a": {"b": "é"}, "c": [1, 2], "d": [{"e": 1}, {}], "f": {"g": ["h"]}}
    rest = '  "c": [1, 2],\n  "d": [\n    {"e": 1},\n    {}\n  ],\n'
    rest += '  "f": {\n    "g": [\n      "h"\n    ]\n  }\n}\n'
    assert pretty_json(value) == '{\n  "a": {"b": "é"},\n' + rest
    assert (
        pretty_json(value, ascii_only=True, open_levels=2) == '{\n  "a": {\n    "b": "\\u00e9"\n  },\n' + rest
    )


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        ({"b": 5}, "1.0", "5"),
        ({"c": [{"n": "中"}]}, ',\r\n\t\t{"n":"я"}', ""),
        ({"c": [{"n": "中"}, {"n": "я中"}]}, '"я"', '"я\\u4e2d"'),
        ({"c": [{"n": "中"}, {"n": "я"}, 7]}, '"я"}', '"я"},\r\n\t\t7'),
        ({"implied": 1}, "\t]", '\t],\r\n\t"implied": 1'),
    ],
)
def test_an_update_changes_nothing_else(change, old, new):
    text = (
        '{\r\n\t"$": 0,\r\n\t"b" : 1.0,\r\n\t"c": [\r\n\t\t{"n":"\\u4e2d"},\r\n\t\t{"n":"я"}\r\n\t]\r\n}\r\n'
    )
    meaning = {"b": 1, "c": [{"n": "中"}, {"n": "я"}], "implied": 0}
    assert update_json(text, meaning, meaning | change) == text.replace(old, new)


KEYS = st.sampled_from("abc")
VALUES = st.recursive(
    st.none() | st.integers(0, 2) | st.text("é,]", max_size=2),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner),
    max_leaves=8,
)


@given(st.dictionaries(KEYS, VALUES), st.dictionaries(KEYS, VALUES), st.sampled_from([None, 2]))
def test_an_updated_text_holds_the_new_value(old, new, indent):
    assert json.loads(update_json(json.dumps(old, indent=indent), old, new)) == new
