"""How a long build tells its caller where it is."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[str, int, int], object]
"""Called as ``progress(stage, done, total)``; a stage starts at 0 and ends with ``done == total``.

An exception raised in it cancels the build and reaches the caller unchanged.
"""


def silent(stage: str, done: int, total: int) -> None:
    """The callback for a caller who gave none: ``progress = progress or silent``."""
