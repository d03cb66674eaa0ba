"""The parser for dialect.lark, and the patterns of its terminals."""

import re
from importlib.resources import files
from typing import Any, NamedTuple

from lark import Lark

from vcmi_conditions.syntax.fast_path import piece_pattern

_WHOLE_BLOCK_COMMENT = r"/\*[\s\S]*?\*/"


class Grammar(NamedTuple):
    """Everything that is built from the grammar file. It holds no state, so threads can share it."""

    parser: Lark
    token: re.Pattern[str]
    """Matches any spaces and then one token, in a group named after its terminal; STRAY or END if none."""
    token_as_meant: re.Pattern[str]
    """The same, but a block comment runs to its ``*/``."""
    pieces: re.Pattern[str]


def build_grammar(builder: Any) -> Grammar:
    """Compile the grammar, with the object whose methods its aliases name."""
    source = files(__package__).joinpath("dialect.lark").read_text("utf-8")
    parser = Lark(source, parser="lalr", lexer="basic", transformer=builder)
    patterns = {terminal.name: terminal.pattern.to_regexp() for terminal in parser.terminals}
    space = patterns.pop("SPACE")
    patterns["WORD"] = patterns.pop("WORD")  # Last, since it would match the digits of a NUMBER.

    def token(**changed: str) -> re.Pattern[str]:
        choices = "|".join(f"(?P<{name}>{pattern})" for name, pattern in (patterns | changed).items())
        return re.compile(rf"(?:{space})?(?:{choices}|(?P<STRAY>[\s\S])|(?P<END>\Z))")

    irregular = "|".join(
        patterns[name] for name in ("STRING", "BLOCK_COMMENT", "HASH_COMMENT", "PLACEHOLDER")
    )
    return Grammar(parser, token(), token(BLOCK_COMMENT=_WHOLE_BLOCK_COMMENT), piece_pattern(irregular))
