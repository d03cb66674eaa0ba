"""Reading, writing and checking level codes, against the baselines, on the corpus.

python -m benchmarks.codec
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import antiyoy_codec as ac
from benchmarks.baselines import split_to_objects
from benchmarks.timing import corpus, race, report


def read_codes(name: str) -> list[str]:
    """The corpus codes of one format that the game can load."""
    texts = [path.read_bytes().decode() for path in sorted(corpus(f"antiyoy/{name}").iterdir())]
    return [text for text in texts if all(each.severity != "error" for each in ac.check(text))]


def each_once(job: Callable[[Any], object], inputs: Sequence[Any]) -> Callable[[], None]:
    """A pass over the inputs. Nothing is remembered from one code, or one pass, to the next."""

    def run() -> None:
        for each in inputs:
            job(each)

    return run


def load_and_visit(code: str) -> None:
    """Read a code, and look at every field of every hex."""
    for each in ac.loads(code).land:
        each.position, each.owner, each.piece  # noqa: B018


def start(*arguments: str) -> None:
    """Run Python as an installed package is run: with its bytecode cached."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True, env=environment)


def main() -> None:
    """Print each ratio beside its target."""
    began = time.perf_counter()
    load = ac.load
    print(f"importing the codec: {(time.perf_counter() - began) * 1e3:.0f} ms")
    for name in ("classic", "legacy", "hd"):
        began = time.perf_counter()
        load(max(corpus(f"antiyoy/{name}").iterdir()))
        print(f"first {name} code, with the grammar build: {(time.perf_counter() - began) * 1e3:.0f} ms")
    codes = {name: read_codes(name) for name in ("classic", "legacy", "hd")}
    levels = [ac.loads(code) for code in codes["classic"]]
    documents = [ac.to_json(level) for level in levels]
    baseline, classic, legacy, hd, written, to_json, from_json, checked = race(
        each_once(split_to_objects, codes["classic"]),
        *(each_once(load_and_visit, each) for each in codes.values()),
        each_once(ac.dumps, levels),
        each_once(ac.to_json, levels),
        each_once(ac.from_json, documents),
        each_once(ac.check, codes["classic"]),
        rounds=40,
    )
    report("loads and visit / split_to_objects", classic, baseline, 0.85)
    report("dumps / split_to_objects", written, baseline, 0.35)
    report("to_json / split_to_objects", to_json, baseline, 0.8)
    report("from_json / split_to_objects", from_json, baseline, 2.5)
    report("check / split_to_objects", checked, baseline, 4.5)
    size = {name: sum(len(code.encode()) for code in each) for name, each in codes.items()}
    for name, seconds in (("legacy", legacy), ("hd", hd)):
        report(
            f"{name} / classic, time for as many bytes", seconds * size["classic"] / size[name], classic, 2.0
        )

    sample = str(max(corpus("antiyoy/classic").iterdir()))
    imports, command = race(
        partial(start, "-c", "import lark, attrs"),
        partial(start, "-c", "from antiyoy_codec.cli import main; main()", "check", sample),
        rounds=40,
    )
    report("antiyoy check / import lark, attrs", command, imports, 2.2)


if __name__ == "__main__":
    main()
