"""Fair Antiyoy levels, on generated land or on land traced from a picture."""

from antiyoy_codec.generators.levels.recipe import generate_level

__all__ = ["generate_level"]
