"""Parses text in the engine's JSON dialect to a value, with its problems and the position of each part."""

from functools import cache, cached_property
from typing import Any

from lark import Lark, Token, UnexpectedToken

from _lintkit.diagnostics import Severity
from _lintkit.limits import MAX_NESTING
from vcmi_conditions.errors import TOO_DEEP, TOO_DEEP_MESSAGE, TOO_LARGE, JsonPath
from vcmi_conditions.fields import nesting
from vcmi_conditions.repairs import edit
from vcmi_conditions.syntax import diagnosis, problems
from vcmi_conditions.syntax.builder import Builder, Node, TokenValue
from vcmi_conditions.syntax.fast_path import PlainDecoder
from vcmi_conditions.syntax.lexer import GRAMMAR, Span, tokens
from vcmi_conditions.syntax.problems import ENGINE_NESTING, SyntaxProblems

MOST_TOKENS = 1_000_000
"""How many tokens the parser takes from one text. A plain container is one token."""
MOST_PROBLEMS = 50_000
FATAL = (problems.SYNTAX_ERROR, problems.MERGE_CONFLICT, TOO_DEEP, TOO_LARGE)
"""The problems that leave a text incomplete."""

# Every container around a problem is decoded in vain as far as the problem, so only this many levels try.
_PLAIN_LEVELS = 16
_CLOSERS = {"OPEN_ARRAY": "CLOSE_ARRAY", "OPEN_OBJECT": "CLOSE_OBJECT"}
_SKIPPED = {"COMMENT", "BLOCK_COMMENT", "SINGLE_SLASH", "HASH_COMMENT", "ODD_SPACE", "PLACEHOLDER"}


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", lexer="basic", transformer=Builder())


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
        first = (token for token in tokens(text) if token.terminal not in _SKIPPED)
        terminal, start, _ = next(first)
        self.is_fragment = terminal in ("STRING", "WORD") and next(first).terminal in ("_COLON", *_CLOSERS)
        if self.is_fragment:
            message = "this is a fragment: the engine reads these keys only inside an object's braces"
            self.problems.add(problems.FRAGMENT, start, message, certain=True)
        self.root = _TokenFeeder(self, bulk=bulk).run()
        self.problems.listed.sort(key=lambda problem: problem.offset)
        self.complete = not any(rule in FATAL for rule, _ in self.problems.counts)

    @property
    def value(self) -> Any:
        """Plain dicts, lists and scalars."""
        return self.root.value

    @cached_property
    def engine_value(self) -> Any:
        """The value as far as the first error, where the engine stops."""
        errors = (each.offset for each in self.problems.listed if each.rule.severity is Severity.ERROR)
        stop = next(errors, None)
        return self.value if stop is None else ParsedText(self.text[:stop]).value

    def nodes(self, path: JsonPath) -> list[Node]:
        """Return the nodes from the root along a path, as far as it exists."""
        nodes = [self.root]
        for step in path:
            node = nodes[-1]
            if node.children is None and isinstance(node.value, (dict, list)):
                node.children = self.with_children(node).children
            try:
                nodes.append(node.children[step])
            except (LookupError, TypeError):
                break
        return nodes

    def with_children(self, node: Node) -> Node:
        """Return a container with its children. The positions in a plain one are worked out only now."""
        if node.children is not None:
            return node
        kind = type(node.value)
        opened = Node(node.start, node.end, kind(), kind())
        for key, value, key_start, start, end in self.plain.members(node.start):
            child = Node(start, end, value)
            child.key_start = key_start
            if isinstance(key, int):
                opened.value.append(value)
                opened.children.append(child)
            else:
                opened.value[key], opened.children[key] = value, child
        return opened

    @cached_property
    def plain(self) -> PlainDecoder:
        """The decoder for the containers that have no problem in them."""
        return PlainDecoder(self.text)


