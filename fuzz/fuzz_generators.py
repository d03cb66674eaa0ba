"""Fuzz the readers of saved maps and of world settings with atheris, seeded from fixtures/generators.

    python -m fuzz.fuzz_generators map|settings -max_total_time=600

Further arguments go to libFuzzer. A failing input is saved in the current folder.
"""

import shutil
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["antiyoy_codec", "_lintkit"], enable_loader_override=False):
    from antiyoy_codec.generators import GenerationError
    from antiyoy_codec.generators.documents import decode_json, encode_json
    from antiyoy_codec.generators.world.settings_files import format_settings, parse_settings

FIXTURES = Path(__file__).parent.parent / "fixtures" / "generators"
READERS = {
    "map": ("*.json", decode_json, encode_json),
    "settings": ("*.toml", parse_settings, lambda settings: format_settings(settings).encode()),
}


def main() -> None:
    """Run until libFuzzer stops. Input gives our own error, or a value that survives being written."""
    kind, *options = sys.argv[1:]
    seeds, read, write = READERS[kind]

    def one_input(data: bytes) -> None:
        try:
            value = read(data)
        except GenerationError:
            return
        assert read(write(value)) == value

    folder = tempfile.mkdtemp(prefix="fuzz-generators-")
    for seed in FIXTURES.glob(seeds):
        shutil.copy(seed, folder)
    atheris.Setup([sys.argv[0], folder, "-timeout=20", *options], one_input)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
