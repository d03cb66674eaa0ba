"""Trees of allOf, anyOf and noneOf over any kind of leaf."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from operator import attrgetter
from typing import Any, ClassVar, Generic, NamedTuple, NoReturn, Self, TypeAlias, TypeVar, cast

import attrs

from _lintkit.limits import MAX_NESTING
from vcmi_conditions.errors import Finding, condition_error, require_type, too_deep, type_error
from vcmi_conditions.fields import NO_FIELDS, Fields, as_fields

L = TypeVar("L", bound="Leaf")
M = TypeVar("M", bound="Leaf")
L_co = TypeVar("L_co", bound="Leaf", covariant=True)

_NO_TRUTH_VALUE = (
    "a tree has no truth value: write &, | and ~ in place of and, or and not, or call evaluate(tree, holds)"
)


class Range(NamedTuple):
    """The claim that ``low <= quantity < high``. A bound of None is open.

    The bounds on one quantity may be of any one ordered type.
    """

    quantity: Hashable
    low: Any = None
    high: Any = None


@attrs.frozen(eq=False, repr=False)
class Leaf:
    """A test with a name and raw fields. A leaf without fields is equal to its name.

    Subclass it and override ``ranges`` to tell the logic what your leaves imply about one another.
    """

    name: str = attrs.field()
    fields: Fields = attrs.field(default=NO_FIELDS, converter=as_fields)
    _key: Hashable = attrs.field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        require_type(self.name, str, "name")
        if self.name in OPERATORS:
            raise condition_error("malformed-node", "a leaf's name cannot be allOf, anyOf or noneOf")
        if self.fields.depth >= MAX_NESTING:
            raise too_deep()
        object.__setattr__(self, "_key", self._comparison_key())

    def _comparison_key(self) -> Hashable:
        """Return what the leaf is compared by: its meaning, however it is spelt."""
        return self.name if self.fields is NO_FIELDS else (self.name, self.fields.canonical())

    def _field_problems(self) -> Iterator[Finding]:
        """Yield the fields whose meaning is not certain, with paths from the leaf's array."""
        return iter(())

    @property
    def _depth(self) -> int:
        return 1 + self.fields.depth

    def ranges(self) -> tuple[Range, ...]:
        """Return claims that are all true exactly when the leaf is. By default no other leaf bears on it."""
        return (Range(self, 1),)

    def describe(self, holds: bool = True) -> str:
        """Return an English clause that says the leaf holds, or that it does not."""
        subject = f"{self.name} {self.fields.canonical()}".rstrip()
        return f"{subject} {'holds' if holds else 'does not hold'}"

    def walk(self) -> Iterator[Self]:
        """Yield the leaf itself, as it is a whole tree."""
        yield self

    def leaves(self) -> Iterator[Self]:
        """Yield the leaf itself."""
        yield self

    def map(self, change: Callable[[Self], Tree[M]]) -> Tree[M]:
        """Return what ``change`` makes of the leaf."""
        require_function(change, "change")
        require_tree(changed := change(self), "the result of change")
        return changed

    def __and__(self, other: Tree[M]) -> AllOf[Self | M]:
        return _join(AllOf, self, other)  # type: ignore[no-any-return]

    def __or__(self, other: Tree[M]) -> AnyOf[Self | M]:
        return _join(AnyOf, self, other)  # type: ignore[no-any-return]

    def __invert__(self) -> Tree[Self]:
        return NoneOf(self)

    def __bool__(self) -> NoReturn:
        raise TypeError(_NO_TRUTH_VALUE)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Leaf):
            return self._key == other._key
        return self._key == other if isinstance(other, str) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        fields = "" if self.fields is NO_FIELDS else f", {self.fields!r}"
        return f"{type(self).__name__}({self.name!r}{fields})"


