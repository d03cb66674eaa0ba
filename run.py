"""Run a command of this project with nothing installed but Python 3.11 or newer.

    python run.py antiyoy check fixtures/levels/three-farms.txt
    python run.py pytest
    python run.py web [--out DIR]

The first call makes a virtual environment in .venv and installs the project there.
Only `web`, which builds and serves the web page, also needs Node.js.
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def create_environment() -> None:
    """Make the virtual environment, or add pip to one that another tool made without it."""
    python = shutil.which("python", path=PROGRAMS)
    if not python:
        # As `python -m venv` does. A copy of a Python from uv or mise cannot find its library on macOS.
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    elif not shutil.which("pip", path=PROGRAMS):
        subprocess.check_call([python, "-m", "ensurepip", "--default-pip"], stdout=sys.stderr)


def install(extra: str) -> None:
    """Install the project with an extra, unless that was done for this pyproject.toml."""
    stamp, wanted = ENVIRONMENT / f"installed-{extra}", (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Setting up {ENVIRONMENT} (once)", file=sys.stderr)
    create_environment()
    pip = [str(PROGRAMS / "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f"{ROOT}[{extra}]"], stdout=sys.stderr):
        sys.exit("The installation failed; pip's messages are above.")
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    """Set up if need be, run the command, and return its exit status."""
    if not arguments:
        print(__doc__, file=sys.stderr)
        return 2
    program, *rest = arguments
    if program == "web":
        create_environment()  # The build needs only its pip.
        program, rest = "python", [str(ROOT / "web" / "build.py"), *rest]
    else:
        install("all" if program in ("antiyoy", "vcmi-conditions") else "dev")
    try:
        return subprocess.call([str(PROGRAMS / program), *rest])
    except FileNotFoundError:
        print(f"There is no program called {program} in {PROGRAMS}.", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
