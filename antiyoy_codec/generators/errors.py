"""What the generators raise. Each message is one line that names the cause and, if any, the way out."""

from importlib import import_module

from _lintkit.progress import Progress as Progress


class GenerationError(ValueError):
    """A request that cannot be met. The command exits with 1."""


class SettingError(GenerationError):
    """A setting outside its range. The command exits with 2."""


class InputError(GenerationError):
    """A saved map, a settings file or a picture whose content is wrong. The command exits with 1."""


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
