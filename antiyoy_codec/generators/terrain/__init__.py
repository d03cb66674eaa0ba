"""Endless diamond-square terrain, with oriented coasts, rivers and a road."""

# ruff: noqa: E402
from antiyoy_codec.generators.errors import require

require("the terrain generator", "numpy", "scipy", "PIL")

from antiyoy_codec.generators.terrain.model import Terrain
from antiyoy_codec.generators.terrain.recipe import generate_terrain, heights

__all__ = ["Terrain", "generate_terrain", "heights"]
