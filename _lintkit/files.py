"""Reading, finding and replacing files."""

import errno
import os
import stat
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import TypeAlias

StrPath: TypeAlias = str | os.PathLike[str]

STDIN = "-"

_inputs = ContextVar[set[object]]("inputs")
"""The identity of each file that the running command reads. Unset outside a command."""


def read_bytes(path: StrPath, limit: int) -> bytes:
    """Return at most ``limit + 1`` bytes of a file, or of standard input for ``-``.

    A result longer than the limit tells the caller to refuse the file, without it being read whole.
    """
    if path == STDIN:
        if sys.stdin is None:
            raise OSError(errno.EBADF, "standard input is closed", STDIN)
        with suppress(OSError):  # A replaced sys.stdin may have no descriptor.
            record_input(sys.stdin.fileno())
        return sys.stdin.buffer.read(limit + 1)
    record_input(path)
    with Path(path).open("rb") as file:
        # Asking for the limit outright would allocate that much for every small file.
        size = min(os.fstat(file.fileno()).st_size, limit) + 1
        data = file.read(size)
        return data + file.read(limit + 1 - size) if len(data) == size else data


def display_name(path: StrPath) -> str:
    """Return the name by which reports call an input."""
    return "<stdin>" if path == STDIN else os.fspath(path)


@contextmanager
def recording_inputs() -> Iterator[None]:
    """Within this block, ``is_input`` knows every file that ``read_bytes`` has read."""
    token = _inputs.set(set())
    try:
        yield
    finally:
        _inputs.reset(token)


def record_input(file: StrPath | int) -> None:
    """Count a file as an input, even if it is read later or by another process."""
    inputs = _inputs.get(None)
    if inputs is not None and (identity := _identity(file)):
        inputs.add(identity)


def is_input(path: StrPath) -> bool:
    """True if the path leads to an input of the running command, under any name."""
    return _identity(path) in _inputs.get(())


def same_file(output: StrPath | None, source: StrPath | None) -> bool:
    """True if the output is the regular file that the source is read from, perhaps as standard input."""
    if output is None or output == STDIN or source is None:
        return False
    identity = _identity(output)
    return identity is not None and identity == _identity(0 if source == STDIN else source)


def _identity(file: StrPath | int) -> object:
    """Return a value that is equal for all names of one regular file, or None for anything else."""
    try:
        status = os.stat(file)  # noqa: PTH116 (Path takes no descriptor)
    except OSError:
        return None
    if not stat.S_ISREG(status.st_mode):
        return None
    # Some file systems have no inode numbers, and then they have no hard links either.
    return (
        (status.st_dev, status.st_ino) if status.st_ino or isinstance(file, int) else os.path.realpath(file)
    )


def is_folder(path: StrPath) -> bool:
    """True for a folder. False for ``-``, and for a path that cannot be examined."""
    return path != STDIN and os.path.isdir(path)  # noqa: PTH112 (Path.is_dir can raise)


def find_files(
    paths: Iterable[StrPath], wanted: Callable[[str], bool], on_error: Callable[[OSError], None]
) -> Iterator[str]:
    """Yield each path that is not a folder, and the wanted files in each folder, in name order.

    ``wanted`` is given a file's name. Hidden entries are skipped. Links are followed, but no folder is
    entered twice. A folder that cannot be read goes to ``on_error``, and the search goes on.
    """
    for path in (os.fspath(each) for each in paths):
        if is_folder(path):
            yield from _files_below(Path(path), wanted, on_error)
        else:
            yield path


