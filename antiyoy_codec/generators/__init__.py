"""Map generators: ``terrain``, ``world`` and ``levels``. They need the ``generate`` extra.

This package holds what they share. A generator is a subpackage with one function that takes a ``seed``
(see ``seeds``) and a ``progress`` callback (see ``progress``), checks its settings with ``settings``, and
raises only the errors of ``errors``. If it makes a grid, it returns its own subclass of ``TileMap`` and is
entered in ``documents.KINDS``; ``save``, ``load`` and the three file formats then work for it.
"""

try:
    import numpy  # noqa: F401
    import PIL  # noqa: F401
    import scipy  # noqa: F401
    import tqdm  # noqa: F401
except ImportError as error:
    raise ImportError(
        'the generators need the "generate" extra (numpy, scipy, Pillow and tqdm): '
        'run pip install ".[generate]" in the project\'s folder',
        name=__name__,
    ) from error

from antiyoy_codec.generators.documents import from_json, to_json
from antiyoy_codec.generators.errors import GenerationError, InputError, SettingError
from antiyoy_codec.generators.files import load, save
from antiyoy_codec.generators.pictures import to_image
from antiyoy_codec.generators.progress import Progress
from antiyoy_codec.generators.tilemap import Tile, TileMap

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
