"""``antiyoy info``: a level's settings, economy and fairness."""

import argparse
import json
from collections.abc import Iterator
from typing import Any

from _lintkit import console
from _lintkit.wording import plural, printable
from antiyoy_codec.analysis.summaries import summary
from antiyoy_codec.cli import inputs

_FIGURES = {"size": "hexes", "money": "money", "income": "income", "upkeep": "upkeep"}
_PLURALS = {"spearman": "spearmen"}
_WIDEST_NAME = 40


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    inputs.add_input(parser)
    parser.add_argument("--json", action="store_true", help="print the facts as JSON")
    console.add_output_option(parser)


def run(options: argparse.Namespace) -> int:
    """Print the facts about a level."""
    facts = summary(inputs.read_level(options.file, options.encoding))
    if options.json:
        console.emit(json.dumps(facts, indent=2, ensure_ascii=False) + "\n", options.output)
    else:
        parts = _settings(facts), _economy(facts), _fairness(facts)
        texts = ("".join(printable(line).rstrip() + "\n" for line in part) for part in parts)
        console.emit("\n".join(filter(None, texts)), options.output)
    return console.OK


def _settings(facts: dict[str, Any]) -> Iterator[str]:
    goal, humans = facts["goal"], facts["humans"] or ()
    order = [f"{each} (human)" if each in humans else each for each in facts["turn_order"] or ()]
    hexes, islands = plural(facts["hexes"], "hex", "hexes"), plural(facts["islands"], "island")
    settings = {
        "name": facts["name"],
        "format": facts["format"],
        "saved match": facts["match"] and _match(**facts["match"]),
        "size": f"{facts['size']}, {hexes} on {islands}",
        "rules": ", ".join([facts["rules"], *(name for name in ("diplomacy", "fog") if facts[name])]),
        "difficulty": facts["difficulty"],
        "goal": goal and f"{goal['kind']} {goal['target'] or goal['argument'] or ''}",
        "turn order": "from a random kingdom" if facts["turn_order"] is None else ", ".join(order),
        "relations": "; ".join(
            f"{first} and {second}: {stance}" for first, second, stance in facts["relations"]
        ),
    }
    return (f"{name:12}{value}" for name, value in settings.items() if value)


def _match(events: int, turns: int, winner: str | None) -> str:
    result = f"won by {winner}" if winner else "no winner yet"
    return f"{plural(turns, 'turn')}, {plural(events, 'event')}, {result}"


def _economy(facts: dict[str, Any]) -> Iterator[str]:
    """A line for each kingdom, and under it one for each of its provinces."""
    held: dict[str, list[tuple[str, Any]]] = {
        each["owner"]: [(each["owner"], each)] for each in facts["kingdoms"]
    }
    for each in facts["provinces"]:
        held[each["owner"]].append((f"  {printable(each['name'] or '') or tuple(each['position'])}", each))
    rows = [row for group in held.values() for row in group]
    width = min(max((len(label) for label, _ in rows), default=0), _WIDEST_NAME)
    figures = [key for key in _FIGURES if any(row[key] is not None for _, row in rows)]
    if rows:
        yield " " * width + "".join(f" {_FIGURES[key]:>7}" for key in figures) + "  army"
    for label, row in rows:
        army = ", ".join(plural(count, rank, _PLURALS.get(rank)) for rank, count in row["army"].items())
        yield f"{label:{width}}" + "".join(f" {row[key]:>7}" for key in figures) + f"  {army}"


def _fairness(facts: dict[str, Any]) -> Iterator[str]:
    """A line for each kingdom's sphere, and the sentence that says who is favoured."""
    columns = "share", "frontier", "distance", "rivals"
    if kingdoms := facts["kingdoms"]:
        width = min(max(len(each["owner"]) for each in kingdoms), _WIDEST_NAME)
        yield " " * width + "".join(f" {key:>9}" for key in columns)
        for each in kingdoms:
            cells = ("-" if each[key] is None else each[key] for key in columns)
            yield f"{each['owner']:{width}}" + "".join(f" {cell:>9}" for cell in cells)
        yield ""
        yield facts["fairness"]
