"""Fair Antiyoy levels, on land that is generated, traced from a picture or taken from another level."""

from antiyoy_codec.generators.levels.pixels import Pixels
from antiyoy_codec.generators.levels.recipe import generate_level

__all__ = ["Pixels", "generate_level"]
