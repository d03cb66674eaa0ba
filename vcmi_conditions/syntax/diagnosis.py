"""Naming the cause of a syntax problem from the text around it, and working out its repair."""

import re
from itertools import islice, takewhile

from _lintkit.diagnostics import Severity
from _lintkit.edits import Edit
from _lintkit.wording import quote
from vcmi_conditions.repairs import EditText, edit
from vcmi_conditions.syntax import problems
from vcmi_conditions.syntax.lexer import Span, pattern_of
from vcmi_conditions.syntax.problems import STOPS, SyntaxProblem

_CURLY_QUOTES = "“”„‘’«»"
_MERGE_MARKER = re.compile(r"(?<![^\n])(?:<{7}|={7}|>{7}|\|{7})(?!\S)")
_FENCE_LINE = re.compile(r"^[ \t]*```\w*[ \t]*\r?(?:\n|\Z)", re.MULTILINE)
_LOOKS_LIKE_DATA = re.compile(r'["\[\]{}]|^[\s,]*[-+.\d]+[\s,]*$', re.MULTILINE)

# After a string in an object, anything but these shows that its last quote was meant as text.
_NEXT_MEMBER = re.compile(
    r"""\s*+(?:[,:\[\]{}/#<]|\Z)|\s++["']|\s*+(?:"[^"\n]*+"|'[^'\n]*+'|[\w$]++(?!://))\s*+:"""
)
# A comment with an odd number of quotes, as a stray quote makes of the rest of a URL.
_REST_OF_STRING = re.compile(r'//[^"\n]*+(?:"[^"\n]*+"[^"\n]*+)*+"')
_QUOTE = re.compile(r'\\.|(")([ \t]*+(?:,[ \t]*+(?:(?=")|\w++[ \t]*+:)|,?[ \t]*+(?:[\]}\r\n]|//|\Z)))?')
_LONGEST_STRING = 20_000
_MOST_QUOTES = 64


def line_break(text: str) -> str:
    """Return CRLF if the first line ends with it, and otherwise LF."""
    return "\r\n" if text[: text.find("\n") + 1].endswith("\r\n") else "\n"


def missing_comma(text: str, end: int, next_start: int) -> SyntaxProblem:
    """Return the problem with two values that have no comma between them. The first ends at ``end``."""
    message = "a comma is missing before this; the engine logs a warning and reads on as if it were there"
    fix = "add the comma"
    if is_cut := text[end - 1] == '"' and _REST_OF_STRING.match(text, end, next_start):
        fix = "the string before ends at a quote before //; if the text goes on, remove or escape that quote"
    repair = None if is_cut else edit(end, end, ",")
    return SyntaxProblem(problems.MISSING_COMMA, next_start, message, fix, True, repair)


def foreign_syntax(text: str, token: Span) -> SyntaxProblem:
    """Return the problem with a HASH_COMMENT, an ODD_SPACE or a PLACEHOLDER."""
    terminal, start, end = token
    # In the middle of a line, a # may be a stray one before data, or start a value such as #ff0000.
    starts_line = not text[max(0, start - 80) : start].rpartition("\n")[2].strip()
    is_data = text[start + 1 : start + 2].isalnum() or _LOOKS_LIKE_DATA.search(text[start + 1 : end])
    slashes = edit(start, start + 1, "//", safe=starts_line or not is_data)
    message, fix, repair = {
        "HASH_COMMENT": ("# does not start a comment", "write //", slashes),
        "ODD_SPACE": ("this only looks like a space", "write an ordinary space", edit(start, end, " ")),
        "PLACEHOLDER": ("this placeholder is not JSON", "fill it in or remove it", None),
    }[terminal]
    return SyntaxProblem(problems.FOREIGN_SYNTAX, start, message + STOPS, fix, True, repair)


def single_slash(text: str, token: Span) -> SyntaxProblem:
    """Return the problem with a comment that has one slash. It may instead be a stray slash before data."""
    _, start, end = token
    is_comment = not _LOOKS_LIKE_DATA.search(text[start + 1 : end])
    message = "a comment needs two slashes; the engine logs a warning and drops the rest of this line"
    fix = "write //" if is_comment else "remove the slash, or write // if this is a comment"
    repair = edit(start, start + 1, "//" if is_comment else "", safe=is_comment)
    return SyntaxProblem(problems.SINGLE_SLASH, start, message, fix, is_comment, repair)


def block_comment(text: str, token: Span, end: int | None, *, as_meant: bool) -> SyntaxProblem:
    """Return the problem with a ``/*``. ``end`` is the offset after its ``*/``, if it has one."""
    if end is None or end > token.end:
        effect = "it drops only this line, and reads the following lines as data"
    else:
        lost = text[end : token.end].strip()
        effect = f"it drops the rest of the line{f', {quote(lost)} too' if lost else ''}"
    message = f"the engine has no block comments: {effect}"
    repair = None if end is None else _as_line_comments(text, token.start, end)
    certain = as_meant and end is not None
    return SyntaxProblem(problems.BLOCK_COMMENT, token.start, message, "use //", certain, repair)


