import tomllib

import pytest

from antiyoy_codec.generators import InputError
from antiyoy_codec.generators.world import Range, WorldSettings, load_settings, save_settings
from tests.paths import FIXTURES

TEXT = '# Île\nversion = 1\n[large]\ncount = [1, 2]\nsize = "10%"\n'


@pytest.fixture
def read(tmp_path):
    def read(data):
        (path := tmp_path / "my.toml").write_bytes(data.encode() if isinstance(data, str) else data)
        return load_settings(path)

    return read


def test_saved_settings_load_back_and_every_key_has_a_comment(tmp_path):
    changes = {
        "small.border_west": "1-2",
        "terrain.rivers": 1 / 3,
        "tiny.tiles": "0.00001%",
        "shapes.pool": "star",
    }
    for settings in (WorldSettings(), WorldSettings(changes)):
        save_settings(settings, path := tmp_path / "saved.toml")
        assert load_settings(path) == settings
        assert tomllib.loads(path.read_text())["version"] == 1
        lines = path.read_text().splitlines()
        assert all(lines[index - 1].startswith("#") for index, line in enumerate(lines) if line[:1].isalpha())


def test_the_frozen_sample_of_version_1():
    settings = load_settings(FIXTURES / "generators" / "world-settings-v1.toml")
    assert settings["large.count"] == Range(1, 2)
    assert settings["large.border_north"] == Range(4, 4)
    assert str(settings["large.size"]) == "12-15%"
    assert settings["shapes.pool"] == ("teardrop", "crescent")
    assert settings["placement.border_at_edges"] is True
    assert settings["cities.placement"] == "proportional"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_reads_the_same_however_it_was_saved(read, encoding, newline):
    settings = read(TEXT.replace("\n", newline).encode(encoding))
    assert settings == WorldSettings({"large.count": (1, 2), "large.size": "10%"})


def test_curly_quotes_are_an_error_that_names_the_line(read):
    with pytest.raises(InputError, match=r"not TOML.*line 2, column 8"):
        read("[large]\nsize = “10%”\n")


def test_a_file_may_leave_out_anything(read):
    assert read("") == WorldSettings()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        pytest.param("version = 2", "has version 2, and this release reads version 1", id="newer"),
        pytest.param("[large]\ncount = 2-4", r"line 2, .*write a range as \[2, 4\]", id="bare-range"),
        pytest.param("[large]\ncount = 1\ncount = 2\n", "line 3", id="twice"),
        pytest.param(
            "[large]\ncount = 99999", "large.count must be a whole number from 0 to 2000", id="count"
        ),
        pytest.param("[large]\ncount = 2024-01-01", "not a date", id="date"),
        pytest.param("large.count = " + "9" * 9000, "thousands of digits", id="digits"),
        pytest.param("large.count = 0x" + "f" * 9000, "a number that long", id="hex"),
        pytest.param("a = " + "[" * 100_000, "nests deeper|not TOML", id="brackets"),
        pytest.param("a = " + "{a=" * 50_000, "nests deeper|not TOML", id="braces"),
        pytest.param("a." * 100_000 + "a = 1", "line 1 has over 200 dots", id="dots"),
        pytest.param("#" * 300_000, "at most 256 KiB", id="size"),
        pytest.param(b"\x89PNG\r\n\x1a\n\0\0", "not TOML", id="picture"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(read, data, message):
    with pytest.raises(InputError, match=rf"my\.toml: .*({message})"):
        read(data)
