"""Time and memory of vcmi_conditions at 1, 10 and 100 times the usual size, on clean and damaged input.

Run as ``python -m benchmarks.conditions_scaling [WORD]``, where WORD picks cases by name. The process is held
to 1 GiB. Linear cost shows as a growth of about 10 from one size to the next.
"""

import contextlib
import io
import json
import resource
import sys
import tempfile
import time
import tracemalloc
import zipfile
from collections.abc import Callable
from pathlib import Path

import vcmi_conditions as vc
from _lintkit.limits import MAX_DOCUMENT_BYTES, MIB
from vcmi_conditions.cli import main as vcmi_conditions

USUAL = 50
"""Events in a file, buildings in a town, or operands in a tree."""
WORST_GROWTH = 20
SEARCHES = {"check: pairs of alternatives"}


def events(count: int, slip: str = "") -> str:
    def event(n: int) -> str:
        lost = ["noneOf", ["control" + slip, {"type": "hero", "position": [n, 1, 0]}]]
        value = {"condition": ["allOf", ["isHuman", {"value": 1}], lost], "effect": {"type": "defeat"}}
        return f'"e{n}": {json.dumps(value)}, // event\n'

    return '{"triggeredEvents": {\n' + "".join(map(event, range(count))) + "}}"


def town(count: int, requires: Callable[[int], list]) -> str:
    buildings = {f"b{n}": {"id": 200 + n, "requires": requires(n)} for n in range(count)}
    return json.dumps({"t": {"town": {"buildings": {"villageHall": {}, **buildings}}}}, indent=1)


def chain(count: int) -> str:
    return town(count, lambda n: [f"b{n + 1}"] if n + 1 < count else ["allOf"])


def wide(count: int) -> vc.Tree:
    return vc.from_json(["allOf", *(["anyOf", [f"a{n}"], [f"b{n}"], [f"a{n}"]] for n in range(count))])


def command(name: str, make: Callable[[int], str | bytes], *arguments: str):
    def prepare(count: int):
        path = Path(SCRATCH.name, "input.json")
        content = make(count)
        path.write_bytes(content.encode() if isinstance(content, str) else content)

        def run() -> None:
            with contextlib.redirect_stderr(io.StringIO()):
                status = vcmi_conditions([name, str(path), *arguments, "-o", str(path.with_suffix(".out"))])
            assert status in (0, 1), "out of memory"

        return run

    return prepare


def chain_of_mods(count: int):
    """Each mod depends on the one before, and adds a building to the first one's town."""
    folder = Path(SCRATCH.name, f"mods{count}")
    for n in range(count):
        (content := folder / f"m{n}" / "content").mkdir(parents=True)
        manifest = {"modType": "Town", "factions": ["town"], "depends": [f"m{n - 1}"] * bool(n)}
        buildings = (
            {f"b{n}": {"id": 200 + n, "requires": [f"b{n - 1}"]}}
            if n
            else {"villageHall": {}, "b0": {"id": 200}}
        )
        (content.parent / "mod.json").write_text(json.dumps(manifest))
        (content / "town.json").write_text(
            json.dumps({"m0:t" if n else "t": {"town": {"buildings": buildings}}})
        )
    return lambda: vcmi_conditions(["check", str(folder), "-o", str(folder.with_suffix(".out"))])


def call(function: Callable, make: Callable):
    def prepare(count: int):
        value = make(count)
        return lambda: function(value)

    return prepare


