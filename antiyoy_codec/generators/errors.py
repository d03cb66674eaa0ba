"""What the generators raise. Each message is one line that names the cause and, if any, the way out."""


class GenerationError(ValueError):
    """A request that cannot be met. The command exits with 1."""


class SettingError(GenerationError):
    """A setting outside its range, or of the wrong type. The command exits with 2."""


class SettingTypeError(SettingError, TypeError):
    """An argument of the wrong type. Catch it as a TypeError or as a SettingError."""


class InputError(GenerationError):
    """A saved map, a settings file or a picture whose content is wrong. The command exits with 1."""


class InputTypeError(InputError, TypeError):
    """A document that is not even a mapping. Catch it as a TypeError or as an InputError."""
