"""The rules, described for people."""

import textwrap
from itertools import groupby
from typing import Any

from _lintkit.diagnostics import Severity
from _lintkit.wording import series
from antiyoy_codec.checks.all_rules import RULES
from antiyoy_codec.checks.registry import Rule
from antiyoy_codec.codes import LEVELS

_PAGE = """\
# Rules

<!-- Made from the rules by: antiyoy explain --markdown -o docs/rules.md -->

| Severity | Meaning |
|---|---|
| error | The game crashes on this, refuses it, or gets nothing playable from it. |
| warning | It loads, but something is silently lost or changed, or the game is decided at once. |
| note | Odd but harmless. |

A rule is listed under its usual severity, with its formats unless it applies to all. A diagnostic has the
severity of its own case. `antiyoy check --ignore CODE` leaves a rule out, and `antiyoy explain CODE` also
gives its repairs.

## Spelling

`antiyoy fix` makes the [certain edits](damaged-codes.md) for these, and `fix --unsafe` the guesses.
{spelling}
## The level
{level}"""


def describe(rule: Rule[Any]) -> str:
    """One rule in full."""
    lines = [f"{rule.code} ({rule.severity}; {series(rule.formats)})", "", *textwrap.wrap(rule.text, 78)]
    repairs = [f"  {each.command}: {each.description}" for each in rule.repairs]
    return "\n".join([*lines, *(["", *repairs] if repairs else []), ""])


def listing() -> str:
    """Every rule, a line each."""
    return "".join(
        f"{each.code:28}{each.severity:9}{textwrap.shorten(each.text, 80)}\n" for each in _in_order()
    )


def markdown() -> str:
    """The page of the manual."""
    rules = _in_order()
    return _PAGE.format(
        spelling=_by_severity([each for each in rules if each.find is None]),
        level=_by_severity([each for each in rules if each.find]),
    )


def _in_order() -> list[Rule[Any]]:
    return sorted(RULES.values(), key=lambda rule: (list(Severity).index(rule.severity), rule.code))


def _by_severity(rules: list[Rule[Any]]) -> str:
    return "".join(
        f"\n### {severity.title()}s\n\n{''.join(map(_item, group))}"
        for severity, group in groupby(rules, key=lambda rule: rule.severity)
    )


def _item(rule: Rule[Any]) -> str:
    formats = "" if len(rule.formats) == len(LEVELS) else f" ({', '.join(rule.formats)})"
    return f"- `{rule.code}`{formats}: {rule.text.replace('<', '&lt;')}\n"
