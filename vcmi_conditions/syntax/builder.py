"""What each production of dialect.lark builds: values that remember where they were written."""

from __future__ import annotations

from typing import Any, NamedTuple, Protocol

from lark import Token, Transformer, v_args

from _lintkit.wording import quote
from vcmi_conditions.repairs import edit
from vcmi_conditions.syntax import diagnosis, problems, scalars
from vcmi_conditions.syntax.json_values import Override
from vcmi_conditions.syntax.problems import STOPS, SyntaxProblems


class Node:
    """A value and its span of text.

    ``children`` is None for a scalar, and for a plain container until a place inside it is asked for.
    While a container is being built, ``end`` is that of its last child.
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
    """The text being parsed. Tokens carry it, so that one builder serves all threads."""

    text: str
    problems: SyntaxProblems
    as_meant: bool

    def with_children(self, node: Node) -> Node:
        """Return the node with its children."""


class TokenValue(NamedTuple):
    """The value of every token. A container under construction is passed on in the same form."""

    context: Context
    node: Node


class _Member(NamedTuple):
    key: str
    node: Node


def _value_of(item: Token | TokenValue) -> TokenValue:
    return item.value if isinstance(item, Token) else item


@v_args(inline=True)
class Builder(Transformer[Token, Node]):
    """The inline transformer. A token's node starts out holding the token's text."""

    def plain(self, token: Token) -> Node:
        return _value_of(token).node

    def string(self, token: Token) -> Node:
        context, node = _value_of(token)
        node.value = scalars.read_string(node.value, node.start, context.problems, as_meant=context.as_meant)
        return node

    def number(self, token: Token) -> Node:
        context, node = _value_of(token)
        node.value = scalars.read_number(node.value, node.start, context.problems)
        return node

    def word(self, token: Token) -> Node:
        context, node = _value_of(token)
        node.value = scalars.read_word(node.value, node.start, context.text, context.problems)
        return node

    def close(self, container: Token | TokenValue, closer: Token) -> Node:
        node = _value_of(container).node
        node.end = _value_of(closer).node.end
        return node

    def item(self, array: Token | TokenValue, item: Node) -> TokenValue:
        array = _value_of(array)
        array.node.value.append(item.value)
        array.node.children.append(item)
        array.node.end = item.end
        return array

    def item_without_comma(self, array: TokenValue, item: Node) -> TokenValue:
        _missing_comma(array, item)
        return self.item(array, item)

    def add_member(self, owner: Token | TokenValue, member: _Member) -> TokenValue:
        owner = _value_of(owner)
        context, (key, node) = owner.context, member
        if earlier := owner.node.children.get(key):
            message = f"the key {quote(key)} is repeated; {_merging(earlier.value, node.value)}"
            fix = "keep one of the two, or rename one"
            context.problems.add(problems.DUPLICATE_KEY, node.key_start, message, fix, certain=True)
        owner.node.end = node.end
        _put(context, owner.node, key, node)
        return owner

    def member_without_comma(self, owner: TokenValue, member: _Member) -> TokenValue:
        _missing_comma(owner, member.node)
        return self.add_member(owner, member)

    def pair(self, key: TokenValue, node: Node) -> _Member:
        node.key_start = key.node.start
        return _Member(key.node.value, node)

    def pair_without_colon(self, key: TokenValue, node: Node) -> _Member:
        message = f"there is no colon after the key {quote(key.node.value)}{STOPS}"
        fix, repair = "add a colon", edit(key.node.end, key.node.end, ":")
        key.context.problems.add(
            problems.MISSING_COLON, node.start, message, fix, certain=True, repair=repair
        )
        return self.pair(key, node)

    def quoted_key(self, token: Token) -> TokenValue:
        node = self.string(token)
        node.value = scalars.strip_flags(node.value, node.start, _value_of(token).context.problems)
        return _value_of(token)

    def bare_key(self, token: Token) -> TokenValue:
        context, node = _value_of(token)
        node.value = scalars.read_bare_key(node.value, node.start, context.problems)
        return _value_of(token)


def _missing_comma(container: TokenValue, node: Node) -> None:
    context = container.context
    context.problems.append(diagnosis.missing_comma(context.text, container.node.end, node.key_start))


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
            later, node = context.with_children(node), context.with_children(earlier)
            node.key_start = earlier.key_start
            if isinstance(later.value, list):
                node.value += later.value
                node.children += later.children
            else:
                for inner_key in later.value:
                    _put(context, node, inner_key, later.children[inner_key])
        node.repeated = True
        if isinstance(key, Override):
            del owner.value[key]  # Assignment alone would keep the earlier key, which lacks the flag.
    owner.value[key] = node.value
    owner.children[key] = node
