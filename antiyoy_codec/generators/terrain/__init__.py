"""Endless diamond-square terrain, with oriented coasts, rivers and a road."""

from antiyoy_codec.generators.terrain.model import Terrain
from antiyoy_codec.generators.terrain.recipe import generate_terrain, heights

__all__ = ["Terrain", "generate_terrain", "heights"]
