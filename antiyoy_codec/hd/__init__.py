"""The format of Antiyoy HD and Antiyoy Online: ``onliyoy_level_code#client_init:tiny,-1#...``."""

import lazy_loader

# The public names are listed in __init__.pyi, and each is imported on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
