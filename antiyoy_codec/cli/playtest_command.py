"""``antiyoy playtest``: who wins when the computer plays every seat."""

import argparse
import json
from collections.abc import Iterator
from typing import Any

from _lintkit import console
from _lintkit.batch import errors_in, worker_pool
from _lintkit.progress import progress_bar
from _lintkit.wording import plural, printable, quote
from antiyoy_codec.cli import inputs
from antiyoy_codec.codes import dumps
from antiyoy_codec.matches.playtests import DEFAULT_MATCHES, Playtest, playtest

_MOST_MATCHES = 100_000
_BAR_WIDTH = 20


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    inputs.add_input(parser)
    add = parser.add_argument
    add(
        "--matches",
        type=_match_number,
        default=DEFAULT_MATCHES,
        metavar="N",
        help=f"how many to play (default: {DEFAULT_MATCHES})",
    )
    add("--seed", type=int, default=0, metavar="N", help="decides the dice (default: 0)")
    add(
        "--turned",
        action="store_true",
        help="play turned and mirrored copies too, to even out tie-breaks (always, unless the level is HD)",
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print the report as JSON, with each match")
    form.add_argument(
        "--save",
        type=_match_number,
        metavar="N",
        help="in place of the report, write match N, counted from 1, as a saved HD match",
    )
    console.add_output_option(parser)


def _match_number(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= _MOST_MATCHES):
        raise argparse.ArgumentTypeError(f"expected a number from 1 to {_MOST_MATCHES:,}, not {quote(text)}")
    return int(text)


def run(options: argparse.Namespace) -> int:
    """Play the matches and print the report, or save one of them."""
    level = inputs.read_level(options.file, options.encoding)
    console.check_output(options.output)
    with errors_in(options.file):
        result = playtest(level, 0, options.seed, turned=options.turned)
    if options.save:
        console.emit(dumps(result.saved_match(options.save - 1)), options.output)
        return console.OK
    with worker_pool() as pool, progress_bar("matches") as progress:
        result = result.play_more(options.matches, progress=progress, executor=pool)
    if options.json:
        text = json.dumps(_as_json(result, options.seed), indent=2) + "\n"
    else:
        text = "".join(printable(line).rstrip() + "\n" for line in _report(result))
    console.emit(text, options.output)
    return console.OK


def _as_json(result: Playtest, seed: int) -> dict[str, Any]:
    return {
        "matches": len(result.outcomes),
        "seed": seed,
        "turned": result.turned,
        "wins": result.wins,
        "unfinished": result.unfinished,
        "median_laps": result.median_laps,
        "first_out": result.first_out,
        "caveats": result.caveats,
        "outcomes": [each._asdict() for each in result.outcomes],
    }


def _report(result: Playtest) -> Iterator[str]:
    if any(each.laps for each in result.outcomes):
        yield from _table(result)
        yield ""
        copies = "in turned and mirrored copies" if result.turned else "on the level as it lies"
        length = f" A win usually took {plural(result.median_laps, 'lap')}." if result.median_laps else ""
        yield f"The computer played {plural(len(result.outcomes), 'match', 'matches')}, {copies}.{length}"
        yield from result.caveats
    else:
        yield f"No match was played. {result.caveats[0]}"


def _table(result: Playtest) -> Iterator[str]:
    """Yield a row for each kingdom, and one for the unfinished matches, each with a match to watch."""
    winners = [each.winner for each in result.outcomes]
    rows = [(str(colour), colour, str(count)) for colour, count in result.first_out.items()]
    width = max(len("unfinished"), *(len(label) for label, _, _ in rows))
    yield f"{'':{width}}  {'wins':>5}  {'':{_BAR_WIDTH + 5}}  first out  example"
    for label, colour, first_out in [*rows, ("unfinished", None, "")]:
        count = winners.count(colour)
        share = count / len(winners)
        bar = "#" * round(_BAR_WIDTH * share)
        example = f"--save {winners.index(colour) + 1}" if count else ""
        yield f"{label:{width}}  {count:>5}  {share:>4.0%} {bar:{_BAR_WIDTH}}  {first_out:>9}  {example}"
