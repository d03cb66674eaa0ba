"""Short ways to check and fix one condition in a small map."""

import json

import vcmi_conditions as vc
from tests.vcmi_conditions.helpers import check, days, event, header

WIN = event(["standardWin"])


def goal(condition):
    return header(
        goal=event(["allOf", ["haveResources", {"type": "ore", "value": 9}], condition]), win=event(days(99))
    )


def loss(condition):
    return header(loss=event(condition, "defeat"), win=WIN)


def assert_one_finding(content, severity, code, words):
    found = [each for each in check(content) if each.code != "ignored-key" or code == "ignored-key"]
    assert [(each.severity, each.code) for each in found] == [(severity, code)]
    assert words in f"{found[0].message}; fix: {found[0].fix}"


def assert_repair(before, after, *, safe):
    text = json.dumps(before)
    assert json.loads(vc.fix(text).text) == (after if safe else before)
    assert vc.fix(text, unsafe=True).text == json.dumps(after)
