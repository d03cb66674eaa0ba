"""Circles in a graph of who needs whom."""

from collections.abc import Iterator, Mapping, Sequence


def strong_components(edges: Mapping[str, Sequence[str]]) -> list[list[str]]:
    """The groups of nodes that all reach one another, each after those that it leads to (Tarjan)."""
    groups: list[list[str]] = []
    low: dict[str, int] = {}
    open_nodes: list[str] = []
    calls: list[tuple[str, int, Iterator[str]]] = []

    def enter(node: str) -> None:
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
