"""The commands that take a folder, on the whole corpus, against ``antiyoy check``.

python -m benchmarks.collection
"""

import subprocess
import sys
import tempfile
import time

from benchmarks.timing import corpus

ROUNDS = 5
COMMANDS = {
    "check": ["check"],
    "info": ["info"],
    "edit": ["edit", "--fog", "off", "-o", "edited"],
    "gallery": ["render", "-o", "gallery.html"],
}


def seconds_for(command: str, *options: str) -> float:
    """Return the wall time of one run, in an empty folder."""
    arguments = [sys.executable, "-m", "antiyoy_codec", command, str(corpus("antiyoy").resolve()), *options]
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        subprocess.run(arguments, cwd=folder, capture_output=True, check=False)
        return time.perf_counter() - began


def main() -> None:
    """Print each command's best time. The commands take turns."""
    rounds = [{name: seconds_for(*words) for name, words in COMMANDS.items()} for _ in range(ROUNDS)]
    best = {name: min(each[name] for each in rounds) for name in COMMANDS}
    for name, seconds in best.items():
        print(f"{name:8}{seconds:5.1f} s  {seconds / best['check']:.2f} times check")


if __name__ == "__main__":
    main()
