"""Signals and unreadable folders. Each script sends its own signal at a known point, so no test waits."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from _lintkit import console
from _lintkit.batch import worker_pool
from tests.levels import CLASSIC, edited

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
BROKEN = edited(CLASSIC, ",30 6", ", 30 6")
# A job in the background inherits an ignored SIGINT.
PRELUDE = "import os, runpy, signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler)"


def run(preparation, package, *arguments):
    """Run a program after some Python. This returns only when every process has closed the pipes."""
    script = f"{PRELUDE}\n{preparation}\nrunpy.run_module({package!r}, run_name='__main__')"
    call = [sys.executable, "-c", script, *arguments]
    return subprocess.run(call, capture_output=True, text=True, timeout=60, check=False)


def test_ctrl_c_ends_the_workers_with_the_command(write):
    for number in range(100):
        write(f"{number}.txt", CLASSIC)
    preparation = """
from _lintkit.checking import Report
Report.add = lambda *_: signal.raise_signal(signal.SIGINT)
"""
    done = run(preparation, "antiyoy_codec", "check", ".")
    assert (done.returncode, done.stderr) == (130, "antiyoy: interrupted\n")


def test_a_worker_that_dies_ends_the_command_with_a_message(capsys):
    def command():
        with worker_pool() as pool:
            return pool.submit(os._exit, 1).result()

    assert console.run("antiyoy", command) == 2
    assert capsys.readouterr().err.startswith("antiyoy: A process in the process pool was terminated")


@pytest.mark.parametrize(("name", "status"), [("SIGTERM", -15), ("SIGHUP", -1), ("SIGINT", 130)])
def test_a_signal_during_a_write_leaves_the_original_and_no_temporary_file(write, name, status):
    write("a.txt", BROKEN)
    preparation = f"""
signal.signal(signal.SIGHUP, signal.SIG_DFL)
os.fsync = lambda _: signal.raise_signal(signal.{name})
"""
    done = run(preparation, "antiyoy_codec", "fix", "a.txt", "--write")
    assert (done.returncode, [path.read_text() for path in Path().iterdir()]) == (status, [BROKEN])


def test_a_write_leaves_the_signal_handlers_as_they_were(antiyoy, write):
    before = signal.getsignal(signal.SIGTERM)
    assert antiyoy("fix", write("a.txt", BROKEN), "--write").status == 0
    assert signal.getsignal(signal.SIGTERM) is before


@pytest.mark.parametrize("function", ["scandir", "stat"])
def test_a_folder_that_cannot_be_listed_or_entered_stops_nothing(antiyoy, write, monkeypatch, function):
    write("in/a/1.txt", CLASSIC), write("in/b/inner/2.txt", CLASSIC), write("in/c/3.txt", BROKEN)
    real = getattr(os, function)

    def refusing(path, *arguments, **options):
        if str(path).startswith("in/b"):
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        return real(path, *arguments, **options)

    monkeypatch.setattr(os, function, refusing)
    status, out, err = antiyoy("check", "in")
    assert (status, err) == (2, "in/b: Permission denied\n")
    assert "Checked 2 files: 1 error. 1 file could not be read." in out
