from .model import Hex as Hex, LegacyLevel as LegacyLevel
from .text import dumps as dumps, loads as loads
