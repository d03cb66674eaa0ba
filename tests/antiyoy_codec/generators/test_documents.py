import json

import pytest
from hypothesis import given, settings, strategies as st

from antiyoy_codec.generators import GenerationError, InputError, documents, from_json, load, save, to_json
from antiyoy_codec.generators.terrain import Terrain
from tests.paths import FIXTURES

SAMPLE = FIXTURES / "generators" / "terrain-v1.json"


def small(**changes):
    return {
        "kind": "terrain",
        "version": 1,
        "width": 3,
        "height": 2,
        "seed": 5,
        "legend": {"g": "grass", "R": "road"},
        "rows": ["ggg", "RRR"],
        "origin": [4, -2],
        "roughness": 1,
        "water_level": 0.25,
        "feature_size": 8,
        "road": [[0, 1], [1, 1], [2, 1]],
        "rivers": [],
        **changes,
    }


def test_tiles_are_known_by_name_whatever_their_symbols():
    terrain = from_json(small())
    assert isinstance(terrain, Terrain)
    assert terrain.rows() == ["...", "###"]
    assert (terrain.seed, terrain.origin, terrain.road) == (5, (4, -2), ((0, 1), (1, 1), (2, 1)))


def test_the_frozen_sample_is_written_back_byte_for_byte(tmp_path):
    terrain = load(SAMPLE)
    save(terrain, tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == SAMPLE.read_bytes()
    assert to_json(terrain) == json.loads(SAMPLE.read_bytes())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_file_saved_by_another_editor_loads(tmp_path, encoding):
    (tmp_path / "map.json").write_text(SAMPLE.read_text(), encoding, newline="\r\n")
    assert load(tmp_path / "map.json") == load(SAMPLE)


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({"format": "classic"}, "not a generated map"),
        (small(kind="os"), 'kind must be "terrain" or "world", not "os"'),
        ({"kind": "terrain", "version": 1, "width": 1, "height": 1}, 'has no "seed", "legend" and "rows"'),
        (small(version=2), "has version 2, and this release reads version 1"),
        (small(width=10**9), "width must be a whole number from 1 to 8192"),
        (small(height=3), "has 2 rows, but its height is 3"),
        (small(seed=1.5), "seed must be"),
        (small(rows="ggg"), "rows must be a list"),
        (small(rows=["ggg", 7]), r"rows\[1\] must be a string"),
        (small(rows=["ggg", "gg"]), r"rows\[1\] has 2 tiles, but the map's width is 3"),
        (small(rows=["ggg", "gg?"]), r'rows\[1\]\[2\]: "\?" is not in the legend'),
        (small(rows=["gé\ud800", "ggg"]), r'rows\[0\]\[1\]: "é" is not in the legend'),
        (small(legend={"gg": "grass"}), '"gg" is not one ASCII character'),
        (small(legend={"g": "gras"}), 'no tile is named "gras"; did you mean "grass"'),
        (small(legend={"g": "\x1b[2J"}), r'no tile is named "\\x1b\[2J"'),
        (small(road=[[3, 0]]), r"road\[0\]: the map has no tile at 3, 0"),
        (small(rivers=[[[0, 0], [1]]]), r"rivers\[0\]\[1\] must be two numbers"),
        (small(water_level=None), "water_level must be"),
    ],
)
def test_a_wrong_document_is_explained(document, message):
    with pytest.raises(InputError, match=message):
        from_json(document)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "line 1, column 1: this is not JSON"),
        (b'{\n "kind": terrain}', "line 2, column 10: this is not JSON"),
        (b'{"kind": "\xe9"}', "character 11 is not UTF-8"),
        (b"\x89PNG\r\n", "only a map saved as .json loads back"),
        (b"[" * 201 + b"]" * 201, "nests deeper than 200"),
        (b"[" * 100_000, "nests deeper than 200|not JSON"),
        (b"[" + b"9" * 5000 + b"]", "not a generated map"),
        (b"[" + b"[]," * 2_100_000 + b"0]", "over 4,000,000 values"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_a_wrong_file_is_named_and_explained(tmp_path, data, message):
    (tmp_path / "bad.json").write_bytes(data)
    with pytest.raises(InputError, match=rf"bad\.json: .*({message})"):
        load(tmp_path / "bad.json")


def test_whole_numbers_may_be_written_with_a_point(tmp_path):
    (tmp_path / "map.json").write_text(json.dumps(small(version=1.0, width=3.0, origin=[4.0, -2.0])))
    assert load(tmp_path / "map.json") == from_json(small())


def test_a_huge_file_is_refused(tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(2**26 + 1)
    with pytest.raises(InputError, match="limit for a JSON document is 64 MiB"):
        load(tmp_path / "huge.json")


def test_nesting_at_the_limit_loads(tmp_path):
    (tmp_path / "deep.json").write_text(json.dumps(small(notes=json.loads("[" * 199 + "]" * 199))))
    assert load(tmp_path / "deep.json") == from_json(small())


@pytest.mark.parametrize("limit", ["MAX_DOCUMENT_BYTES", "MAX_VALUES"])
def test_what_could_not_be_loaded_is_not_saved(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(documents, limit, 30)
    with pytest.raises(GenerationError, match="too large to load back"):
        save(from_json(small()), tmp_path / "map.json")
    assert not list(tmp_path.iterdir())


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=1), inner, max_size=2),
    max_leaves=6,
)


@settings(max_examples=400)
@given(key=st.sampled_from(list(small())), value=anything)
def test_any_member_may_hold_anything(key, value):
    try:
        terrain = from_json(small(**{key: value}))
    except InputError:
        return
    assert from_json(to_json(terrain)) == terrain
