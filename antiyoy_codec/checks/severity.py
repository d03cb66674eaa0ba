"""Gives each edit of a damaged code its severity, by asking the format's importer what the game does.

An edit's severity is the difference that it makes. The game imports the text with every edit but this one,
and then with all of them. A refusal or a crash is an error, another level a warning, and the same a note.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from operator import attrgetter
from typing import Any

import attrs

from _lintkit import edits as plain
from _lintkit.diagnostics import Diagnostic, Locator, Severity
from antiyoy_codec.checks.registry import fix_command
from antiyoy_codec.classic import importer as classic_importer
from antiyoy_codec.codes import AnyLevel, Code, dumps
from antiyoy_codec.damaged.edits import Edit, apply_edits
from antiyoy_codec.errors import LevelCodeError
from antiyoy_codec.hd import importer as hd_importer
from antiyoy_codec.legacy import importer as legacy_importer
from antiyoy_codec.syntax.importing import Import
from antiyoy_codec.syntax.layout import STANDARD

IMPORTERS: dict[str, Callable[[Import], None]] = {
    "classic": classic_importer.import_code,
    "legacy": legacy_importer.import_code,
    "hd": hd_importer.import_code,
}

_MOST_JUDGED_SINGLY = 40
"""With more edits than this, those of one rule are judged together, so that the cost stays linear."""
_HARMLESS = "the game loses nothing by it"
_NOT_READ = "the game loads what it can read, and says nothing"


def import_text(format_name: str, text: str) -> Import:
    """Return what the game makes of a text."""
    game = Import(text)
    IMPORTERS[format_name](game)
    return game


class Paste:
    """One damaged code as the game gets it. If the code is one of several, it is pasted without the rest."""

    def __init__(self, code: Code, text: str, locator: Locator, *, is_alone: bool) -> None:
        self._code, self._text, self._locator = code, text, locator
        self._span = (0, len(text)) if is_alone else code.span
        self._edits = [
            each for each in code.edits if self._span[0] <= each.start <= each.end <= self._span[1]
        ]
        self.game = self._import([])

    def _import(self, edits: Sequence[Edit]) -> Import:
        return import_text(self._code.format.name, apply_edits(self._text, edits, self._span))

    @cached_property
    def _repaired(self) -> Import:
        return self._import(self._edits) if self._edits else self.game

    @cached_property
    def _meant(self) -> Import:
        """The import of the level as the writer writes it."""
        try:
            reading = self._code.reading
            return (
                import_text(self._code.format.name, dumps(reading.level, bare=True))
                if reading
                else self._repaired
            )
        except LevelCodeError:
            return self._repaired

    @property
    def fails(self) -> bool:
        """Whether the game refuses the code, crashes, or gets nothing playable."""
        return any(each.severity is Severity.ERROR for each in self.game.failures)

    def other_level(self) -> tuple[AnyLevel, dict[str, list[int]]] | None:
        """Return the level that the game gets, if it is not the one meant, and the offsets of its records."""
        format, reading = self._code.format, self._code.reading
        differing = self._differing_from_meant() if reading else [*self.game.values]
        if self.fails or not differing:
            return None
        values = {
            name: value
            for name, value in (reading.values if reading else {}).items()
            if name not in differing
        }
        values |= {name: self.game.values[name] for name in differing if name in self.game.values}
        layout = getattr(reading.level, "layout", STANDARD) if reading else STANDARD
        starts = {
            name: [self._span[0] + at for at in offsets]
            for name, offsets in self.game.starts.items()
            if name in differing
        }
        return format.level(values, layout), starts

    def _differing_from_meant(self) -> list[str]:
        """Return the names of the values that the game reads, and that are not what the author meant."""
        format, reading = self._code.format, self._code.reading
        assert reading
        got, meant = format.attributes(self.game.values), format.attributes(reading.values)
        sections = (
            each for word, each in format.grammar.sections.items() if word not in format.ignored_sections()
        )
        names = (name for section in sections for name in section.parts if name != "next_letter_id")
        return [name for name in names if _as_played(got[name]) != _as_played(meant[name])]

    def edit_diagnostics(self) -> list[tuple[Edit, Diagnostic]]:
        """Return each edit with its diagnostic."""
        if len(self._edits) <= _MOST_JUDGED_SINGLY:
            singly = list(self._judged(singly=True))
            # The game may fail only on several faults together, as when it skips every one of the players.
            if not self.fails or any(each.severity is Severity.ERROR for _, each in singly):
                return singly
        return list(self._judged(singly=False))

    def _judged(self, *, singly: bool) -> Iterator[tuple[Edit, Diagnostic]]:
        groups = defaultdict[object, list[int]](list)
        for index, edit in enumerate(self._edits):
            is_single = singly and edit.code != "escaped-text"
            groups[index if is_single else (edit.code, edit.is_certain, edit.replacement is None)].append(
                index
            )
        for indexes in groups.values():
            left_out = set(indexes)
            others = [each for index, each in enumerate(self._edits) if index not in left_out]
            severity, effect = self._effect(self._edits[indexes[0]], others)
            for edit in map(self._edits.__getitem__, indexes):
                yield edit, self._diagnostic(edit, severity, effect)

    def _effect(self, edit: Edit, others: Sequence[Edit]) -> tuple[Severity, str]:
        if edit.replacement is None:
            new_failures, differing = self.game.failures, []
        else:
            without = self._import(others) if others else self.game
            new_failures, differing = (
                _new_failures(without, self._repaired),
                self._differing(without, self._repaired),
            )
        # Another fault can keep the game from getting this far, as a misspelt name hides a whole section.
        if new_failures and (self.fails or new_failures[0].severity is not Severity.ERROR):
            return new_failures[0].severity, new_failures[0].message
        if differing:
            return (
                Severity.WARNING,
                f"the game reads the {differing[0].replace('_', ' ')} differently, and says nothing",
            )
        return (
            (Severity.NOTE, _HARMLESS)
            if edit.is_certain and not new_failures
            else (Severity.WARNING, _NOT_READ)
        )

    def _diagnostic(self, edit: Edit, severity: Severity, effect: str) -> Diagnostic:
        return Diagnostic(
            edit.code,
            severity,
            f"{edit.cause}: {effect}",
            *self._locator.place(edit.start + edit.caret),
            fix=edit.advice and f"{edit.advice} ({fix_command(not edit.is_certain)})",
            edits=() if edit.replacement is None else (plain.Edit(edit.start, edit.end, edit.replacement),),
        )

    def misread_layout(self) -> Diagnostic | None:
        """Return a diagnostic if the game misreads the code even when it is well formed, for its layout."""
        if not all(each.is_certain for each in self._code.edits):
            return None
        failures = _new_failures(self._repaired, self._meant)
        if not (failures or self._differing(self._repaired, self._meant)):
            return None
        is_error = failures and self.fails
        severity, effect = (
            (Severity.ERROR, failures[0].message) if is_error else (Severity.WARNING, _NOT_READ)
        )
        message = f"the game takes an unknown section for one whose name it begins with: {effect}"
        fix = f"put the unknown section after that one ({fix_command(False)})"
        return Diagnostic(
            "section-shadowed", severity, message, *self._locator.place(self._code.span[0]), fix
        )

    def first_failure(self) -> Diagnostic:
        """Return the game's own reason for failing, for a code in which nothing else explains it."""
        first = self.game.failures[0]
        if self._span[0]:
            first = attrs.evolve(first, **self._locator.place(self._span[0])._asdict())
        return attrs.evolve(first, message=f"this cannot be read: {first.message}")

    def _differing(self, one: Import, other: Import) -> list[str]:
        """Return the names of the values that differ between two imports."""
        format = self._code.format
        first, second = format.attributes(one.values), format.attributes(other.values)
        return [
            name
            for name in one.values | other.values
            if _as_played(first.get(name)) != _as_played(second.get(name))
        ]


def _new_failures(game: Import, baseline: Import) -> list[Diagnostic]:
    new = Counter(each.message for each in game.failures) - Counter(
        each.message for each in baseline.failures
    )
    return [each for each in game.failures if each.message in new]


def _as_played(value: Any) -> Any:
    """Return the value, with its records reduced to the attributes that the game reads."""
    if not (isinstance(value, tuple) and value and hasattr(value[0], "extra")):
        return value
    names = [field.name for field in attrs.fields(type(value[0])) if field.name != "extra"]
    return list(map(attrgetter(*names), value))
