"""``antiyoy generate``: one subcommand for each generator.

The module ``generate/<name>_command.py`` supplies ``configure(parser)`` and ``run(options)``. It is imported
only when called for, so it may import its generator at the top. It lets GenerationError propagate.
"""

import argparse
import re
from collections.abc import Iterable
from importlib import import_module
from typing import Any

from _lintkit import console
from _lintkit.arguments import Parser

_GENERATORS = {
    "terrain": "diamond-square terrain with coasts, rivers and a road",
    "world": "a world of continents, islands and cities",
    "level": "an Antiyoy level code to paste and play",
}
_PACKAGES = {"level": "levels"}


class _GeneratorParser(Parser):
    """Gets its options when it is first used, so that listing the generators needs no extra."""

    generator: str

    def parse_known_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> Any:
        try:
            import_module(f"antiyoy_codec.generators.{_PACKAGES.get(self.generator, self.generator)}")
        except ImportError as error:
            raise console.UsageError(error) from None
        module = import_module(f"{__package__}.generate.{self.generator}_command")
        module.configure(self)
        self.set_defaults(run_generator=module.run)
        return super().parse_known_args(_attach_negative_values(args or ()), namespace)


def _attach_negative_values(arguments: Iterable[str]) -> list[str]:
    """``--origin -5,0`` as ``--origin=-5,0``: argparse would take the value for an option."""
    joined: list[str] = []
    for argument in arguments:
        if joined and re.match(r"-\d", argument) and re.fullmatch(r"--[\w-]+", joined[-1]):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the generators."""
    subparsers = parser.add_subparsers(metavar="GENERATOR", required=True, parser_class=_GeneratorParser)
    for name, summary in _GENERATORS.items():
        subparsers.add_parser(name, help=summary, description=summary, allow_abbrev=False).generator = name


def run(options: argparse.Namespace) -> int:
    """Run the generator named, and turn its error into a message."""
    from antiyoy_codec.generators.errors import GenerationError, MissingExtraError, SettingError

    try:
        return int(options.run_generator(options))
    except MissingExtraError as error:
        raise console.UsageError(error) from None
    except GenerationError as error:
        console.say(f"antiyoy: {error}")
        return console.BAD_CALL if isinstance(error, SettingError) else console.BAD_INPUT
