"""From a string or a file's bytes to text that is within the limits."""

from _lintkit.diagnostics import Diagnostic, Locator, Severity
from _lintkit.encoding import Decoded, EncodingError, decode
from _lintkit.limits import MAX_CODE_BYTES, MIB
from antiyoy_codec.errors import LevelCodeError, field_error, require_type

_ENCODING = str | None
_SOURCE = str | bytes | bytearray


def as_text(source: str | bytes, encoding: str | None = None, limit: int = MAX_CODE_BYTES) -> Decoded:
    """The text in a string or a file's bytes. Raises LevelCodeError if it is too long or not text."""
    require_type(source, _SOURCE, "text", "str or bytes")
    require_type(encoding, _ENCODING, "encoding", "the name of an encoding")
    if is_too_long(source, limit):
        message = f"the input is over the limit of {limit // MIB} MiB"
        raise LevelCodeError([Diagnostic("too-large", Severity.ERROR, message, 1, 1)])
    try:
        decoded = Decoded(source) if isinstance(source, str) else decode(bytes(source), encoding)
    except LookupError:
        raise field_error("wrong-value", "encoding", f"{encoding!r} is not a text encoding") from None
    except EncodingError as error:
        raise text_error("wrong-encoding", str(error), error.text, error.offset) from None
    try:
        decoded.text.encode()
    except UnicodeEncodeError as error:
        message = "this is half of a surrogate pair, not text"
        raise text_error("wrong-encoding", message, decoded.text, error.start) from None
    return decoded


def is_too_long(source: str | bytes | bytearray, limit: int = MAX_CODE_BYTES) -> bool:
    """Whether there are more bytes than the limit. In UTF-8 a character takes four at most."""
    if isinstance(source, str) and len(source) <= limit < len(source) * 4:
        return len(source.encode("utf-8", "replace")) > limit
    return len(source) > limit


def text_error(code: str, message: str, text: str, offset: int) -> LevelCodeError:
    """The error for one place in a text."""
    return LevelCodeError([Diagnostic(code, Severity.ERROR, message, *Locator(text).place(offset))])
