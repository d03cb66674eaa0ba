"""One JSON input, alone or as the header of a .vmap: its text, its value, and diagnostics for it."""

import codecs
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import PurePath
from types import MappingProxyType
from typing import Any

import attrs

from _lintkit.diagnostics import Diagnostic, Locator, Severity
from _lintkit.encoding import Decoded, EncodingError, decode
from _lintkit.json_text import JsonLimitError, check_count
from _lintkit.limits import MAX_DOCUMENT_BYTES, MOST_PER_RULE
from vcmi_conditions.documents.archive import HEADER, Archive, too_large
from vcmi_conditions.documents.mod_files import MANIFEST
from vcmi_conditions.documents.tree_locations import (
    KINDS,
    TreeLocation,
    event_sections,
    find_limiters,
    find_locations,
    is_certainly_a_tree,
    is_schema,
    require_kind,
)
from vcmi_conditions.errors import TOO_LARGE, ConditionError, Finding, JsonPath, condition_error, declare
from vcmi_conditions.objectives.game import PLACEHOLDER
from vcmi_conditions.objectives.identifiers import GivenMods
from vcmi_conditions.objectives.leaf import BAD_POSITION, Objective
from vcmi_conditions.objectives.map_header import EVENTS, MapHeader, read_header
from vcmi_conditions.objectives.placed_objects import PlacedObjects
from vcmi_conditions.repairs import EditText, Repair, SaveAsUtf8
from vcmi_conditions.syntax.json_values import member, members, to_pointer
from vcmi_conditions.syntax.problems import BAD_ESCAPE, SyntaxProblem
from vcmi_conditions.syntax.reader import FATAL, ParsedText
from vcmi_conditions.syntax.trees import MALFORMED_NODE, read_tree
from vcmi_conditions.tree import Tree

OBJECTS = "objects.json"
LIBRARY_FILE = "buildingslibrary.json"

WRONG_ENCODING = declare("wrong-encoding", Severity.ERROR, "UTF-16 or UTF-32. The engine reads only UTF-8.")
INVALID_UTF8 = declare("invalid-utf8", Severity.WARNING, "Text in an 8-bit encoding comes out garbled.")

_RESAVE = "save as UTF-8"
_UTF8_ONLY = re.compile("[^\x00-\x7f\udc80-\udcff]")
"""A character that is neither ASCII nor a byte kept from a file in an 8-bit encoding."""
_MAP_DATA = (OBJECTS, "_terrain.json")


def require_size(content: str | bytes, name: str | None = None) -> None:
    """Raise ConditionError if the input is beyond the limit."""
    if len(content) > MAX_DOCUMENT_BYTES:
        raise with_place(too_large("the input"), name)


def with_place(error: ConditionError, name: str | None, prefix: str = "") -> ConditionError:
    """Return the error with the name of its file, and with a prefix before each message."""
    placed = (attrs.evolve(each, file=name, message=prefix + each.message) for each in error.diagnostics)
    return ConditionError(placed)


def as_errors(diagnostics: Iterable[Diagnostic]) -> ConditionError:
    """Return the error for diagnostics that stop the work, whatever the engine would make of them."""
    return ConditionError(attrs.evolve(each, severity=Severity.ERROR) for each in diagnostics)


def _without_utf8_repair(problem: SyntaxProblem) -> SyntaxProblem:
    """Return a ``\\u`` escape's problem without its repair, if that would put UTF-8 into an 8-bit file."""
    edits = problem.repair.edits if isinstance(problem.repair, EditText) else ()
    if problem.rule is BAD_ESCAPE and any(_UTF8_ONLY.search(edit.text) for edit in edits):
        return problem._replace(repair=None, fix=f"{_RESAVE}, and then {problem.fix}")
    return problem


