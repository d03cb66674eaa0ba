"""Finding the circles in a directed graph."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import TypeVar

N = TypeVar("N", bound=Hashable)


def strong_components(edges: Mapping[N, Sequence[N]]) -> list[list[N]]:
    """Return the groups of nodes that all reach one another, each after those that it leads to (Tarjan)."""
    groups: list[list[N]] = []
    low: dict[N, int] = {}
    open_nodes: list[N] = []
    calls: list[tuple[N, int, Iterator[N]]] = []

    def enter(node: N) -> None:
        low[node] = len(open_nodes)
        calls.append((node, len(open_nodes), iter(edges[node])))
        open_nodes.append(node)

    for root in edges:
        if root not in low:
            enter(root)
        while calls:
            node, index, successors = calls[-1]
            if (fresh := next((each for each in successors if each not in low), None)) is not None:
                enter(fresh)
                continue
            calls.pop()
            low[node] = min([index, *[low[each] for each in edges[node]]])
            if low[node] == index:
                groups.append(open_nodes[index:])
                low.update(dict.fromkeys(groups[-1], len(edges)))
                del open_nodes[index:]
    return groups


def cycles(edges: Mapping[N, Sequence[N]]) -> dict[N, list[N]]:
    """Return for each node on a circle all the nodes that share circles with it, in the graph's order."""
    rank = {node: at for at, node in enumerate(edges)}
    groups = (group for group in strong_components(edges) if len(group) > 1 or group[0] in edges[group[0]])
    ordered = (sorted(group, key=rank.__getitem__) for group in groups)
    return {node: group for group in ordered for node in group}