def _files_below(
    top: Path, wanted: Callable[[str], bool], on_error: Callable[[OSError], None]
) -> Iterator[str]:
    seen, waiting = set[object](), [top]
    while waiting:
        folder = waiting.pop()
        try:
            status = folder.stat()
            if (identity := (status.st_dev, status.st_ino or folder.resolve())) in seen:
                continue
            seen.add(identity)
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError as error:
            on_error(error)
            continue
        subfolders = []
        for entry in (each for each in entries if not each.name.startswith(".")):
            try:
                if entry.is_dir():
                    subfolders.append(folder / entry.name)
                elif wanted(entry.name) and entry.is_file():
                    yield str(folder / entry.name)
            except OSError as error:
                if error.errno != errno.ELOOP and wanted(entry.name):
                    on_error(error)
        waiting += reversed(subfolders)


def check_writable(path: StrPath) -> None:
    """Raise OSError if the path names a folder, or a file in a folder that does not exist."""
    name = os.fspath(path)
    if os.path.basename(name) in ("", ".") or is_folder(name):  # noqa: PTH119 (Path drops a final slash)
        raise IsADirectoryError(errno.EISDIR, f"{os.strerror(errno.EISDIR)}; name a file", name or ".")
    if not Path(name).parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), name)


def write_atomically(path: StrPath, data: bytes) -> None:
    """Replace a file whole, or leave it untouched. Its permissions stay, and a link to it stays a link."""
    write_all_atomically({path: data})


def write_all_atomically(files: Mapping[StrPath, bytes]) -> None:
    """Replace files that belong together: none is touched until all are safely on the disk."""
    targets: dict[Path, Path] = {}
    with _removed_afterwards(targets):
        for path, data in files.items():
            check_writable(path)
            try:
                if not _write_to_stream(Path(path), data):
                    _write_temporary(Path(path), data, targets)
            except OSError as error:
                raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        for temporary, target in targets.items():
            temporary.replace(target)


def _write_to_stream(path: Path, data: bytes) -> bool:
    """If the path is a device, a pipe or an open descriptor, write to it directly and return True."""
    descriptor = _descriptor(path)
    if descriptor is None and (path.is_file() or not path.exists()):
        return False
    with path.open("wb") if descriptor is None else os.fdopen(os.dup(descriptor), "wb") as stream:
        stream.write(data)
    return True


def _descriptor(path: Path) -> int | None:
    """Return N if the path leads to ``/dev/fd/N``, as ``/dev/stdout`` does.

    Opening such a path anew would empty the file that the shell had opened for appending.
    """
    for _ in range(40):  # As many links as Linux follows.
        if path.name.isdecimal() and path.parent.resolve() == Path("/dev/fd").resolve():
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def _write_temporary(path: Path, data: bytes, targets: dict[Path, Path]) -> None:
    """Write the data to a new file beside the path. It is added to ``targets`` before it exists."""
    status = path.stat() if path.exists() else None
    # Renaming needs only the folder's permission, so it would replace a read-only file.
    if status and not (status.st_mode & 0o222 and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "the file is read-only")
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.tmp")
    targets[temporary] = target
    with temporary.open("xb") as file:
        file.write(data)
        if status:  # Only a file that is replaced has content to lose in a power cut.
            file.flush()
            os.fsync(file.fileno())
    if status:
        with suppress(OSError, AttributeError):  # Only root may give a file away, and Windows has no owners.
            os.chown(temporary, status.st_uid, status.st_gid)
        temporary.chmod(stat.S_IMODE(status.st_mode))


@contextmanager
def _removed_afterwards(paths: Collection[Path]) -> Iterator[None]:
    """Remove the paths when the block ends, even if SIGTERM or SIGHUP ends the process in it."""
    import signal

    def remove() -> None:
        for path in paths:
            with suppress(OSError):
                path.unlink()

    def remove_and_die(number: int, _: object) -> None:
        remove()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    handled = []
    with suppress(ValueError):  # Only the main thread may set handlers.
        for number in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
            if signal.getsignal(number) is signal.SIG_DFL:
                signal.signal(number, remove_and_die)
                handled.append(number)
    try:
        yield
    finally:
        remove()
        for number in handled:
            signal.signal(number, signal.SIG_DFL)
