"""A JSON file or a .vmap as a value: its trees, and edits that change no other byte."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

import attrs

from _lintkit.edits import Edit, apply_edits
from _lintkit.limits import MOST_PER_RULE
from _lintkit.wording import did_you_mean, quote
from vcmi_conditions.documents.loading import as_errors, tree_at
from vcmi_conditions.documents.source import Source
from vcmi_conditions.documents.tree_locations import LEAVES, TreeLocation, event_sections
from vcmi_conditions.errors import Finding, JsonPath, condition_error
from vcmi_conditions.fields import copy_json
from vcmi_conditions.objectives.header import Event, MapHeader, read_header, text_key, write_event
from vcmi_conditions.objectives.leaf import BAD_POSITION, Objective
from vcmi_conditions.syntax import problems
from vcmi_conditions.syntax.editing import Editor
from vcmi_conditions.syntax.pointers import member, members, to_pointer
from vcmi_conditions.syntax.reader import ParsedText
from vcmi_conditions.syntax.trees import MALFORMED_NODE, read_tree, to_json
from vcmi_conditions.tree import Leaf, Tree

_EVENTS = "triggeredEvents"


@attrs.frozen
class Entry:
    """A tree in a document, as the JSON value that the engine reads.

    ``kind`` is event, building, town-filter, hero-filter, mod, generic or limiter.
    """

    pointer: str
    kind: str
    value: Any = attrs.field(hash=False)


class Document:
    """The text of a file in the engine's dialect, or the bytes of one or of a .vmap. Edits return a new one.

    ``name`` appears in diagnostics. ``kind`` is for a tree that has no keys around it to tell.
    Raises ConditionError if the text cannot be read to its end.
    """

    def __init__(self, content: str | bytes, name: str | None = None, *, kind: str | None = None) -> None:
        self._source = Source(content, name, kind=kind)
        self._source.require_complete()

    @classmethod
    def _of(cls, source: Source) -> Self:
        source.require_complete()
        document = cls.__new__(cls)
        document._source = source
        return document

    @property
    def text(self) -> str:
        """The JSON text; for a .vmap, that of its header."""
        return self._source.text

    def to_bytes(self) -> bytes:
        """The whole file, in the encoding that it came in."""
        return self._source.encode(self.text)

    def entries(self) -> list[Entry]:
        """Every tree and bonus limiter, in the order of their keys."""
        return [
            Entry(at, location.kind, copy_json(location.value)) for at, location in self._source.trees.items()
        ]

    def tree(self, pointer: str) -> Tree[Any]:
        """The tree at a JSON pointer, with the kind of leaf that belongs there."""
        location = self._location(pointer)
        return tree_at(self._source, location, LEAVES.get(location.kind, Leaf))

    def replace(self, trees: Mapping[str, Tree[Any]]) -> Self:
        """The document with other trees at these pointers. Comments stay, even those inside a tree."""
        editor = Editor(self._source.parsed)
        edits = []
        for pointer, tree in trees.items():
            location = self._location(pointer)
            if location.kind == "limiter":
                tree_at(self._source, location, Leaf)
            self._require_written_once(location.path)
            edits.append(editor.replace_tree(location.path, to_json(tree)))
        return self._edited(edits)

    def scenarios(self) -> list[str]:
        """The keys of an overrides file, such as ``data/gem:2``."""
        return [str(path[0]) for path, _ in event_sections(self._source.value) if path]

    def header(self, scenario: str | None = None) -> MapHeader:
        """The events, texts and icons of a map, or of one scenario of an overrides file.

        Conditions are read as the engine reads them. Raises ConditionError if it would crash on one.
        """
        path, holder = self._holder(scenario)

        def condition_of(name: str) -> Tree[Objective]:
            findings: list[Finding] = []
            place = (*path, _EVENTS, name, "condition")
            tree = read_tree(member(holder, _EVENTS, name, "condition"), Objective, findings, place)
            fatal = [each for each in findings if each.rule in (MALFORMED_NODE, BAD_POSITION)]
            if fatal or tree is None:
                raise as_errors(map(self._source.report, fatal[:MOST_PER_RULE]))
            return tree

        return read_header(holder, condition_of)

    def with_event(self, event: Event, scenario: str | None = None) -> Self:
        """The document with this event added, or put in place of the one with its name."""
        if not isinstance(event, Event):
            raise TypeError(f"with_event takes an Event, such as goal.event(), not {type(event).__name__}")
        path, holder = self._holder(scenario)
        if not isinstance(holder.get(_EVENTS), dict):
            return self._with_member(path, _EVENTS, {event.name: write_event(event)})
        return self._with_member((*path, _EVENTS), event.name, write_event(event))

    def without_event(self, name: str, scenario: str | None = None) -> Self:
        """The document less one event."""
        path, holder = self._holder(scenario)
        if name not in (events := members(holder, _EVENTS)):
            raise self._not_found(f"there is no event {quote(name)}{did_you_mean(name, events)}")
        self._require_written_once((*path, _EVENTS, name))
        return self._edited(Editor(self._source.parsed).remove_member((*path, _EVENTS), name))

    def with_header(self, header: MapHeader, scenario: str | None = None) -> Self:
        """The document with the header's events, summary texts and icons. Only what differs is rewritten."""
        path, holder = self._holder(scenario)
        old, document = self.header(scenario), self
        for name in {event.name for event in old.events} - {event.name for event in header.events}:
            document = document.without_event(name, scenario)
        for event in header.events:
            if event not in old.events:
                document = document.with_event(event, scenario)
        for key, before, after in (
            ("victoryIconIndex", old.victory_icon, header.victory_icon),
            (text_key(holder, "victory"), old.victory_text.to_json(), header.victory_text.to_json()),
            ("defeatIconIndex", old.defeat_icon, header.defeat_icon),
            (text_key(holder, "defeat"), old.defeat_text.to_json(), header.defeat_text.to_json()),
        ):
            if before != after:
                document = document._with_member(path, key, after)
        return document

    def __repr__(self) -> str:
        return f"<Document {self._source.name or 'from text'}>"

    def _location(self, pointer: str) -> TreeLocation:
        if pointer not in (trees := self._source.trees):
            raise self._not_found(
                f"there is no tree at {quote(pointer, 200)}; entries() lists those there are"
            )
        return trees[pointer]

    def _holder(self, scenario: str | None) -> tuple[JsonPath, dict[str, Any]]:
        holders = dict(event_sections(self._source.value))
        if scenario is None and (() in holders or len(holders) == 1):
            return next(iter(holders.items()))
        if scenario is not None and (scenario,) in holders:
            return (scenario,), holders[scenario,]
        if not holders:
            raise self._not_found("this is neither a map's header nor a file of overrides")
        if scenario is None:
            raise self._not_found(
                f"name one of the {len(holders)} scenarios, such as {quote(self.scenarios()[0])}"
            )
        raise self._not_found(
            f"there is no scenario {quote(scenario)}{did_you_mean(scenario, self.scenarios())}"
        )

    def _not_found(self, message: str) -> Exception:
        return condition_error("not-found", message, file=self._source.name)

    def _with_member(self, path: JsonPath, key: str, value: Any) -> Self:
        self._require_written_once((*path, key))
        return self._edited(Editor(self._source.parsed).set_member(path, key, value))

    def _require_written_once(self, path: JsonPath) -> None:
        """A value that the engine pieces together from a repeated key has no one span to rewrite."""
        nodes = self._source.parsed.nodes(path)
        if any(node.repeated for node in nodes):
            message = f"{to_pointer(path)} lies under a repeated key; remove the repeat before rewriting it"
            raise as_errors([self._source.report(Finding(problems.DUPLICATE_KEY, path, message))])

    def _require_lossless(self, pointer: str) -> None:
        """Raise if writing the tree out again would drop something that its author wrote."""
        source, path = self._source, self._location(pointer).path
        self._require_written_once(path)
        node = source.parsed.nodes(path)[-1]
        harmless = (problems.MISSING_COMMA, problems.MISSING_COLON, problems.DEEP_NESTING)
        inside = ParsedText(source.text[node.start : node.end]).problems.listed if source.problems else []
        lossy = [
            each._replace(offset=node.start + each.offset) for each in inside if each.rule not in harmless
        ]
        if lossy:
            raise as_errors(source.report_problems(lossy))

    def _edited(self, edits: Iterable[Edit]) -> Self:
        source = self._source
        edited = Source(source.encode(apply_edits(source.text, edits)), source.name, kind=source.kind)
        return self._of(edited)
