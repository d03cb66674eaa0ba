"""Write the two archives of Python that the page downloads. Runs inside Pyodide, from pack-python.mjs.

Compiling source is most of what an import costs in a browser, but bytecode is twice the size. So the modules
that showing a level imports go in as bytecode, and the rest as source. The same input gives the same bytes,
so that browsers keep what a new release has not changed.
"""

import gzip
import importlib.util
import io
import marshal
import re
import sys
import zipfile
from pathlib import Path

PACKAGES, FIXTURES, LICENCES, OUT = Path("/packages"), Path("/fixtures"), Path("/licences"), Path("/out")
STANDARD_LIBRARY = next(path for path in sys.path if path.endswith(".zip"))
UNUSED = {"bin", "cli", "packaging", "direct_url.json", "RECORD", "METADATA"}
"""Files and folders of the packages that are left out: the commands, and what differs from build to build."""
UNUSED_STANDARD = re.compile(
    r"(_aix_support|_osx_support|_pydatetime|_pyio|_pyrepl|bdb|cProfile|ctypes|dbm|doctest|email|ftplib|http|imaplib"
    r"|mailbox|modulefinder|multiprocessing|optparse|pdb|pickletools|plistlib|poplib|profile|pstats|pydoc|smtplib"
    r"|socketserver|trace|unittest|urllib/request|wave|wsgiref|xmlrpc|xml/(dom|sax)|logging/(config|handlers))[/.]"
)
"""Standard modules that are left out unless something imports them: networking, debugging and the like."""
RUNTIME_NOTICE = """
## Python

Python runs here as Pyodide, whose source is at https://github.com/pyodide/pyodide. Part of CPython's standard
library is left out, and part is compiled to bytecode. The licences of Pyodide, CPython and the libraries in
their WebAssembly follow. https://docs.python.org/3/license.html credits the smaller parts of CPython.
"""
IMPORTED_LATER = ("antiyoy_codec", "antiyoy_codec.generators.levels", "vcmi_conditions")
READ_THEIR_DOCSTRINGS = ("antiyoy_codec/checks/", "_pyodide/", "pyodide/")


def write_archive(name: str, root: object, files: dict[str, bytes], imported: set[object]) -> None:
    """Write the files as a zip that is compressed as a whole, which makes it a fifth smaller."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for member, content in sorted(files.items()):
            if f"{root}/{member}" in imported:
                optimize = 0 if member.startswith(READ_THEIR_DOCSTRINGS) else 2
                code = marshal.dumps(compile(content, member, "exec", dont_inherit=True, optimize=optimize))
                archive.writestr(
                    zipfile.ZipInfo(f"{member}c"), importlib.util.MAGIC_NUMBER + bytes(12) + code
                )
            else:
                archive.writestr(zipfile.ZipInfo(member), content)
    (OUT / name).write_bytes(gzip.compress(buffer.getvalue(), mtime=0))


def imported_files() -> set[object]:
    """Return the file of every module that has been imported."""
    return {getattr(module, "__file__", None) for module in list(sys.modules.values())}


def main() -> None:
    """Write both archives, and the licences of what is in them."""
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(PACKAGES))
    bridge = importlib.import_module("bridge")
    for level in [*FIXTURES.glob("levels/*.txt"), *FIXTURES.glob("damaged/*.txt")]:
        bridge.viewing.view(level.read_text(encoding="utf-8"))
    imported = imported_files()
    for name in IMPORTED_LATER:
        package = importlib.import_module(name)
        for public in package.__all__:  # Each is imported on first use.
            getattr(package, public)
    needed = imported_files()
    with zipfile.ZipFile(STANDARD_LIBRARY) as archive:
        standard = {
            name: archive.read(name)
            for name in archive.namelist()
            if f"{STANDARD_LIBRARY}/{name}" in needed or not UNUSED_STANDARD.match(name)
        }
    paths = [path for path in PACKAGES.rglob("*") if path.is_file() and UNUSED.isdisjoint(path.parts)]
    packages = {str(path.relative_to(PACKAGES)): path.read_bytes() for path in paths}
    write_archive("standard-library.pack", STANDARD_LIBRARY, standard, imported)
    write_archive("packages.pack", PACKAGES, packages, imported)
    licences = {path.stem: path.read_bytes() for path in sorted(LICENCES.iterdir())}
    licences |= {name: text for name, text in sorted(packages.items()) if "/licenses/" in name}
    sections = [f"## {name}\n\n{text.decode()}" for name, text in licences.items()]
    (OUT / "licences.txt").write_text("\n".join([RUNTIME_NOTICE, *sections]), encoding="utf-8")


main()
