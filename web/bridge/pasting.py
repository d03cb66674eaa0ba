"""Text on its way in: from a file, or as one more part of a code."""

import base64

import antiyoy_codec as ac

from .calls import exposed


@exposed
def decode(data: str) -> str:
    """Return a file's text as the library decodes it, with nothing repaired."""
    try:
        return ac.decode(base64.b64decode(data))
    except ac.LevelCodeError as error:
        cause = error.diagnostics[0].message.partition(";")[0]  # The rest is about an option of the command.
        raise ValueError(f"{cause}. If the file holds a level, copy its text and paste it here.") from None


@exposed
def add_part(text: str, part: str) -> str | None:
    """Return an incomplete code with one more part, or None if ``part`` does not belong to it.

    A part that is there already leaves the text as it is.
    """
    if part.strip() in text:
        return text
    if _is_one_level(part):
        return None
    after, before = f"{text}\n{part}", f"{part}\n{text}"
    # Labels give the order. Without them, only the right order reads.
    joined = before if not _is_one_level(after) and _is_one_level(before) else after
    return joined if len(ac.find(joined)) <= 1 else None


def _is_one_level(text: str) -> bool:
    return [each.level is not None for each in ac.find(text)] == [True]
