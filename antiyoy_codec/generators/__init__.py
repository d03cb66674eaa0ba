"""Map generators: ``terrain`` and ``world``, which need the ``generate`` extra, and ``levels``.

This package holds what they share. A generator is a subpackage with one function that takes a ``seed``
(see ``seeds``) and a ``progress`` callback, checks its settings with ``settings``, and raises only the errors
of ``errors``. If it makes a grid, it returns its own subclass of ``TileMap`` and is entered in
``documents.KINDS``; ``save``, ``load`` and the three file formats then work for it.
"""

from typing import TYPE_CHECKING

from _lintkit.progress import Progress
from antiyoy_codec.generators.errors import GenerationError, InputError, SettingError

if TYPE_CHECKING:
    from antiyoy_codec.generators.documents import from_json, to_json
    from antiyoy_codec.generators.files import load, save
    from antiyoy_codec.generators.pictures import to_image
    from antiyoy_codec.generators.tilemap import Tile, TileMap
else:
    from _lintkit.lazy import lazy_getattr
    from antiyoy_codec.generators.errors import require

    # These need the extra, so they are imported on first use.
    _MODULES = {
        ".documents": "from_json to_json",
        ".files": "load save",
        ".pictures": "to_image",
        ".tilemap": "Tile TileMap",
    }

    def __getattr__(name: str) -> object:
        if name in __all__:
            require(name, "numpy", "scipy", "PIL")
        return lazy_getattr(__name__, _MODULES)(name)


__all__ = [
    "GenerationError",
    "InputError",
    "Progress",
    "SettingError",
    "Tile",
    "TileMap",
    "from_json",
    "load",
    "save",
    "to_image",
    "to_json",
]
