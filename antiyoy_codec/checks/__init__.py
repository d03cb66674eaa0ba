"""What the game will do with a level, and how to mend it."""

from antiyoy_codec.checks import rules as _rules  # noqa: F401 (registers them)
from antiyoy_codec.checks.checker import check
from antiyoy_codec.checks.repairs import Fixed, fix

__all__ = ["Fixed", "check", "fix"]
