import json
import re

from tests.vcmi_conditions.helpers import town

HOSTILE = 'a"]; <b>&amp; \\N\n\x1b[31m`%%{'


def test_graph(command):
    requires = ["allOf", ["anyOf", ["villageHall"], ["well"]], ["noneOf", ["tavern"]]]
    text = json.dumps(town(tavern={}, fort={"requires": requires}, citadel={}))
    lines = [
        line.strip() for line in command("graph", "-", "--format", "mermaid", stdin=text).out.splitlines()
    ]
    assert lines[5:] == [
        'n4(["any of"])',
        'n5[/"well"/]',
        "n4 --> n2",
        "n0 --> n4",
        "n5 --> n4",
        "n1 -.-x n2",
        "n2 ==> n3",
    ]


def test_names_stay_text_in_diagrams(command):
    text = json.dumps(town(HOSTILE, **{HOSTILE: {}})).replace("\\u001b", "\\b")
    dot = command("graph", "-", stdin=text).out
    assert r'n1 [label="a\"]; <b>&amp;amp; \\N\\n\\x08[31m`%%{"];' in dot
    mermaid = command("graph", "-", "--format", "mermaid", stdin=text).out
    assert re.fullmatch(r' +n1\["([\w ]|#\d+;)+"\]', mermaid.splitlines()[2])
