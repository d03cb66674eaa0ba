"""Fuzz the reader of one format with atheris, seeded from fixtures/levels.

    python -m pip install atheris
    python -m fuzz.fuzz_levels classic|legacy|hd|json -max_total_time=600

Further arguments go to libFuzzer. A failing input is saved in the current folder.
"""

import sys
import tempfile
import zlib
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["antiyoy_codec", "_lintkit"], enable_loader_override=False):
    import antiyoy_codec as ac
    import antiyoy_codec.checks.repairs
    import antiyoy_codec.comparison.changes
    import antiyoy_codec.conversion.formats
    import antiyoy_codec.damaged.search
    from fuzz.level_properties import hold_for_input

FIXTURES = Path(__file__).parent.parent / "fixtures" / "levels"
TOKENS = [
    "\n",
    "\r\n",
    "\\",
    "\xa0",
    "\ufeff",
    "```",
    "True",
    "2147483647",
    "-2147483648",
    "#landmarks:",
    "1,000",
    "\nPart 2 of 3:\n",
    "\nSam — Today at 12:30\n",
    "\n>> ",
    "&gt;",
    " false,",
]


def seeds(kind: str) -> list[bytes]:
    """The small fixtures of one format."""
    files = [path for path in sorted(FIXTURES.rglob("*.*")) if path.stat().st_size < 4000]
    if kind == "json":
        return [path.read_bytes() for path in files if path.suffix == ".json"]
    return [path.read_bytes() for path in files if path.suffix == ".txt" and ac.load(path).format == kind]


def one_input(data: bytes) -> None:
    """Text where the bytes are UTF-8, and the bytes themselves where they are not."""
    try:
        source: str | bytes = data.decode()
    except UnicodeDecodeError:
        source = data
    hold_for_input(source, thorough=zlib.crc32(data) % 4 == 0)


def main() -> None:
    """Run until libFuzzer stops."""
    kind, *options = sys.argv[1:]
    folder = Path(tempfile.mkdtemp(prefix="fuzz-levels-"))
    for number, seed in enumerate(seeds(kind)):
        (folder / str(number)).write_bytes(seed)
    words = folder.with_suffix(".dict")
    words.write_text(
        "".join('"' + "".join(f"\\x{byte:02x}" for byte in each.encode()) + '"\n' for each in TOKENS)
    )
    atheris.Setup(
        [sys.argv[0], str(folder), f"-dict={words}", "-max_len=4000", "-timeout=20", *options], one_input
    )
    atheris.Fuzz()


if __name__ == "__main__":
    main()
