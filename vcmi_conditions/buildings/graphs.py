"""A town's requirements as a Graphviz or Mermaid diagram. Names appear only as escaped labels."""

import re

from _lintkit.wording import printable
from vcmi_conditions.buildings.leaf import Building
from vcmi_conditions.buildings.town import Town
from vcmi_conditions.tree import NoneOf, Operator, Tree

_DOT_NODES = {"building": "", "absent": ", style=dashed", "junction": ", shape=ellipse, fontsize=10"}
_DOT_EDGES = {
    "upgrades": " [penwidth=2.5]",
    "requires": "",
    "excludes": " [style=dashed, color=red, arrowhead=tee]",
}
_MERMAID_NODES = {"building": '["{}"]', "absent": '[/"{}"/]', "junction": '(["{}"])'}
_MERMAID_EDGES = {"upgrades": "==>", "requires": "-->", "excludes": "-.-x"}


class _Graph:
    """Arrows run from what is needed to what needs it. A choice among several gets a junction."""

    def __init__(self, town: Town) -> None:
        self.nodes = [(name, "building") for name in town.buildings]
        """The label and kind of each node."""
        self.edges: dict[tuple[int, int, str], None] = {}
        self._numbers = {name: number for number, name in enumerate(town.buildings)}
        for number, building in enumerate(town.buildings.values()):
            if building.upgrades is not None:
                self.edges[self._building(building.upgrades), number, "upgrades"] = None
            self._connect(building.requires, number, wanted=True, joins_all=True)

    def _building(self, name: str) -> int:
        if name not in self._numbers:
            self._numbers[name] = len(self.nodes)
            self.nodes.append((name, "absent"))
        return self._numbers[name]

    def _connect(self, tree: Tree[Building], target: int, *, wanted: bool, joins_all: bool) -> None:
        if not isinstance(tree, Operator):
            self.edges[self._building(tree.building), target, "requires" if wanted else "excludes"] = None
            return
        needs_all = wanted == tree._if_empty
        if needs_all != joins_all and len(tree.operands) != 1:
            self.edges[len(self.nodes), target, "requires"] = None
            target, joins_all = len(self.nodes), needs_all
            self.nodes.append(("all of" if needs_all else "any of", "junction"))
        for operand in tree.operands:
            self._connect(operand, target, wanted=wanted != isinstance(tree, NoneOf), joins_all=joins_all)


def to_dot(town: Town) -> str:
    """Return the town in Graphviz's DOT language."""

    def quoted(text: str) -> str:
        # Graphviz expands backslash codes and HTML entities even inside quotes.
        return '"' + printable(text).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") + '"'

    graph = _Graph(town)
    lines = [f"label={quoted(town.name)}", "labelloc=t", "rankdir=LR", "node [shape=box]"]
    for at, (label, kind) in enumerate(graph.nodes):
        lines.append(f"n{at} [label={quoted(label)}{_DOT_NODES[kind]}]")
    lines += [f"n{start} -> n{end}{_DOT_EDGES[kind]}" for start, end, kind in graph.edges]
    return "digraph town {\n" + "".join(f"    {line};\n" for line in lines) + "}\n"


def to_mermaid(town: Town) -> str:
    """Return the town as a Mermaid flowchart."""

    def escaped(text: str) -> str:
        return re.sub(r"[^\w ]|_", lambda match: f"#{ord(match[0])};", printable(text)) or " "

    graph = _Graph(town)
    shapes = (_MERMAID_NODES[kind].format(escaped(label)) for label, kind in graph.nodes)
    lines = [f"n{at}{shape}" for at, shape in enumerate(shapes)]
    lines += [f"n{start} {_MERMAID_EDGES[kind]} n{end}" for start, end, kind in graph.edges]
    return "flowchart LR\n" + "".join(f"    {line}\n" for line in lines)
