import errno
import os
import stat

import pytest

from _lintkit.files import find_files, read_bytes, write_all_atomically, write_atomically

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs links and POSIX permissions")


@pytest.fixture
def original(tmp_path):
    path = tmp_path / "level.txt"
    path.write_bytes(b"original")
    return path


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_full_disk_or_an_interrupt_leaves_the_original_and_no_draft(original, monkeypatch, failure):
    def fail(descriptor):
        raise failure

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(type(failure)):
        write_atomically(original, b"new")
    assert [path.read_bytes() for path in original.parent.iterdir()] == [b"original"]


def test_a_read_only_file_is_not_replaced(original):
    original.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        write_atomically(original, b"new")
    assert original.read_bytes() == b"original"


def test_files_that_belong_together_fail_together(original):
    with pytest.raises(FileNotFoundError):
        write_all_atomically({original: b"new", original.parent / "absent" / "tiles.png": b"new"})
    assert [path.read_bytes() for path in original.parent.iterdir()] == [b"original"]


@posix_only
def test_permissions_and_links_stay(original):
    original.chmod(0o640)
    link = original.with_name("link.txt")
    link.symlink_to(original)
    write_atomically(link, b"new")
    assert (link.is_symlink(), original.read_bytes(), stat.S_IMODE(original.stat().st_mode)) == (
        True,
        b"new",
        0o640,
    )


@posix_only
def test_link_loops_end_and_each_file_is_found_once(original):
    folder = original.parent
    (folder / "inner").mkdir()
    (folder / "inner" / "up").symlink_to(folder)
    (folder / "itself.txt").symlink_to(folder / "itself.txt")
    os.mkfifo(folder / "pipe.txt")
    assert list(find_files([folder], lambda name: True, pytest.fail)) == [str(original)]


def test_reading_stops_just_past_the_limit(original):
    assert (read_bytes(original, 3), read_bytes(original, 8)) == (b"orig", b"original")
