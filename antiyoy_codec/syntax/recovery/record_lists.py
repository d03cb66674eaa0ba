"""Reads a damaged list of records: mends each record, and reports missing and extra separators."""

import re
from collections import Counter
from typing import Any

from _lintkit.wording import quote
from antiyoy_codec.fields.types import TextType
from antiyoy_codec.syntax.format import Format
from antiyoy_codec.syntax.grammar import Record, Repeat
from antiyoy_codec.syntax.reading import Slip, Span
from antiyoy_codec.syntax.recovery.draft import Draft
from antiyoy_codec.syntax.recovery.fields import BREAKS
from antiyoy_codec.syntax.recovery.records import EXTRA, Fields, RecordReader

_THOUSANDS = re.compile(r"[0-9]{3}")
_WORDS = re.compile(r" *[^\W\d][^,]*(?:, *[^\W\d][\w '-]*(?=,))*")
"""Text that begins with a word, and any plain words that follow it between commas."""


def reader_for(format: Format[Any], part: Repeat) -> RecordReader:
    """The reader of one record of a list."""
    items = format.codecs[part.name].items
    assert items
    return RecordReader(format, items.rule, items.codecs, items.defaults, items.extra_type)


def read_list(draft: Draft, part: Repeat, span: Span) -> None:
    """Add the records in a span of the text to the draft."""
    items, reader = draft.format.codecs[part.name].items, reader_for(draft.format, part)
    assert items
    separator, start = part.separator, span[0]
    pieces = draft.text[slice(*span)].split(separator)
    if items.extra_type:
        reader.usual_count = _usual_count(pieces, reader.width)
    usual = re.compile(items.rule.grouped_pattern + reader.usual_pattern())
    records: list[Fields] = []
    starts = [start]
    for index, piece in enumerate(pieces):
        is_last = index == len(pieces) - 1
        if match := items.rule.regex.fullmatch(piece) or usual.fullmatch(piece):
            found = [match.groupdict("")]
        elif not piece:
            found = []
            if not is_last and (index == 0 or pieces[index - 1]):
                draft.report(_extra_separators(draft.text, start, separator, reader.noun))
        elif _THOUSANDS.fullmatch(piece) and separator == "," and records and records[-1].get("money"):
            found = []
            _join_thousands(
                draft, records[-1], piece, start, is_first=not _THOUSANDS.fullmatch(pieces[index - 1])
            )
        elif records and (joined := _joined_name(items.rule, pieces[index - 1], draft.text, start, span[1])):
            whole, end = joined
            found, records[-1] = [], whole.groupdict("")
            cause = f"the name holds {quote(separator)}, which ends the {reader.noun}"
            fix, rest = f"write {quote(whole['name'])}", whole[0].removeprefix(pieces[index - 1])
            draft.report(Slip("bad-field", cause, start - 1, (start - 1, end), fix, rest, doubt=True))
        else:
            found, slip = reader.read(piece, start, separator)
            if slip and slip.replacement == "" and not is_last:
                slip = slip._replace(span=(start, start + len(piece) + 1))  # Its separator goes too.
            draft.report(slip)
        records += found
        starts += [start] * len(found)
        start += len(piece) + 1
    texts = {name: [record.get(name, "") for record in records] for name in items.rule.parts}
    extras = {}
    if items.extra_type:
        read = str if isinstance(items.extra_type.inner, TextType) else int
        extras["extra"] = [
            tuple(read(text) for name, text in record.items() if name.startswith(EXTRA)) for record in records
        ]
    draft.values[part.name] = items.from_columns(texts, **extras)
    draft.starts[part.name] = starts


def _usual_count(pieces: list[str], width: int) -> int:
    """How many fields most records have, if that is more than the grammar's, as in a mod; or else 0."""
    counts = Counter(len(piece.split()) for piece in pieces if piece and not BREAKS.search(piece))
    count, times = (counts.most_common(1) or [(0, 0)])[0]
    # Two records that have lost a comma have twice the fields, or one fewer, so that takes more evidence.
    least = (
        max(counts.total() * 0.75, 2) if count in (2 * width - 1, 2 * width) else max(counts.total() / 2, 1)
    )
    return count if count > width and times > least else 0


def _joined_name(
    rule: Record, previous: str, text: str, start: int, end: int
) -> tuple[re.Match[str], int] | None:
    """The previous record with the words at ``start`` added to its name, and the offset where they end."""
    first = "row" in rule.parts and rule.regex.fullmatch(previous)
    words = _WORDS.match(text, start, end) if first and first.lastgroup == "name" else None
    whole = words and rule.regex.fullmatch(" ".join([previous, *map(str.lstrip, words[0].split(","))]))
    return (whole, words.end()) if words and whole else None


def _extra_separators(text: str, start: int, separator: str, noun: str) -> Slip:
    run = re.compile(f"{re.escape(separator)}+").match(text, start)
    cause = f"an extra {quote(separator)} makes an empty {noun}"
    return Slip("empty-record", cause, start, run.span() if run else (start, start), "remove it", "")


def _join_thousands(draft: Draft, record: Fields, digits: str, start: int, *, is_first: bool) -> None:
    """``1,000``: the comma ends the record, so the game reads 1."""
    money = record["money"]
    if len(money.lstrip("-")) <= 6:
        record["money"] += digits
    if is_first:
        cause = f"a comma ends the record, so its money is {money}, and {quote(digits)} is left over"
        groups = re.compile(f"(?:,{_THOUSANDS.pattern})+").match(draft.text, start - 1)
        span = start - 2, groups.end() if groups else start
        draft.report(Slip("thousands-comma", cause, start - 1, span, "remove the comma", doubt=True))
