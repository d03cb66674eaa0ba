"""Works out the edits that change one value in a text, and no other byte."""

import json
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from _lintkit.edits import Edit
from vcmi_conditions.errors import JsonPath
from vcmi_conditions.repairs import AddOperator, EditText, Quote, RemoveKey, RenameKey, Repair, Replace, Wrap
from vcmi_conditions.syntax.builder import Node
from vcmi_conditions.syntax.diagnosis import line_break
from vcmi_conditions.syntax.lexer import tokens
from vcmi_conditions.syntax.reader import ParsedText
from vcmi_conditions.syntax.writer import Comments, write_key, write_lines
from vcmi_conditions.tree import OPERATORS

_MARGIN = re.compile(r"[ \t]*")
_FIRST_INDENT = re.compile(r"\n([ \t]++)[^\s/]")
_LONGEST_LINE = 2000


class Editor:
    """Makes edits in the style of the text around them: its indent and its line ends."""

    def __init__(self, parsed: ParsedText) -> None:
        self._parsed = parsed
        self._text = text = parsed.text
        self._newline = line_break(text)
        first = _FIRST_INDENT.search(text)
        self._indent = first[1][:8] if first and "\t" not in first[1] else "\t"

    def replace_tree(self, path: JsonPath, value: list[Any]) -> Edit:
        """Write a tree over the one at a path. Comments inside stay, with their nodes if those do."""
        node = self._parsed.nodes(path)[-1]
        lines = write_lines(value, self._indent, self._carry_comments(path, node, value))
        return Edit(node.start, node.end, self._join(lines, self._margin(node.start)))

    def set_member(self, path: JsonPath, key: str, value: Any) -> list[Edit]:
        """Give the object at a path a member, in place of any with that key, or else as its last."""
        owner, *existing = self._parsed.nodes((*path, key))[len(path) :]
        lines = write_lines(value, self._indent)
        for node in existing:
            kept = [self._text[start:end].rstrip() for start, end in self._comments(node)]
            return [Edit(node.start, node.end, self._join([*kept, *lines], self._margin(node.start)))]
        last = max(owner.children.values(), key=lambda child: child.end, default=None)
        outer = self._margin(owner.start)
        margin = self._margin(last.key_start) if last else outer + self._indent
        lines[0] = f"{write_key(key, path)} : {lines[0]}"
        braces = not (self._parsed.is_fragment and not path)
        end = len(self._text[: owner.end - 1 if braces else owner.end].rstrip(" \t\r\n"))
        addition = self._join(["", *lines], margin)
        if braces and "\n" not in self._text[end : owner.end]:
            addition += self._newline + outer
        comma = [Edit(last.end, last.end, ",")] if last and self._comma_after(last) is None else []
        return [*comma, Edit(end, end, addition)]

    def remove_member(self, path: JsonPath, key: str) -> list[Edit]:
        """Take a member and its comma out of the object at a path."""
        *_, owner, node = self._parsed.nodes((*path, key))
        start = len(self._text[: node.key_start].rstrip(" \t"))
        comma = self._comma_after(node)
        rest = self._text[node.end if comma is None else comma + 1 :].lstrip(" \t")
        if self._text.endswith(self._newline, 0, start) and rest.startswith(self._newline):
            start -= len(self._newline)
        earlier = [child for child in owner.children.values() if child.end <= node.key_start]
        if comma is None and earlier:
            comma = self._comma_after(max(earlier, key=lambda child: child.end))
        return [Edit(start, node.end, ""), *([] if comma is None else [Edit(comma, comma + 1, "")])]

    def repair(self, path: JsonPath, repair: Repair) -> list[Edit]:
        """Return the edits for a repair; none if its path is not written here, or is written twice."""
        if isinstance(repair, EditText):
            return list(repair.edits)
        path += repair.below if isinstance(repair, Replace) else ()
        nodes = self._parsed.nodes(path)
        if len(nodes) <= len(path) or any(node.repeated for node in nodes):
            return []
        node = nodes[-1]
        match repair:
            case Replace(value) if not (self._comments(node) or self._has_problem(node)):
                (text,) = write_lines(list(value) if isinstance(value, tuple) else value)
                return [Edit(node.start, node.end, text)]
            case RenameKey(key) if path and key not in nodes[-2].value:
                _, start, end = next(tokens(self._text, node.key_start))
                _, mark, flags = self._text[start : end - 1].partition("#")
                return [Edit(start, end, f'{write_key(key, path)[:-1]}{mark}{flags}"')]
            case RemoveKey():
                return self.remove_member(path[:-1], str(path[-1]))
            case Quote():
                return [Edit(node.start, node.end, f'"{self._text[node.start : node.end]}"')]
            case Wrap() if isinstance(node.value, str) and path and isinstance(index := path[-1], int):
                following = nodes[-2].children[index + 1 : index + 2]
                fields = [each for each in following if isinstance(each.value, dict)]
                return _wrap(Node(node.start, (fields or [node])[0].end, None), "[ ")
            case Wrap(operator):
                return _wrap(node, f'[ "{operator}", ' if operator else "[ ")
            case AddOperator(to_parent):
                first, *others = self._parsed.with_children(nodes[-2] if to_parent else node).children
                names = (each for each in (first, *others) if isinstance(each.value, str))
                edits = [each for name in names for each in _wrap(name, "[ ")]
                opener = edits.pop(0).text if isinstance(first.value, str) else ""
                return [Edit(first.start, first.start, f'"allOf", {opener}'), *edits]
        return []

    def _join(self, lines: list[str], margin: str) -> str:
        return (self._newline + margin).join(lines)

    def _margin(self, offset: int) -> str:
        start = self._text.rfind("\n", max(0, offset - _LONGEST_LINE), offset) + 1
        margin = _MARGIN.match(self._text, start, min(offset, start + _LONGEST_LINE))
        return margin[0] if margin else ""

    def _comma_after(self, node: Node) -> int | None:
        terminal, start, _ = next(each for each in tokens(self._text, node.end) if "COMMENT" not in each[0])
        return start if terminal == "_COMMA" else None

    def _has_problem(self, node: Node) -> bool:
        """True if a syntax problem lies in the node, whose value may then lack some of what was written."""
        found = self._parsed.problems.listed
        index = bisect_left(found, node.start, key=lambda problem: problem.offset)
        return index < len(found) and found[index].offset < node.end

    def _comments(self, node: Node) -> list[tuple[int, int]]:
        if self._text.find("//", node.start, node.end) < 0:
            return []
        inside = takewhile(lambda token: token[1] < node.end, tokens(self._text, node.start))
        return [(start, end) for terminal, start, end in inside if terminal == "COMMENT"]

    def _carry_comments(self, path: JsonPath, root: Node, value: list[Any]) -> dict[JsonPath, Comments]:
        if not (comments := self._comments(root)):
            return {}
        old = list(_tree_nodes(root.value))
        starts = [self._parsed.nodes(path + place)[-1].start for place, _ in old]
        places_by_label: defaultdict[str, list[JsonPath]] = defaultdict(list)
        new = list(_tree_nodes(value))
        for place, label in reversed(new):
            places_by_label[label].append(place)
        moved = [places_by_label[label].pop() if places_by_label[label] else None for _, label in old]
        placed: defaultdict[JsonPath, Comments] = defaultdict(lambda: Comments([], []))
        for start, end in comments:
            follows_code = len(self._margin(start)) < start - self._text.rfind("\n", 0, start) - 1
            index = bisect_left(starts, start)
            beside = follows_code or index == len(starts)
            target = moved[index - beside]
            if target is None or len(new) == 1:
                target, beside = new[min(1, len(new) - 1)][0], False
            own = placed[target]
            (own.beside if beside and not own.beside else own.above).append(self._text[start:end].rstrip())
        return dict(placed)


def _wrap(node: Node, opener: str) -> list[Edit]:
    return [Edit(node.start, node.start, opener), Edit(node.end, node.end, " ]")]


def _tree_nodes(value: Any) -> Iterator[tuple[JsonPath, str]]:
    """Yield the path of each node in written order, and a label by which to know it again."""
    waiting: list[tuple[JsonPath, Any]] = [((), value)]
    while waiting:
        path, node = waiting.pop()
        if isinstance(node, list) and node and isinstance(node[0], str) and node[0] in OPERATORS:
            yield path, node[0]
            waiting += [((*path, index), node[index]) for index in range(len(node) - 1, 0, -1)]
        else:
            yield path, json.dumps(node, sort_keys=True)
