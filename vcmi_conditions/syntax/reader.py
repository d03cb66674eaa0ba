"""Text in the engine's dialect, to a value with its problems and positions."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any

from lark import Token, UnexpectedToken

from _lintkit.limits import MAX_NESTING
from _lintkit.wording import quote
from vcmi_conditions.errors import TOO_DEEP, TOO_DEEP_MESSAGE, TOO_LARGE, JsonPath
from vcmi_conditions.fields import nesting
from vcmi_conditions.syntax import problems
from vcmi_conditions.syntax.builder import Builder, Lexeme, Node
from vcmi_conditions.syntax.fast_path import PlainDecoder
from vcmi_conditions.syntax.grammar import Grammar, build_grammar
from vcmi_conditions.syntax.problems import ENGINE_NESTING, STOPS, SyntaxProblems

# Every container around a slip is decoded in vain as far as the slip, so only this many levels try.
_PLAIN_LEVELS = 16
MOST_TOKENS = 1_000_000
"""How many tokens the parser takes from one text. A plain container is one token."""
FATAL = (problems.SYNTAX_ERROR, TOO_DEEP, TOO_LARGE)
"""The problems that end a reading."""
_CLOSERS = {"OPEN_ARRAY": "CLOSE_ARRAY", "OPEN_OBJECT": "CLOSE_OBJECT"}
_FOREIGN = {
    "HASH_COMMENT": ("# does not start a comment", "write //"),
    "ODD_SPACE": ("this only looks like a space", "replace it with an ordinary space"),
    "PLACEHOLDER": ("this placeholder is not JSON", "fill it in or remove it"),
}
_SKIPPED = {"COMMENT", "BLOCK_COMMENT", *_FOREIGN}


@cache
def _grammar() -> Grammar:
    return build_grammar(Builder())


class ParsedText:
    """One text, read as the engine reads it. Bad text gives problems, never an exception.

    Parsing goes on past a problem if the meaning is clear, even if the engine stops. Otherwise ``complete``
    is false, and ``value`` holds the part before. ``as_meant`` reads block comments and ``\\u`` escapes as
    other JSON5 readers do. ``bulk`` can turn off the PLAIN terminal, which changes nothing but the speed.
    """

    def __init__(self, text: str, *, as_meant: bool = False, bulk: bool = True) -> None:
        self.text = text
        self.as_meant = as_meant
        self.problems = SyntaxProblems()
        self._token = _grammar().token_as_meant if as_meant else _grammar().token
        self._bulk = bulk and not (as_meant and "/*" in text)
        self.is_fragment = self._starts_with_key()
        self.root = _Pass(self).run()
        self.problems.listed.sort(key=lambda problem: problem.offset)
        self.complete = not any(rule in FATAL for rule, _ in self.problems.counts)

    @property
    def value(self) -> Any:
        """Plain dicts, lists and scalars."""
        return self.root.value

    def nodes(self, path: JsonPath) -> list[Node]:
        """The nodes from the root along a path, as far as it exists."""
        nodes = [self.root]
        for step in path:
            node = nodes[-1]
            if node.children is None and isinstance(node.value, (dict, list)):
                node.children = self.open_up(node).children
            try:
                nodes.append(node.children[step])
            except (LookupError, TypeError):
                break
        return nodes

    def open_up(self, node: Node) -> Node:
        """A container with its children. The places in a plain one are worked out only now."""
        if node.children is not None:
            return node
        kind = type(node.value)
        opened = Node(node.start, node.end, kind(), kind())
        for key, key_start, value, start, end in self._plain.entries(node.start):
            child = Node(start, end, value)
            child.key_start = key_start
            if key is None:
                opened.value.append(value)
                opened.children.append(child)
            else:
                opened.value[key], opened.children[key] = value, child
        return opened

    def tokens(self, start: int) -> Iterator[tuple[str, int, int]]:
        """The terminal and span of each token from an offset on, comments included."""
        for match in self._token.finditer(self.text, start):
            terminal = str(match.lastgroup)
            yield terminal, match.start(terminal), match.end()

    @cached_property
    def _plain(self) -> PlainDecoder:
        return PlainDecoder(self.text, _grammar().pieces)

    def _starts_with_key(self) -> bool:
        terminals = (terminal for terminal, _, _ in self.tokens(0) if terminal not in _SKIPPED)
        return next(terminals) in ("STRING", "WORD") and next(terminals) in ("_COLON", *_CLOSERS)


class _Pass:
    """Feeds the parser the tokens of one text."""

    def __init__(self, reading: ParsedText) -> None:
        self._reading = reading
        self._problems = reading.problems
        self._position = 0
        self._in_fragment = reading.is_fragment
        self._parser = _grammar().parser.parse_interactive("")
        self._open: list[tuple[str, int]] = []
        self._quiet_nesting = ENGINE_NESTING - 1

    def run(self) -> Node:
        if self._in_fragment:
            start = next(start for terminal, start, _ in self._reading.tokens(0) if terminal not in _SKIPPED)
            message = "this is a fragment: the engine reads these keys only inside an object's braces"
            self._problems.add(problems.FRAGMENT, start, message, certain=True)
            self._enter("OPEN_OBJECT", 0, 0)
        for _ in range(MOST_TOKENS):
            terminal, start, end = self._next()
            try:
                if not self._take(terminal, start, end):
                    return self._give_up(start)
            except UnexpectedToken:
                self._problems.add(problems.SYNTAX_ERROR, start, *self._unexpected(terminal, start, end))
                return self._give_up(start)
            if not self._open:
                root = self._finish()
                self._check_end()
                return root
        message = f"more than the limit of {MOST_TOKENS:,} tokens lie around the slips in this text"
        self._problems.add(TOO_LARGE, self._position, message, "mend the first slips and try again")
        return self._give_up(self._position)

    def _next(self) -> tuple[str, int, int]:
        for terminal, start, end in self._reading.tokens(self._position):
            if terminal not in _SKIPPED:
                break
            if terminal == "BLOCK_COMMENT":
                self._block_comment(start, self._reading.text[start:end])
            elif terminal in _FOREIGN:
                problem, fix = _FOREIGN[terminal]
                self._problems.add(problems.FOREIGN_SYNTAX, start, problem + STOPS, fix, certain=True)
        self._position = end
        return terminal, start, end

    def _block_comment(self, start: int, line: str) -> None:
        _, closed, rest = line[2:].partition("*/")
        if not closed:
            effect = "it drops only this line, and reads the following lines as data"
        else:
            effect = f"it drops the rest of the line{f', {quote(rest.strip())} too' if rest.strip() else ''}"
        message = f"the engine has no block comments: {effect}"
        self._problems.add(problems.BLOCK_COMMENT, start, message, "use //", certain=self._reading.as_meant)

    def _take(self, terminal: str, start: int, end: int) -> bool:
        """Feed one token. False if the nesting is too deep to go on."""
        if terminal in _CLOSERS:
            return self._take_plain(start) or self._enter(terminal, start, end)
        if self._in_fragment and len(self._open) == 1:
            # The text's end closes a fragment, and a brace does not.
            terminal = {"END": "CLOSE_OBJECT", "CLOSE_OBJECT": "STRAY"}.get(terminal, terminal)
        self._feed(terminal, Node(start, end, self._reading.text[start:end]))
        if terminal in ("CLOSE_ARRAY", "CLOSE_OBJECT"):
            self._open.pop()
        return True

    def _take_plain(self, start: int) -> bool:
        depth = len(self._open)
        if not self._reading._bulk or depth >= _PLAIN_LEVELS:
            return False
        if (decoded := self._reading._plain.decode(start)) is None:
            return False
        value, end = decoded
        if depth + nesting(value) > self._quiet_nesting:
            return False
        self._feed("PLAIN", Node(start, end, value))
        self._position = end
        return True

    def _enter(self, terminal: str, start: int, end: int) -> bool:
        if len(self._open) >= MAX_NESTING:
            self._problems.add(TOO_DEEP, start, TOO_DEEP_MESSAGE)
            return False
        if len(self._open) >= self._quiet_nesting:
            message = f"the engine logs a warning at {ENGINE_NESTING} nested containers, and reads on"
            self._problems.add(problems.DEEP_NESTING, start, message, certain=True)
            self._quiet_nesting = MAX_NESTING
        kind = list if terminal == "OPEN_ARRAY" else dict
        self._feed(terminal, Node(start, end, kind(), kind()))
        self._open.append((_CLOSERS[terminal], start))
        return True

    def _feed(self, terminal: str, node: Node) -> None:
        token = Token(terminal, "")
        token.value = Lexeme(self._reading, node)
        self._parser.feed_token(token)

    def _finish(self) -> Node:
        root: Node = self._parser.feed_token(Token("$END", ""))
        return root

    def _check_end(self) -> None:
        terminal, start, _ = self._next()
        if terminal != "END":
            only_comma = terminal == "_COMMA" and self._next()[0] == "END"
            message = "the engine ignores everything from here on, as the top-level value has ended"
            fix = "remove the comma" if only_comma else "look for a closing bracket too many above"
            self._problems.add(problems.TRAILING_TEXT, start, message, fix, certain=only_comma)

    def _unexpected(self, terminal: str, start: int, end: int) -> tuple[str, str | None]:
        text = self._reading.text
        still_open = self._open[self._in_fragment :]
        fix = None
        if (
            still_open
            and terminal in ("END", "CLOSE_ARRAY", "CLOSE_OBJECT")
            and terminal != still_open[-1][0]
        ):
            opener = still_open[-1][1]
            fix = f"close the {text[opener]} of line {text.count(chr(10), 0, opener) + 1}"
        if terminal == "END":
            if "//" in text and "\r" in text and "\n" not in text:
                fix = "a carriage return does not end a // comment; save the file with LF or CRLF line ends"
            if not self._open and not fix:
                return "there is no JSON value here, and the engine refuses an empty file", None
            return "the text ends too early; the engine logs an error and uses what it has read", fix
        if text[start] in "“”„‘’«»":
            fix = 'use straight quotes: "'
        if text.startswith("```", start):
            fix = "remove the lines of the Markdown fence"
        return f"{quote(text[start:end])} is not expected here{STOPS}", fix

    def _give_up(self, offset: int) -> Node:
        """Close what is open, since the engine uses the part that it has read."""
        if not self._open:
            return Node(offset, offset, None)
        self._problems.muted = True
        for closer, _ in reversed(self._open):
            try:
                self._feed(closer, Node(offset, offset, ""))
            except UnexpectedToken:
                self._feed("PLAIN", Node(offset, offset, None))
                self._feed(closer, Node(offset, offset, ""))
        root = self._finish()
        self._problems.muted = False
        return root
