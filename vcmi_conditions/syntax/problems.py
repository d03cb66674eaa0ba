"""The kinds of syntax problem, and the list that collects those of one text."""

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
UNESCAPED_QUOTE = declare(
    "unescaped-quote", _ERROR, 'A `"` inside a string ends it. The engine stops reading.'
)
MERGE_CONFLICT = declare("merge-conflict", _ERROR, "The markers of a git conflict. The engine stops reading.")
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
SINGLE_SLASH = declare("single-slash", _WARNING, "A lone `/` drops the rest of its line, as `//` does.")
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
NOT_LISTED = " (any more of these are not listed)"


class SyntaxProblem(NamedTuple):
    """A problem at an offset in the text. It is ``certain`` if there is no doubt what the author meant."""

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
        self.total = 0
        self.muted = False

    def add(
        self,
        rule: Rule,
        offset: int,
        message: str,
        fix: str | None = None,
        *,
        certain: bool = False,
        repair: Repair | None = None,
    ) -> None:
        """Record a problem with these fields."""
        self.append(SyntaxProblem(rule, offset, message, fix, certain, repair))

    def append(self, problem: SyntaxProblem) -> None:
        """Record a problem."""
        if self.muted:
            return
        self.total += 1
        self.counts[key := (problem.rule, problem.certain)] += 1
        if self.counts[key] == MOST_PER_RULE:
            problem = problem._replace(message=problem.message + NOT_LISTED)
        if self.counts[key] <= MOST_PER_RULE:
            self.listed.append(problem)
