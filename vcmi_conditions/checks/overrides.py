"""Rules for mapOverrides.json: its keys, the engine's schema, and what an entry does to its scenario."""

from collections.abc import Iterator
from typing import Any

from _lintkit.diagnostics import Severity
from _lintkit.wording import quote, series
from vcmi_conditions.checks.events import SCENARIOS, Scenario
from vcmi_conditions.checks.rule_set import RuleSet, Violation
from vcmi_conditions.checks.spelling import unknown_key
from vcmi_conditions.documents.source import Source
from vcmi_conditions.errors import JsonPath
from vcmi_conditions.mods.manifest import BUILT_IN
from vcmi_conditions.objectives.map_header import EVENTS, is_map_header
from vcmi_conditions.objectives.overrides import BASE_KEYS, KEY, OVERRIDES_FILE, REQUIRED_KEYS, campaign_key
from vcmi_conditions.repairs import RenameKey
from vcmi_conditions.syntax.json_values import Override, member, members, type_name

_ENTRY_KEYS = (*REQUIRED_KEYS, EVENTS)
_EFFECT_KEYS = ("type", "messageToSend")
_LOGGED = "the engine logs a breach of its schema"

OVERRIDE_FILES = RuleSet[Source]()


def is_patch(source: Source, key: str | int, entry: dict[str, Any]) -> bool:
    """True if an entry is merged with that of the base game or another mod, and so need not be whole."""
    drops_earlier = any(isinstance(each, Override) for each in (key, *filter(EVENTS.__eq__, entry)))
    if drops_earlier or is_map_header(entry):
        return False
    is_partial = entry.get(EVENTS) is None or not all(each in entry for each in REQUIRED_KEYS)
    if not source.is_mod_content:
        # Outside a mod, a whole entry for a key of the base game may be the base game's own.
        in_content = "content" in (source.name or "").lower().replace("\\", "/").split("/")
        return is_partial and (key in BASE_KEYS or (in_content and EVENTS in entry))
    given = source.given_mods()
    has_other_copy = sum(key in mod.overrides for mod in given.mods.values()) > 1
    lacks_a_mod = not given.mods.keys() >= {*given.needed} - {*BUILT_IN}
    return key in BASE_KEYS or has_other_copy or (is_partial and lacks_a_mod and EVENTS in entry)


@SCENARIOS.rule("erased-events", Severity.WARNING)
def erased_events(scenario: Scenario) -> Iterator[Violation]:
    """An override without events takes all the scenario's own away, so that it cannot be won."""
    is_null = EVENTS in scenario.value and scenario.value[EVENTS] is None
    if scenario.is_override and not scenario.written and (is_null or not scenario.is_patch):
        message = "this override has no events, yet it replaces all of the scenario's, so nobody can win it"
        yield Violation((EVENTS,), message, "vcmi-conditions override gives the scenario's events to copy")


@OVERRIDE_FILES.rule("override-key", Severity.WARNING)
def override_key(source: Source) -> Iterator[Violation]:
    """A key of `mapOverrides.json` that is not like `data/good1:2` matches no scenario."""
    for key in _entries(source):
        written = KEY.fullmatch(key)
        meant = written and f"{campaign_key(written['campaign'].strip())}:{int(written['number'])}"
        message = f"the key {quote(key, 200)} matches no scenario, so the engine ignores this entry"
        if not meant:
            fix = 'write the campaign, a colon and the scenario counted from 0, as in "data/good1:2"'
            yield Violation((key,), message, fix)
        elif meant != key:
            repair = RenameKey(meant, safe=meant == key.lower())
            yield Violation((key,), message, f"write {quote(meant, 200)}", repair=repair)


@OVERRIDE_FILES.rule("override-schema", Severity.WARNING)
def override_schema(source: Source) -> Iterator[Violation]:
    """An override breaks the engine's schema. A note if it works all the same."""
    for key, entry in _entries(source).items():
        if not isinstance(entry, dict | None):
            yield Violation((key,), f"this entry is {type_name(entry)}, and so erases the scenario's events")
        if not isinstance(entry, dict):
            continue
        is_whole = not is_patch(source, key, entry)
        missing = [each for each in REQUIRED_KEYS if entry.get(each) is None]
        if missing and is_whole and source.file_name == OVERRIDES_FILE:
            message = f"this entry has no {series(missing, 'or')}, so the scenario loses its own; {_LOGGED}"
            yield Violation((key,), message, "vcmi-conditions override gives a whole entry")
        for name in (each for each in entry if each not in _ENTRY_KEYS):
            yield unknown_key((key, name), _ENTRY_KEYS, f"an override has no key {quote(name)}; {_LOGGED}")
        for name in ("victoryString", "defeatString"):
            yield from _not_a_string((key, name), entry.get(name))
        for name, event in members(entry, EVENTS).items():
            yield from _event_breaches(
                (key, EVENTS, name), event, is_whole and source.file_name == OVERRIDES_FILE
            )


def _entries(source: Source) -> dict[str, Any]:
    """Return the entries of a mapOverrides.json; or in a file of another name, those that look like one."""
    root = members(source.value)
    if source.file_name == OVERRIDES_FILE and EVENTS not in root:
        return {key: entry for key, entry in root.items() if key != "$schema"}
    sections = set(source.sections())
    return {key: entry for key, entry in root.items() if (key,) in sections and KEY.fullmatch(key)}


def _event_breaches(path: JsonPath, event: Any, is_whole: bool) -> Iterator[Violation]:
    effect = members(event, "effect")
    for name in ("message", "description"):
        yield from _not_a_string((*path, name), member(event, name))
    yield from _not_a_string((*path, "effect", "messageToSend"), effect.get("messageToSend"))
    for name in (each for each in effect if each not in _EFFECT_KEYS):
        message = f"an effect has no key {quote(name)}; {_LOGGED}"
        yield unknown_key((*path, "effect", name), _EFFECT_KEYS, message)
    if effect and is_whole and effect.get("messageToSend") is None:
        message = f"this effect has no messageToSend; {_LOGGED}"
        yield Violation((*path, "effect"), message, 'add "messageToSend" : ""', harmless=True)


def _not_a_string(path: JsonPath, text: Any) -> Iterator[Violation]:
    if not isinstance(text, str | None):
        message = f"{path[-1]} is {type_name(text)}; {_LOGGED}"
        fix = "write a plain string or one translation key"
        yield Violation(path, message, fix, harmless=isinstance(text, dict))
