"""The edits that undo the escapes of Markdown, HTML and JSON.

A name may hold a backslash or ``&amp;``. So escapes are undone only if the code shows that all of it was
escaped, by having one where no clean code could.
"""

import html
import json
import re
from collections.abc import Iterator

from antiyoy_codec.damaged.edits import Edit
from antiyoy_codec.damaged.openings import Opening

_MARKDOWN = re.compile(r"\\(?=[\r\n]*+[!-/:-@\[-`{-~])")
_HTML = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});")
_JSON = re.compile(r'(?:\\u[0-9a-fA-F]{4}|\\["\\/bfnrt])+')

_HTML_EVIDENCE = re.compile(
    r"&#\d+;|&#[xX][0-9a-fA-F]+;|\d&nbsp;-?\d|#provinces:\d+&gt;|(?:human|ai_\w+)&gt;"
)
_JSON_SEPARATOR = re.compile(r"(?:human|ai_\w+)\\u003[eE]")
_JSON_EVIDENCE = re.compile(r"\\u[0-9a-fA-F]{4}|\d\\n\d|[,#]\\n")


def escape_edits(text: str, opening: Opening, preceding: str) -> Iterator[Edit]:
    """Yield an edit for each escape in the code at an opening, which follows the ``preceding`` character."""
    start, end = opening.start, text.rfind("#") + 1 if opening.format.grammar.marker else len(text)
    is_quoted = preceding == '"' and '"' in text[end:]
    if _JSON_SEPARATOR.search(text, start, end) or (is_quoted and _JSON_EVIDENCE.search(text, start, end)):
        for found in _JSON.finditer(text, start, end):
            characters = json.loads(f'"{found[0]}"').encode(errors="replace").decode()
            yield Edit(*found.span(), characters, "escaped-text", "the code has escapes from JSON")
    elif not opening.format.grammar.marker or "\\" in text[start : opening.end]:
        for found in _MARKDOWN.finditer(text, start):
            yield Edit(*found.span(), "", "escaped-text", "the code has backslashes from Markdown")
    if _HTML_EVIDENCE.search(text, start, end):
        for found in _HTML.finditer(text, start):
            if (character := html.unescape(found[0])) != found[0]:
                plain = character.replace("\xa0", " ")
                yield Edit(*found.span(), plain, "escaped-text", "the code has escapes from a web page")
