"""Draws the terrain and worlds that ``antiyoy generate`` saves as JSON."""

import base64

from _lintkit import console
from _lintkit.diagnostics import Diagnostic, Severity
from antiyoy_codec.errors import LevelCodeError

_DEFAULT_BOX = 1024, 1024


def draw_map(data: bytes, format: str, box: tuple[int, int] | None) -> str | bytes:
    """Return the map as its symbols, or as a picture at the largest whole scale that fits the box."""
    from antiyoy_codec.generators.errors import GenerationError, require

    require("drawing terrain or a world", "numpy", "scipy", "PIL")
    from antiyoy_codec.generators.documents import decode_json
    from antiyoy_codec.generators.pictures import MAX_SCALE, encode_png, to_image

    if format == "gif":
        raise console.UsageError("a GIF needs a saved HD match, and this is a generated map")
    try:
        tile_map = decode_json(data)
    except GenerationError as error:
        raise LevelCodeError([Diagnostic("bad-document", Severity.ERROR, str(error))]) from None
    if format == "text":
        return f"{tile_map}\n"
    width, height = box or _DEFAULT_BOX
    image = to_image(tile_map, max(min(width // tile_map.width, height // tile_map.height, MAX_SCALE), 1))
    if box:
        image.thumbnail(box)
    if format == "png":
        return encode_png(image)
    size = f'width="{image.width}" height="{image.height}"'
    source = "data:image/png;base64," + base64.b64encode(encode_png(image)).decode()
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {image.width} {image.height}">'
        f'<image {size} style="image-rendering: pixelated" href="{source}"/></svg>\n'
    )
