"""Counts beyond which a text is refused. They bound the time and memory that 4 MiB of rubbish can take."""

from antiyoy_codec.errors import field_error

MAX_CODES = 10_000
MAX_SECTIONS = 10_000
MAX_RECORDS = 600_000
"""More than the shortest well-formed records that fit in the longest code."""
MAX_FAULTS = 100_000


def hold_to(limit: int, count: int, things: str) -> None:
    """Refuse a code that has too many of something."""
    if count > limit:
        raise field_error("too-large", "the code", f"it has over {limit:,} {things}, which is the limit")
