import re

import pytest

import antiyoy_codec as ac
from benchmarks.level_audit import audit
from tests.antiyoy_codec.generators.levels.quick import generate_level
from tests.paths import FIXTURES

RABBIT = FIXTURES / "generators" / "level-rabbit.png"


def test_the_default_is_a_classic_code_with_nothing_after_it(antiyoy):
    assert antiyoy("generate", "level", "--no-playtest", "--seed", 3) == (
        0,
        ac.dumps(generate_level(seed=3)),
        "",
    )


@pytest.mark.parametrize("to", ["classic", "legacy", "hd"])
def test_every_option_reaches_the_level(antiyoy, tmp_path, to):
    settings = {"size": "small", "players": 6, "rules": "slay", "to": to, "symmetry": "mirror"}
    options = [f"--{key}={value}" for key, value in settings.items()]
    path = tmp_path / "level.txt"
    assert antiyoy(
        "generate", "level", "--no-playtest", "--land", "world", *options, "--seed", 8, "-o", path
    ) == (0, "", "")
    audit(path.read_text(), **settings)
    assert ac.load(path) == generate_level("world", seed=8, **settings)


@pytest.mark.parametrize("trees", ["0.25", "25%"])
def test_humans_difficulty_money_and_trees_reach_the_level(antiyoy, trees):
    out = antiyoy(
        "generate",
        "level",
        "--no-playtest",
        "--seed=1",
        "--humans=0",
        "--difficulty=hard",
        "--money=0",
        "--trees",
        trees,
    ).out
    assert out == ac.dumps(generate_level(seed=1, humans=0, difficulty="hard", money=0, trees=0.25))


def test_a_level_comes_from_stdin_and_its_file_is_never_replaced(antiyoy, tmp_path):
    code = (FIXTURES / "levels" / "isles.txt").read_text()
    out = antiyoy("generate", "level", "--no-playtest", "--land", "-", "--seed", 1, stdin=code).out
    assert out == ac.dumps(generate_level(ac.loads(code), seed=1))
    (path := tmp_path / "isles.txt").write_text(code)
    assert (
        antiyoy("generate", "level", "--no-playtest", "--land", path, "-o", path).status,
        path.read_text(),
    ) == (2, code)


def test_a_damaged_level_is_read_with_a_warning(antiyoy):
    code = (FIXTURES / "levels" / "isles.txt").read_text()
    outcome = antiyoy(
        "generate", "level", "--no-playtest", "--land", "-", "--seed", 1, stdin=code.replace(",", ", ", 1)
    )
    assert outcome.out == ac.dumps(generate_level(ac.loads(code), seed=1))
    assert outcome.err.startswith("<stdin>: warning: the code is damaged (space-before-number)")


def test_a_seed_not_given_is_printed_and_makes_the_level_again(antiyoy):
    first = antiyoy("generate", "level", "--no-playtest")
    seed = re.fullmatch(r"seed: (\d+)\n", first.err)[1]
    assert antiyoy("generate", "level", "--no-playtest", "--seed", seed).out == first.out


def test_a_picture_comes_from_a_file_or_stdin_and_can_be_inverted(antiyoy):
    call = "generate", "level", "--no-playtest", "--seed", 1, "--land"
    plain, inverted = (ac.dumps(generate_level(RABBIT, seed=1, invert=each)) for each in (False, True))
    assert plain != inverted
    assert antiyoy(*call, RABBIT).out == antiyoy(*call, "-", stdin=RABBIT.read_bytes()).out == plain
    assert antiyoy(*call, RABBIT, "--invert").out == inverted


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["--land", "wrold"], 2, 'there is no file "wrold"; did you mean "world"?'),
        (["--land", FIXTURES], 2, str(FIXTURES)),
        (["--land", __file__], 1, "is not a PNG"),
        (["--players", 11], 2, "players must be a whole number from 2 to 10"),
        (["--political"], 2, "political applies only to a picture"),
        (["--invert"], 2, "invert applies only to a picture"),
        (["--players", 5, "--symmetry", "mirror"], 1, "needs an even number"),
    ],
)
def test_an_error_is_one_line_and_leaves_the_file_alone(antiyoy, tmp_path, options, status, message):
    path = tmp_path / "level.txt"
    path.write_text("before")
    outcome = antiyoy("generate", "level", "--no-playtest", "--seed", 1, *options, "-o", path)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (status, "", 1)
    assert message in outcome.err
    assert path.read_text() == "before"


def test_a_code_is_not_written_over_a_picture(antiyoy, tmp_path):
    picture = tmp_path / "rabbit.png"
    picture.write_bytes(RABBIT.read_bytes())
    outcome = antiyoy("generate", "level", "--no-playtest", "--land", picture, "-o", picture)
    assert outcome.status == 2
    assert "antiyoy render" in outcome.err
    assert picture.read_bytes() == RABBIT.read_bytes()


@pytest.mark.parametrize("name", ["home.json", "home.tmx"])
def test_a_code_is_not_written_under_the_name_of_a_map(antiyoy, tmp_path, name):
    outcome = antiyoy("generate", "level", "--no-playtest", "-o", tmp_path / name)
    assert (outcome.status, list(tmp_path.iterdir())) == (2, [])
    assert "antiyoy convert" in outcome.err


def test_an_interruption_leaves_no_file(antiyoy, tmp_path, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("antiyoy_codec.cli.generate.level_command.generate_level", interrupt)
    assert antiyoy("generate", "level", "--no-playtest", "-o", tmp_path / "level.txt").status == 130
    assert list(tmp_path.iterdir()) == []
