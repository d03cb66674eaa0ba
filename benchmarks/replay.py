"""What one event of a replay costs, against one ``loads`` of the same saved match."""

import json
import tracemalloc
from collections import deque
from functools import partial

import antiyoy_codec as ac
from antiyoy_codec.hd.enums import FIELDS, HdSize
from benchmarks.timing import corpus, race


def replay_all(codes: list[str]) -> None:
    """Read each code and go through all its positions, keeping none."""
    for code in codes:
        deque(ac.replay(ac.loads(code)), maxlen=0)


def marching(size: HdSize, laps: int) -> str:
    """A match on a full field, in which a peasant of each of two kingdoms walks to and fro."""
    field = [at for at in ac.area((0, 0), 60) if at in FIELDS[size]]
    level = ac.HdLevel([ac.hd.Hex(at, "aqua" if at[1] < 0 else "red") for at in field], size=size)
    level = level.place([(0, -1), (0, 1)], "peasant").place([(0, -3), (0, 3)], "capital")
    moves = [f"um {lap % 2} {side} {1 - lap % 2} {side} t,te -," for lap in range(laps) for side in (-1, 1)]
    return ac.dumps(level).replace("#events_list:", f"#events_list:{''.join(moves)}")


def measure(name: str, codes: list[str]) -> None:
    """Print the time of an event, reading it included, that of a ``loads``, and the peak of memory."""
    events = sum(ac.summary(ac.loads(code))["match"]["events"] for code in codes)
    replaying, loading = race(partial(replay_all, codes), lambda: list(map(ac.loads, codes)))
    event, loads = (replaying - loading) / events, loading / len(codes)
    tracemalloc.start()
    replay_all(codes)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    times = f"{event * 1e6:6.0f} µs an event / {loads * 1e6:6.0f} µs a loads = {event / loads:.3f}"
    print(f"{name:26} {events:6,} events {times}  peak {peak / 2**20:.1f} MiB")


def main() -> None:
    """Measure the corpus's matches, and then ever longer ones on the largest field."""
    lines = (corpus("antiyoy") / "replays.jsonl").read_text(encoding="utf-8").splitlines()
    measure(f"{len(lines)} matches of the game", [json.loads(line)["code"] for line in lines])
    for laps in 100, 1000:
        measure("1,859 hexes", [marching(HdSize.GIANT_LANDSCAPE, laps)])


if __name__ == "__main__":
    main()
