"""Worlds of continents and islands, with terrain, rivers and cities."""

# ruff: noqa: E402
from antiyoy_codec.generators.errors import require

require("the world generator", "numpy", "scipy", "PIL")

from antiyoy_codec.generators.world.model import City, LandMass, World
from antiyoy_codec.generators.world.recipe import generate_world
from antiyoy_codec.generators.world.recommendation import recommend_settings
from antiyoy_codec.generators.world.setting_types import Range
from antiyoy_codec.generators.world.settings import WorldSettings
from antiyoy_codec.generators.world.settings_files import load_settings, save_settings

__all__ = [
    "City",
    "LandMass",
    "Range",
    "World",
    "WorldSettings",
    "generate_world",
    "load_settings",
    "recommend_settings",
    "save_settings",
]
