"""How a format's records follow an edit: which province keeps a name and a balance when borders change."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator
from typing import Any, Protocol, TypeVar

import attrs

from antiyoy_codec.board.board import Board, Province
from antiyoy_codec.board.geometry import Position, Transform


class _Entry(attrs.AttrsInstance, Protocol):
    @property
    def position(self) -> Position: ...


_T = TypeVar("_T")
_E = TypeVar("_E", bound=_Entry)


def heirs(before: Board, after: Board) -> dict[Position, Province]:
    """The successor of each province that has one, by the old province's first hex.

    It is the new province with most of the old one's hexes, one of the same colour going first. A split
    leaves the name with the larger part; in a merger the party that kept its colour has it, or the larger.
    """
    claims = Counter[tuple[Position, Position]]()
    for old in before.provinces:
        claims.update((old.hexes[0], new.hexes[0]) for at in old.hexes if (new := after.province_at(at)))

    def strength(claim: tuple[Position, Position]) -> tuple[bool, int]:
        return before[claim[0]].owner == after[claim[1]].owner, claims[claim]

    successors = {province.hexes[0]: province for province in after.provinces}
    found: dict[Position, Province] = {}
    for first, successor in sorted(claims, key=strength, reverse=True):
        if first not in found and successor in successors:
            found[first] = successors.pop(successor)
    return found


def follow(entries: Iterable[_E], before: Board, after: Board) -> Iterator[_E]:
    """Province entries after a change of borders, each on its province's heir, or dropped with it."""
    successors = heirs(before, after)
    for entry in entries:
        old, new = before.province_at(entry.position), after.province_at(entry.position)
        heir = successors.get(old.hexes[0]) if old else None
        if heir is new and (heir or not old):
            yield entry
        elif heir:
            yield evolve_any(entry, position=heir.seat)


def evolve_any(value: _T, **fields: Any) -> _T:
    """``attrs.evolve`` for a value of one of several classes, which checks the new fields as it runs."""
    untyped: Any = value
    changed: _T = attrs.evolve(untyped, **fields)
    return changed


def deciding_entries(entries: Iterable[_Entry], board: Board) -> dict[Position, int]:
    """The index of the entry that has the last word on each province, by the province's seat."""
    provinces = (board.province_at(entry.position) for entry in entries)
    return {province.seat: index for index, province in enumerate(provinces) if province}


def replaced(records: Iterable[_E], changed: Container[Position], new: Iterable[_E]) -> list[_E]:
    """The records, with those at changed positions replaced in place or dropped; new ones go last."""
    waiting = {record.position: record for record in new}
    kept = [waiting.pop(each.position, None) if each.position in changed else each for each in records]
    return [*(each for each in kept if each is not None), *waiting.values()]


def labelled(
    entries: Iterable[_E],
    board: Board,
    provinces: Iterable[Province],
    label: tuple[str | None, int | None],
    new_entry: Callable[[Position, int], _E],
) -> list[_E]:
    """The entries, with the provinces given the label's name or money, whichever is not None.

    The entry that has the last word on a province is changed. Where there is none, ``new_entry`` makes one
    from a hex and its index in the list.
    """
    result: list[Any] = list(entries)
    last = deciding_entries(result, board)
    name, money = label
    for province in provinces:
        index = last.get(province.seat, len(result))
        if index == len(result):
            result.append(new_entry(province.seat, index))
        result[index] = attrs.evolve(
            result[index],
            name=result[index].name if name is None else name,
            money=province.money if money is None else money,
        )
    return result


def moved_all(records: Iterable[_E], motion: Transform) -> list[_E]:
    """The records, each where the motion takes it."""
    return [evolve_any(record, position=motion(record.position)) for record in records]
