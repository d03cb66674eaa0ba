"""The sizes beyond which input is refused. Each is far above anything that the games write."""

MIB = 1024 * 1024

MAX_CODE_BYTES = 4 * MIB
MAX_DOCUMENT_BYTES = 64 * MIB
MAX_NESTING = 200

MOST_PER_RULE = 10_000
"""At most this many findings are listed for one rule in one input."""
