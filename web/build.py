"""Build the web page as a folder of static files, and serve it on this computer."""

import argparse
import contextlib
import functools
import os
import shutil
import subprocess
import sys
import tempfile
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

WEB = Path(__file__).resolve().parent
PYODIDE_PYTHON = "3.14"


class BuildError(Exception):
    """The page cannot be built, for the reason in the message."""


def node_problem() -> str | None:
    """Say why Node cannot be used, or return None if it can."""
    needed = "Building the page needs Node.js 20.19, or 22.12 or newer, with npm"  # What Vite needs.
    if not shutil.which("node") or not shutil.which("npm"):
        return f"{needed}, and they are not on PATH. Get both from https://nodejs.org."
    version = _ask_node("process.version")
    number = tuple(int(part) for part in version.lstrip("v").split(".")[:2] if part.isdigit())
    return None if (20, 19) <= number < (21,) or number >= (22, 12) else f"{needed}, and this is {version}."


def _ask_node(expression: str) -> str:
    """Return the value of a JavaScript expression in the Node that is on PATH."""
    command = [shutil.which("node") or "node", "--print", expression]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()


def build(out: Path) -> None:
    """Write the page to a folder that is new, is empty or holds an earlier build."""
    if problem := node_problem():
        raise BuildError(problem)
    is_earlier_build = (out / "antiyoy-codec.webmanifest").is_file()
    if out.exists() and not is_earlier_build and (not out.is_dir() or any(out.iterdir())):
        raise BuildError(f"{out} holds something other than this page. Name a new or empty folder.")
    _install_npm_packages()
    with tempfile.TemporaryDirectory() as name:
        packages, python, site = (Path(name, part) for part in ("packages", "python", "site"))
        _install_wheel(Path(name), packages)
        _run("node", "tools/pack-python.mjs", packages, python)
        vite = ("node", "node_modules/vite/bin/vite.js", "build", "--logLevel", "warn")
        _run(*vite, "--emptyOutDir", "--outDir", site, PACKED_PYTHON=str(python))
        shutil.rmtree(out / "assets", ignore_errors=True)
        shutil.copytree(site, out, dirs_exist_ok=True)


def _install_npm_packages() -> None:
    """Install the packages, unless that was done for this lock file and this Node. Some are native code."""
    node = _ask_node("[process.version, process.platform, process.arch].join()")
    stamp, wanted = (
        WEB / "node_modules" / ".installed",
        node.encode() + (WEB / "package-lock.json").read_bytes(),
    )
    if not stamp.exists() or stamp.read_bytes() != wanted:
        _run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel", "error")
        stamp.write_bytes(wanted)


def _install_wheel(scratch: Path, packages: Path) -> None:
    """Build the project's wheel, and unpack it into ``packages`` with its dependencies and the bridge."""
    pip = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
    _run(*pip, "wheel", "--no-deps", "--wheel-dir", scratch, WEB.parent)
    pure = ("--only-binary", ":all:", "--platform", "any", "--python-version", PYODIDE_PYTHON)
    options = ("--no-compile", "--no-warn-conflicts", "--root-user-action", "ignore")
    _run(*pip, "install", *pure, *options, "--target", packages, *scratch.glob("*.whl"))
    shutil.copytree(WEB / "bridge", packages / "bridge", ignore=shutil.ignore_patterns("__pycache__"))


def _run(program: str, *arguments: str | Path, **variables: str) -> None:
    command = [shutil.which(program) or program, *map(str, arguments)]
    if subprocess.call(command, cwd=WEB, env=os.environ | variables, stdout=sys.stderr):
        raise BuildError(f"This step failed, with the messages above: {' '.join(command)}")


class PageHandler(SimpleHTTPRequestHandler):
    """Serves files quietly, with the media types that browsers demand of modules and WebAssembly."""

    extensions_map = {  # noqa: RUF012 (the base class declares it as an instance variable)
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
        ".webmanifest": "application/manifest+json",
    }

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # A tab was closed during a download.
            super().handle()

    def log_message(self, format: str, *arguments: object) -> None:
        pass


def server_for(folder: Path, port: int = 0, handler: type[PageHandler] = PageHandler) -> ThreadingHTTPServer:
    """Return a server of the folder that only this computer can reach. Port 0 is any free port."""
    return ThreadingHTTPServer(("127.0.0.1", port), functools.partial(handler, directory=str(folder)))


def main(arguments: list[str]) -> int:
    """Build, then serve unless ``--out`` is given. Return the exit status."""
    parser = argparse.ArgumentParser(prog="python run.py web", description=__doc__)
    parser.add_argument("--out", type=Path, metavar="DIR", help="only build, into this folder")
    parser.add_argument("--port", type=int, default=8314, help="where to serve (default: %(default)s)")
    options = parser.parse_args(arguments)
    out = (options.out or WEB / "dist").resolve()
    try:
        print("Building the page…", file=sys.stderr)
        build(out)
        if options.out:
            print(f"The page is in {out}.", file=sys.stderr)
            return 0
        with server_for(out, options.port) as server, contextlib.suppress(KeyboardInterrupt):
            print(f"Open http://127.0.0.1:{server.server_port}/ (Ctrl+C stops the server)", flush=True)
            server.serve_forever()
    except (BuildError, OSError, OverflowError) as error:
        print(error, file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
