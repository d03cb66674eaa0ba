"""One level's summary as text: its settings, economy and fairness."""

from collections.abc import Iterator

from _lintkit.wording import plural, printable
from antiyoy_codec.analysis.summaries import MatchSummary, Summary, Totals
from antiyoy_codec.board.phrases import count_things
from antiyoy_codec.comparison.locks import PERMANENT_LOCK

_WIDEST_NAME = 40


def as_report(facts: Summary) -> str:
    """Return the report, with a blank line between its parts."""
    parts = _settings(facts), _economy(facts), _fairness(facts)
    texts = ("".join(printable(line).rstrip() + "\n" for line in part) for part in parts)
    return "\n".join(filter(None, texts))


def _settings(facts: Summary) -> Iterator[str]:
    goal, about, humans = facts["goal"], facts["about"], facts["humans"] or ()
    order = [f"{each} (human)" if each in humans else each for each in facts["turn_order"] or ()]
    hexes, islands = plural(facts["hexes"], "hex", "hexes"), plural(facts["islands"], "island")
    switches = {"diplomacy": facts["diplomacy"], "fog": facts["fog"]}
    settings = {
        "name": facts["name"],
        "author": about and about["author"],
        "tags": about and ", ".join(about["tags"]),
        "notes": about and about["notes"],
        "format": facts["format"],
        "saved match": facts["match"] and _match(facts["match"]),
        "size": f"{facts['size']}, {hexes} on {islands}",
        "rules": ", ".join([facts["rules"], *(name for name, is_on in switches.items() if is_on)]),
        "difficulty": facts["difficulty"],
        "goal": goal and f"{goal['kind']} {goal['target'] or goal['argument'] or ''}",
        "turn order": "from a random kingdom" if facts["turn_order"] is None else ", ".join(order),
        "relations": "; ".join(
            f"{first} and {second}: {stance}" for first, second, stance in facts["relations"]
        ),
        "locks": _locks(facts),
        "messages": "\n".join(facts["messages"]),
    }
    for name, value in settings.items():
        for number, line in enumerate(str(value or "").splitlines()):
            yield f"{'' if number else name:12}{line}"


def _match(match: MatchSummary) -> str:
    result = f"won by {match['winner']}" if match["winner"] else "no winner yet"
    return f"{plural(match['turns'], 'turn')}, {plural(match['events'], 'event')}, {result}"


def _locks(facts: Summary) -> str:
    if facts["locked"]:
        return "all relations, for ever"
    return "; ".join(
        f"{lock['first']} and {lock['second']}: "
        + ("for ever" if lock["laps"] == PERMANENT_LOCK else plural(lock["laps"], "lap"))
        for lock in facts["locks"]
    )


def _economy(facts: Summary) -> Iterator[str]:
    """Yield a line for each kingdom, and under it one for each of its provinces."""
    held: dict[str, list[tuple[str, Totals]]] = {
        each["owner"]: [(each["owner"], each)] for each in facts["kingdoms"]
    }
    for each in facts["provinces"]:
        held[each["owner"]].append((f"  {printable(each['name'] or '') or tuple(each['position'])}", each))
    rows = [row for group in held.values() for row in group]
    width = min(max((len(label) for label, _ in rows), default=0), _WIDEST_NAME)
    if rows:
        yield " " * width + "".join(f" {heading:>7}" for heading in _figures(rows[0][1])) + "  army"
    for label, totals in rows:
        army = ", ".join(count_things(count, rank) for rank, count in totals["army"].items())
        yield f"{label:{width}}" + "".join(f" {each:>7}" for each in _figures(totals).values()) + f"  {army}"


def _figures(totals: Totals) -> dict[str, int]:
    figures = {
        "hexes": totals["size"],
        "money": totals["money"],
        "income": totals["income"],
        "upkeep": totals["upkeep"],
    }
    return {heading: figure for heading, figure in figures.items() if figure is not None}


def _fairness(facts: Summary) -> Iterator[str]:
    """Yield a line for each kingdom's sphere, and the sentence that says who is favoured."""
    if kingdoms := facts["kingdoms"]:
        width = min(max(len(each["owner"]) for each in kingdoms), _WIDEST_NAME)
        yield " " * width + "".join(f" {key:>9}" for key in ("share", "frontier", "distance", "rivals"))
        for each in kingdoms:
            distance = "-" if each["distance"] is None else each["distance"]
            cells = each["share"], each["frontier"], distance, each["rivals"]
            yield f"{each['owner']:{width}}" + "".join(f" {cell:>9}" for cell in cells)
        yield ""
        yield facts["fairness"]
