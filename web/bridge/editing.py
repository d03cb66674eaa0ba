"""Edits and fixes."""

import contextlib
from collections.abc import Sequence
from typing import Any

import antiyoy_codec as ac

from .calls import Json, exposed
from .viewing import read
from .wording import MAX_LISTED, listed, plain


@exposed
def edit(text: str, name: str, *arguments: Any) -> Json:
    """Return the code after an edit, and a sentence for each thing that the edit loses.

    The edit is ``paint`` or a method of the level. A dict as the last argument holds its keywords.
    """
    keywords = arguments[-1] if arguments and isinstance(arguments[-1], dict) else None
    before, positional = read(text), arguments if keywords is None else arguments[:-1]
    if name == "paint":
        after, losses = _paint(before, *positional)
    else:
        edited = ac.edit(before, name, *positional, **keywords or {})
        after, losses = edited.level, edited.losses
    return {
        "text": text if after == before else ac.dumps(after),
        "losses": [plain(each.message) for each in losses],
    }


def _paint(level: ac.AnyLevel, where: Any, owner: str) -> tuple[ac.AnyLevel, Sequence[ac.Diagnostic]]:
    """Return the level with land and sea alike in a colour, and the losses.

    The new land is neutral at first. In colour it could be a province of its own for a moment, and as the
    larger one it would then take the place of the province that the stroke extends.
    """
    raised = ac.edit(level, "add_land", where)
    painted = ac.edit(raised.level, "recolour", where, owner)
    losses = [*raised.losses, *painted.losses]
    if painted.level.board.rules == level.board.rules:  # Neutral land ended Slay rules only for that moment.
        losses = [each for each in losses if each.code != "lost-rules"]
    return painted.level, losses


@exposed
def fix(text: str, unsafe: bool) -> Json:
    """Return the fixed text, the repairs, and how the level has changed."""
    fixed, changes = ac.fix(text, unsafe), []
    with contextlib.suppress(ac.LevelCodeError):
        changes = [plain(str(change)) for change in ac.diff(read(text), read(fixed.text))[:MAX_LISTED]]
    return {"fixed": fixed.text, "applied": listed(fixed.applied), "changes": changes}
