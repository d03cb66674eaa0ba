import pytest

from tests.levels import edited
from tests.paths import FIXTURES
from vcmi_conditions.cli import main

STATE = (FIXTURES / "vcmi" / "state.json").read_text(encoding="utf-8")


@pytest.fixture
def evaluate(run_command):
    return lambda state: run_command(main, "eval", FIXTURES / "vcmi" / "salt-road.vmap", "-", stdin=state)


@pytest.mark.parametrize(
    ("changes", "start"),
    [
        (("{", "// day 12\n{"), "<stdin>:1:1: note[bad-state]: this is not JSON: a comment"),
        (('"tan": {}', '"tan": {},'), "<stdin>:7:12: note[bad-state]: this is not JSON: a trailing comma"),
    ],
)
def test_what_the_engine_allows_is_read_with_a_note(evaluate, changes, start):
    status, out, err = evaluate(edited(STATE, *changes))
    assert (status, out, err[: len(start)]) == (0, evaluate(STATE).out, start)


@pytest.mark.parametrize(
    ("changes", "place", "cause"),
    [
        (('"day": 12', '"day": 12, "day": 1'), "3:13", 'the key "day" twice'),
        (("{", "{ // mine", '"tan": {}', '"red": {}'), "7:3", 'the key "red" is repeated'),
        (('"day"', "“day”"), "3:2", "curly quotes"),
        (('"hero"', '"hero”'), "10:17", "curly quotes"),
        (("{", "{ // mine", '"day"', "“day”"), "3:2", "curly quotes"),
    ],
)
def test_a_state_in_doubt_gets_no_verdict(evaluate, changes, place, cause):
    status, out, err = evaluate(edited(STATE, *changes))
    assert (status, out, err.partition(": error")[0]) == (1, "", f"<stdin>:{place}")
    assert cause in err
