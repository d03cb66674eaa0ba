"""Reporting the progress of long work, and showing it on a terminal."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeAlias

Progress: TypeAlias = Callable[[str, int, int], object]
"""Called as ``progress(stage, done, total)``; a stage starts at 0 and ends with ``done == total``.

An exception raised in it cancels the work and reaches the caller unchanged.
"""

_BAR_WIDTH = 20
_SECONDS_BETWEEN_DRAWS = 0.1


def silent(stage: str, done: int, total: int) -> None:
    """Ignore progress. This is the callback for a caller who gave none."""


class _StatusLine:
    """The terminal's last line, which is overwritten in place."""

    def __init__(self) -> None:
        self._text = self._stage = ""
        self._next_draw = 0.0

    def draw(self, stage: str, done: int, total: int, unit: str) -> None:
        if done >= total:
            self.clear()
        elif not self._text or stage != self._stage or time.monotonic() >= self._next_draw:
            bar = "#" * (_BAR_WIDTH * done // total)
            self._stage, self._next_draw = stage, time.monotonic() + _SECONDS_BETWEEN_DRAWS
            self._write(f"{stage} {done:,} of {total:,}{unit and ' ' + unit} [{bar:{_BAR_WIDTH}}]")

    def clear(self) -> None:
        if self._text:
            self._write("")

    def _write(self, text: str) -> None:
        with suppress(OSError):  # A line that wraps could not be overwritten.
            text = text[: (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1]
        with suppress(OSError):
            print(text.ljust(len(self._text)), end="\r", file=sys.stderr, flush=True)
        self._text = text


_LINE = _StatusLine()

clear_progress = _LINE.clear
"""Remove the bar, if one is shown, so that a message can be printed. The next update draws it again."""


@contextmanager
def progress_bar(unit: str = "") -> Iterator[Progress]:
    """Yield a callback that draws a bar if stderr is a terminal. The bar is removed when a stage ends."""
    try:
        yield partial(_LINE.draw, unit=unit) if sys.stderr.isatty() else silent
    finally:
        _LINE.clear()