class _TokenFeeder:
    """Feeds the parser the tokens of one text, and reports those that it skips or cannot take."""

    def __init__(self, parsed: ParsedText, *, bulk: bool) -> None:
        self._parsed = parsed
        self._text = parsed.text
        self._problems = parsed.problems
        self._bulk = bulk
        self._tokens = tokens(parsed.text)
        self._end = Span("END", len(self._text), len(self._text))
        self._parser = _parser().parse_interactive("")
        self._open: list[Span] = []
        self._previous = ""
        self._comment_end = 0
        self._quiet_nesting = ENGINE_NESTING - 1

    def run(self) -> Node:
        """Parse the text, and return its root."""
        is_fragment = self._parsed.is_fragment
        if is_fragment:
            self._enter(Span("OPEN_OBJECT", 0, 0))
        limit = f"{MOST_TOKENS:,} tokens around the problems in it"
        for _ in range(MOST_TOKENS):
            token = self._next()
            if self._problems.total > MOST_PROBLEMS:
                limit = f"{MOST_PROBLEMS:,} syntax problems"
                break
            try:
                if not self._take(token):
                    return self._give_up(token.start)
            except UnexpectedToken:
                innermost = self._open[-1] if len(self._open) > is_fragment else None
                problem = diagnosis.unexpected_token(self._text, token, innermost, has_begun=bool(self._open))
                self._problems.append(problem)
                return self._give_up(token.start)
            if not self._open:
                root = self._finish()
                self._check_end()
                return root
        message = f"this text has more than the limit of {limit}"
        self._problems.add(TOO_LARGE, token.start, message, "correct the first problems and try again")
        return self._give_up(token.start)

    def _next(self) -> Span:
        """Return the next token that is not skipped."""
        while (token := next(self._tokens, self._end)).terminal in _SKIPPED:
            if self._problems.total > MOST_PROBLEMS:
                break
            if token.terminal == "BLOCK_COMMENT":
                self._block_comment(token)
            elif token.terminal == "SINGLE_SLASH":
                self._problems.append(diagnosis.single_slash(self._text, token))
            elif token.terminal != "COMMENT":
                self._problems.append(diagnosis.foreign_syntax(self._text, token))
        return token

    def _block_comment(self, token: Span) -> None:
        end = None
        if token.start >= self._comment_end:  # Otherwise it lies inside the last one.
            close = self._text.find("*/", token.start + 2)
            end = None if close < 0 else close + 2
            self._comment_end = end or len(self._text)
        as_meant = self._parsed.as_meant
        self._problems.append(diagnosis.block_comment(self._text, token, end, as_meant=as_meant))
        if as_meant and end:
            self._skip_to(end)

    def _skip_to(self, offset: int) -> None:
        """Go on from the middle of a token. The fast path then no longer knows where the strings are."""
        self._tokens, self._bulk = tokens(self._text, offset), False

    def _take(self, token: Span) -> bool:
        """Feed one token. False if the nesting is too deep to go on."""
        terminal, start, end = token
        if terminal in _CLOSERS:
            return self._take_plain(start) or self._enter(token)
        if self._parsed.is_fragment and len(self._open) == 1:
            # The text's end closes a fragment, and a brace does not.
            terminal = {"END": "CLOSE_OBJECT", "CLOSE_OBJECT": "STRAY"}.get(terminal, terminal)
        if terminal == "STRING" and self._open:
            end = self._end_of_string(token)
        self._feed(terminal, Node(start, end, self._text[start:end]))
        if terminal in ("CLOSE_ARRAY", "CLOSE_OBJECT"):
            self._open.pop()
        return True

    def _end_of_string(self, token: Span) -> int:
        in_array = self._open[-1].terminal == "OPEN_ARRAY"
        is_value = in_array or self._previous == "_COLON"
        if not (is_value and (found := diagnosis.unescaped_quote(self._text, token, in_array=in_array))):
            return token.end
        problem, end = found
        self._problems.append(problem)
        self._skip_to(end)
        return end

    def _take_plain(self, start: int) -> bool:
        depth = len(self._open)
        if not self._bulk or depth >= _PLAIN_LEVELS or (decoded := self._parsed.plain.decode(start)) is None:
            return False
        value, end = decoded
        if depth + nesting(value) > self._quiet_nesting:
            return False
        self._feed("PLAIN", Node(start, end, value))
        self._tokens = tokens(self._text, end)
        return True

    def _enter(self, opener: Span) -> bool:
        terminal, start, end = opener
        if len(self._open) >= MAX_NESTING:
            self._problems.add(TOO_DEEP, start, TOO_DEEP_MESSAGE)
            return False
        if len(self._open) >= self._quiet_nesting:
            message = f"the engine logs a warning at {ENGINE_NESTING} nested containers, and reads on"
            self._problems.add(problems.DEEP_NESTING, start, message, certain=True)
            self._quiet_nesting = MAX_NESTING
        kind = list if terminal == "OPEN_ARRAY" else dict
        self._feed(terminal, Node(start, end, kind(), kind()))
        self._open.append(opener)
        return True

    def _feed(self, terminal: str, node: Node) -> None:
        token = Token(terminal, "")
        token.value = TokenValue(self._parsed, node)
        self._parser.feed_token(token)
        self._previous = terminal

    def _finish(self) -> Node:
        root: Node = self._parser.feed_token(Token("$END", ""))
        return root

    def _check_end(self) -> None:
        terminal, start, end = token = self._next()
        if terminal == "_COMMA" and self._next().terminal == "END":
            fix, repair = "remove the comma", edit(start, end, "")
        elif terminal != "END":
            cause = diagnosis.unexpected_token(self._text, token, None, has_begun=True)
            fix, repair = cause.fix or "look for a closing bracket too many above", None
        else:
            return
        message = "the engine ignores everything from here on, as the top-level value has ended"
        self._problems.add(problems.TRAILING_TEXT, start, message, fix, certain=bool(repair), repair=repair)

    def _give_up(self, offset: int) -> Node:
        """Close what is open, since the engine uses the part that it has read."""
        if not self._open:
            return Node(offset, offset, None)
        self._problems.muted = True
        for opener in reversed(self._open):
            closer = _CLOSERS[opener.terminal]
            try:
                self._feed(closer, Node(offset, offset, ""))
            except UnexpectedToken:
                self._feed("PLAIN", Node(offset, offset, None))
                self._feed(closer, Node(offset, offset, ""))
        root = self._finish()
        self._problems.muted = False
        return root
