"""Copying and saving."""

import json

import antiyoy_codec as ac

from .calls import Format, Json, exposed
from .viewing import read
from .wording import listed


@exposed
def export(text: str, format: Format) -> Json:
    """Return the code in a format, what converting it loses, and how many errors it has."""
    converted = ac.convert(read(text), format)
    code = ac.dumps(converted.level, bare=True)
    errors = sum(each.severity == "error" for each in ac.check(code))
    return {"code": code, "losses": listed(converted.losses), "errors": errors}


@exposed
def split(code: str, limit: int) -> list[str]:
    """Return a code in labelled parts for chat."""
    return ac.split(code, limit)


@exposed
def save_as(code: str, kind: str) -> str:
    """Return a code as ``json`` or ``svg``."""
    if kind == "svg":
        return ac.render(read(code), "svg")
    return json.dumps(ac.to_json(read(code)), indent=2, ensure_ascii=False) + "\n"