def _as_line_comments(text: str, start: int, end: int) -> EditText:
    first, newline, others = text[start + 2 : end - 2].partition("\n")
    comment = f"//{first}{newline}"
    if newline:
        comment += re.sub(r"(?m)^([ \t]*+)(?=(\S)?)", lambda m: m[1] + ("// " if m[2] else "//"), others)
    comment = comment.rstrip(" \t")
    if not re.compile(r"[ \t]*+(?:[\r\n]|//|\Z)").match(text, end):
        comment += line_break(text)
    # The engine reads the later lines as data, so a mod may have come to rely on them.
    return edit(start, end, comment, safe=not _LOOKS_LIKE_DATA.search(others))


def unescaped_quote(text: str, token: Span, *, in_array: bool) -> tuple[SyntaxProblem, int] | None:
    """Return the problem and the string's true end, if it goes on past the quote that ends its token."""
    _, start, end = token
    if text[start] != '"' or text[end - 1] != '"' or _NEXT_MEMBER.match(text, end):
        return None
    # In an array, two values side by side are more often a missing comma.
    if in_array and (text[end].isspace() or (text[end] == '"' and " " not in text[start:end])):
        return None
    line = text[end : end + _LONGEST_STRING].partition("\n")[0]
    # The offset of each quote; and at each that could close the string, how many there are so far.
    quotes, counts = [end - 1], []
    for match in islice(_QUOTE.finditer(line), _MOST_QUOTES):
        if match[1]:
            quotes.append(end + match.start())
            if match[2] is not None:
                counts.append(len(quotes))
                if len(quotes) % 2:  # The quotes inside are in pairs.
                    break
    if not counts:
        return None
    *inner, closing = quotes[: counts[-1] if counts[-1] % 2 else counts[0]]
    rule, effect = problems.UNESCAPED_QUOTE, STOPS
    if in_array and re.match(r'"|(?:[0-9]+|[tfn][a-z]*)"', line):
        rule, effect = rule._replace(severity=Severity.WARNING), "; the engine cuts the text into pieces"
    # A spreadsheet writes each quote in a text twice.
    body = text[inner[0] : closing]
    escaped = re.sub(r'(\\.)|""?', lambda match: match[1] or '\\"', body)
    repair = edit(inner[0], closing, escaped, safe=False)
    message = f"this quote ends the string, but the text goes on{effect}"
    fix = 'write a quote inside a string as \\"'
    return SyntaxProblem(rule, end - 1, message, fix, False, repair), closing + 1


def unexpected_token(text: str, token: Span, innermost: Span | None, *, has_begun: bool) -> SyntaxProblem:
    """Return the problem with a token that the parser refuses. ``innermost`` is the last open bracket."""
    terminal, start, end = token
    if _MERGE_MARKER.match(text, start):
        message = f"this is the marker of an unresolved merge conflict{STOPS}"
        advice = "keep one side of the conflict, and remove the <<<<<<<, ======= and >>>>>>> lines"
        return SyntaxProblem(problems.MERGE_CONFLICT, start, message, advice, False)
    message = f"{quote(text[start:end])} is not expected here{STOPS}"
    fix, repair = None, None
    is_closer = terminal in ("END", "CLOSE_ARRAY", "CLOSE_OBJECT")
    if innermost and is_closer and terminal != innermost.terminal.replace("OPEN", "CLOSE"):
        fix = f"close the {text[innermost.start]} of line {text.count(chr(10), 0, innermost.start) + 1}"
    if terminal == "END":
        message = "the text ends too early; the engine logs an error and uses what it has read"
        if "//" in text and "\r" in text and "\n" not in text:
            fix = "a carriage return does not end a // comment; save the file with LF or CRLF line ends"
            repair = edit(0, len(text), text.replace("\r", "\n"))
        elif not has_begun:
            message = "there is no JSON value here, and the engine refuses an empty file"
    elif text[start] in _CURLY_QUOTES:
        fix, repair = 'use straight quotes: "', _straighten_quotes(text, start)
    elif text.startswith("```", start):
        fix = "remove the lines of the Markdown fence"
        repair = EditText(tuple(Edit(*line.span(), "") for line in _FENCE_LINE.finditer(text)))
    return SyntaxProblem(problems.SYNTAX_ERROR, start, message, fix, False, repair)


def _straighten_quotes(text: str, start: int) -> EditText | None:
    """Return the repair that straightens each pair of curly quotes outside strings and comments."""
    curly = rf'(?P<curly>[{_CURLY_QUOTES}][^{_CURLY_QUOTES}"\n]*+[{_CURLY_QUOTES}])(?=\s*+(?:[,:\]}}/]|\Z))'
    pattern = re.compile(f"{curly}|{pattern_of('STRING', 'COMMENT')}|(?P<unpaired>[{_CURLY_QUOTES}])")
    matches = takewhile(lambda match: not match["unpaired"], pattern.finditer(text, start))
    edits = [Edit(*match.span(), f'"{match[0][1:-1]}"') for match in matches if match["curly"]]
    return EditText(tuple(edits), safe=True) if edits and edits[0].start == start else None
