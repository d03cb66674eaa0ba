"""``antiyoy schema``."""

import argparse
import json

from _lintkit import console
from antiyoy_codec.documents.schemas import json_schema


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    console.add_output_option(parser)


def run(options: argparse.Namespace) -> int:
    """Print the JSON Schema."""
    console.emit(json.dumps(json_schema(), indent=2) + "\n", options.output)
    return console.OK
