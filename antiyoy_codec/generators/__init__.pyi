from .documents import from_json as from_json, to_json as to_json
from .errors import (
    GenerationError as GenerationError,
    InputError as InputError,
    Progress as Progress,
    SettingError as SettingError,
)
from .files import load as load, save as save
from .pictures import to_image as to_image
from .tilemap import Tile as Tile, TileMap as TileMap
