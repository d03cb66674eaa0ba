"""The lark parsers, each built on first use."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from lark import Lark, Token, Transformer

_PACKAGE = Path(__file__).parent.parent


class Rough(NamedTuple):
    """A section that is not spelt as the game writes it: its ``#name:``, then its records and commas."""

    head: Token
    rest: list[Token]

    @property
    def text(self) -> str:
        """All of it after the ``#``."""
        return self.head[1:] + "".join(self.rest)


class _Parts(Transformer[Token, list[Any]]):
    """Runs inside the parser, so that no tree is built."""

    def start(self, children: list[Any]) -> list[Any]:
        return children

    def rough(self, children: list[Token]) -> Rough:
        return Rough(children[0], children[1:])


@cache
def parser(format_name: str) -> Lark:
    """The parser for a format. It keeps no state between calls, so threads can share it."""
    grammar = _PACKAGE / format_name / f"{format_name}.lark"
    return Lark(
        grammar.read_text(encoding="utf-8"),
        parser="lalr",
        transformer=_Parts(),
        import_paths=[str(_PACKAGE / "syntax")],
    )


def parse(format_name: str, text: str) -> list[Any]:
    """The parts of a code, as its grammar's start rule lists them."""
    parts: Any = parser(format_name).parse(text)
    return list(parts)


def start_of(token: Token) -> int:
    """Where a token begins in the parsed text."""
    return token.start_pos or 0
