"""The tokens of a text, as lark's lexer finds them by the terminals of dialect.lark."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from lark import Lark

GRAMMAR = files(__package__).joinpath("dialect.lark").read_text("utf-8")

# lark lexes only from the start of a string, and the reader skips whole containers. So lark is given a
# window at a time, and a token that ends in the window's margin is lexed again in the next one.
_WINDOW = 4096
_MARGIN = 256


class Span(NamedTuple):
    """A token: the name of its terminal, and where it is."""

    terminal: str
    start: int
    end: int


@cache
def _lexer() -> Lark:
    return Lark(GRAMMAR, parser=None, lexer="basic", start=["start", "skipped", "unexpected"])


def pattern_of(*terminals: str) -> str:
    """Return a regular expression that matches any of these terminals."""
    return "|".join(_lexer().get_terminal(name).pattern.to_regexp() for name in terminals)


def tokens(text: str, position: int = 0) -> Iterator[Span]:
    """Yield each token from an offset on, comments included, and then END."""
    size = _WINDOW
    while position < len(text):
        base = position
        limit = size if base + size >= len(text) else size - _MARGIN
        for token in _lexer().lex(text[base : base + size]):
            start = token.start_pos or 0
            if (end := start + len(token)) > limit:
                position = base + start
                break
            yield Span(token.type, base + start, base + end)
        else:
            position = base + size
        size = size * 4 if position == base else _WINDOW
    yield Span("END", len(text), len(text))
