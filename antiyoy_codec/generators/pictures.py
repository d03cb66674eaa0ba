"""Draw maps as Pillow images."""

import io

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from antiyoy_codec.generators.errors import SettingError
from antiyoy_codec.generators.settings import MAX_SIDE, whole_number
from antiyoy_codec.generators.tilemap import Grid, TileMap, check_map

MAX_SCALE = 64
_MIN_BADGE = 15


def to_image(tile_map: TileMap, scale: int = 1) -> Image.Image:
    """The map as a Pillow image with a palette, ``scale`` pixels to a tile."""
    check_map(tile_map)
    scale = check_scale(scale, tile_map.width, tile_map.height)
    image = draw(type(tile_map), tile_map.tiles, scale)
    pen, side = ImageDraw.Draw(image), max(scale, _MIN_BADGE)
    for x, y, label, colour in tile_map._badges():
        # Centred on its tile, but within the picture.
        left = max(0, min(x * scale + (scale - side) // 2, image.width - side))
        top = max(0, min(y * scale + (scale - side) // 2, image.height - side))
        if scale == 1:
            pen.point((x, y), colour)
        else:
            pen.rectangle((left - 1, top - 1, left + side, top + side), colour, "black")
            font = ImageFont.load_default(side * 0.8)
            pen.text((left + side / 2, top + side / 2), label, "black", font, anchor="mm")
    return image


def check_scale(scale: object, width: int, height: int) -> int:
    """A scale at which a map of this size makes a picture within the limit."""
    pixels = whole_number("scale", scale, 1, MAX_SCALE)
    if max(width, height) * pixels > MAX_SIDE:
        raise SettingError(
            f"at scale {pixels} the picture would be over {MAX_SIDE} pixels a side; "
            f"the largest scale for this map is {MAX_SIDE // max(width, height)}"
        )
    return pixels


def draw(kind: type[TileMap], tiles: Grid, scale: int) -> Image.Image:
    """A picture of a grid of indices into this kind of map's legend."""
    sprites = np.stack([kind._sprite(tile, scale) for tile in kind.legend])
    palette, indices = np.unique(sprites.reshape(-1, 3), axis=0, return_inverse=True)
    indexed_sprites = indices.astype(np.uint8).reshape(-1, scale, scale)
    height, width = tiles.shape
    pixels = np.empty((height, scale, width, scale), dtype=np.uint8)
    for row, band in zip(tiles, pixels, strict=True):
        band[:] = indexed_sprites[row].swapaxes(0, 1)
    image = Image.frombytes("P", (width * scale, height * scale), pixels.tobytes())
    image.putpalette(palette.tobytes())
    return image


def encode_png(image: Image.Image) -> bytes:
    """The bytes of a PNG file."""
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()
