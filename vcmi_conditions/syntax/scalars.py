"""The values of strings, numbers, words and keys, as the engine reads them."""

import json
import math
import re
from typing import Any

from _lintkit.wording import quote
from vcmi_conditions.fields import INTEGERS
from vcmi_conditions.repairs import edit
from vcmi_conditions.syntax import problems
from vcmi_conditions.syntax.json_values import Override
from vcmi_conditions.syntax.problems import STOPS, SyntaxProblems

_ESCAPES = {'"': '"', "\\": "\\", "/": "/", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t"}
_ESCAPES |= {"\n": "", "\r": "", "\r\n": ""}
_SPECIAL = re.compile(r"(?P<unicode>(?>\\u[0-9a-fA-F]{4})++)|\\(?P<escape>\r\n|[\s\S]|\Z)|[\x00-\x1f]")
_WORDS = {"t": ("true", True), "f": ("false", False), "n": ("null", None)}
# Each literal by its own name, by Python's, and by its sorted letters, which finds "flase".
_LITERALS = {key: word for word, _ in _WORDS.values() for key in (word, "".join(sorted(word)))}
_LITERALS["none"] = "null"
_NAME = re.compile(r"[a-z][a-zA-Z0-9]*+(?=\s*+[,\[\]])")
# A # would cut a key, and a ' would end a string in single quotes.
_UNWRITABLE = re.compile(r"\\u|[#']")


def read_string(token: str, start: int, found: SyntaxProblems, *, as_meant: bool) -> str:
    """Return the text of a STRING token. With ``as_meant``, ``\\uXXXX`` is read as in JSON."""
    mark, body = token[0], token[1:]
    backslashes = len(body) - 1 - len(body[:-1].rstrip("\\"))
    if body.endswith(mark) and (mark == "'" or backslashes % 2 == 0):
        body = body[:-1]
    else:
        body = body.removesuffix("\r")
        end = start + 1 + len(body.rstrip().removesuffix(","))
        message = "this string is not closed; the engine ends it at the end of the line"
        fix = f"close it with {mark}, and write a line break as \\n"
        found.add(problems.UNCLOSED_STRING, start, message, fix, repair=edit(end, end, mark, safe=False))

    def unescape(match: re.Match[str]) -> str:
        offset, end, escape = start + 1 + match.start(), start + 1 + match.end(), match["escape"]
        if match["unicode"]:
            meant, read = _unicode(match[0]), match[0].replace("\\", "")
            written = json.dumps(meant, ensure_ascii=False)[1:-1]
            repair = edit(offset, end, written) if meant and not _UNWRITABLE.search(written) else None
            message = f"the engine has no \\u escapes and reads this as {quote(read)}"
            fix = "write the character itself"
            found.add(problems.BAD_ESCAPE, offset, message, fix, certain=bool(meant), repair=repair)
            return meant if as_meant else read
        if escape is None:
            message = f"the engine drops the raw {quote(match[0])} from this string"
            fix, repair = "remove it", edit(offset, end, "")
            if match[0] == "\t":
                fix, repair = "remove it, or write \\t", edit(offset, end, "\\t", safe=False)
            found.add(problems.CONTROL_CHARACTER, offset, message, fix, repair=repair)
            return ""
        if escape in _ESCAPES:
            return _ESCAPES[escape]
        effect = f"reads it as {quote(escape)}" if escape else "ends the string here"
        message = f"the engine does not know this escape: it drops the backslash and {effect}"
        if escape == "'":
            fix, repair = "remove the backslash", edit(offset, end, "'")
        elif escape:
            fix, repair = "write a backslash as \\\\", edit(offset, offset, "\\", safe=False)
        else:
            fix, repair = "put the string in double quotes", None
        found.add(problems.BAD_ESCAPE, offset, message, fix, repair=repair)
        return escape

    return _SPECIAL.sub(unescape, body)


def _unicode(escapes: str) -> str:
    try:
        return bytes.fromhex(escapes.replace("\\u", "")).decode("utf-16-be")
    except UnicodeDecodeError:
        return ""


def read_number(token: str, start: int, found: SyntaxProblems) -> int | float:
    """Return the value of a NUMBER token."""
    digits = token.lstrip("+-")
    if not digits:
        found.add(problems.BARE_WORD, start, "the engine reads a sign without digits as 0")
        return 0
    if digits.isdigit():
        # 10**64 is a multiple of 2**64, so the earlier digits make no difference to the wrapped value.
        number = int(digits[-64:]) * (-1 if token[0] == "-" else 1)
        if number not in INTEGERS or len(digits.lstrip("0")) > 64:
            number = (number - INTEGERS.start) % 2**64 + INTEGERS.start
            found.add(problems.NUMBER_TOO_LARGE, start, "this number does not fit in the engine's 64 bits")
        return number
    if "E" in token:
        message, repair = f"a capital E in a number{STOPS}", edit(start, start + len(token), token.lower())
        found.add(problems.FOREIGN_SYNTAX, start, message, "write e", certain=True, repair=repair)
    if math.isfinite(decimal := float(token)):
        return decimal
    found.add(problems.NUMBER_TOO_LARGE, start, "this number does not fit in the engine's 64 bits")
    return 0.0


def read_word(token: str, start: int, text: str, found: SyntaxProblems) -> Any:
    """Return the value of a WORD token. The engine goes by its first letter."""
    spelling, value = _WORDS.get(token[0], ("", token))
    if token == spelling:
        return value
    meant = _LITERALS.get(token.lower()) or _LITERALS.get("".join(sorted(token)))
    fix = f"write {meant}" if meant else f"write {quote(token)}, with the quotes"
    end = start + len(token)
    is_first = text[max(0, start - 80) : start].rstrip().endswith("[")
    is_name = is_first and (name := _NAME.match(text, start)) and name.end() == end
    safe = token.lower() == meant if meant else bool(is_name)
    repair = edit(start, end, meant or f'"{token}"', safe=safe)
    if spelling:
        message = f"the engine reads the unquoted word {quote(token)} as {spelling}"
    else:
        message = f"the word {quote(token)} is not in quotes{STOPS}"
    found.add(problems.BARE_WORD if spelling else problems.SYNTAX_ERROR, start, message, fix, repair=repair)
    return value


def read_bare_key(token: str, start: int, found: SyntaxProblems) -> str:
    """Return a key that has no quotes, and report it if the engine cannot read it."""
    if not (token.isascii() and token.isalnum()):
        message = f"a key without quotes may hold only ASCII letters and digits{STOPS}"
        fix, repair = f"write {quote(token)}, with the quotes", edit(start, start + len(token), f'"{token}"')
        found.add(problems.FOREIGN_SYNTAX, start, message, fix, certain=True, repair=repair)
    return token


def strip_flags(key: str, start: int, found: SyntaxProblems) -> str:
    """Return a key without the flags that follow ``#``."""
    name, *flags = key.split("#")
    if any(flag != "override" for flag in flags):
        message = f"the engine knows no flag but #override, and reads the key {quote(key)} as {quote(name)}"
        found.add(problems.UNKNOWN_FLAG, start, message)
    return Override(name) if "override" in flags else name
