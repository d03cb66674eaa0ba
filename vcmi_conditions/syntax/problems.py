"""What can be wrong with the text of a file, and what the engine makes of it."""

from collections import Counter
from typing import NamedTuple

from _lintkit.diagnostics import Severity
from _lintkit.limits import MOST_PER_RULE
from vcmi_conditions.errors import Rule, declare
from vcmi_conditions.repairs import Repair

ENGINE_NESTING = 32

_ERROR, _WARNING, _NOTE = Severity.ERROR, Severity.WARNING, Severity.NOTE

SYNTAX_ERROR = declare("syntax-error", _ERROR, "The engine stops reading here and uses the part before.")
MISSING_COLON = declare("missing-colon", _ERROR, "No `:` after a key. The engine stops reading.")
FOREIGN_SYNTAX = declare(
    "foreign-syntax",
    _ERROR,
    "`# comment`, `1E2`, `_` in a bare key, a no-break space or a `<placeholder>`. The engine stops reading.",
)
MISSING_COMMA = declare("missing-comma", _WARNING, "The engine logs it and reads on as if it were there.")
DUPLICATE_KEY = declare(
    "duplicate-key", _WARNING, "A scalar replaces the earlier one, objects merge and arrays are joined."
)
BLOCK_COMMENT = declare("block-comment", _WARNING, "`/*` drops the rest of its line, and only that line.")
BAD_ESCAPE = declare("bad-escape", _WARNING, "The engine drops the backslash: `\\u00e9` reads as `u00e9`.")
CONTROL_CHARACTER = declare("control-character", _WARNING, "A raw tab or the like is dropped from a string.")
UNCLOSED_STRING = declare("unclosed-string", _WARNING, "The engine ends the string at the line break.")
BARE_WORD = declare("bare-word", _WARNING, "An unquoted word reads as true, false or null; a lone sign as 0.")
UNKNOWN_FLAG = declare("unknown-flag", _WARNING, "A key is cut at `#`, and only `#override` means anything.")
NUMBER_TOO_LARGE = declare("number-too-large", _WARNING, "A number overflows and reads as another.")
TRAILING_TEXT = declare("trailing-text", _WARNING, "The engine ignores what follows the top-level value.")
DEEP_NESTING = declare("deep-nesting", _NOTE, f"The engine logs {ENGINE_NESTING} or more nested containers.")
FRAGMENT = declare("fragment", _NOTE, 'Bare `"key" : value` pairs: fine to paste, but not a whole file.')

STOPS = "; the engine stops reading here and loses the rest of the file"


class SyntaxProblem(NamedTuple):
    """A slip at an offset in the text. It is ``certain`` if there is no doubt what the author meant."""

    rule: Rule
    offset: int
    message: str
    fix: str | None
    certain: bool
    repair: Repair | None = None


class SyntaxProblems:
    """The problems of one text. Beyond a generous number of one kind they are only counted."""

    def __init__(self) -> None:
        self.listed: list[SyntaxProblem] = []
        self.counts = Counter[tuple[Rule, bool]]()
        self.muted = False

    def add(
        self, rule: Rule, offset: int, message: str, fix: str | None = None, *, certain: bool = False
    ) -> None:
        """Record a problem."""
        if not self.muted:
            self.counts[rule, certain] += 1
            if self.counts[rule, certain] == MOST_PER_RULE:
                message += " (any more of these are not listed)"
            if self.counts[rule, certain] <= MOST_PER_RULE:
                self.listed.append(SyntaxProblem(rule, offset, message, fix, certain))
