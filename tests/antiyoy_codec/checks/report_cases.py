"""Faulty codes for test_reports.py, each of which reaches a wording or a branch that its other cases miss."""

from tests.antiyoy_codec.checks.samples import classic, hd, legacy, with_land, with_messages
from tests.levels import CLASSIC, HD, LEGACY, edited
from tests.matches import MATCH


def cut_after(code, ending):
    return code[: code.index(ending) + len(ending)]


ISLAND = "30 6 7 0,30 7 7 0,", ""
"""Leaves blue with no way to the others."""

MORE_CASES = {
    "four hexes are named in a message": with_land("40 1 7 4,40 2 7 4,40 3 7 4,40 4 7 4,"),
    "an island and no human": classic("1 1 11", "1 0 11", *ISLAND),
    "the first seat is no colour": classic("info:1", "info:-1"),
    "a section's name in the last message": with_messages("One@Your goal: win@").replace("#goal:def 0", ""),
    "a section's name in an earlier message": with_messages("Your goal: win@Two@").replace("#goal:def 0", ""),
    "a keyword for a list in capitals": hd("war red aqua 999,", "OFF"),
    "a keyword for a list with a space": hd("war red aqua 999,", "off "),
    "a keyword for a list with a line break": hd("war red aqua 999,", "o\nff"),
    "a list with a blank next id": hd("provinces:3>", "provinces: >"),
    "thousands commas in two entries": classic("@25,", "@1,000,", "@50,", "@2,000,"),
    "settings with no closing space": classic("false false false ", "False false false"),
    "an unknown section after a list with no last comma": classic("2 0,#units", "2 0#author:me#units"),
    "an unknown list after a list with no last comma": classic("2 0,#units", "2 0#ports:1 2,#units"),
    "a word after a list with no last comma": classic("2 0,#units", "2 0#draft#units"),
    "a misnamed section, then a shadow": classic("#general:", "#generals:", "#goal:", "#goalie:x#goal:"),
    "a longer name beside the section": classic("#goal:def 0", "#goals:destroy_everyone 0#goal:def 0"),
    "a longer name beside another section": classic("#messages:", "#messages2:Hello@#messages:"),
    "no marker": CLASSIC.removeprefix("antiyoy_level_code"),
    "three extra numbers after a hex": classic("30 5 7 1", "30 5 7 1 9 9 9"),
    "a lost comma and space": classic("30 5 7 1,30", "30 5 7 130"),
    "cut after a whole unit": cut_after(CLASSIC, "1 true"),
    "cut after a whole entry": cut_after(CLASSIC, "Greenton@25"),
    "cut after whole settings": cut_after(CLASSIC, "def 0"),
    "cut in a goal with no number": cut_after(CLASSIC, "#goal:def"),
    "cut in a goal's name": cut_after(classic("def 0", "destroy_everyone 0"), "#goal:destroy_ev"),
    "cut in a flag": cut_after(HD, "#fog:fa"),
    "ends before the messages": cut_after(CLASSIC, "temporary#"),
    "ends before the goal": cut_after(CLASSIC, "messages:#"),
    "an old version ends after the messages": cut_after(
        classic("false false false", "false false"), "messages:#"
    ),
    "no goal, but later sections": classic("goal:def 0#", ""),
    "legacy: a line break in a hex and in the header": legacy("1 1 1 3", "1 1\n1 3", "28 6 0", "28\n6 0"),
    "legacy: a word for the size": legacy("1 1 1 3", "1 x 1 3 4"),
    "legacy: words and blank lines around": f"  Map:\n\n{LEGACY}\n\nBye  ",
    "legacy: wrapped, with a break in the last money": legacy("#28 6", "#\n28 6") + "#33 5 7 0 0 0 7\n7",
    "legacy: one line, with a break in the last money": LEGACY + "#33 5 7 0 0 0 7\n7",
    "legacy: the last two hexes are short": legacy("1 0 0 0 50#32 5 1 3 0 0 50", "1 0#32 5 1 3"),
    "legacy: a word after a hex": legacy("0 0 10", "0 0 10 x"),
    "two letters that the font lacks": classic("Greenton", "Éç"),
    "the target is on an island": classic(*ISLAND, "def 0", "destroy_target_kingdom 2"),
    "another than the target is on an island": classic(*ISLAND, "def 0", "destroy_target_kingdom 1"),
    "the target is the only kingdom": classic(
        "31 5 1 0,32 5 1 3,31 6 1 0,29 8 2 3,30 8 2 0,",
        "",
        "32@5@2@Redford@50,29@8@3@Bluevale@10,",
        "",
        "def 0",
        "ensure_target_victory 0",
    ),
    "a diplomatic victory with relations locked": classic(
        "1 false false false", "1 true false true", "def 0", "diplomatic_victory 0"
    ),
    "master under Slay rules": classic("general:1", "general:5", *ISLAND, "30 5 7 1", "30 5 0 1"),
    "land wider than the field": with_land("".join(f"28 {column} 7 0," for column in range(7, 62)), size=9),
    "a spectator": hd("#provinces", "spectator>mint>M,#provinces"),
    "cut before the units": cut_after(CLASSIC, "30 8 2 0,#"),
    "a harmless slip, and faults in the last entry and a relation": hd(
        "1 2 red,", "1 2 red ,", "50<Ледник,", "-5<Ледник", "red aqua", "red mint"
    ),
    "a harmless slip, an island, and diplomacy with no relations": hd(
        "1 2 red,",
        "1 2 red ,",
        "war red aqua 999,",
        "-",
        "2 1 ice",
        "4 1 ice",
        "3 0 ice",
        "5 0 ice",
        "3<0<2",
        "5<0<2",
    ),
    "a skipped entry before a fault": classic("provinces:", "provinces:x,", "@50,", "@-5,"),
    "a list with no next id, and its mark in a name": hd(
        "provinces:3>", "provinces:", "<Redford", "<Red>ford"
    ),
    "a hashtag before a code in another order": "#maps "
    + classic("level_size:1#", "", "#land", "#level_size:1#land"),
    "a bad hex in the history": edited(MATCH, "starting_hexes:", "starting_hexes:x,"),
    "a bad hex in the history, and one more section": edited(MATCH, "starting_hexes:", "starting_hexes:x,")
    + "by:me#",
}
