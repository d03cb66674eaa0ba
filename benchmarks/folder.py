"""``antiyoy check`` on folders of 1,000 and 10,000 real levels: time, use of the cores, and memory (Linux).

python -m benchmarks.folder
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

from benchmarks.timing import corpus


def main() -> None:
    """Print a line for each folder."""
    levels = sorted(corpus("antiyoy/classic").iterdir())
    for count in (1_000, 10_000):
        with tempfile.TemporaryDirectory() as folder:
            for number, level in zip(range(count), cycle(levels)):
                shutil.copyfile(level, Path(folder, f"{number}.txt"))
            began = time.perf_counter()
            command = [sys.executable, "-m", "antiyoy_codec", "check", folder]
            with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
                usage = os.wait4(process.pid, 0)[2]
            seconds = time.perf_counter() - began
        cores = (usage.ru_utime + usage.ru_stime) / seconds
        memory = f"{usage.ru_maxrss / 1024:.0f} MiB in the largest process"
        print(f"{count:6,} files {seconds:6.1f} s  {cores:.1f} cores busy  {memory}")


if __name__ == "__main__":
    main()