class Source:
    """A JSON text. Raises ConditionError only if there is none to read: it is too large, or not text.

    ``kind`` is that of a tree with no keys around it. An ``any_json`` file was not picked for its trees, and
    may be any JSON at all: there an array is a tree only if its place or its content shows it to be one.
    With ``archive``, the content is that zip and the text is its header.
    """

    is_converted = False
    """True if the text was made from a binary map, so that its author never saw it."""
    read_only: str | None = None
    """Why the input cannot be rewritten, or None if it can."""
    scenarios: "Mapping[str, Source]" = MappingProxyType({})
    """The maps of a campaign, by number."""
    scenario_key: str | None = None
    """The number of this map in its campaign."""
    is_mod_content = False
    """True if the file lies in a folder of a mod, where it is no manifest whatever its name."""
    objects_beside: bytes | None = None
    """The objects.json that lies beside a header on the disk."""

    def __init__(
        self,
        content: str | bytes,
        name: str | None = None,
        *,
        kind: str | None = None,
        any_json: bool = False,
        as_meant: bool = False,
        archive: Archive | None = None,
    ) -> None:
        require_kind(kind)
        require_size(content, name)
        self.content, self.name, self.kind, self.archive = content, name, kind, archive
        self.given_mods: Callable[[], GivenMods] = GivenMods
        self.repairs: dict[Diagnostic, tuple[JsonPath, Repair]] = {}
        self._any_json, self._as_meant = any_json, as_meant
        self._encoding_problems: list[SyntaxProblem] = []
        if not self.is_converted:
            try:
                check_count(self.text, 2_000_000, "[{", "opening brackets")
                check_count(self.text, 4_000_000, ",", "commas")
            except JsonLimitError as error:
                raise TOO_LARGE.error(str(error), file=name) from None

    def __getstate__(self) -> dict[str, Any]:
        """Leave out what is worked out from the text: it is larger, and not all of it can be pickled."""
        cached = {name for name in dir(self) if isinstance(getattr(type(self), name, None), cached_property)}
        return {name: value for name, value in vars(self).items() if name not in cached - {"_decoded"}}

    @cached_property
    def file_name(self) -> str:
        """The name without its folder, in lower case."""
        return PurePath(self.name or "").name.lower()

    @property
    def text(self) -> str:
        """The JSON, without a byte order mark."""
        return self._decoded.text

    @cached_property
    def parsed(self) -> ParsedText:
        """The text as the engine reads it."""
        return ParsedText(self.text, as_meant=self._as_meant)

    @property
    def value(self) -> Any:
        """Plain dicts, lists and scalars."""
        return self.parsed.value

    @cached_property
    def problems(self) -> list[SyntaxProblem]:
        """What is wrong with the encoding and the syntax."""
        listed = self.parsed.problems.listed  # Decoding the text for this finds the problems of its encoding.
        if self._is_8_bit:
            listed = list(map(_without_utf8_repair, listed))
        return self._encoding_problems + listed

    @property
    def _is_8_bit(self) -> bool:
        return bool(self.text) and any(each.rule is INVALID_UTF8 for each in self._encoding_problems)

    @cached_property
    def _locator(self) -> Locator:
        return Locator(self.text)

    @cached_property
    def _decoded(self) -> Decoded:
        if isinstance(self.content, bytes):
            return self._decode(self.archive.read(HEADER) if self.archive else self.content)
        encoding = "utf-8-sig" if self.content.startswith("\ufeff") else "utf-8"
        return Decoded(self.content.removeprefix("\ufeff"), encoding)

    def _decode(self, data: bytes) -> Decoded:
        try:
            decoded = decode(data)
        except EncodingError as error:
            if b"\0" in data[:512]:
                raise WRONG_ENCODING.error(f"this is not a text file: {error}", self.name) from None
            effect = "the engine logs an error and reads on, and the text comes out garbled"
            message = f"this is not UTF-8; {effect}"
            self._encoding_problems = [SyntaxProblem(INVALID_UTF8, error.offset, message, _RESAVE, False)]
            encoding = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
            # The escapes let the same bytes be written back.
            return Decoded(data.decode(encoding, "surrogateescape"), encoding)
        if not decoded.encoding.startswith("utf-8"):
            message = f"the file is in {decoded.encoding.upper()}, which the engine cannot read"
            repair = SaveAsUtf8(safe=True)
            self._encoding_problems = [SyntaxProblem(WRONG_ENCODING, 0, message, _RESAVE, True, repair)]
        return decoded

    def to_bytes(self) -> bytes:
        """Return the whole file."""
        return self.content if isinstance(self.content, bytes) else self.encode(self.text)

    def with_text(self, text: str, *, as_utf8: bool = False) -> "Source":
        """Return the same input with other text in it."""
        content = self.encode(text, as_utf8=as_utf8)
        archive = self.archive and Archive(content)
        edited = Source(content, self.name, kind=self.kind, any_json=self._any_json, archive=archive)
        edited.is_mod_content = self.is_mod_content
        edited.objects_beside, edited.given_mods = self.objects_beside, self.given_mods
        return edited

    def encode(self, text: str, *, as_utf8: bool = False) -> bytes:
        """Return the whole file, with other text in it."""
        self.require_writable()
        if self._is_8_bit and len(_UTF8_ONLY.findall(text)) > len(_UTF8_ONLY.findall(self.text)):
            message = f"the file is not UTF-8, so the new text would mix two encodings; {_RESAVE} first"
            raise INVALID_UTF8.error(message, self.name)
        encoding = "utf-8" if as_utf8 else self._decoded.encoding
        try:
            data = text.encode(encoding, "surrogateescape")
        except UnicodeEncodeError as error:
            message = f"the text cannot be saved: {error.reason}"
            raise condition_error("unwritable-text", message, file=self.name) from None
        return self.archive.with_member(HEADER, data) if self.archive else data

    def require_writable(self) -> None:
        """Raise ConditionError if the input can only be read."""
        if self.read_only:
            raise condition_error("read-only", self.read_only, file=self.name)

    @property
    def _may_be_any_json(self) -> bool:
        return self._any_json or self.file_name.endswith(_MAP_DATA)

    @property
    def is_manifest(self) -> bool:
        """True if this is a mod.json, by its name or by its keys."""
        if self.is_mod_content or is_schema(self.value):
            return False
        keys = ("modType",) if self._may_be_any_json else ("modType", "depends", "conflicts")
        values = (member(self.value, key) for key in keys)
        return self.file_name == MANIFEST or any(isinstance(value, (str, list)) for value in values)

    @cached_property
    def locations(self) -> list[TreeLocation]:
        """The places for trees, whatever stands in them."""
        kind, is_manifest = KINDS.get(self.kind or ""), self.is_manifest
        found = find_locations(self.value, kind, is_manifest=is_manifest, is_fragment=self.parsed.is_fragment)
        holds_trees = isinstance(self.value, dict) and (is_manifest or self.file_name == LIBRARY_FILE)
        return list(found if holds_trees or not self._may_be_any_json else filter(is_certainly_a_tree, found))

    @cached_property
    def trees(self) -> dict[str, TreeLocation]:
        """Trees and limiters by pointer, in the engine's order of keys."""
        locations = [location for location in self.locations if isinstance(location.value, list)]
        if "limiters" in self.text:
            locations += find_limiters(self.value)
        locations.sort(key=lambda location: [(isinstance(step, str), step) for step in location.path])
        return {to_pointer(location.path): location for location in locations}

    def sections(self) -> list[JsonPath]:
        """Return the path of a map's header, or of each scenario of an overrides file."""
        return [path for path, _ in event_sections(self.value)]

    def header(self, path: JsonPath = ()) -> MapHeader:
        """Return the header at a path. Raises ConditionError if the engine would crash on a condition."""
        section = members(self.value, *map(str, path))

        def condition_of(name: str) -> Tree[Objective]:
            findings: list[Finding] = []
            value = member(section, EVENTS, name, "condition")
            tree = read_tree(value, Objective, findings, (*path, EVENTS, name, "condition"))
            fatal = [each for each in findings if each.rule in (MALFORMED_NODE, BAD_POSITION)]
            if fatal or tree is None:
                raise as_errors(map(self.report, fatal[:MOST_PER_RULE]))
            return tree

        return read_header(section, condition_of, self.translations)

    @cached_property
    def translations(self) -> dict[str, str]:
        """The English texts of a .vmap, by key."""
        with suppress(ConditionError):
            texts = members(Source(self.archive.read("english.json")).value) if self.archive else {}
            return {key: text for key, text in texts.items() if isinstance(text, str)}
        return {}

    @cached_property
    def objects_json(self) -> Any:
        """The value of the map's objects.json, or None. Raises ConditionError if it cannot be read."""
        if self.objects_beside is None and not (self.archive and OBJECTS in self.archive.members):
            return None
        try:
            source = Source(self.archive.read(OBJECTS) if self.archive else self.objects_beside or b"")
            source.require_complete()
        except ConditionError as error:
            first = error.diagnostics[0]
            place = f"{OBJECTS}, line {first.line}" if first.line else OBJECTS
            message = f"{self.label}{place}: {first.message}"
            raise condition_error(first.code, message, file=self.name) from None
        return source.value or []

    @cached_property
    def objects(self) -> PlacedObjects | None:
        """The map's objects, or None if they are not at hand."""
        return None if self.objects_json is None else PlacedObjects(self.value, self.objects_json)

    def named(self, objective: Objective) -> Objective:
        """Return the objective with the names that this map has for its type and its position."""
        with suppress(ConditionError):  # Source.damage reports objects that cannot be read.
            target = self.objects.target_of(objective) if objective.position and self.objects else None
            if target and target.type != PLACEHOLDER:
                return attrs.evolve(objective, _target=target._display_name(self.translations))
        return objective

    def damage(self) -> list[Diagnostic]:
        """Return what is wrong with the rest of the map, which reading its header does not notice."""
        try:
            _ = self.objects_json
        except ConditionError as error:
            return error.diagnostics
        return []

    @property
    def label(self) -> str:
        """What a message starts with, to say which scenario of a campaign it is about."""
        return "" if self.scenario_key is None else f"scenario {self.scenario_key}: "

    def pointer(self, path: JsonPath) -> str | None:
        """Return the JSON pointer that a diagnostic has for a path."""
        return to_pointer(path if self.scenario_key is None else (self.scenario_key, *path)) or None

    def require_complete(self) -> None:
        """Raise unless the whole text could be read."""
        if not self.parsed.complete:
            raise ConditionError(self.report_problems(each for each in self.problems if each.rule in FATAL))

    def report_problems(self, chosen: Iterable[SyntaxProblem]) -> list[Diagnostic]:
        """Return the diagnostics for problems of this text."""
        return [self._diagnostic(each, each.offset, ()) for each in chosen]

    def report(self, finding: Finding) -> Diagnostic:
        """Return the diagnostic for a finding, at the deepest part of its path that is written here."""
        offset = self.parsed.nodes(finding.path)[-1].key_start
        return self._diagnostic(finding, offset, finding.path)

    def _diagnostic(self, found: Finding | SyntaxProblem, offset: int, path: JsonPath) -> Diagnostic:
        rule, message, place = found.rule, self.label + found.message, self._locator.place(offset)
        diagnostic = Diagnostic(
            rule.code, rule.severity, message, *place, fix=found.fix, file=self.name, path=self.pointer(path)
        )
        if found.repair:
            self.repairs[diagnostic] = path, found.repair
        return diagnostic
