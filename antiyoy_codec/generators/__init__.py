"""Map generators: ``terrain`` and ``world``, which need the ``generate`` extra, and ``levels``.

This package holds what they share. A generator is a subpackage with one function that takes a ``seed``
(see ``seeds``) and a ``progress`` callback, checks its settings with ``settings``, and raises only TypeError
and the errors of ``errors``. If it makes a grid, it returns its own subclass of ``TileMap`` and is entered in
``documents.KINDS``; ``save``, ``load`` and the three file formats then work for it.
"""

import lazy_loader

# The public names are listed in __init__.pyi, and each is imported on first use.
_import_name, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    try:
        return _import_name(name)
    except ModuleNotFoundError:
        from antiyoy_codec.generators.errors import require

        require(name, "numpy", "scipy", "PIL")
        raise
