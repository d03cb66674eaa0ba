"""Fingerprints, for finding copies of a level."""

import hashlib
import json

from antiyoy_codec.board import Level, traversal
from antiyoy_codec.errors import require_type


def fingerprint(level: Level) -> str:
    """Return 64 hexadecimal digits, which are the same for levels that differ only in the order of records.

    The order of the turns and of the messages counts. Spelling, layout and HD history do not.
    """
    require_type(level, Level, "level", "a level")
    turns = [each.colour for each in getattr(level, "players", ())]
    return hashlib.sha256(json.dumps([level.format, traversal.unordered(level), turns]).encode()).hexdigest()
