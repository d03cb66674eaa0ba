import copy
import io
import json
import pickle
import zipfile

import pytest

import vcmi_conditions as vc
from _lintkit.limits import MAX_DOCUMENT_BYTES
from tests.vcmi_conditions.helpers import VCMI, check_paths, codes, event, header, town, write


def nested(levels, operators=("allOf", "anyOf", "noneOf")):
    value = ["a"]
    for level in range(levels - 1):
        value = [operators[level % len(operators)], value, [f"b{level % 150}"]]
    return value


def deep_fields(levels):
    return ["a", {"x": json.loads("[" * (levels - 2) + "]" * (levels - 2))}]


@pytest.mark.parametrize("kind", [None, "objective"])
@pytest.mark.parametrize(
    "value", [nested(200), nested(200, ["noneOf"]), deep_fields(200)], ids=["mixed", "noneOf", "fields"]
)
def test_nesting_at_the_limit_works_in_every_operation(value, kind):
    tree = vc.from_json(value, kind)
    for other in (
        vc.loads(vc.dumps(tree), kind),
        pickle.loads(pickle.dumps(tree)),
        copy.deepcopy(tree),
        tree.map(lambda leaf: leaf),
    ):
        assert (other, hash(other), repr(other)) == (tree, hash(tree), repr(tree))
    assert vc.to_json(tree) == value
    assert vc.predicate(tree)(set()) is vc.evaluate(tree, lambda _: False)
    assert vc.equivalent(tree, vc.simplify(tree))
    assert vc.evaluate(tree, vc.witness(tree).get)
    assert vc.smallest_changes(tree, lambda leaf: leaf.name > "b5")
    assert vc.explain(tree)
    assert "too-deep" not in codes(json.dumps(value))


@pytest.mark.parametrize("name", ["check", "list", "explain", "simplify", "format", "plan", "graph", "eval"])
def test_nesting_at_the_limit_works_in_every_command(command, name):
    others = {f"b{n}": {"id": 200 + n} for n in range(150)}
    value = town(fort={"requires": nested(195, ["allOf", "anyOf"])}, **others) | header(e=event(nested(197)))
    extra = {"plan": ["fort"], "eval": [VCMI / "state.json"]}.get(name, [])
    status, out, _ = command(name, "-", *extra, stdin=json.dumps(value).replace('"a"]', '"a"] // c\n'))
    assert (status, bool(out)) == (0, True)


@pytest.mark.parametrize(
    "text",
    [json.dumps(nested(201)), json.dumps(deep_fields(201)), "[" * 10**6, '{"a":' * 10**5],
    ids=range(4),
)
def test_deeper_text_is_refused(text):
    with pytest.raises(vc.ConditionError, match="limit of 200"):
        vc.loads(text)
    assert codes(text) == ["deep-nesting", "too-deep"]


def test_deeper_values_are_refused():
    endless = ["allOf"]
    endless.append(endless)
    for value in (nested(201), nested(5000), deep_fields(201), endless, ["a", {"x": endless}]):
        with pytest.raises(vc.ConditionError, match="limit of 200"):
            vc.from_json(value)
    with pytest.raises(vc.ConditionError, match="limit of 200"):
        vc.AnyOf(vc.from_json(nested(200)))


@pytest.mark.parametrize("number", ["9" * 1000, "9" * 100_000, "1e999", "9" * 5000 + ".5"], ids=range(4))
def test_huge_numbers(number):
    text = f'["constValue", {{"value": {number}}}]'
    assert codes(text) == ["number-too-large"]
    with pytest.raises(vc.ConditionError, match="64 bits"):
        vc.loads(text)


def test_huge_numbers_in_values_and_versions():
    with pytest.raises(vc.ConditionError, match="64 bits"):
        vc.from_json(["a", {"value": 10**5000}])
    assert codes({"modType": "", "compatibility": {"min": "9" * 5000}}) == ["bad-version"]
    assert codes(["haveBuilding", {"type": "9" * 5000}]) == ["building-by-name"]


def test_a_huge_file_is_refused(command, tmp_path):
    with (path := tmp_path / "big.json").open("wb") as file:
        file.truncate(MAX_DOCUMENT_BYTES + 1)
    status, out, _ = command("check", path)
    assert (status, "limit of 64 MiB" in out) == (1, True)


def test_a_zip_bomb_is_refused_whatever_size_it_states():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("header.json", bytes(MAX_DOCUMENT_BYTES + 1))
    honest = buffer.getvalue()
    assert codes(honest) == ["too-large"]
    assert codes(
        honest.replace((MAX_DOCUMENT_BYTES + 1).to_bytes(4, "little"), (9).to_bytes(4, "little"))
    ) == ["bad-archive"]


def test_a_fault_in_every_record_is_listed_up_to_a_point():
    found = vc.check('{"a": [' + "1 " * 10_100 + "]}")
    assert (len(found), "not listed" in found[-1].message) == (10_000, True)
    assert codes("[" + "," * 10**6) == ["syntax-error"]


def test_link_loops(command, tmp_path):
    write(tmp_path / "m/mod.json", {"modType": "Town", "factions": ["loop/loop/knot", "../mod"]})
    (tmp_path / "m/content").symlink_to(tmp_path / "m")
    (tmp_path / "m/loop").symlink_to(tmp_path / "m")
    (tmp_path / "m/knot.json").symlink_to(tmp_path / "m/knot.json")
    assert check_paths(command, tmp_path) == [("missing-file", "warning")] * 2


@pytest.mark.parametrize(("item", "count"), [("[],", 2_000_000), ("{},", 2_000_000), ("1,", 4_000_001)])
def test_too_many_values_are_refused(item, count):
    assert codes(f"[{item * count}]") == ["too-large"]


@pytest.mark.parametrize("item", ["1 ", "1, / a\n"])
def test_reading_stops_beyond_the_limit_of_problems(monkeypatch, item):
    monkeypatch.setattr("vcmi_conditions.syntax.reader.MOST_PROBLEMS", 5)
    extra = item == "1 "
    assert "too-large" not in codes('{"a": [' + item * (5 + extra) + "]}")
    assert "too-large" in codes('{"a": [' + item * (6 + extra) + "]}")


@pytest.mark.parametrize("most", range(4, 16))
def test_reading_stops_at_any_token_beyond_the_limit(monkeypatch, most):
    monkeypatch.setattr("vcmi_conditions.syntax.reader.MOST_TOKENS", most)
    text = '{"a": [' + "{'b': 1, 'c' 2}, " * 5 + "]}"
    assert codes(text)[-1] == "too-large"
    with pytest.raises(vc.ConditionError, match=f"limit of {most} tokens"):
        vc.Document(text)


def test_text_beyond_the_limit_of_comments_is_not_misread(monkeypatch):
    monkeypatch.setattr("vcmi_conditions.syntax.fast_path._MOST_PIECES", 3)
    assert vc.loads('["allOf",' + '["a"], // c\n' * 9 + "]") == vc.AllOf(*[vc.Leaf("a")] * 9)
