"""New levels."""

import base64
from typing import Any

import antiyoy_codec as ac

from .calls import Format, Json, exposed, report_progress


@exposed
def blank(format: Format, size: Any) -> str:
    """Return the code of a level to start drawing on."""
    return ac.dumps(ac.new_level(format, size=size))


@exposed
def generate(options: Json, picture: Json | None) -> str:
    """Return the code of a fair level, on an island or on the land in a picture."""
    from antiyoy_codec.generators.levels import Pixels, generate_level

    land = picture and Pixels(picture["width"], picture["height"], base64.b64decode(picture["base64"]))
    return ac.dumps(generate_level(land or "island", **options, progress=report_progress))
