"""The rules, described for people."""

import textwrap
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

`antiyoy explain CODE` describes a rule, and `antiyoy check --ignore CODE` leaves it out. A diagnostic's
severity is what happens in its own case, which can differ from the usual one listed here.

## Spelling

`antiyoy fix` mends these wherever the meaning is certain. Where it is not, `loads` raises, and only
`fix --unsafe` takes the likeliest reading or drops the record; see [Damaged codes](damaged-codes.md).
The severity listed is the worst.

| Code | Severity | Formats | What the game does |
|---|---|---|---|
{spelling}

## The level

| Code | Severity | Formats | What the game does | Repair |
|---|---|---|---|---|
{level}
"""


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
        spelling="\n".join(_row(each) for each in rules if each.find is None),
        level="\n".join(f"{_row(each)} {_repairs(each)} |" for each in rules if each.find),
    )


def _in_order() -> list[Rule[Any]]:
    return sorted(RULES.values(), key=lambda rule: (list(Severity).index(rule.severity), rule.code))


def _row(rule: Rule[Any]) -> str:
    formats = "all" if len(rule.formats) == len(LEVELS) else ", ".join(rule.formats)
    return f"| `{rule.code}` | {rule.severity} | {formats} | {rule.text.replace('<', '&lt;')} |"


def _repairs(rule: Rule[Any]) -> str:
    return "; ".join(each.description + (" (`--unsafe`)" if each.unsafe else "") for each in rule.repairs)
