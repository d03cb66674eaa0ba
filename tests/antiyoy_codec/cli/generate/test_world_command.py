import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from antiyoy_codec.generators import to_json
from antiyoy_codec.generators.world import Range, generate_world, load_settings, recipe
from tests.paths import ROOT


@pytest.fixture
def world(antiyoy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments, **options: antiyoy(
        "generate", "world", "--size", "50x40", *arguments, **options
    )


def test_it_prints_the_world_after_its_size_and_land_range(world):
    sets = ["large.count=1-2", "large.size=200", "medium.count=0", "small.count = 0", "tiny.tiles=0-50"]
    status, out, err = world("--seed", 4, *(f"--set={each}" for each in sets))
    assert (status, err) == (0, "map: 50x40, 2,000 tiles, 10.0-22.5% land\n")
    changes = dict(each.replace(" ", "").split("=") for each in sets)
    assert json.loads(out) == to_json(generate_world(50, 40, changes, seed=4))


def test_a_seed_not_given_is_printed_and_makes_the_world_again(world):
    first = world("--recommend")
    assert world("--recommend", "--seed", re.search(r"seed: (\d+)", first.err)[1]).out == first.out


def test_another_process_makes_the_same_world(world):
    options = ["--seed", "9", "--recommend", "--set", "players.count=3", "--set", "shapes.enabled=true"]
    command = [sys.executable, "-m", "antiyoy_codec", "generate", "world", "--size", "50x40", *options]
    environment = os.environ | {"PYTHONHASHSEED": "123", "PYTHONPATH": str(ROOT)}
    other = subprocess.run(command, capture_output=True, text=True, check=True, env=environment)
    assert other.stdout == world(*options).out


def test_the_suffix_picks_the_format(world):
    assert [world("-o", f"w.{suffix}").status for suffix in ("png", "json", "tmx", "gif")] == [0, 0, 0, 2]
    assert sorted(path.name for path in Path().iterdir()) == ["w.json", "w.png", "w.tileset.png", "w.tmx"]
    with Image.open("w.png") as picture:
        assert picture.size == (50, 40)


def test_saved_recommended_settings_make_the_same_world(world):
    first = world("--seed", 2, "--recommend", "--save-settings", "my.toml", "-o", "-")
    assert world("--seed", 2, "--settings", "my.toml").out == first.out != ""


def test_saving_without_an_output_builds_nothing(world):
    assert world("--set", "large.count=5", "--save-settings", "my.toml")[:2] == (0, "")
    assert load_settings("my.toml")["large.count"] == Range(5, 5)
    assert (
        world("--settings", "-", "--save-settings", "-", stdin="large.count = 5").out
        == Path("my.toml").read_text()
    )


def test_a_name_goes_in_the_settings_folder(world):
    assert "saved: " in world("--set", "large.count=1", "--save-settings", "one big isle").err
    assert Path("world-settings/one big isle.toml").is_file()
    assert json.loads(world("--settings", "one big isle").out)["settings"]["large.count"] == 1


def test_the_default_file_is_picked_up_and_named(world):
    def large(*arguments):
        _, out, err = world(*arguments)
        return json.loads(out)["settings"]["large.count"], "default.toml" in err

    assert large() == ([2, 3], False)
    world("--set", "large.count=1", "--save-settings", "default")
    Path("other.toml").write_text("")
    assert large() == (1, True)
    assert large("--set", "large.count=2") == (2, True)
    assert large("--no-settings") == large("--settings", "other.toml") == ([2, 3], False)


def test_low_ends_only(world):
    assert re.search(r"tiles, [\d.]+% land", world("--lo-equals-hi").err)


@pytest.mark.parametrize(
    ("arguments", "note"),
    [
        (["--set", "cities.number=9"], 'cities.number has no effect unless cities.count_by is "number"'),
        (["--set", "shapes.pool=star"], "shapes.pool has no effect unless shapes.enabled is true"),
        (["--set", "cities.down_to=small"], "cities.down_to has no effect unless cities.placement is"),
        (
            ["--set=cities.placement=even", "--set=cities.even_by=number", "--set=small.cities_each=2"],
            'small.cities_each has no effect unless cities.down_to reaches "small"',
        ),
        (["--set", "large.count=1", "--recommend"], "--recommend replaces large.count"),
        (["--set", "tiny.tiles=0-30%"], "above 50% land"),
        (["--set", "cities.land_per_city=1", "--set", "cities.coastal=100"], "there was room for only"),
    ],
)
def test_notes(world, arguments, note):
    status, _, err = world("--seed", 1, *arguments)
    assert status == 0
    assert f"note: {note}" in err


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--set", "large.count=999999999999"], 2, "large.count must be a whole number from 0 to 2000"),
        (["--set", "large.count"], 2, "expected KEY=VALUE"),
        (["--size", "99999x99999"], 2, "from 1 to 8192"),
        (["--settings", "absent.toml"], 2, "absent.toml: No such file"),
        (["--save-settings", "./w.png"], 2, "settings are TOML"),
        (["--save-settings", "-", "-o", "-"], 2, "cannot both write to stdout"),
        (["--set", "large.size=60%"], 1, "no place for large mass 2"),
    ],
)
def test_a_refusal_leaves_the_file_alone(world, arguments, status, message):
    Path("w.png").write_text("mine")
    outcome = world("-o", "w.png", *arguments)
    assert (outcome.status, Path("w.png").read_text()) == (status, "mine")
    assert message in outcome.err


@pytest.mark.parametrize("text", ["large.count = -3", "large.cuont = 3", "not TOML", "version = 2"])
def test_a_settings_file_with_errors_is_bad_input_and_not_a_wrong_call(world, text):
    Path("my.toml").write_text(text)
    status, out, err = world("--settings", "my.toml")
    assert (status, out) == (1, "")
    assert err.startswith("antiyoy: my.toml: ")


def test_settings_are_not_saved_over_a_map(world):
    Path("w.json").write_text("mine")
    assert (world("--save-settings", "w.json").status, Path("w.json").read_text()) == (2, "mine")


def test_an_interrupt_leaves_no_file(world, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(recipe, "run_rivers", interrupt)
    assert world("-o", "w.tmx").status == 130
    assert list(Path().iterdir()) == []
