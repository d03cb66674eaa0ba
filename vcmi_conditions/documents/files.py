"""Reading and saving files."""

from _lintkit.files import StrPath, display_name, read_bytes, write_atomically
from _lintkit.limits import MAX_DOCUMENT_BYTES
from vcmi_conditions.documents.document import Document
from vcmi_conditions.documents.source import Source


def read_source(
    path: StrPath, *, kind: str | None = None, any_json: bool = False, as_meant: bool = False
) -> Source:
    """A file, or standard input for ``-``."""
    return Source(
        read_bytes(path, MAX_DOCUMENT_BYTES),
        display_name(path),
        kind=kind,
        any_json=any_json,
        as_meant=as_meant,
    )


def load_document(path: StrPath, *, kind: str | None = None) -> Document:
    """Read a JSON file or a .vmap."""
    return Document._of(read_source(path, kind=kind))


def save_document(document: Document, path: StrPath) -> None:
    """Write a document. The file is replaced whole, or left untouched."""
    write_atomically(path, document.to_bytes())