SCRATCH = tempfile.TemporaryDirectory()
CASES = {
    "check: clean events": command("check", events),
    "check: no commas": command("check", lambda n: events(n).replace(",", " ")),
    "check: an unknown objective in each": command("check", lambda n: events(n, "l")),
    "check: one key repeated": command("check", lambda n: "{" + '"a": {"b": [1]},' * n + "}"),
    "check: unclosed strings": command("check", lambda n: "[[" + '"a\\"\\\\\n' * n * 4),
    "check: values with nothing between": command("check", lambda n: "[[" + '"a"1' * n * 4),
    "check: unclosed brackets and comments": command("check", lambda n: "[" * 150 + "1, /* <,\n" * n * 4),
    "check: a run of comments": command("check", lambda n: "[[1," + "// , \n" * n * 100 + "?"),
    "check: a chain of buildings": command("check", chain),
    "check: one long cycle": command("check", lambda n: town(n, lambda at: [f"b{(at + 1) % n}"])),
    "check: unknown buildings": command("check", lambda n: town(n, lambda at: [f"c{at}"])),
    "check: pairs of alternatives": command(
        "check", lambda n: town(n, lambda at: ["noneOf", [f"b{at ^ 1}"]])
    ),
    "check: one wide tree": command("check", lambda n: vc.dumps(wide(n))),
    "check: a chain of mods": chain_of_mods,
    "fix: no commas": command("fix", lambda n: events(n).replace(", // event", " // event")),
    "list": command("list", events, "--json"),
    "explain": command("explain", events),
    "format": command("format", events),
    "format: one line, no commas": command("format", lambda n: events(n).replace(", // event\n", " ")),
    "format: a comment on each operand": command("format", lambda n: vc.dumps(wide(n)).replace("\n", "//\n")),
    "plan": command("plan", chain, "b0"),
    "graph": command("graph", chain),
    "loads": call(vc.loads, lambda n: vc.dumps(wide(n))),
    "dumps": call(vc.dumps, wide),
    "predicate": call(vc.predicate, wide),
    "simplify": call(vc.simplify, wide),
    "witness": call(vc.witness, wide),
    "smallest_changes": call(lambda tree: vc.smallest_changes(tree, lambda _: False), wide),
    "unmet": call(vc.unmet, lambda n: [vc.Manifest(f"m{at}", depends=[f"m{at + 1}"]) for at in range(n)]),
}


def seconds(job: Callable[[], object], rounds: int) -> float:
    """Processor time, which other work on the machine disturbs least."""
    times = []
    for _ in range(rounds):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return min(times)


def peak_bytes(job: Callable[[], object]) -> int:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return max(peak, 200_000)  # Python serves less than this from pools that are not traced.


def bomb(_: int) -> bytes:
    archive = zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open("header.json", "w") as member:
        for _ in range(1500):
            member.write(bytes(MIB))
    return buffer.getvalue()


LIMITS = {
    "limit: a file of 64 MiB and a byte": command("check", lambda _: b" " * (MAX_DOCUMENT_BYTES + 1)),
    "limit: a header that unpacks to 1.5 GiB": command("check", bomb),
    "limit: a million brackets": command("check", lambda _: "[" * 10**6),
    "limit: a million commas": command("check", lambda _: "[" + "," * 10**6),
    "limit: a million missing commas": command("check", lambda _: "[" + "1 " * 10**6 + "]"),
    "limit: a million digits": command("check", lambda _: '["constValue", {"value": ' + "9" * 10**6 + "}]"),
    "limit: 20 million arrays": command("check", lambda _: "[" + "[]," * 20_000_000 + "]"),
    "within the limits: 60 MiB of records": command(
        "check", lambda _: "[" + '{"x": 1, "type": "town"}, // game\n' * 1_850_000 + "]"
    ),
}


def main(word: str = "") -> None:
    resource.setrlimit(resource.RLIMIT_AS, (1024 * MIB, 1024 * MIB))
    print(f"{'':40} {'1x ms':>8} {'10x ms':>8} {'100x ms':>8}  growth of time, memory")
    for name, prepare in CASES.items():
        if word in name:
            times, peaks = [], []
            for factor in (1, 10, 100):
                job = prepare(USUAL * factor)
                times.append(seconds(job, rounds=2 if factor == 100 else 3))
                peaks.append(peak_bytes(job))
            growth = times[2] / times[1], peaks[2] / peaks[1]
            verdict = "linear" if max(*growth, times[1] / times[0]) <= WORST_GROWTH else "NOT LINEAR"
            verdict = "quadratic, until the search gives up" if name in SEARCHES else verdict
            figures = " ".join(f"{each * 1e3:8.1f}" for each in times)
            print(f"{name:40} {figures}  {growth[0]:5.1f} {growth[1]:5.1f}  {verdict}", flush=True)
    for name, prepare in LIMITS.items():
        if word in name:
            print(f"{name:40} {seconds(prepare(0), rounds=1) * 1e3:8.1f} ms", flush=True)


if __name__ == "__main__":
    with SCRATCH:
        main(*sys.argv[1:2])
