"""Updating a level's records after an edit: which province keeps a name and money when borders change."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from typing import Any, Protocol, TypeVar

import attrs

from antiyoy_codec.board.board import Board, Province
from antiyoy_codec.board.geometry import Position
from antiyoy_codec.board.traversal import evolve_any


class _Entry(attrs.AttrsInstance, Protocol):
    @property
    def position(self) -> Position: ...


_E = TypeVar("_E", bound=_Entry)


def heirs(before: Board, after: Board) -> dict[Position, Province]:
    """The successor of each province that has one, by the old province's first hex.

    It is the new province with most of the old one's hexes, one of the same colour going first. After a split
    it is the larger part. Of provinces that merge, only one has a successor.
    """
    overlaps = Counter[tuple[Position, Position]]()
    for old in before.provinces:
        overlaps.update((old.hexes[0], new.hexes[0]) for at in old.hexes if (new := after.province_at(at)))

    def priority(pair: tuple[Position, Position]) -> tuple[bool, int]:
        return before[pair[0]].owner == after[pair[1]].owner, overlaps[pair]

    successors = {province.hexes[0]: province for province in after.provinces}
    found: dict[Position, Province] = {}
    for first, successor in sorted(overlaps, key=priority, reverse=True):
        if first not in found and successor in successors:
            found[first] = successors.pop(successor)
    return found


def follow(entries: Iterable[_E], before: Board, after: Board) -> Iterator[_E]:
    """Province entries after a change of borders, each moved to its province's successor, or dropped."""
    successors = heirs(before, after)
    for entry in entries:
        old, new = before.province_at(entry.position), after.province_at(entry.position)
        heir = successors.get(old.hexes[0]) if old else None
        if heir is new and (heir or not old):
            yield entry
        elif heir:
            yield evolve_any(entry, position=heir.seat)


def deciding_entries(entries: Iterable[_Entry], board: Board) -> dict[Position, int]:
    """The index of the entry that counts for each province, which is the last, by the province's seat."""
    provinces = (board.province_at(entry.position) for entry in entries)
    return {province.seat: index for index, province in enumerate(provinces) if province}


def updated(
    records: Sequence[_E],
    cls: Callable[..., _E],
    changed: Container[Position],
    fields: Mapping[Position, Mapping[str, Any]],
) -> list[_E]:
    """The records after an edit of the ``changed`` positions.

    A position that is in ``fields`` gets those values: its record keeps its place and its other fields, or a
    new ``cls`` goes last. The records at the other changed positions are dropped.
    """
    old = {record.position: record for record in records}
    waiting = {at: evolve_any(old[at], **new) if at in old else cls(at, **new) for at, new in fields.items()}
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

    The entry that counts for a province is changed. Where there is none, ``new_entry`` makes one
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
