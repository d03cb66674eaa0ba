"""Reading land from a file: a level, a saved map, or a picture, which Pillow opens and shrinks."""

import io
import math
import re
import warnings
from array import array
from typing import TYPE_CHECKING

from _lintkit.files import StrPath, display_name, read_bytes
from _lintkit.limits import MAX_DOCUMENT_BYTES, MIB
from _lintkit.wording import printable, series
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.documents.sources import is_saved_map, read
from antiyoy_codec.errors import LevelCodeError
from antiyoy_codec.generators.errors import InputError, require
from antiyoy_codec.generators.levels.pixels import MAX_PICTURE_SIDE, WORKING_SIDE, Pixels

if TYPE_CHECKING:
    from PIL.Image import Image

# Pillow knows many more, but hands some to other programs, and decodes others before it gives their size.
_FORMATS = ("PNG", "JPEG", "GIF", "WebP", "BMP", "TIFF", "PPM")
_PICTURE_START = re.compile(rb"\x89PNG|\xff\xd8|GIF8|RIFF|BM.{4}\0|II[*+]\0|MM\0[*+]|P[1-6f]\s", re.DOTALL)
_MAX_PIXELS, _SIDE, _ORIENTATION = 8192**2, 2 * WORKING_SIDE, 0x0112
_LIMITS = f"the limit is {_MAX_PIXELS:,} pixels, and {MAX_PICTURE_SIDE:,} a side; scale it down"


def read_land(path: StrPath, content: bytes | None = None) -> Pixels | AnyLevel:
    """The picture, saved map or level in a file, told by its content. Raises InputError or OSError."""
    name, data = printable(display_name(path)), content or read_bytes(path, MAX_DOCUMENT_BYTES)
    if len(data) > MAX_DOCUMENT_BYTES:
        raise InputError(f"{name} is over {MAX_DOCUMENT_BYTES // MIB} MiB; scale it down")
    if not _PICTURE_START.match(data) and is_saved_map(data):
        return _read_saved_map(data, name)
    try:
        return read_picture(data, name) if _PICTURE_START.match(data) else read(data)
    except LevelCodeError as error:
        cause = error.diagnostics[0].message
        raise InputError(f"{name} is not a {series(_FORMATS, 'or')} picture, nor a level: {cause}") from None


def _read_saved_map(data: bytes, name: str) -> Pixels:
    require("reading terrain or a world", "numpy", "scipy", "PIL")
    from antiyoy_codec.generators.documents import decode_json
    from antiyoy_codec.generators.levels.saved_maps import land_picture

    try:
        return land_picture(decode_json(data))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def read_picture(source: "bytes | Image", name: str = "the picture") -> Pixels:
    """The pixels of a picture file's bytes or of a Pillow image, shrunk, and turned as a viewer would."""
    require("opening a picture", "PIL")
    from PIL import Image, ImageOps, UnidentifiedImageError

    try:
        with warnings.catch_warnings(action="ignore"):  # Of odd metadata, and of sizes that are checked here.
            image = Image.open(io.BytesIO(source), formats=_FORMATS) if isinstance(source, bytes) else source
            if math.prod(image.size) > _MAX_PIXELS or max(image.size) > MAX_PICTURE_SIDE:
                raise InputError(f"{name} is {image.width:,} by {image.height:,} pixels; {_LIMITS}")
            if image is not source:
                image.draft(None, (_SIDE, _SIDE))
            image.load()
            is_deep = image.mode.startswith(("I", "F"))
            # Averaging keeps thin lines but needs full colour, so pick pixels first to save memory.
            small = image.resize(_within(image, _SIDE if is_deep else 4 * _SIDE), Image.Resampling.NEAREST)
            small = Image.frombytes("LA", small.size, _grey_in_8_bits(small)) if is_deep else small
            small = small.convert("RGBA").resize(_within(image, _SIDE), Image.Resampling.BOX)
            small.info = {}  # Only the orientation is kept, as the rest may not be well formed.
            small.getexif()[_ORIENTATION] = image.getexif().get(_ORIENTATION, 1)
            small = ImageOps.exif_transpose(small) or small
            return Pixels(*small.size, small.tobytes())
    except (InputError, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise InputError(f"{name} has too many pixels; {_LIMITS}") from None
    except Exception as error:  # Pillow's decoders raise all sorts on a damaged file.
        cause = "its header is wrong" if isinstance(error, UnidentifiedImageError) else str(error)[:100]
        raise InputError(f"{name} is damaged: {printable(cause)}") from None


def _within(image: "Image", side: int) -> tuple[int, int]:
    scale = min(side / max(image.size), 1)
    return max(round(image.width * scale), 1), max(round(image.height * scale), 1)


def _grey_in_8_bits(image: "Image") -> bytes:
    """Each pixel's grey and opacity. Pillow would clip deep greys at 255 rather than scale them."""
    greys = [grey if math.isfinite(grey) else 0 for grey in array("f", image.convert("F").tobytes())]
    low, span, clear = min(greys), max(greys) - min(greys) or 1, image.info.get("transparency")
    return bytes(each for grey in greys for each in (int(255 * (grey - low) / span), 255 * (grey != clear)))
