"""One input: its bytes, its text, its value, and diagnostics that point into it."""

import codecs
from collections.abc import Iterable
from functools import cached_property
from pathlib import PurePath

from _lintkit.diagnostics import Diagnostic, Locator, Severity
from _lintkit.encoding import Decoded, EncodingError, decode
from _lintkit.json_text import JsonLimitError, check_count
from _lintkit.limits import MAX_DOCUMENT_BYTES
from vcmi_conditions.documents import archive
from vcmi_conditions.documents.tree_locations import (
    KINDS,
    TreeLocation,
    find_limiters,
    find_locations,
    guess_kind,
    is_certainly_a_tree,
    looks_like_tree,
)
from vcmi_conditions.errors import (
    TOO_LARGE,
    ConditionError,
    Finding,
    JsonPath,
    condition_error,
    declare,
)
from vcmi_conditions.repairs import Repair, SaveAsUtf8
from vcmi_conditions.syntax.pointers import member, to_pointer
from vcmi_conditions.syntax.problems import SyntaxProblem
from vcmi_conditions.syntax.reader import FATAL, ParsedText

MANIFEST = "mod.json"
LIBRARY_FILE = "buildingslibrary.json"

WRONG_ENCODING = declare("wrong-encoding", Severity.ERROR, "UTF-16 or UTF-32. The engine reads only UTF-8.")
INVALID_UTF8 = declare("invalid-utf8", Severity.WARNING, "Text in an 8-bit encoding comes out garbled.")
OTHER_FORMAT = declare("other-format", Severity.ERROR, "A `.h3m`, `.h3c` or `.vcmp`, which is not read here.")

_OTHER_FORMATS = {
    ".h3m": "a Heroes III map holds no trees; save it as .vmap in the map editor",
    ".h3c": "a Heroes III campaign holds no trees; its overrides are in mapOverrides.json",
    ".vcmp": "campaigns are not read; unpack this zip and give its .vmap files",
}
_MAP_DATA = ("objects.json", "_terrain.json")


