"""What each production of dialect.lark builds: values that remember where they were written."""

from __future__ import annotations

from typing import Any, NamedTuple, Protocol

from lark import Token, Transformer, v_args

from _lintkit.wording import quote
from vcmi_conditions.syntax import problems, scalars
from vcmi_conditions.syntax.problems import STOPS, SyntaxProblems


class Node:
    """A value and its span of text.

    ``children`` is None for a scalar, and for a plain container until a place inside it is asked for.
    ``key_start`` is the offset of a member's key, and ``repeated`` says that the key was written twice.
    """

    __slots__ = ("children", "end", "key_start", "repeated", "start", "value")

    def __init__(self, start: int, end: int, value: Any, children: Any = None) -> None:
        self.start = self.key_start = start
        self.end = end
        self.value = value
        self.children = children
        self.repeated = False


class Context(Protocol):
    """The reading that a token belongs to. Tokens carry it, so that one builder serves all threads."""

    problems: SyntaxProblems
    as_meant: bool

    def open_up(self, node: Node) -> Node:
        """The node with its children."""


class Lexeme(NamedTuple):
    """The value of every token. A container under construction is passed on in the same form."""

    context: Context
    node: Node


class _Member(NamedTuple):
    key: str
    node: Node


def _lexeme(item: Token | Lexeme) -> Lexeme:
    return item.value if isinstance(item, Token) else item


@v_args(inline=True)
class Builder(Transformer[Token, Node]):
    """The inline transformer. A token's node starts out holding the token's text."""

    def plain(self, token: Token) -> Node:
        return _lexeme(token).node

    def string(self, token: Token) -> Node:
        context, node = _lexeme(token)
        node.value = scalars.read_string(node.value, node.start, context.problems, as_meant=context.as_meant)
        return node

    def number(self, token: Token) -> Node:
        context, node = _lexeme(token)
        node.value = scalars.read_number(node.value, node.start, context.problems)
        return node

    def word(self, token: Token) -> Node:
        context, node = _lexeme(token)
        node.value = scalars.read_word(node.value, node.start, context.problems)
        return node

    def close(self, container: Token | Lexeme, closer: Token) -> Node:
        node = _lexeme(container).node
        node.end = _lexeme(closer).node.end
        return node

    def item(self, array: Token | Lexeme, item: Node) -> Lexeme:
        array = _lexeme(array)
        array.node.value.append(item.value)
        array.node.children.append(item)
        return array

    def item_without_comma(self, array: Lexeme, item: Node) -> Lexeme:
        _missing_comma(array.context, item)
        return self.item(array, item)

    def add_member(self, owner: Token | Lexeme, member: _Member) -> Lexeme:
        owner = _lexeme(owner)
        if earlier := owner.node.children.get(member.key):
            message = f"the key {quote(member.key)} is repeated; {_merging(earlier.value, member.node.value)}"
            fix = "keep one of the two, or rename one"
            owner.context.problems.add(
                problems.DUPLICATE_KEY, member.node.key_start, message, fix, certain=True
            )
        _put(owner.context, owner.node, *member)
        return owner

    def member_without_comma(self, owner: Lexeme, member: _Member) -> Lexeme:
        _missing_comma(owner.context, member.node)
        return self.add_member(owner, member)

    def pair(self, key: Lexeme, node: Node) -> _Member:
        node.key_start = key.node.start
        return _Member(key.node.value, node)

    def pair_without_colon(self, key: Lexeme, node: Node) -> _Member:
        message = f"there is no colon after the key {quote(key.node.value)}{STOPS}"
        key.context.problems.add(problems.MISSING_COLON, node.start, message, "add a colon", certain=True)
        return self.pair(key, node)

    def quoted_key(self, token: Token) -> Lexeme:
        node = self.string(token)
        node.value = scalars.strip_flags(node.value, node.start, _lexeme(token).context.problems)
        return _lexeme(token)

    def bare_key(self, token: Token) -> Lexeme:
        context, node = _lexeme(token)
        node.value = scalars.read_bare_key(node.value, node.start, context.problems)
        return _lexeme(token)


def _missing_comma(context: Context, node: Node) -> None:
    message = "a comma is missing before this; the engine logs a warning and reads on as if it were there"
    context.problems.add(problems.MISSING_COMMA, node.key_start, message, "add the comma", certain=True)


def _merging(earlier: Any, later: Any) -> str:
    if type(earlier) is type(later) is dict:
        return "the engine merges the two objects"
    if type(earlier) is type(later) is list:
        return "the engine joins the two arrays into one"
    return "the engine keeps this value and loses the earlier one"


def _put(context: Context, owner: Node, key: str, node: Node) -> None:
    """Set a member. The engine reads a repeated key's value into the value that is already there."""
    if earlier := owner.children.get(key):
        if type(earlier.value) is type(node.value) and isinstance(node.value, (dict, list)):
            later, node = context.open_up(node), context.open_up(earlier)
            node.key_start = earlier.key_start
            if isinstance(later.value, list):
                node.value += later.value
                node.children += later.children
            else:
                for inner_key in later.value:
                    _put(context, node, inner_key, later.children[inner_key])
        node.repeated = True
        if isinstance(key, scalars.Override):
            del owner.value[key]  # Assignment alone would keep the earlier key, which lacks the flag.
    owner.value[key] = node.value
    owner.children[key] = node
