"""The rows of a collection as a table for people, as JSON, and as CSV."""

import csv
import io
import json
import re
from collections.abc import Sequence

from _lintkit.wording import display_width, plural, printable
from antiyoy_codec.checks.listing import Row

_WIDEST_TEXT = 30
_OUTLINE_DIGITS = 8
_NUMBER_COLUMNS = ("hexes", "kingdoms", "humans")
_FREE_TEXT_COLUMNS = ("name", "author", "tags", "notes")
_FORMULA = re.compile(r"\s*[=+@-]")
_NUMBER_OR_DATE = re.compile(r"(?i)[\s$(.]*\d[\d\s.,:/%)e+-]*|true|false")


def as_table(rows: Sequence[Row]) -> str:
    """Return aligned columns under a heading. A column that no row fills is left out."""
    cells = list(map(_cells, rows))
    names = [name for name in cells[0] if any(row[name] for row in cells)] if cells else []
    lines = [names, *([row[name] for name in names] for row in cells)]
    widths = [max(map(display_width, column)) for column in zip(*lines, strict=True)]
    text = ""
    for line in lines:
        padded = []
        for name, cell, width in zip(names, line, widths, strict=True):
            padding = " " * (width - display_width(cell))
            padded.append(padding + cell if name in _NUMBER_COLUMNS else cell + padding)
        text += "  ".join(padded).rstrip() + "\n"
    return text


def _cells(row: Row) -> dict[str, str]:
    counts = (row.errors, "error"), (row.warnings, "warning")
    return {
        "file": printable(row.file),
        "name": _shortened(row.name),
        "format": row.format or "",
        "size": row.size or "",
        "hexes": _number(row.hexes),
        "rules": row.rules or "",
        "kingdoms": _number(row.kingdoms),
        "humans": _number(row.humans),
        "goal": row.goal or "",
        "problems": ", ".join(plural(count, noun) for count, noun in counts if count) or "none",
        "outline": (row.outline or "")[:_OUTLINE_DIGITS],
        "copies": f"+{row.copies:,}" if row.copies else "",
        "author": _shortened(row.author),
        "tags": _shortened(", ".join(row.tags)),
        "notes": _shortened(row.notes),
    }


def _number(number: int | None) -> str:
    return "" if number is None else str(number)


def _shortened(text: str | None) -> str:
    shown = printable(" ".join((text or "").split()))
    return shown if len(shown) <= _WIDEST_TEXT else shown[: _WIDEST_TEXT - 1] + "…"


def as_json(rows: Sequence[Row]) -> str:
    """Return a list with an object for each row, on a line of its own."""
    objects = ",\n".join(f"  {json.dumps(row._asdict(), ensure_ascii=False)}" for row in rows)
    return f"[\n{objects}\n]\n"


def as_csv(rows: Sequence[Row]) -> str:
    """Return CSV with a heading. Text that a spreadsheet would evaluate gets an apostrophe before it."""
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(Row._fields)
    writer.writerows([_csv_cell(name, value) for name, value in row._asdict().items()] for row in rows)
    return output.getvalue()


def _csv_cell(column: str, value: object) -> object:
    if isinstance(value, list | tuple):
        value = ", ".join(value)
    if not isinstance(value, str):
        return value
    is_evaluated = _FORMULA.match(value) or (
        column in _FREE_TEXT_COLUMNS and _NUMBER_OR_DATE.fullmatch(value)
    )
    return f"'{value}" if is_evaluated else value
