"""What the generators raise. Each message is one line that names the cause and, if any, the way out."""


class GenerationError(ValueError):
    """A request that cannot be met. The command exits with 1."""


class SettingError(GenerationError):
    """A setting of the wrong type, or outside its range. The command exits with 2."""


class InputError(GenerationError):
    """A saved map, a settings file or a picture whose content is wrong. The command exits with 1."""
