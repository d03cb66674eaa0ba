import json
import os
import signal
import subprocess
import sys

import pytest

from antiyoy_codec.generators import from_json, load
from antiyoy_codec.generators.terrain import generate_terrain
from tests.paths import FIXTURES

SAMPLE = FIXTURES / "generators" / "terrain-v1.json"


@pytest.fixture
def terrain(antiyoy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line, *more: antiyoy("generate", "terrain", *line.split(), *more)


def test_every_option_reaches_the_generator(terrain):
    outcome = terrain(
        "--size 70x50 --seed 4 --origin -70,-3 --roughness 0.8 --water-level 0.2 --feature-size 16 --rivers 1"
        " -o map.json"
    )
    assert outcome == (0, "", "")
    assert load("map.json") == generate_terrain(
        70, 50, seed=4, origin=(-70, -3), roughness=0.8, water_level=0.2, feature_size=16, rivers=1
    )


def test_json_goes_to_stdout_and_a_fresh_seed_to_stderr(terrain):
    status, out, err = terrain("--bare")
    seed = int(err.removeprefix("seed: "))
    assert status == 0
    assert from_json(json.loads(out)) == generate_terrain(200, 200, seed=seed, bare=True)


@pytest.mark.parametrize(
    ("name", "files"), [("a.png", {"a.png"}), ("a.json", {"a.json"}), ("a.tmx", {"a.tmx", "a.tileset.png"})]
)
def test_the_suffix_picks_the_format(terrain, tmp_path, name, files):
    assert terrain(f"--size 20x10 --seed 0 --bare -o {name}") == (0, "", "")
    assert {path.name for path in tmp_path.iterdir()} == files
    assert (tmp_path / name).read_bytes()[:1] == {"png": b"\x89", "json": b"{", "tmx": b"<"}[name[2:]]


def test_a_saved_map_supplies_the_settings_for_its_neighbour(terrain):
    assert terrain("--origin 28,7 --bare -o east.json --like", SAMPLE) == (0, "", "")
    assert load("east.json") == generate_terrain(48, 24, seed=12, origin=(28, 7), feature_size=16, bare=True)


def test_the_saved_map_is_not_replaced_by_its_neighbour(terrain, tmp_path):
    (tmp_path / "home.json").write_bytes(SAMPLE.read_bytes())
    status, _, err = terrain("--like home.json --origin 28,7 -o home.json")
    assert (status, (tmp_path / "home.json").read_bytes()) == (2, SAMPLE.read_bytes())
    assert "would replace the input" in err


def test_a_file_that_is_no_map_is_bad_input(terrain, tmp_path):
    (tmp_path / "list.json").write_text("[]")
    status, _, err = terrain("--like list.json")
    assert status == 1
    assert err.startswith("antiyoy: list.json: this is not a generated map")


def test_a_map_with_no_way_across_is_written_and_says_so(terrain):
    status, _, err = terrain("--size 40x40 --seed 1 --water-level 1 -o sea.json")
    assert status == 0
    assert [line.split(":")[0] for line in err.splitlines()] == ["no road", "no rivers"]
    assert load("sea.json").road == ()


def test_too_many_rivers_are_reported(terrain):
    _, _, err = terrain("--seed 1 --rivers 5000 -o map.json")
    assert f"only {len(load('map.json').rivers)} rivers of 5,000" in err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--size 100", "such as 200x150"),
        ("--size 8193x1", "width must be a whole number from 1 to 8192, not 8193"),
        ("--size 1x" + "9" * 5000, "from 1 to 8192"),
        ("--seed -1", "expected a whole number from 0"),
        ("--origin 5", "expected two whole numbers"),
        ("--water-level 30", "water_level must be a number from 0 to 1, not 30"),
        ("--bare --rivers 2", "bare terrain has no rivers"),
        ("--like absent.json", "absent.json: No such file"),
        # These would take half a minute if they were found only after building.
        ("--size 8192x8192 -o map.gif", "must end in .png, .json or .tmx"),
        ("--size 8192x8192 -o absent/map.png", "absent/map.png: No such file"),
        ("--size 8192x8192 -o map.png --scale 2", "the largest scale for this map is 1"),
        ("--size 8192x8192 -o map.json", "too large to load back"),
    ],
    ids=lambda text: text[:30],
)
def test_a_wrong_call_is_refused(terrain, tmp_path, line, message):
    status, out, err = terrain(line)
    assert (status, out) == (2, "")
    assert message in err
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_shows_a_bar_and_ctrl_c_leaves_no_file(tmp_path):
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    command = [sys.executable, "-m", "antiyoy_codec", "generate", "terrain", "--size", "6000x6000"]
    with subprocess.Popen(
        [*command, "-o", tmp_path / "map.png"],
        stderr=theirs,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job ignores it.
    ) as process:
        os.close(theirs)
        shown = b""
        while shown.count(b"]") < 2:
            shown += os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
        while b"interrupted" not in shown:
            shown += os.read(ours, 4096)
    os.close(ours)
    assert process.returncode == 130
    assert b"ground" in shown
    assert b"Traceback" not in shown
    assert not list(tmp_path.iterdir())
