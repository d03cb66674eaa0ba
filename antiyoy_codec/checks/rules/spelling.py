"""The rules for faults in the text itself, which ``damaged`` finds.

The same fault crashes the game in one place and passes in another, so these rules give their worst severity,
and each diagnostic says what happens in its own case.
"""

from _lintkit.diagnostics import Severity
from antiyoy_codec.checks.registry import Rule

_SECTIONED = ("classic", "hd")
_ERROR, _WARNING, _NOTE = Severity

Rule(
    "no-code", _ERROR, "The text holds nothing that the game takes for a level code, so Import does nothing."
)
Rule(
    "too-large",
    _ERROR,
    "The input is over one of the limits in the manual.",
)
Rule("wrong-encoding", _ERROR, "The file is neither UTF-8 nor UTF-16. Name its encoding with --encoding.")
Rule("bad-document", _ERROR, "The JSON does not describe a level. The message gives the path and the cause.")
Rule("several-codes", _ERROR, "The text holds more than one code. Pasted whole, it gives the first at best.")
Rule(
    "truncated",
    _ERROR,
    """The code stops short, as when a chat program cuts a long message. The game drops the whole of the
    section that was cut and says nothing, or refuses the code.""",
)
Rule(
    "may-be-truncated",
    _NOTE,
    "The code ends between sections, at a place where no game ends one.",
    _SECTIONED,
)
Rule("unclosed-section", _ERROR, 'The game drops a last section that no "#" closes, and says nothing.')
Rule(
    "missing-section",
    _ERROR,
    "The game refuses a code without a section that it needs, or crashes.",
    _SECTIONED,
)
Rule("section-repeated", _WARNING, "Of two sections with one name the game reads the first.", _SECTIONED)
Rule(
    "section-shadowed",
    _ERROR,
    """The game takes the first "#land" in the text for the land, even in "#landmarks:" or in a hashtag before
    the code, and likewise for every section.""",
    _SECTIONED,
)
Rule(
    "missing-header", _ERROR, "The game refuses a list of legacy hexes with no header before it.", ["legacy"]
)
Rule("missing-colon", _ERROR, "A section with no colon after its name borrows the next body.", _SECTIONED)
Rule("hash-in-text", _WARNING, 'A "#" in a name or a message ends the section; the rest is lost.', _SECTIONED)
Rule(
    "line-break",
    _ERROR,
    """A code is one line. A line break becomes part of a number, which crashes the game, or of a name, which
    loses the name or the whole section.""",
)
Rule(
    "ambiguous-break",
    _ERROR,
    "Line breaks in one record could each be a space or the middle of a number, so it has several readings.",
)
Rule(
    "space-before-number",
    _ERROR,
    """The game trims nothing, so a doubled space or one after a comma makes an empty field. The original game
    crashes; HD turns the whole field into land. Only legacy codes allow runs of spaces.""",
)
Rule(
    "stray-space",
    _ERROR,
    "A space before a word or in a section's name hides it. One that ends a record is safe.",
)
Rule("odd-space", _ERROR, "Tabs, no-break spaces and invisible characters are not separators to the game.")
Rule(
    "escaped-text",
    _ERROR,
    'Markdown, a web page or JSON put escapes such as "&gt;" into the code, so the game cannot read it.',
)
Rule(
    "split-code",
    _ERROR,
    """The code is in parts, with fences, labels or a chat program's lines between them. The game needs it in
    one piece.""",
)
Rule("part-missing", _ERROR, "The labels of a code's parts show that one is missing, or do not add up.")
Rule("letter-case", _ERROR, "The marker, section names and keywords must be in lower case.", _SECTIONED)
Rule(
    "odd-spelling",
    _ERROR,
    'A field or a name is not as the game writes it, such as "+5" or "strongtower".',
)
Rule(
    "empty-record",
    _ERROR,
    "Two separators in a row make an empty record, which is safe only at a list's end.",
)
Rule("missing-separator", _ERROR, "Two records run together, and the game loses the second.")
Rule("wrong-separator", _ERROR, 'A record has spaces where "@", "<" or ">" is due.', _SECTIONED)
Rule(
    "missing-fields",
    _ERROR,
    "A record is too short. The game crashes, ignores it, or in a legacy code reads zeros.",
)
Rule(
    "bad-field",
    _ERROR,
    """A field is not what is due there: a word or a decimal for a whole number, a number beyond 32 bits, or
    the second half of a name that holds a separator.""",
)
Rule(
    "thousands-comma",
    _WARNING,
    'Money written "1,000" is 1 coin, because the comma ends the entry.',
    ["classic"],
)
Rule(
    "surrounding-text",
    _ERROR,
    "The game takes the whole clipboard for a legacy code: words crash it, and a link makes it refuse.",
    ["legacy"],
)
Rule(
    "final-line-break",
    _WARNING,
    "The line break that editors add to a file crashes the game if it is copied with a legacy code.",
    ["legacy"],
)
Rule(
    "round-trip",
    _NOTE,
    "The code is fine, but is not spelt as the game writes it, so it is not written back byte for byte.",
)
