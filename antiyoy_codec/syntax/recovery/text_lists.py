"""Cleans a list that a level keeps as text, such as HD's events, of what chat programs do to it."""

import re

from antiyoy_codec.syntax.grammar import Record, Repeat, grammar_of
from antiyoy_codec.syntax.recovery.fields import BLANKS, BREAKS, INVISIBLE, MINUS_SIGNS


def cleaned_list(format_name: str, word: str, raw: str) -> str:
    """The body of a section, with each record respelt if that makes it fit one of the list's rules.

    A line break may have been put between two characters or in place of a space, so both are tried.
    """
    if raw.isascii() and not re.search(r"[\t\r\n]|  |, | ,|^ ", raw):
        return raw
    (body,) = grammar_of(format_name, extended=True).sections[word].parts.values()
    *counters, part = body.parts.values() if isinstance(body, Record) else [body]
    if not isinstance(part, Repeat) or not isinstance(part.item, Record):
        return raw
    rules = [each.regex for each in part.item.parts.values() if isinstance(each, Record)]
    rules += [re.compile(each.pattern) for each in counters]

    def cleaned(record: str) -> str:
        plain = re.sub(f"[{INVISIBLE}]", "", record).translate(MINUS_SIGNS)
        spellings = [record, *(BLANKS.sub(" ", each).strip() for each in (plain, BREAKS.sub("", plain)))]
        fitting = {each for each in spellings if not each or any(rule.fullmatch(each) for rule in rules)}
        return record if record in fitting or len(fitting) != 1 else fitting.pop()

    return part.separator.join(map(cleaned, raw.split(part.separator)))
