"""Which rules still apply to a level of which parts could not be read."""

import pytest

import antiyoy_codec as ac
from antiyoy_codec.checks.all_rules import RULES
from antiyoy_codec.checks.checker import findings
from tests.antiyoy_codec.checks.test_rules import CASES

# Land, players or settings that were lost could explain these findings. The others each rest on one record.
NEED_THE_WHOLE_LEVEL = """
    bankrupt-at-once building-without-province capital-added capital-replaces decided-at-once empty-land
    entry-overridden entry-without-province first-player-changed goal-unreachable hex-unbuildable
    history-cut-short history-drifts history-stalls human-without-province kingdom-unreachable land-too-tall
    money-disagrees money-ignored money-negative money-overflow name-empty name-replaced no-players
    player-never-moves players-adjusted province-without-entry relation-ignored relation-overridden
    several-capitals too-big-to-share too-few-fractions turn-out-of-range unit-on-lone-hex unit-on-neutral
    unit-on-sea unit-outside-field unit-starts-ready unknown-size
"""
TEXTS = {code: text for code, _, text in reversed(CASES) if RULES[code].find}


@pytest.mark.parametrize("code", TEXTS)
def test_only_findings_about_one_record_are_reported_for_part_of_a_level(code):
    level = ac.loads(TEXTS[code])
    whole, part = ({rule.code for rule, _ in findings(level, whole=each)} for each in (True, False))
    assert code in whole
    assert (code not in part) == (code in NEED_THE_WHOLE_LEVEL.split())
