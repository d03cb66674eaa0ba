"""Everything that release 1.0 made public is still there, unless the changelog gives its upgrade step.

Additions are allowed. The files in fixtures/released describe that release, and are never changed.
"""

import copy
import importlib
import json
import re

import jsonschema
import pytest
from hypothesis import assume, given, settings, strategies as st

import antiyoy_codec as ac
from tests import interface
from tests.paths import FIXTURES, ROOT


def read_json(path):
    return json.loads((FIXTURES / path).read_text(encoding="utf-8"))


RELEASED = read_json("released/interface-1.0.json")
RELEASED_SCHEMA = jsonschema.Draft202012Validator(read_json("released/level-schema-1.0.json"))
CURRENT_SCHEMA = jsonschema.Draft202012Validator(ac.json_schema())
DOCUMENTS = [read_json(f"levels/version-1/{name}.json") for name in ("classic", "legacy", "hd")]


def split(parameters):
    """The names that may be passed by position, and the default (or "") of each name."""
    names = [each.partition("=")[0] for each in parameters]
    end = next((index for index, name in enumerate(names) if name.startswith("*")), len(names))
    return names[:end], {name: each[len(name) :] for name, each in zip(names, parameters, strict=True)}


def accepts_old_calls(old, new):
    """True if every call that suits the old parameters means the same with the new ones."""
    (old_order, old_defaults), (new_order, new_defaults) = split(old), split(new)
    old_defaults.pop("*", None)
    return (
        new_order[: len(old_order)] == old_order
        and old_defaults.keys() <= new_defaults.keys()
        and all(default or name in old_defaults or name[0] == "*" for name, default in new_defaults.items())
        and all(
            not default or new_defaults[name] in (default, "=None", "=...")
            for name, default in old_defaults.items()
        )
    )


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ("a b=1 * c=2", True),
        ("a=0 b=1 c=2 d=3 * e=4", True),
        ("b=1 a * c=2", False),
        ("a * b=1 c=2", False),
        ("a b=1", False),
        ("a b * c=2", False),
        ("a b=5 * c=2", False),
        ("a b=1 * c=2 d", False),
    ],
)
def test_a_changed_signature_would_be_caught(new, expected):
    assert accepts_old_calls(["a", "b=1", "*", "c=2"], new.split()) is expected


def test_every_name_and_argument_remains():
    current = interface.describe_names()
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    removed = {f"antiyoy_codec.{name}" for name in re.findall(r"`(hd\.[\w.]+)`", changelog)}
    kept = {name: old for name, old in RELEASED["names"].items() if name not in removed}
    assert [name for name in kept if name not in current] == []
    changed = {
        name: (old, current[name])
        for name, old in kept.items()
        if old is not None and (current[name] is None or not accepts_old_calls(old, current[name]))
    }
    assert changed == {}


def test_every_command_flag_and_choice_remains():
    current = interface.describe_commands()
    missing = [
        (command, flag)
        for command, flags in RELEASED["commands"].items()
        for flag, choices in flags.items()
        for now in [current.get(command, {}).get(flag)]
        if now is None or (now and not (choices and set(choices) <= set(now)))
    ]
    assert missing == []


@pytest.mark.parametrize(
    ("program", "file"), [("antiyoy", "levels/hd.txt"), ("vcmi-conditions", "vcmi/header.json")]
)
def test_every_rule_can_still_be_named(run_command, program, file):
    main = importlib.import_module(interface.PROGRAMS[program]).main
    outcome = run_command(main, "check", FIXTURES / file, "--ignore", ",".join(RELEASED["rules"][program]))
    assert (outcome.status, outcome.err) == (0, "")


@pytest.mark.parametrize("package", RELEASED["other_codes"])
def test_the_codes_of_exceptions_remain(package):
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / package).rglob("*.py"))
    assert [code for code in RELEASED["other_codes"][package] if f'"{code}"' not in source] == []


@pytest.mark.parametrize("name", ["version-1/classic", "version-1/legacy", "hd", "isles", "three-farms"])
def test_the_released_schema_accepts_all_that_is_written_today_but_events_and_letters(name):
    path = FIXTURES / "levels" / f"{name}.txt"
    assert [error.message for error in RELEASED_SCHEMA.iter_errors(ac.to_json(ac.load(path)))] == []


def test_the_schema_keeps_every_key_and_requires_no_new_one():
    for name, old in RELEASED_SCHEMA.schema["$defs"].items():
        new = CURRENT_SCHEMA.schema["$defs"][name]
        assert old["properties"].keys() <= new["properties"].keys(), name
        assert set(new["required"]) <= set(old["required"]), name


def paths_in(value, path=()):
    """The path of each member of a JSON value, with only the first two items of each list."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 2)):
            yield (*path, key)
            yield from paths_in(value[key], (*path, key))


DELETE = object()
OTHER_VALUES = {
    bool: [True, False],
    int: [0, -1, 3.0, 2**31 - 1, -(2**31)],
    str: ["", "Ледник", "a b", "red", "farm", "knight", 12, {"unknown": "fort"}],
    list: [[], [1, 2]],
}


@settings(max_examples=150)
@given(st.sampled_from(DOCUMENTS), st.data())
def test_what_the_released_schema_accepted_is_accepted(document, data):
    holder = document = copy.deepcopy(document)
    paths = [path for path in paths_in(document) if "layout" not in path[:-1]]
    *parents, key = data.draw(st.sampled_from(paths))
    for parent in parents:
        holder = holder[parent]
    holder[key] = data.draw(st.sampled_from([*OTHER_VALUES.get(type(holder[key]), ()), None, DELETE]))
    if holder[key] is DELETE:
        del holder[key]
    assume(RELEASED_SCHEMA.is_valid(document))
    assert CURRENT_SCHEMA.is_valid(document)
    assert ac.from_json(document).format == document["format"]
