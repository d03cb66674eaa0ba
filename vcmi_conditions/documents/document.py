"""A JSON file, a map or a campaign as a value: its trees, and edits that change no other byte."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

import attrs

from _lintkit.edits import Edit, apply_edits
from _lintkit.wording import did_you_mean, quote, series
from vcmi_conditions.documents.explanation import explain_source
from vcmi_conditions.documents.formats import DEFAULT_ENCODING, open_source, text_encoding
from vcmi_conditions.documents.loading import refuse_limiter, tree_at
from vcmi_conditions.documents.source import Source, as_errors
from vcmi_conditions.documents.tree_locations import LEAVES, TreeLocation
from vcmi_conditions.errors import Finding, JsonPath, condition_error, require_type
from vcmi_conditions.fields import copy_json
from vcmi_conditions.objectives.map_header import EVENTS, Event, MapHeader, text_key, write_event
from vcmi_conditions.objectives.overrides import write_override
from vcmi_conditions.objectives.placed_objects import PlacedObject, PlacedObjects
from vcmi_conditions.objectives.state import GameState
from vcmi_conditions.syntax import problems
from vcmi_conditions.syntax.editing import Editor
from vcmi_conditions.syntax.json_values import members, to_pointer
from vcmi_conditions.syntax.reader import ParsedText
from vcmi_conditions.syntax.trees import write_tree
from vcmi_conditions.tree import Leaf, Operator, Tree

NO_OBJECTS = "objects are read only from a .vmap, or from the objects.json beside a header"


@attrs.frozen
class Entry:
    """A tree in a document, as the JSON value that the engine reads.

    ``kind`` is event, building, town-filter, hero-filter, mod, generic or limiter.
    """

    pointer: str
    kind: str
    value: Any = attrs.field(hash=False)


class Document:
    """The text of a file in the engine's dialect, or the bytes of one, of a map or of a campaign.

    Edits return a new document; a .h3m and a campaign can only be read. ``name`` appears in diagnostics.
    ``kind`` is for a tree with no keys around it, and ``encoding`` for the texts of a .h3m.
    Raises ConditionError if the text cannot be read to its end.
    """

    def __init__(
        self,
        content: str | bytes,
        name: str | None = None,
        *,
        kind: str | None = None,
        encoding: str | None = None,
    ) -> None:
        require_type(content, str | bytes, "content", "str or bytes (load_document takes a path)")
        require_type(name, str | None, "name")
        chosen = text_encoding(encoding) or DEFAULT_ENCODING
        self._source = open_source(content, name, kind=kind, encoding=lambda: chosen)
        self._source.require_complete()

    @classmethod
    def _of(cls, source: Source) -> Self:
        source.require_complete()
        document = cls.__new__(cls)
        document._source = source
        return document

    @property
    def text(self) -> str:
        """The JSON text. For a map it is the header, which for a .h3m is made from its conditions."""
        return self._source.text

    def to_bytes(self) -> bytes:
        """Return the whole file, in the encoding that it came in."""
        return self._source.to_bytes()

    def entries(self) -> list[Entry]:
        """Return every tree and bonus limiter, in the order of their keys; events are in firing order."""
        return [Entry(at, kind, copy_json(value)) for at, (_, kind, value) in self._source.trees.items()]

    def tree(self, pointer: str) -> Tree[Any]:
        """Return the tree at a JSON pointer, with the kind of leaf that belongs there."""
        location = self._location(pointer)
        return tree_at(self._source, location, LEAVES.get(location.kind, Leaf))

    def replace(self, trees: Mapping[str, Tree[Any]]) -> Self:
        """Return the document with other trees at these pointers. Comments stay, even those inside a tree."""
        require_type(trees, Mapping, "trees", "a dict of trees by pointer")
        self._source.require_writable()
        editor = Editor(self._source.parsed)
        edits = []
        for pointer, tree in trees.items():
            require_type(tree, Leaf | Operator, "trees", "a dict of trees by pointer")
            location = self._location(pointer)
            refuse_limiter(self._source, location)
            self._require_written_once(location.path)
            edits.append(editor.replace_tree(location.path, write_tree(tree)))
        return self._edited(edits)

    def explain(self, only: str = "") -> str:
        """Return what ``vcmi-conditions explain`` prints for the trees whose pointer holds ``only``."""
        require_type(only, str, "only")
        return "".join(f"{line}\n" for line in explain_source(self._source, [], only))

    def scenarios(self) -> list[str]:
        """Return the numbers of a campaign's scenarios in order, or the keys of an overrides file."""
        return list(self._source.scenarios) or [str(path[0]) for path in self._source.sections() if path]

    def header(self, scenario: str | int | None = None) -> MapHeader:
        """Return the events, texts and icons of a map, or of one of ``scenarios()``.

        Conditions are read as the engine reads them. Raises ConditionError if it would crash on one.
        """
        source, path = self._map(scenario)
        return source.header(path)

    def override(self, scenario: str | int | None = None) -> dict[str, Any]:
        """Return a map's or a scenario's events, texts and icons as an entry for mapOverrides.json.

        The engine's schema allows only strings, so a text of several translation keys becomes its first.
        """
        source, path = self._map(scenario)
        return write_override(source.header(path), source.translations)

    def objects(self, scenario: str | int | None = None) -> list[PlacedObject]:
        """Return the objects of a .vmap, or of a header beside its objects.json, as the game starts."""
        return list(self._objects(scenario).objects)

    def opening_state(self, scenario: str | int | None = None) -> GameState:
        """Return the map's state on day 1, for ``judge``. It needs the same files as ``objects``."""
        objectives = (leaf for event in self.header(scenario).events for leaf in event.condition.leaves())
        return self._objects(scenario).opening_state(objectives)

    def with_event(self, event: Event, scenario: str | None = None) -> Self:
        """Return the document with this event added, or put in place of the one with its name."""
        require_type(event, Event, "event", "an Event, such as goal.event()")
        path, section = self._section_to_edit(scenario)
        if not isinstance(section.get(EVENTS), dict):
            return self._with_member(path, EVENTS, {event.name: write_event(event)})
        return self._with_member((*path, EVENTS), event.name, write_event(event))

    def without_event(self, name: str, scenario: str | None = None) -> Self:
        """Return the document without one event."""
        require_type(name, str, "name")
        path, section = self._section_to_edit(scenario)
        if name not in (events := members(section, EVENTS)):
            raise self._not_found(f"there is no event {quote(name)}{did_you_mean(name, events)}")
        self._require_written_once((*path, EVENTS, name))
        return self._edited(Editor(self._source.parsed).remove_member((*path, EVENTS), name))

    def with_header(self, header: MapHeader, scenario: str | None = None) -> Self:
        """Return the document with the header's events, summaries and icons. Only what differs changes."""
        require_type(header, MapHeader, "header")
        path, section = self._section_to_edit(scenario)
        old, document = self.header(scenario), self
        for name in {event.name for event in old.events} - {event.name for event in header.events}:
            document = document.without_event(name, scenario)
        for event in header.events:
            if event not in old.events:
                document = document.with_event(event, scenario)
        for key, before, after in (
            ("victoryIconIndex", old.victory_icon, header.victory_icon),
            (text_key(section, "victory"), old.victory_text.to_json(), header.victory_text.to_json()),
            ("defeatIconIndex", old.defeat_icon, header.defeat_icon),
            (text_key(section, "defeat"), old.defeat_text.to_json(), header.defeat_text.to_json()),
        ):
            if before != after:
                document = document._with_member(path, key, after)
        return document

    def __eq__(self, other: object) -> bool:
        return self.to_bytes() == other.to_bytes() if isinstance(other, Document) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.to_bytes())

    def __repr__(self) -> str:
        return f"<Document {self._source.name or 'from text'}>"

    def _location(self, pointer: str) -> TreeLocation:
        require_type(pointer, str, "pointer")
        if pointer not in (trees := self._source.trees):
            raise self._not_found(f"there is no tree at {quote(pointer, 200)}; entries() lists the trees")
        return trees[pointer]

    def _map(self, scenario: str | int | None) -> tuple[Source, JsonPath]:
        """Return the input that holds a scenario's events, and their section's path in it."""
        require_type(scenario, str | int | None, "scenario", "one of scenarios()")
        source, keys = self._source, self.scenarios()
        if scenario is None:
            if () in source.sections() and not source.scenarios:
                return source, ()
            if not keys:
                raise self._not_found("this is not a map, a campaign or a file of overrides")
            if len(keys) > 1:
                choices = f": {series(keys, 'or')}" if source.scenarios else f", such as {quote(keys[0])}"
                raise self._not_found(f"name one of the {len(keys)} scenarios{choices}")
        if (key := keys[0] if scenario is None else str(scenario)) not in keys:
            choices = f"; name one of these: {series(keys, 'or')}"
            hint = choices if source.scenarios else did_you_mean(key, keys)
            raise self._not_found(f"there is no scenario {quote(key)}{hint}")
        return (source.scenarios[key], ()) if source.scenarios else (source, (key,))

    def _section_to_edit(self, scenario: str | None) -> tuple[JsonPath, dict[str, Any]]:
        self._source.require_writable()
        source, path = self._map(scenario)
        return path, members(source.value, *map(str, path))

    def _objects(self, scenario: str | int | None) -> PlacedObjects:
        if (objects := self._map(scenario)[0].objects) is None:
            raise self._not_found(NO_OBJECTS)
        return objects

    def _not_found(self, message: str) -> Exception:
        return condition_error("not-found", message, file=self._source.name)

    def _with_member(self, path: JsonPath, key: str, value: Any) -> Self:
        self._require_written_once((*path, key))
        return self._edited(Editor(self._source.parsed).set_member(path, key, value))

    def _require_written_once(self, path: JsonPath) -> None:
        """Raise if the path leads through a repeated key, as its value has no one span to rewrite."""
        if any(node.repeated for node in self._source.parsed.nodes(path)):
            message = f"{to_pointer(path)} lies under a repeated key; remove the repeat before rewriting it"
            raise as_errors([self._source.report(Finding(problems.DUPLICATE_KEY, path, message))])

    def _require_lossless(self, pointer: str) -> None:
        """Raise if writing the tree out again would drop something that its author wrote."""
        source, path = self._source, self._location(pointer).path
        self._require_written_once(path)
        node = source.parsed.nodes(path)[-1]
        harmless = (problems.MISSING_COMMA, problems.MISSING_COLON, problems.DEEP_NESTING)
        inside = ParsedText(source.text[node.start : node.end]).problems.listed if source.problems else []
        if lossy := [each for each in inside if each.rule not in harmless]:
            in_file = (each._replace(offset=node.start + each.offset) for each in lossy)
            raise as_errors(source.report_problems(in_file))

    def _edited(self, edits: Iterable[Edit]) -> Self:
        return self._of(self._source.with_text(apply_edits(self._source.text, edits)))
