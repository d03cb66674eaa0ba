"""Opening a picture of any common kind with Pillow, and shrinking it to plain pixels."""

import io
import math
import warnings
from array import array
from itertools import chain

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from _lintkit.wording import printable, series
from antiyoy_codec.generators.errors import InputError
from antiyoy_codec.generators.levels.pixels import MAX_PICTURE_SIDE, WORKING_SIDE, Pixels
from antiyoy_codec.generators.settings import MAX_SIDE

MAX_PIXELS = MAX_SIDE**2

_SIDE = 2 * WORKING_SIDE
_ORIENTATION = ExifTags.Base.Orientation
_LIMITS = f"the limit is {MAX_PIXELS:,} pixels, and {MAX_PICTURE_SIDE:,} a side; scale it down"


def decode(source: bytes | Image.Image, name: str, formats: tuple[str, ...]) -> Pixels:
    """The pixels of an image, or of a file in one of the formats. Raises InputError, which gives its name."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Of odd metadata, and of sizes that are checked here.
            image = Image.open(io.BytesIO(source), formats=formats) if isinstance(source, bytes) else source
            width, height = image.size
            if width * height > MAX_PIXELS or max(width, height) > MAX_PICTURE_SIDE:
                raise InputError(f"{name} is {width:,} by {height:,} pixels; {_LIMITS}")
            if image is not source:
                image.draft(None, (_SIDE, _SIDE))
            return _as_pixels(image)
    except InputError:
        raise
    except UnidentifiedImageError:
        raise InputError(f"{name} is not a {series(formats, 'or')} picture, or is damaged") from None
    except Image.DecompressionBombError:
        raise InputError(f"{name} has too many pixels; {_LIMITS}") from None
    except MemoryError:
        raise InputError(f"{name} is too large for the memory that there is; scale it down") from None
    except Exception as error:  # Pillow's decoders raise all sorts on a damaged file.
        raise InputError(f"{name} is damaged: {printable(str(error)[:100])}") from None


def _as_pixels(image: Image.Image) -> Pixels:
    """The image at twice the working size or less, turned as a viewer would show it."""
    image.load()
    orientation, scale = image.getexif().get(_ORIENTATION, 1), min(_SIDE / max(image.size), 1)
    size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
    if image.mode.startswith(("I", "F")):
        small = _grey_to_8_bits(image.resize(size, Image.Resampling.NEAREST))
    else:
        # Averaging keeps thin lines, but needs full colour; picking pixels first bounds the memory for that.
        picked = image.resize(
            (min(image.width, 4 * size[0]), min(image.height, 4 * size[1])), Image.Resampling.NEAREST
        )
        small = picked.convert("RGBA").resize(size, Image.Resampling.BOX)
    small.info = {}  # Only the orientation is kept, as the rest may not be well formed.
    small.getexif()[_ORIENTATION] = orientation
    upright = ImageOps.exif_transpose(small) or small
    return Pixels(*upright.size, upright.tobytes())


def _grey_to_8_bits(image: Image.Image) -> Image.Image:
    """Pillow would clip deep greys at 255 rather than scale them."""
    greys = [grey if math.isfinite(grey) else 0 for grey in array("f", image.convert("F").tobytes())]
    low, high, clear = min(greys), max(greys), image.info.get("transparency")
    pairs = ((int(255 * (grey - low) / (high - low or 1)), 255 * (grey != clear)) for grey in greys)
    return Image.frombytes("LA", image.size, bytes(chain.from_iterable(pairs))).convert("RGBA")
