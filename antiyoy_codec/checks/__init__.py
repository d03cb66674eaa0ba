"""What the game will do with a level (``checker``), and how to mend it (``repairs``)."""

from antiyoy_codec.checks import rules as _rules  # noqa: F401 (registers them)
