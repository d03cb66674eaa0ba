"""A document's trees in English, each under a heading that says what it decides."""

from collections.abc import Iterator
from typing import Any

from _lintkit.wording import printable, quote
from vcmi_conditions.buildings.leaf import local_name
from vcmi_conditions.buildings.library import inherit
from vcmi_conditions.buildings.requirements import read_building
from vcmi_conditions.documents.binary_sources import OverriddenMap
from vcmi_conditions.documents.source import Source
from vcmi_conditions.documents.tree_locations import LEAVES, TreeLocation, effect_at, town_sections
from vcmi_conditions.english import explain
from vcmi_conditions.errors import ConditionError, Finding, under
from vcmi_conditions.mods.manifest import Manifest
from vcmi_conditions.objectives.game import PLACEHOLDER
from vcmi_conditions.objectives.leaf import Objective
from vcmi_conditions.objectives.map_header import EVENTS, off_map, read_levels
from vcmi_conditions.objectives.messages import Text
from vcmi_conditions.syntax.json_values import member, members, to_pointer
from vcmi_conditions.syntax.trees import MALFORMED_NODE, read_tree
from vcmi_conditions.tree import AllOf, Tree

_OUTCOMES = {"victory": "a player wins when", "defeat": "a player loses when"}


def explain_source(source: Source, findings: list[Finding], only: str = "") -> list[str]:
    """Return the lines that explain each tree whose pointer holds ``only``, as the engine reads the tree.

    What is wrong with a tree's nodes is added to ``findings``.
    """
    lines = []
    for key, part in source.scenarios.items() or [(None, source)]:
        prefix, found, shown = () if key is None else (key,), list[Finding](), list[str]()
        for pointer, paragraph in _paragraphs(part, found):
            pointer = to_pointer(prefix) + pointer
            if only in pointer or only in pointer.replace("~1", "/"):
                shown += paragraph
        findings += under(prefix, found)
        title = _title(part) if shown else None
        lines += [title, *[f"  {line}" for line in shown]] if title else shown
    return list(map(printable, lines))


def _title(source: Source) -> str | None:
    """Return the line that names a scenario or a binary map, which cannot be opened in a text editor."""
    if source.scenario_key is None and not source.is_converted:
        return None
    try:
        name = source.header().name
    except ConditionError:
        name = ""
    title = "map" if source.scenario_key is None else f"scenario {source.scenario_key}"
    overridden = ", with the events of mapOverrides.json" if isinstance(source, OverriddenMap) else ""
    return f"{title}{f' {quote(name, 200)}' if name else ''}{overridden}:"


def _paragraphs(source: Source, findings: list[Finding]) -> Iterator[tuple[str, list[str]]]:
    """Yield the pointer and the lines of each tree."""
    if source.is_manifest:
        yield "", _paragraph("the mod loads when", Manifest.from_json("", source.value).condition)
    explained = set()
    for key, path, town in town_sections(source.value):
        for name, written in members(town, "buildings").items():
            # A patch leaves the rest of a building to the town that it patches.
            fields = written if ":" in key or not isinstance(written, dict) else inherit(name, written)
            requires = member(fields, "requires")
            if isinstance(requires, list) or (requires is None and member(fields, "upgrades")):
                found: list[Finding] = []
                building = read_building(name, fields, found)
                explained.add(place := (*path, "buildings", name, "requires"))
                findings += under(place, found)
                verb = "appears" if building.mode == "auto" else "can be built"
                upgrade = f" (an upgrade of {building.upgrades})" if building.upgrades else ""
                heading = f"{local_name(key)}: {name}{upgrade} {verb} when"
                if all(each.rule != MALFORMED_NODE for each in found):
                    yield to_pointer(place), _paragraph(heading, building.condition)
    for pointer, location in source.trees.items():
        if location.kind == "limiter":
            yield pointer, [f"{pointer}: a bonus limiter, which is another grammar".removeprefix(": ")]
        elif location.path not in explained and not (source.is_manifest and location.kind == "mod"):
            tree: Tree[Any] | None = read_tree(location.value, LEAVES[location.kind], findings, location.path)
            if tree is None:
                continue
            details = []
            if location.kind == "event":
                tree = tree.map(source.named)
                details = [*dict.fromkeys(_targets(source, tree)), *_message(source, location)]
            yield pointer, [*_paragraph(_heading(source, location), tree), *details]


def _targets(source: Source, tree: Tree[Objective]) -> Iterator[str]:
    """Yield a line for each position in a condition: which object it means, or that it is off the map."""
    for leaf in tree.leaves():
        if leaf.position and leaf.type != PLACEHOLDER:
            try:
                objects = source.objects
            except ConditionError as error:
                yield f"  the positions cannot be looked up: {error.diagnostics[0].message}"
                return
            if objects:
                yield f"  {objects.describe_target(leaf)}"
            elif cause := off_map(leaf.position, read_levels(source.value)):
                yield f"  {cause}, so {leaf._definition.without_target()}"


def _message(source: Source, location: TreeLocation) -> Iterator[str]:
    """Yield a line with an event's message, unless its words are in the game's own texts."""
    text = Text.from_json(member(source.value, *map(str, location.path[:-1]), "message"))
    if text.steps and text._is_known(source.translations):
        yield f"  message: {text.render(source.translations)}"


def _heading(source: Source, location: TreeLocation) -> str:
    steps = [str(step) for step in location.path]
    outcome = _OUTCOMES.get(effect_at(source.value, location.path) or "")
    if location.kind == "event" and len(steps) > 1:
        owner = " ".join(step for step in steps[:-1] if step != EVENTS)
        return f"{owner}: {outcome or 'nothing happens when'}"
    if location.kind.endswith("filter"):
        subject = "when" if location.kind == "town-filter" else "for a hero when"
        return f"{steps[0]}: the sprite {steps[-1]} is used {subject}"
    if location.kind == "building":
        return f"{steps[-2] if len(steps) > 1 else 'the building'} can be built when"
    return "the mod loads when" if location.kind == "mod" else outcome or "true when"


def _paragraph(heading: str, tree: Tree[Any]) -> list[str]:
    if tree == AllOf():
        return [f"{heading.removesuffix(' when')} in any case"]
    first, *rest = explain(tree).split("\n")
    return [f"{heading} {first}", *rest]
