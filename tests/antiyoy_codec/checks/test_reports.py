"""Every word, place and repair that check and fix give for several hundred faulty codes.

reports.txt holds what is expected. After a deliberate change, write it anew and read the difference:

    python -m tests.antiyoy_codec.checks.test_reports
"""

from collections import Counter
from functools import cache
from pathlib import Path

import pytest

import antiyoy_codec as ac
from antiyoy_codec.syntax.reading import first_difference
from tests.antiyoy_codec.checks.report_cases import MORE_CASES
from tests.antiyoy_codec.checks.test_rules import CASES
from tests.levels import HANDMADE

EXPECTED = Path(__file__).with_name("reports.txt")


def named_texts():
    texts, counts = {name: case["code"] for name, case in HANDMADE.items()}, Counter()
    for code, _, text in CASES:
        counts[code] += 1
        if text not in texts.values() and code != "too-large":
            texts[f"{code} {counts[code]}"] = text
    return texts | MORE_CASES


TEXTS = named_texts()


def change(before, after):
    """The part of the text that differs, shortened."""
    start = first_difference(before, after)
    end = first_difference(before[start:][::-1], after[start:][::-1])
    old, new = (text[start : len(text) - end] for text in (before, after))
    old, new = (
        each if len(each) <= 60 else f"{each[:20]}…{len(each)} in all…{each[-20:]}" for each in (old, new)
    )
    return f"at {start}, {old!r} becomes {new!r}"


def report(text):
    lines = []
    for each in ac.check(text):
        details = [each.path, each.positions and " ".join(map(str, each.positions[:4])), each.fix]
        heading = f"{each.line}:{each.column} {each.severity}[{each.code}] {each.message}"
        lines.append(" | ".join([heading, *filter(None, details)]))
    if isinstance(text, str):
        safe, unsafe = ac.fix(text).text, ac.fix(text, unsafe=True).text
        lines += [f"fix: {change(text, safe)}"] * (safe != text)
        lines += [f"fix --unsafe: {change(text, unsafe)}"] * (unsafe != safe)
    return lines


@cache
def expected_reports():
    blocks = (block.split("\n  ") for block in EXPECTED.read_text(encoding="utf-8").strip().split("\n\n"))
    return {name: lines for name, *lines in blocks}


@pytest.mark.parametrize("name", TEXTS)
def test_the_report_is_exactly_as_expected(name):
    assert report(TEXTS[name]) == expected_reports().get(name, []), __doc__


if __name__ == "__main__":
    blocks = ["\n  ".join([name, *lines]) for name, text in TEXTS.items() if (lines := report(text))]
    EXPECTED.write_text("\n\n".join(blocks) + "\n", encoding="utf-8", newline="\n")
