"""Telling the user to install the ``generate`` extra, where a generator needs it."""

from importlib import import_module


class MissingExtraError(ImportError):
    """A package of the ``generate`` extra is not installed. The command exits with 2."""


def require(purpose: str, *modules: str) -> None:
    """Raise an ImportError that says what to install, unless all the modules can be imported."""
    try:
        for module in modules:
            import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f'{purpose} needs the "generate" extra (numpy, scipy and Pillow): '
            'run pip install ".[generate]" in the project\'s folder',
            name=error.name,
        ) from error
