"""Save world settings as commented TOML, and load them."""

import json
import re
import textwrap
import tomllib
from collections.abc import Iterator, Mapping

from _lintkit.encoding import EncodingError, decode
from _lintkit.files import StrPath, display_name, read_bytes, write_atomically
from _lintkit.limits import MAX_NESTING
from _lintkit.wording import printable
from antiyoy_codec.generators.errors import InputError, SettingError
from antiyoy_codec.generators.settings import check_path, shown
from antiyoy_codec.generators.world.setting_table import SECTIONS, SETTINGS, Setting
from antiyoy_codec.generators.world.setting_types import Choices
from antiyoy_codec.generators.world.settings import WorldSettings, plain

VERSION = 1
MAX_FILE_BYTES = 256 * 1024

_WIDTH = 100
_HEADING = f"""\
# Settings for "antiyoy generate world". A key that is left out keeps its default.
# Any number may be a range, [low, high], from which a value is drawn at random.
version = {VERSION}"""


def save_settings(settings: Mapping[str, object], path: StrPath) -> None:
    """Write every setting, with what it does and may hold, to a TOML file."""
    write_atomically(check_path(path), format_settings(WorldSettings(settings)).encode())


def load_settings(path: StrPath) -> WorldSettings:
    """The settings in a TOML file; keys left out keep their defaults. Raises InputError or OSError."""
    check_path(path)
    try:
        return parse_settings(read_bytes(path, MAX_FILE_BYTES))
    except (SettingError, TypeError) as error:  # Inside a file, a wrong type is wrong content.
        raise InputError(f"{printable(display_name(path))}: {error}") from None


def format_settings(settings: WorldSettings) -> str:
    """The text of a settings file."""
    lines = [_HEADING]
    for section, comment in SECTIONS.items():
        lines += ["", f"# {comment}.", f"[{section}]"]
        for key, setting in SETTINGS.items():
            if key.startswith(f"{section}."):
                lines += _entry(key.partition(".")[2], setting, settings[key])
    return "\n".join(lines) + "\n"


def _entry(name: str, setting: Setting, value: object) -> Iterator[str]:
    if value is None:
        yield f"# {name} = 0  # {setting.comment}."
        return
    comment = f"{setting.comment}: {setting.type.allowed}."
    yield from textwrap.wrap(comment, _WIDTH, initial_indent="# ", subsequent_indent="# ")
    line = f"{name} = {json.dumps(plain(value))}"
    yield textwrap.fill(line, _WIDTH, subsequent_indent="  ") if isinstance(setting.type, Choices) else line


def parse_settings(data: bytes) -> WorldSettings:
    """The settings in a file's bytes, as any editor may have saved them."""
    if len(data) > MAX_FILE_BYTES:
        raise SettingError(f"a settings file may hold at most {MAX_FILE_BYTES // 1024} KiB")
    try:
        text = decode(data).text
    except EncodingError as error:
        # Only comments can hold more than ASCII, so a file in an 8-bit encoding still has one meaning.
        text = error.text
    document = _parse_toml(text)
    version = document.pop("version", VERSION)
    if type(version) not in (int, str) or version not in (VERSION, str(VERSION)):
        raise SettingError(f"the file has version {shown(version)}, and this release reads version {VERSION}")
    return WorldSettings(document)


def _parse_toml(text: str) -> dict[str, object]:
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        # The parser's time and memory grow with the square of the parts in a dotted key.
        if line.count(".") > MAX_NESTING and not line.lstrip().startswith("#"):
            raise SettingError(f"line {number} has over {MAX_NESTING} dots; no setting nests that deep")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        bare_range = place and re.search(r"=\s*[\d.]+\s*(%|[-–]\s*\d)", lines[int(place[1]) - 1][:200])
        hint = '; write a range as [2, 4] or "2-4", and a share of the map as "5%"' if bare_range else ""
        raise SettingError(f"not TOML: {printable(textwrap.shorten(str(error), 200))}{hint}") from None
    except ValueError:
        raise SettingError("the file holds a number that is thousands of digits long") from None
    except RecursionError:
        raise SettingError(f"the file nests deeper than {MAX_NESTING} levels") from None
