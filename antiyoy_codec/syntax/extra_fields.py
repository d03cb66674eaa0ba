"""Telling the fields that a mod adds to a record from the next record, when a separator is lost."""

from collections import Counter
from collections.abc import Sequence

from antiyoy_codec.fields.types import ListType
from antiyoy_codec.syntax.grammar import parts_of
from antiyoy_codec.syntax.values import RecordCodec


def has_extra(items: RecordCodec) -> bool:
    """Return whether these records may end in any number of extra fields."""
    return "extra" in items.codecs and isinstance(items.codecs["extra"].type, ListType)


def usual_extra_count(counts: Sequence[int]) -> int:
    """Return the number of extra fields that over three quarters of three or more records have, or else 0."""
    count, times = (Counter(counts).most_common(1) or [(0, 0)])[0]
    return count if times > max(len(counts) * 0.75, 2) else 0


def could_be_a_record(items: RecordCodec, extra: Sequence[str], usual_count: int) -> bool:
    """Return whether a record's extra fields end as another record does.

    That record's first number is left out of the test, since it may have run into the field before it.
    """
    unusual = extra[: len(extra) - usual_count] if len(extra) >= 2 * usual_count else []
    lengths = {len(parts_of(form)) - 1 for form in items.rule.forms}
    endings = (unusual[-length:] for length in lengths if length <= len(unusual) - usual_count)
    return any(items.rule.regex.fullmatch(" ".join(["0", *ending])) for ending in endings)
