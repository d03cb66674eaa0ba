"""A document's trees in English, each under a heading that says what it decides."""

from collections.abc import Iterator
from typing import Any

from vcmi_conditions.buildings.leaf import local_name
from vcmi_conditions.buildings.town import inherit, read_building
from vcmi_conditions.documents.source import Source
from vcmi_conditions.documents.tree_locations import LEAVES, TreeLocation, town_sections
from vcmi_conditions.english import explain
from vcmi_conditions.errors import Finding
from vcmi_conditions.mods.manifest import Manifest
from vcmi_conditions.syntax.pointers import member, members, to_pointer
from vcmi_conditions.syntax.trees import MALFORMED_NODE, read_tree
from vcmi_conditions.tree import AllOf, Tree

_EFFECTS = {"victory": "a player wins when", "defeat": "a player loses when", "lose": "a player loses when"}


def explain_trees(source: Source, findings: list[Finding]) -> Iterator[tuple[str, list[str]]]:
    """The pointer and the lines of each tree as the engine reads it. Adds to ``findings`` what is amiss."""
    if source.is_manifest:
        yield "", _paragraph("the mod loads when", Manifest.from_json("", source.value).condition)
    told = set()
    for key, path, town in town_sections(source.value):
        for name, written in members(town, "buildings").items():
            # A patch leaves the rest of a building to the town that it patches.
            fields = written if ":" in key or not isinstance(written, dict) else inherit(name, written)
            requires = member(fields, "requires")
            if isinstance(requires, list) or (requires is None and member(fields, "upgrades")):
                found: list[Finding] = []
                blueprint = read_building(name, fields, found)
                told.add(place := (*path, "buildings", name, "requires"))
                findings += [each._replace(path=place + each.path) for each in found]
                verb = "appears" if blueprint.mode == "auto" else "can be built"
                upgrade = f" (an upgrade of {blueprint.upgrades})" if blueprint.upgrades else ""
                heading = f"{local_name(key)}: {name}{upgrade} {verb} when"
                if all(each.rule != MALFORMED_NODE for each in found):
                    yield to_pointer(place), _paragraph(heading, blueprint.condition)
    for pointer, location in source.trees.items():
        if location.kind == "limiter":
            yield pointer, [f"{pointer}: a bonus limiter, which is another grammar".removeprefix(": ")]
        elif location.path not in told and not (source.is_manifest and location.kind == "mod"):
            tree = read_tree(location.value, LEAVES[location.kind], findings, location.path)
            if tree is not None:
                yield pointer, _paragraph(_heading(source, location), tree)


def _heading(source: Source, location: TreeLocation) -> str:
    steps = [str(step) for step in location.path]
    if location.kind == "event" and len(steps) > 1:
        effect = member(source.value, *steps[:-1], "effect", "type")
        owner = " ".join(step for step in steps[:-1] if step != "triggeredEvents")
        return f"{owner}: {_EFFECTS[effect] if effect in ('victory', 'defeat') else 'nothing happens when'}"
    if location.kind.endswith("filter"):
        subject = "when" if location.kind == "town-filter" else "for a hero when"
        return f"{steps[0]}: the sprite {steps[-1]} is used {subject}"
    if location.kind == "building":
        return f"{steps[-2] if len(steps) > 1 else 'the building'} can be built when"
    return "the mod loads when" if location.kind == "mod" else _EFFECTS.get("".join(steps), "true when")


def _paragraph(heading: str, tree: Tree[Any]) -> list[str]:
    if tree == AllOf():
        return [f"{heading.removesuffix(' when')} in any case"]
    first, *rest = explain(tree).split("\n")
    return [f"{heading} {first}", *rest]
