"""Reading, finding and replacing files."""

import errno
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

StrPath: TypeAlias = str | os.PathLike[str]

STDIN = "-"


def read_bytes(path: StrPath, limit: int) -> bytes:
    """At most ``limit + 1`` bytes of a file, or of standard input for ``-``.

    A result longer than the limit tells the caller to refuse the file, without it being read whole.
    """
    if path == STDIN:
        if sys.stdin is None:
            raise OSError(errno.EBADF, "standard input is closed", STDIN)
        return sys.stdin.buffer.read(limit + 1)
    with Path(path).open("rb") as file:
        # Asking for the limit outright would allocate that much for every small file.
        size = min(os.fstat(file.fileno()).st_size, limit) + 1
        data = file.read(size)
        return data + file.read(limit + 1 - size) if len(data) == size else data


def display_name(path: StrPath) -> str:
    """How reports name an input."""
    return "<stdin>" if path == STDIN else os.fspath(path)


def find_files(
    paths: Iterable[StrPath], wanted: Callable[[str], bool], on_error: Callable[[OSError], None]
) -> Iterator[str]:
    """Each path that is not a folder, and the wanted files in each folder, in name order.

    ``wanted`` is given a file's name. Hidden entries are passed over. Links are followed, but no folder
    is entered twice. A folder that cannot be listed goes to ``on_error``, and the search goes on.
    """
    for path in (os.fspath(each) for each in paths):
        if path != STDIN and Path(path).is_dir():
            yield from _files_below(path, wanted, on_error)
        else:
            yield path


def _files_below(
    top: str, wanted: Callable[[str], bool], on_error: Callable[[OSError], None]
) -> Iterator[str]:
    seen = set[tuple[int, int]]()
    for folder, folders, names in os.walk(top, onerror=on_error, followlinks=True):
        base = Path(folder)
        status = base.stat()
        # Some file systems number nothing, and then they have no links either.
        if status.st_ino and (status.st_dev, status.st_ino) in seen:
            folders.clear()
            continue
        seen.add((status.st_dev, status.st_ino))
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            if not name.startswith(".") and wanted(name) and (file := base / name).is_file():
                yield str(file)


def write_atomically(path: StrPath, data: bytes) -> None:
    """Replace a file whole, or leave it untouched. Its permissions stay, and a link to it stays a link."""
    write_all_atomically({path: data})


def write_all_atomically(files: Mapping[StrPath, bytes]) -> None:
    """Replace files that belong together: none is touched until all are safely on the disk."""
    drafts: dict[Path, Path] = {}
    try:
        for path, data in files.items():
            try:
                _draft(Path(path), data, drafts)
            except OSError as error:
                raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        for draft, target in drafts.items():
            draft.replace(target)
    finally:
        for draft in drafts:
            with suppress(OSError):
                draft.unlink()


def _draft(path: Path, data: bytes, drafts: dict[Path, Path]) -> None:
    """Write the data beside its target, and enter the draft in ``drafts`` before it exists."""
    mode = path.stat().st_mode if path.exists() else None
    if mode is not None and not stat.S_ISREG(mode):
        path.write_bytes(data)  # A device or a pipe cannot be replaced; a folder raises.
        return
    # Renaming needs only the folder's permission, so it would replace a read-only file.
    if mode is not None and not (mode & 0o222 and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "the file is read-only")
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.tmp")
    drafts[draft] = target
    with draft.open("xb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if mode is not None:
        with suppress(OSError, AttributeError):  # Only root may give a file away, and Windows has no owners.
            os.chown(draft, target.stat().st_uid, target.stat().st_gid)
        draft.chmod(stat.S_IMODE(mode))
