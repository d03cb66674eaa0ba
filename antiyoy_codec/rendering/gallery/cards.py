"""One level's card in a gallery."""

from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import NamedTuple

from _lintkit.wording import plural, printable
from antiyoy_codec.board.place_names import is_slot_name
from antiyoy_codec.checks.listing import Listed, Row
from antiyoy_codec.codes import dumps
from antiyoy_codec.rendering.thumbnails import thumbnail

_FORMATS = {"classic": "classic", "legacy": "legacy", "hd": "HD"}
_MOST_PROBLEMS = 8


class Card(NamedTuple):
    """What a gallery shows of a level. ``problems`` are sentences, and ``picture`` is an SVG element."""

    row: Row
    code: str
    picture: str
    settings: list[str]
    problems: list[str]


def card_of(listed: Listed) -> Card | None:
    """Return a level's card, or None if the level cannot be read."""
    row, level, problems = listed
    if level is None:
        return None
    settings = [
        name for name, is_on in (("diplomacy", level.board.diplomacy), ("fog", level.board.fog)) if is_on
    ]
    sentences = [f"{each.severity.capitalize()}: {each.message}" for each in problems[:_MOST_PROBLEMS]]
    if len(problems) > _MOST_PROBLEMS:
        sentences.append(f"And {len(problems) - _MOST_PROBLEMS:,} more.")
    return Card(row, dumps(level, bare=True), thumbnail(level.board), settings, sentences)


def title_of(row: Row) -> str:
    """Return the level's name, or that of its file if it has none but a save slot's."""
    name = (row.name or "").strip()
    return name if name and not is_slot_name(name) else Path(row.file).stem


def card_html(card: Card) -> str:
    """Return the card as an element. Its data attributes are what the page sorts and filters by."""
    row, title = card.row, _text(title_of(card.row))
    data = {
        "format": row.format,
        "hexes": row.hexes,
        "kingdoms": row.kingdoms,
        "problems": 1000 * row.errors + row.warnings,
        "outline": (row.outline or "")[:12],
    }
    attributes = "".join(f' data-{name}="{value}"' for name, value in data.items())
    figures = [plural(row.hexes or 0, "hex", "hexes"), plural(row.kingdoms or 0, "kingdom")]
    kind = [
        _FORMATS[row.format or ""],
        "default rules" if row.rules == "def" else f"{row.rules} rules",
        *card.settings,
    ]
    kind += [] if row.humans == 1 else [plural(row.humans or 0, "human")]
    lines = [_text(f"by {row.author}") if row.author else "", _phrases(figures), _phrases(kind)]
    lines.append(_text(f"Goal: {row.goal}") if row.goal else "")
    details = [row.notes or "", *card.problems, row.file]
    return (
        f'<article class="card"{attributes}>'
        f'<button class="picture" aria-label="Enlarge {title}">{card.picture}</button>'
        f"<h2>{title}</h2>"
        + "".join(f"<p>{line}</p>" for line in lines if line)
        + f'<p class="badges">{" ".join(_badges(row))}</p>'
        + "".join(f'<p class="detail">{_lines(text)}</p>' for text in details if text)
        + '<button class="copy">Copy code</button></article>'
    )


def _badges(row: Row) -> Iterator[str]:
    for count, severity in (row.errors, "error"), (row.warnings, "warning"):
        if count:
            yield f'<span class="{severity}">{plural(count, severity)}</span>'
    if row.copies:
        yield f'<button class="copies">{row.copies:,} more on this map</button>'
    for tag in row.tags:
        yield f'<button class="tag">{_text(tag)}</button>'


def _text(text: str) -> str:
    return escape(printable(text))


def _phrases(phrases: list[str]) -> str:
    """Return a list whose lines break only between its items."""
    return ", ".join(_text(each).replace(" ", "&nbsp;") for each in phrases)


def _lines(text: str) -> str:
    return "\n".join(map(_text, text.splitlines()))