class Source:
    """Raises ConditionError only if there is no text to read: the input is too large, or a broken archive.

    ``kind`` is that of a tree with no keys around it. An ``any_json`` file was not picked for its trees, and
    may be any JSON at all: there an array is a tree only if its place or its content shows it to be one.
    """

    def __init__(
        self,
        content: str | bytes,
        name: str | None = None,
        *,
        kind: str | None = None,
        any_json: bool = False,
        as_meant: bool = False,
    ) -> None:
        if kind is not None and kind not in KINDS:
            raise ValueError(f"kind must be one of {', '.join(KINDS)}, not {kind!r}")
        self.name = name
        self.kind = kind
        self.file_name = PurePath(name or "").name.lower()
        self._any_json = any_json or self.file_name.endswith(_MAP_DATA)
        if len(content) > MAX_DOCUMENT_BYTES:
            raise archive.too_large("the input", name)
        if reason := _OTHER_FORMATS.get(self.file_name[self.file_name.rfind(".") :]):
            raise condition_error(OTHER_FORMAT.code, reason, file=name)
        self.archive: bytes | None = None
        self._encoding_problems: list[SyntaxProblem] = []
        if isinstance(content, str):
            bom = codecs.BOM_UTF8 if content.startswith("\ufeff") else b""
            self._decoded = Decoded(content.removeprefix("\ufeff"), "utf-8", bom)
        else:
            if archive.is_archive(content) or self.file_name.endswith(".vmap"):
                self.archive, content = content, archive.read_header(content, name)
            self._decoded = self._decode(content)
        self.text = self._decoded.text
        try:
            check_count(self.text, 2_000_000, "[{", "opening brackets")
            check_count(self.text, 4_000_000, ",", "commas")
        except JsonLimitError as error:
            raise condition_error(TOO_LARGE.code, str(error), file=name) from None
        self.parsed = ParsedText(self.text, as_meant=as_meant)
        self.value = self.parsed.value
        self.problems = self._encoding_problems + self.parsed.problems.listed
        self._locator = Locator(self.text)
        self.repairs: dict[Diagnostic, tuple[JsonPath, Repair]] = {}
        """For each diagnostic reported so far that ``fix`` can act on, where and how."""

    def _decode(self, data: bytes) -> Decoded:
        try:
            decoded = decode(data)
        except EncodingError as error:
            if "\0" in data[:512].decode("latin-1"):
                raise condition_error(
                    WRONG_ENCODING.code, f"this is not a text file: {error}", file=self.name
                ) from None
            message = (
                "this is not UTF-8; the engine logs an error and reads on, and the text comes out garbled"
            )
            self._encoding_problems.append(
                SyntaxProblem(INVALID_UTF8, error.offset, message, "save as UTF-8", False)
            )
            bom = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
            # The escapes let the same bytes be written back.
            return Decoded(data[len(bom) :].decode("utf-8", "surrogateescape"), "utf-8", bom)
        if decoded.encoding != "utf-8":
            message = f"the file is in {decoded.encoding.upper()}, which the engine cannot read"
            self._encoding_problems.append(
                SyntaxProblem(WRONG_ENCODING, 0, message, "save as UTF-8", True, SaveAsUtf8(safe=True))
            )
        return decoded

    def to_bytes(self) -> bytes:
        """The whole file."""
        return self.encode(self.text) if self.archive is None else self.archive

    def with_text(self, text: str, *, as_utf8: bool = False) -> "Source":
        """The same input, with other text in it."""
        return Source(self.encode(text, as_utf8=as_utf8), self.name, kind=self.kind, any_json=self._any_json)

    def encode(self, text: str, *, as_utf8: bool = False) -> bytes:
        """The whole file, with other text in it."""
        _, encoding, bom = Decoded(text, "utf-8", b"") if as_utf8 else self._decoded
        try:
            data = bom + text.encode(encoding, "surrogateescape")
        except UnicodeEncodeError as error:
            raise condition_error(
                "unwritable-text", f"the text cannot be saved: {error.reason}", file=self.name
            ) from None
        return data if self.archive is None else archive.replace_header(self.archive, data, self.name)

    @property
    def is_manifest(self) -> bool:
        """Whether this is a mod.json, by its name or by its keys."""
        keys = ("modType",) if self._any_json else ("modType", "depends", "conflicts")
        values = (member(self.value, key) for key in keys)
        return self.file_name == MANIFEST or any(isinstance(value, (str, list)) for value in values)

    @cached_property
    def locations(self) -> list[TreeLocation]:
        """The places for trees, whatever stands in them."""
        kind = KINDS.get(self.kind or "")
        if isinstance(self.value, list):
            if self._any_json and not looks_like_tree(self.value):
                return []
            return [TreeLocation((), kind or guess_kind(self.value), self.value)]
        is_manifest, is_fragment = self.is_manifest, self.parsed.is_fragment
        locations = find_locations(self.value, is_manifest=is_manifest, is_fragment=is_fragment, kind=kind)
        trusted = not self._any_json or is_manifest or self.file_name == LIBRARY_FILE
        return [location for location in locations if trusted or is_certainly_a_tree(location)]

    @cached_property
    def trees(self) -> dict[str, TreeLocation]:
        """Trees and limiters by pointer, in the engine's order of keys."""
        locations = [location for location in self.locations if isinstance(location.value, list)]
        if "limiters" in self.text:
            locations += find_limiters(self.value)
        locations.sort(key=lambda location: [(isinstance(step, str), step) for step in location.path])
        return {to_pointer(location.path): location for location in locations}

    def require_complete(self) -> None:
        """Raise unless the whole text could be read."""
        if not self.parsed.complete:
            raise ConditionError(self.report_problems(each for each in self.problems if each.rule in FATAL))

    def report_problems(self, chosen: Iterable[SyntaxProblem]) -> list[Diagnostic]:
        """Diagnostics for problems of this text."""
        return [self._diagnostic(each, each.offset, ()) for each in chosen]

    def report(self, finding: Finding) -> Diagnostic:
        """The diagnostic for a finding, at the deepest part of its path that is written here."""
        offset = self.parsed.nodes(finding.path)[-1].key_start
        return self._diagnostic(finding, offset, finding.path)

    def _diagnostic(self, found: Finding | SyntaxProblem, offset: int, path: JsonPath) -> Diagnostic:
        rule, place, pointer = found.rule, self._locator.place(offset), to_pointer(path) or None
        diagnostic = Diagnostic(
            rule.code, rule.severity, found.message, *place, fix=found.fix, file=self.name, path=pointer
        )
        if found.repair:
            self.repairs[diagnostic] = path, found.repair
        return diagnostic