@attrs.frozen(init=False, eq=False, repr=False)
class Operator(Generic[L_co]):
    """What AllOf, AnyOf and NoneOf share. The order of operands is kept, and counts in comparisons."""

    name: ClassVar[str]
    _decisive: ClassVar[bool]
    """The value of an operand that settles the result alone."""
    _if_empty: ClassVar[bool]
    """The result when no operand has that value."""

    operands: tuple[Tree[L_co], ...]
    _depth: int = attrs.field(init=False)
    _hash: int | None = attrs.field(init=False)

    def __init__(self, *operands: Tree[L_co]) -> None:
        try:
            depth = 1 + max(map(attrgetter("_depth"), operands), default=0)
        except AttributeError:
            wrong = next(each for each in operands if not isinstance(each, Leaf | Operator))
            raise type_error("operands", "leaves or trees", wrong) from None
        if depth > MAX_NESTING:
            raise too_deep()
        object.__setattr__(self, "operands", operands)
        object.__setattr__(self, "_depth", depth)
        object.__setattr__(self, "_hash", None)

    def walk(self) -> Iterator[Tree[L_co]]:
        """Yield every node in written order, each operator before its operands."""
        waiting: list[Any] = [self]
        while waiting:
            yield (node := waiting.pop())
            if isinstance(node, Operator):
                waiting.extend(reversed(node.operands))

    def leaves(self) -> Iterator[L_co]:
        """Yield every leaf in written order, repeats included."""
        return (node for node in self.walk() if not isinstance(node, Operator))

    def map(self, change: Callable[[L_co], Tree[M]]) -> Tree[M]:
        """Return the same tree with each leaf replaced by the leaf or tree that ``change`` makes of it."""
        require_function(change, "change")
        return OPERATORS[self.name](*[operand.map(change) for operand in self.operands])

    def __and__(self, other: Tree[M]) -> AllOf[L_co | M]:
        return _join(AllOf, self, other)  # type: ignore[no-any-return]

    def __or__(self, other: Tree[M]) -> AnyOf[L_co | M]:
        return _join(AnyOf, self, other)  # type: ignore[no-any-return]

    def __invert__(self) -> Tree[L_co]:
        if isinstance(self, NoneOf):
            return self.operands[0] if len(self.operands) == 1 else AnyOf(*self.operands)
        return NoneOf(cast("Tree[L_co]", self))

    def _flat(self) -> list[Any]:
        """Return the tree without nesting, so that comparing and pickling need no deep stack."""
        nodes = self.walk()
        return [(node.name, len(node.operands)) if isinstance(node, Operator) else node for node in nodes]

    def __bool__(self) -> NoReturn:
        raise TypeError(_NO_TRUTH_VALUE)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Operator):
            return NotImplemented
        return self is other or (hash(self) == hash(other) and self._flat() == other._flat())

    def __hash__(self) -> int:
        if (known := self._hash) is None:
            object.__setattr__(self, "_hash", known := hash((self.name, self.operands)))
        return known

    def __reduce__(self) -> tuple[Any, ...]:
        return _unflatten, (self._flat(),)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join([operand.__repr__() for operand in self.operands])})"


class AllOf(Operator[L_co]):
    """True when every operand is, and so with no operands."""

    __slots__ = ()
    name, _decisive, _if_empty = "allOf", False, True


class AnyOf(Operator[L_co]):
    """True when at least one operand is."""

    __slots__ = ()
    name, _decisive, _if_empty = "anyOf", True, False


class NoneOf(Operator[L_co]):
    """True when no operand is, and so with no operands."""

    __slots__ = ()
    name, _decisive, _if_empty = "noneOf", True, True


Tree: TypeAlias = L | AllOf[L] | AnyOf[L] | NoneOf[L]
"""A leaf, or an operator over trees: ``Tree[Objective]``."""

OPERATORS: dict[str, type[AllOf[Any] | AnyOf[Any] | NoneOf[Any]]] = {
    "allOf": AllOf,
    "anyOf": AnyOf,
    "noneOf": NoneOf,
}


def require_tree(value: object, argument: str = "tree") -> None:
    """Raise a TypeError that names the argument, unless its value is a leaf or an operator."""
    if not isinstance(value, (Leaf, Operator)):
        raise type_error(argument, "a tree (loads and from_json make one)", value)


def require_function(value: object, argument: str) -> None:
    """Raise a TypeError that names the argument, unless its value can be called."""
    if not callable(value):
        raise type_error(argument, "a function of a leaf", value)


def constant(value: bool) -> Tree[Any]:
    """Return the smallest tree that is always true, or always false."""
    return AllOf() if value else AnyOf()


def _join(kind: type[Operator[Any]], left: Any, right: Any) -> Any:
    if not isinstance(right, (Leaf, Operator)):
        return NotImplemented
    first, second = (side.operands if isinstance(side, kind) else (side,) for side in (left, right))
    return kind(*first, *second)


def _unflatten(flat: list[Any]) -> Any:
    done: list[Any] = []
    for item in reversed(flat):
        if isinstance(item, tuple):
            name, count = item
            done.append(OPERATORS[name](*[done.pop() for _ in range(count)]))
        else:
            done.append(item)
    return done[0]
