"""Hostile and very large input to the ``antiyoy`` command: is the cost linear, and is the refusal quick?

python -m benchmarks.limits

The first table times each operation, in this process, on 1, 10 and 100 times the usual size. The second runs
the command on input at and over the limits, under a 1 GiB memory cap (POSIX only).
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import antiyoy_codec as ac
from _lintkit.reports import format_github, format_json, format_text

USUAL = 200
MIB = 2**20


def classic(hexes: int, spacing: int = 1) -> str:
    """Provinces of four hexes, each with an entry and a unit."""
    places = [(n // 40 * spacing, n % 40 * spacing, n // 4 % 5) for n in range(hexes)]
    land = "".join(f"{row} {column} {owner} 0," for row, column, owner in places)
    units = "".join(f"{row} {column} 1 true," for row, column, _ in places[::4])
    entries = "".join(f"{row}@{column}@1@Name@10," for row, column, _ in places[::4])
    return f"antiyoy_level_code#level_size:9#land:{land}#units:{units}#provinces:{entries}#"


def legacy(hexes: int) -> str:
    return ac.dumps(ac.convert(ac.loads(classic(hexes)), "legacy").level)


def hd(hexes: int) -> str:
    land = [ac.hd.Hex((n // 40, n % 40), ["red", "ice", "mint"][n // 4 % 3]) for n in range(hexes)]
    return ac.dumps(ac.HdLevel(land))


def document(hexes: int) -> str:
    return json.dumps(ac.to_json(ac.loads(classic(hexes))))


INPUTS: dict[str, Callable[[int], str]] = {
    "classic": classic,
    "classic, hexes far apart": partial(classic, spacing=100_000),
    "classic, a fault in every record": lambda n: classic(n).replace(",", ", "),
    "classic, a guess in every record": lambda n: classic(n).replace(" 0,", " x,"),
    "classic, a break after every character": lambda n: "\n".join(classic(n)),
    "classic, one record of breaks": lambda n: classic(8).replace("#units", "1\n" * 4 * n + "#units"),
    "classic, unknown sections": lambda n: classic(8) + "landmark:x#" * (n // 4),
    "classic, repeated sections": lambda n: classic(8) + "units:1 1 1 x#" * (n // 4),
    "classic, many codes": lambda n: "\n".join([classic(8)] * (n // 8)),
    "legacy": legacy,
    "legacy, a fault in every record": lambda n: legacy(n).replace("#", "#\t"),
    "legacy, slashes and blanks": lambda n: "1 1/1 " * n + " " * 4 * n + "#" * 4 * n,
    "hd": hd,
    "hd, a fault in every record": lambda n: hd(n).replace(",", ", "),
    "json": document,
    "json, a fault in every record": lambda n: document(n).replace("owner", "onwer"),
}


def report_all(text: str) -> None:
    diagnostics = ac.check(text)
    list(format_text(diagnostics)), list(map(format_json, diagnostics)), list(map(format_github, diagnostics))


def everything_else(text: str) -> None:
    ac.fix(text, unsafe=True)
    with suppress(ac.LevelCodeError):
        level = ac.loads(text)
        ac.summary(level), ac.diff(level, level.mirror()), ac.to_json(level), ac.convert(level, "legacy")


def cost(job: Callable[[str], None], text: str, repeats: int) -> tuple[float, int]:
    """The least processor time, and the peak memory."""
    times = []
    for _ in range(repeats):
        began = time.process_time()
        job(text)
        times.append(time.process_time() - began)
    tracemalloc.start()
    job(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times), peak


def scaling() -> None:
    print("Milliseconds at 1x, 10x and 100x, and the growth in time and memory from 10x to 100x")
    print(f"{'':46}{'check and all reports':>42}{'fix and the rest':>42}")
    for name, make in INPUTS.items():
        cells = []
        for job in (report_all, everything_else):
            costs = [
                cost(job, make(USUAL * times), repeats) for times, repeats in ((1, 5), (10, 3), (100, 1))
            ]
            milliseconds = "".join(f"{seconds * 1e3:7.0f}" for seconds, _ in costs)
            longer, larger = (most / fewer for most, fewer in zip(costs[2], costs[1], strict=True))
            cells.append(f"{milliseconds} time {longer:4.1f} memory {larger:4.1f}")
        print(f"{name:46}{cells[0]:>42} {cells[1]:>42}", flush=True)


def filled(unit: str, before: str = "antiyoy_level_code#level_size:1#units:#land:", after: str = "#") -> str:
    return before + unit * ((4 * MIB - 200) // len(unit)) + after


EXTREMES: dict[str, Callable[[], str]] = {
    "a code of 200 MiB": lambda: "antiyoy_level_code#land:" + "1 1 1 1," * (25 * MIB),
    "JSON of 200 MiB": lambda: '{"land": [' + "1," * (100 * MIB) + "1]}",
    "JSON of 60 MiB of empty lists": lambda: '{"land": [' + "[]," * (20 * MIB) + "1]}",
    "JSON nested 100,000 deep": lambda: '{"land": ' + "[" * 100_000,
    "JSON nested 199 deep": lambda: '{"format": "hd", "version": 1, "land": ' + "[" * 198 + "]" * 198 + "}",
    "a number of 4 million digits": lambda: filled("9"),
    "4 million commas": lambda: filled(","),
    "4 million hashes": lambda: filled("#"),
    "4 million spaces": lambda: filled(" "),
    "4 million line breaks": lambda: filled("\n"),
    "4 million slashes": lambda: filled("1/", "", ""),
    "4 million at signs": lambda: filled("@", classic(8) + "messages:"),
    "4 MiB of land": lambda: classic(190_000),
    "4 MiB of one hex": lambda: filled("1 1 1 1,"),
    "4 MiB of bad records": lambda: filled("x,"),
    "4 MiB of unknown sections": lambda: filled("a:#", classic(8), ""),
    "4 MiB of markers": lambda: filled("antiyoy_level_code#", "", ""),
    "4 MiB of short legacy hexes": lambda: filled("1 1#", "1 1 1 1/", ""),
}


def extremes() -> None:
    cap = partial(resource.setrlimit, resource.RLIMIT_AS, (1024 * MIB, 1024 * MIB))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "level.txt")
        for name, make in EXTREMES.items():
            path.write_text(make())
            began = time.perf_counter()
            command = [sys.executable, "-m", "antiyoy_codec", "check", str(path)]
            done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap, check=False)
            first = (done.stderr or done.stdout).replace(str(path), "").splitlines()[0][:90]
            print(
                f"{name:32}{time.perf_counter() - began:6.1f} s  exit {done.returncode}  {first}", flush=True
            )


if __name__ == "__main__":
    for part in sys.argv[1:] or ["scaling", "extremes"]:
        {"scaling": scaling, "extremes": extremes}[part]()
