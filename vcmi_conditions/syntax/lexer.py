"""The tokens of a text, by the terminals of dialect.lark."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from lark import Lark

GRAMMAR = files(__package__).joinpath("dialect.lark").read_text("utf-8")


class Span(NamedTuple):
    """A token: the name of its terminal, and where it is."""

    terminal: str
    start: int
    end: int


@cache
def _terminals() -> dict[str, str]:
    """Return the regular expression of each terminal, those of the highest priority first."""
    grammar = Lark(GRAMMAR, parser=None, lexer="basic", start=["start", "skipped", "unexpected"])
    by_priority = sorted(grammar.terminals, key=lambda terminal: -terminal.priority)
    return {terminal.name: terminal.pattern.to_regexp() for terminal in by_priority}


@cache
def _token_pattern() -> re.Pattern[str]:
    # lark's own lexer cannot start at an offset, and the reader skips whole containers.
    return re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _terminals().items()))


def pattern_of(*terminals: str) -> str:
    """Return a regular expression that matches any of these terminals."""
    return "|".join(_terminals()[name] for name in terminals)


def tokens(text: str, position: int = 0) -> Iterator[Span]:
    """Yield each token from an offset on, comments included, and then END."""
    for match in _token_pattern().finditer(text, position):
        if (terminal := match.lastgroup) and terminal != "SPACE":
            yield Span(terminal, *match.span())
    yield Span("END", len(text), len(text))
