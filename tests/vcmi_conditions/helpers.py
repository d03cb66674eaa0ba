"""Short ways to write trees, towns and maps in tests."""

import json
from pathlib import Path

import vcmi_conditions as vc
from tests.paths import FIXTURES

VCMI = FIXTURES / "vcmi"
HUMAN = ["isHuman", {"value": 1}]
HERO = ["control", {"type": "hero", "position": [1, 2, 0]}]


def days(count):
    return ["daysPassed", {"value": count}]


def objective(value):
    return vc.from_json(value, "objective")


def event(condition, effect="victory"):
    return {"condition": condition, "effect": {"type": effect}}


def header(**events):
    levels = {"surface": {"width": 36, "height": 20}}
    return {"mapLevels": levels, "triggeredEvents": events}


def town(key="keep", *, whole=True, **buildings):
    return {key: {"town": {"buildings": ({"villageHall": {}} if whole else {}) | buildings}}}


def check(value, **options):
    return vc.check(value if isinstance(value, (str, bytes)) else json.dumps(value, indent=1), **options)


def codes(value, **options):
    return [each.code for each in check(value, **options)]


def write(path: Path, value) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(value if isinstance(value, str) else json.dumps(value, indent=1), "utf-8")
    return path


def write_mod(folder: Path, *towns, **manifest) -> Path:
    names = [f"config/part{number}" for number in range(len(towns))]
    for name, value in zip(names, towns, strict=True):
        write(folder / "Content" / f"{name}.json", value)
    write(folder / "mod.json", {"modType": "Town", "factions": names} | manifest)
    return folder


def reported(outcome):
    return [(each["code"], each["severity"]) for each in json.loads(outcome.out)]


def findings(command, *arguments):
    return json.loads(command("check", "--output-format", "json", *arguments).out)


def check_paths(command, *arguments):
    return [(each["code"], each["severity"]) for each in findings(command, *arguments)]
