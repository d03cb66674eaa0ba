"""Every public function and method raises a TypeError that names an argument of the wrong type."""

import inspect
import io
from pathlib import Path

import attrs
import pytest

import antiyoy_codec as ac
from tests.antiyoy_codec.board import sample

LEVELS = {format: ac.loads(code) for format, code in sample.CODES.items()}
MODULES = {"ac": ac, "board": ac.board, "classic": ac.classic, "legacy": ac.legacy, "hd": ac.hd}

# A good value for each required argument, by its name, or by the function's name and its name.
GOOD = {
    **dict.fromkeys(["where", "position", "centre", "corner", "opposite", "start", "end"], (1, 1)),
    **dict.fromkeys(["radius", "money", "factor", "humans", "number"], 1),
    **dict.fromkeys(["name", "word"], "a"),
    **dict.fromkeys(["owner", "first"], "red"),
    **dict.fromkeys(["a", "b", "join.first", "join.second"], LEVELS["hd"]),
    "second": "green",
    "thing": "farm",
    "stance": "enemy",
    "kind": "default",
    "difficulty": "easy",
    "messages": ["Hello"],
    "positions": [(1, 1)],
    "on": True,
    "laps": 3,
    "colour": "green",
    "feature": "fog",
    "method": "restart",
    "rules": "duel",
    "decode.data": b"text",
    "to": "hd",
    "format": "svg",
    "data": ac.to_json(LEVELS["hd"]),
    "load.file": io.StringIO(sample.HD),
    "dump.file": io.StringIO(),
}
PASSED_ON = inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD
TAKES_A_PATH = {"file"}
NOT_HELD = {"legacy.set_goal", "hd.set_goal", "legacy.set_relation", "classic.set_rules", "legacy.set_rules"}


def public_callables():
    seen = set()
    for prefix, module in MODULES.items():
        for name in module.__all__:
            if inspect.isfunction(function := getattr(module, name)) and function not in seen:
                seen.add(function)
                yield f"{prefix}.{name}", function
    values = {**LEVELS, "Board": LEVELS["hd"].board, "Bounds": LEVELS["hd"].board.bounds, "Piece": ac.Piece}
    for prefix, value in values.items():
        for name in dir(value) + ["from_word", "from_number"] * (value is ac.Piece):
            method = getattr(value, name, None) if not name.startswith("_") else None
            if inspect.ismethod(method) and method.__module__.startswith("antiyoy_codec"):
                yield f"{prefix}.{name}", method


CASES = {
    f"{path}.{name}": (path, function, name)
    for path, function in public_callables()
    for name, parameter in inspect.signature(function).parameters.items()
    if path not in NOT_HELD and parameter.kind not in PASSED_ON
}


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("wrong", [object(), 1j, Path("level.txt")], ids=["object", "complex", "path"])
def test_a_wrong_argument_is_named(case, wrong):
    path, function, name = CASES[case]
    if isinstance(wrong, Path) and name in TAKES_A_PATH:
        wrong = None
    format = path.partition(".")[0] if path.partition(".")[0] in LEVELS else "hd"
    good = GOOD | {"level": LEVELS[format], "text": sample.CODES[format], "source": sample.HD}
    parameters = inspect.signature(function).parameters.values()
    required = [each.name for each in parameters if each.default is each.empty and each.kind not in PASSED_ON]
    arguments = {each: good.get(f"{function.__name__}.{each}") or good[each] for each in required}
    with pytest.raises(TypeError, match=rf"\b{name}\b") as caught:
        function(**arguments | {name: wrong})
    assert not isinstance(caught.value, ValueError)


RECORDS = [
    record
    for level in LEVELS.values()
    for value in (level, *attrs.astuple(level, recurse=False))
    for record in (value[:1] if isinstance(value, tuple) else [value])
    if attrs.has(type(record))
]


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: type(record).__name__)
def test_a_wrong_field_is_named(record):
    for field in attrs.fields(type(record)):
        with pytest.raises(TypeError, match=f"{type(record).__name__}.{field.name}: "):
            attrs.evolve(record, **{field.name: object()})


def test_a_wrong_value_of_the_right_type_is_no_type_error():
    with pytest.raises(ac.LevelCodeError) as caught:
        ac.Hex((1, 1), "gren")
    assert not isinstance(caught.value, TypeError)
