"""``vcmi-conditions override``: a map's or a campaign's conditions as entries for mapOverrides.json."""

import argparse
from typing import Any

from _lintkit import console
from _lintkit.arguments import one_path
from _lintkit.batch import errors_in
from _lintkit.files import STDIN
from _lintkit.wording import quote
from vcmi_conditions.cli.inputs import add_encoding
from vcmi_conditions.documents.binary_sources import Campaign
from vcmi_conditions.documents.file_reader import load_document
from vcmi_conditions.documents.mod_files import absolute
from vcmi_conditions.objectives.map_header import EVENTS
from vcmi_conditions.objectives.overrides import BASE_KEYS, KEY, campaign_key
from vcmi_conditions.syntax.json_values import Override
from vcmi_conditions.syntax.writer import write_lines


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("map", type=one_path, metavar="MAP", help="a map or a campaign")
    summary = "only this scenario of a campaign, counted from 0"
    parser.add_argument("--scenario", metavar="NUMBER", help=summary)
    summary = "the entry's key, such as data/good1:2, or for a campaign data/good1 (default: from the path)"
    parser.add_argument("--key", metavar="KEY", help=summary)
    add_encoding(parser)
    console.add_output_option(parser)


def run(options: argparse.Namespace) -> int:
    document = load_document(options.map, encoding=options.encoding)
    scenarios = document.scenarios() if options.scenario is None else [options.scenario]
    with errors_in(options.map):
        entries = {each: document.override(each) for each in scenarios} or {"": document.override()}
        written = KEY.fullmatch(options.key or "")
        if written and len(entries) == 1:
            entries = {f"{campaign_key(written['campaign'])}:{int(written['number'])}": entries.popitem()[1]}
        elif isinstance(campaign := document._source, Campaign) and not written:
            prefix = campaign_key(options.key) if options.key else campaign.key or _guess_key(options.map)
            entries = {f"{prefix}:{number}": entry for number, entry in entries.items()}
        elif options.key:
            raise console.UsageError("--key is like data/good1:2 for a scenario, data/good1 for a campaign")
        value = entries.get("") or {key: _replacing_base_events(key, each) for key, each in entries.items()}
        console.emit("\n".join(write_lines(value)) + "\n", options.output)
    if "" in entries:
        console.say("Overrides apply only to campaigns: put this under a scenario's key, or give --key.")
    return console.OK


def _guess_key(path: str) -> str:
    """Return the key of a campaign that lies in no mod, and say that it is a guess."""
    if path == STDIN:
        raise console.UsageError("give the campaign's path in the game with --key, such as data/good1")
    file = absolute(path)
    name, folders = campaign_key(file.name), [each.lower() for each in file.parent.parts]
    is_base_game = any(key.startswith(f"data/{name}:") for key in BASE_KEYS)
    in_data = folders[-1] == "data" or (is_base_game and folders[-1] != "maps")
    key = f"{'data' if in_data else 'maps'}/{name}"
    console.say(f"The game is taken to load this campaign as {quote(key, 200)}; if not, give --key.")
    return key


def _replacing_base_events(key: str, entry: dict[str, Any]) -> dict[str, Any]:
    """Return the entry, with #override on its events if they would be merged with the base game's."""
    if key not in BASE_KEYS:
        return entry
    console.say(f"The base game overrides {key} too. #override puts these events in place of its own.")
    return {Override(name) if name == EVENTS else name: value for name, value in entry.items()}
