"""Reading a picture of any common kind as a small, upright grid of colours."""

import io
import warnings
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from _lintkit.files import StrPath, display_name, read_bytes
from _lintkit.limits import MAX_DOCUMENT_BYTES, MIB
from _lintkit.wording import printable, series
from antiyoy_codec.generators.errors import InputError
from antiyoy_codec.generators.settings import MAX_SIDE

Pixels: TypeAlias = NDArray[np.uint8]
"""``[y, x, channel]``: red, green, blue and opacity."""

MAX_PIXELS = MAX_SIDE**2
MAX_PICTURE_SIDE = 4 * MAX_SIDE

# Pillow knows many more, but hands some to other programs, and decodes others before it gives their size.
_FORMATS = ("PNG", "JPEG", "GIF", "WebP", "BMP", "TIFF", "PPM")
_WORKING_SIDE = 768
_ORIENTATION = ExifTags.Base.Orientation
_LIMITS = f"the limit is {MAX_PIXELS:,} pixels, and {MAX_PICTURE_SIDE:,} a side; scale it down"


def read_picture(picture: StrPath | Image.Image) -> Pixels:
    """The pixels of a file or a Pillow image. Raises InputError, or OSError for an unreadable file."""
    if isinstance(picture, Image.Image):
        return _decode(picture, "the picture")
    name = printable(display_name(picture))
    data = read_bytes(picture, MAX_DOCUMENT_BYTES)
    if len(data) > MAX_DOCUMENT_BYTES:
        raise InputError(f"{name} is over {MAX_DOCUMENT_BYTES // MIB} MiB; scale it down")
    return _decode(data, name)


def _decode(source: bytes | Image.Image, name: str) -> Pixels:
    try:
        with warnings.catch_warnings(action="ignore"):  # Of odd metadata, and of sizes that are checked here.
            image = Image.open(io.BytesIO(source), formats=_FORMATS) if isinstance(source, bytes) else source
            width, height = image.size
            if width * height > MAX_PIXELS or max(width, height) > MAX_PICTURE_SIDE:
                raise InputError(f"{name} is {width:,} by {height:,} pixels; {_LIMITS}")
            if image is not source:
                image.draft(None, (_WORKING_SIDE, _WORKING_SIDE))
            return _as_pixels(_upright(_shrunk(image), image))
    except InputError:
        raise
    except UnidentifiedImageError:
        raise InputError(f"{name} is not a {series(_FORMATS, 'or')} picture, or is damaged") from None
    except Image.DecompressionBombError:
        raise InputError(f"{name} has too many pixels; {_LIMITS}") from None
    except MemoryError:
        raise InputError(f"{name} is too large for the memory that there is; scale it down") from None
    except Exception as error:  # Pillow's decoders raise all sorts on a damaged file.
        raise InputError(f"{name} is damaged: {printable(str(error)[:100])}") from None


def _shrunk(image: Image.Image) -> Image.Image:
    """Picking pixels works in every mode and makes no second copy at full size."""
    image.load()
    scale = min(_WORKING_SIDE / max(image.size), 1)
    size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
    return image.resize(size, Image.Resampling.NEAREST)


def _upright(small: Image.Image, original: Image.Image) -> Image.Image:
    """Turned as a viewer would show it. Only the orientation is kept, as the rest may not be well formed."""
    small.info = {key: value for key, value in small.info.items() if key == "transparency"}
    small.getexif()[_ORIENTATION] = original.getexif().get(_ORIENTATION, 1)
    return ImageOps.exif_transpose(small) or small


def _as_pixels(image: Image.Image) -> Pixels:
    if not image.mode.startswith(("I", "F")):
        return np.asarray(image.convert("RGBA"))
    # Pillow would clip deep greys at 255 rather than scale them.
    grey = np.nan_to_num(np.asarray(image, dtype=np.float64), posinf=0, neginf=0)
    opacity = 255 * (grey != image.info.get("transparency", np.nan))
    grey = 255 * (grey - grey.min()) / (np.ptp(grey) or 1)
    return np.dstack([grey, grey, grey, opacity]).astype(np.uint8)
