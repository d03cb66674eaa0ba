"""Reading land from a file, which holds a picture or a level."""

import re
from typing import Any

from _lintkit.files import StrPath, display_name, read_bytes
from _lintkit.limits import MAX_DOCUMENT_BYTES, MIB
from _lintkit.wording import printable, series
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.conversion.sources import level_from
from antiyoy_codec.errors import LevelCodeError
from antiyoy_codec.generators.errors import InputError
from antiyoy_codec.generators.extras import require
from antiyoy_codec.generators.levels.pixels import Pixels

# Pillow knows many more, but hands some to other programs, and decodes others before it gives their size.
_FORMATS = ("PNG", "JPEG", "GIF", "WebP", "BMP", "TIFF", "PPM")
_PICTURE_START = re.compile(rb"\x89PNG|\xff\xd8|GIF8|RIFF|BM.{4}\0|II[*+]\0|MM\0[*+]|P[1-6f]\s", re.DOTALL)


def read_land(path: StrPath) -> Pixels | AnyLevel:
    """The picture or level in a file, told by its content. Raises InputError or OSError."""
    name, data = printable(display_name(path)), read_bytes(path, MAX_DOCUMENT_BYTES)
    if len(data) > MAX_DOCUMENT_BYTES:
        raise InputError(f"{name} is over {MAX_DOCUMENT_BYTES // MIB} MiB; scale it down")
    if _PICTURE_START.match(data):
        return read_picture(data, name)
    try:
        return level_from(data)[0]
    except LevelCodeError as error:
        cause = error.diagnostics[0].message
        raise InputError(f"{name} is not a {series(_FORMATS, 'or')} picture, nor a level: {cause}") from None


def read_picture(source: Any, name: str = "the picture") -> Pixels:
    """The pixels of a picture file's bytes, or of a Pillow image."""
    require("opening a picture", "PIL")
    from antiyoy_codec.generators.levels.pillow_images import decode

    return decode(source, name, _FORMATS)
