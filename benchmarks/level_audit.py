"""What a generated level must be, worked out from the text of its code with none of the package's help."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
OBJECTS = {"0": None, "1": "pine", "2": "palm", "3": "city"}
FRACTIONS = ["0", "1", "2", "3", "4", "5", "6", "8", "9", "10"]

# level_size, the last buildable column, and the row span that always fits a 16:9 screen.
CLASSIC_SIZES = {
    "small": ("1", 13, 17.5),
    "medium": ("2", 26, 17.5),
    "big": ("4", 26, 38),
    "huge": ("9", 40, 58.5),
}
HD_SIZES = {
    "small": ("small", 5, 16),
    "medium": ("normal", 7, 21),
    "big": ("large", 13, 37),
    "huge": ("giant", 17, 50),
}


class Map(NamedTuple):
    size: str
    owners: dict
    """None for neutral."""
    pieces: dict
    labels: dict | None
    """The name and money given at a hex."""
    sections: dict


def parse(code):
    if "/" in code:
        header, body = code.split("/")
        difficulty, size, humans, fractions = header.split()
        records = [each.split() for each in body.split("#")]
        assert all(each[4:] == ["0", "0", "10"] for each in records)
        return Map(size, *_classic_land(records), None, {"general": f"{difficulty} {humans} {fractions}"})
    sections = dict(each.split(":", 1) for each in code.split("#")[1:-1])
    if "land" in sections:
        entries = [each.split("@") for each in _items(sections["provinces"])]
        land = _classic_land([each.split() for each in _items(sections["land"])])
        return Map(sections["level_size"], *land, {_at(e): (e[3], e[4]) for e in entries}, sections)
    records = [each.split() for each in _items(sections["hexes"])]
    entries = [each.split("<") for each in _items(sections["provinces"].split(">")[1])]
    owners = {_at(each): None if each[2] == "gray" else each[2] for each in records}
    assert len(owners) == len(records)
    pieces = {_at(each): each[3] if each[3:] else None for each in records}
    labels = {_at(each): (each[4], each[3]) for each in entries}
    return Map(sections["client_init"].split(",")[0], owners, pieces, labels, sections)


def _items(body):
    return body.split(",")[:-1]


def _at(fields):
    return int(fields[0]), int(fields[1])


def _classic_land(records):
    owners = {_at(each): None if each[2] == "7" else each[2] for each in records}
    assert len(owners) == len(records)
    return owners, {_at(each): OBJECTS[each[3]] for each in records}


def around(at):
    return [(at[0] + rows, at[1] + columns) for rows, columns in STEPS]


def steps_from(starts, land):
    steps = dict.fromkeys(starts, 0)
    queue = list(steps)
    for at in queue:
        for near in around(at):
            if near in land and near not in steps:
                steps[near] = steps[at] + 1
                queue.append(near)
    return steps


def kingdoms(level):
    """Each player's connected groups of hexes, lone ones included."""
    groups = {}
    for owner in sorted(set(level.owners.values()) - {None}):
        left = {at for at, each in level.owners.items() if each == owner}
        while left:
            group = set(steps_from([min(left)], left))
            groups.setdefault(owner, []).append(group)
            left -= group
    return groups


def ratios(level):
    """The largest share of the neutral land over the smallest, for each way to treat tied hexes.

    Counting the players' own hexes as well could only bring a ratio nearer to 1.
    """
    reach = {owner: steps_from(set().union(*held), level.owners) for owner, held in kingdoms(level).items()}
    alone, tied, split = Counter(), Counter(), Counter()
    for at in (at for at, owner in level.owners.items() if owner is None):
        least = min(steps[at] for steps in reach.values())
        nearest = [owner for owner, steps in reach.items() if steps[at] == least]
        (alone if len(nearest) == 1 else tied).update(nearest)
        split.update(dict.fromkeys(nearest, Fraction(1, len(nearest))))
    pairs = [(one, other) for one in reach for other in reach if one != other]
    return {
        "split": max(split[one] / split[other] for one, other in pairs),
        "left out": max(Fraction(alone[one], alone[other]) for one, other in pairs),
        "given to either side": max(Fraction(alone[one] + tied[one], alone[other]) for one, other in pairs),
    }


def frontier_ratio(level):
    """The longest frontier over the shortest."""
    reach = [steps_from(set().union(*held), level.owners) for held in kingdoms(level).values()]
    lengths = []
    for own in reach:
        sphere = {at for at in own if all(own[at] < other[at] for other in reach if other is not own)}
        lengths.append(sum(any(near in own and near not in sphere for near in around(at)) for at in sphere))
    return max(lengths) / min(lengths)


def symmetries(level):
    """The flips and turns that keep the land and the pieces, and take each player to another."""

    def turned(sixths):
        def move(row, column):
            for _ in range(sixths):
                row, column = row + column, -row
            return row, column

        return move

    transforms = {
        "left-right": lambda row, column: (row + column, -column),
        "top-bottom": lambda row, column: (-row - column, column),
        "half": turned(3),
        "third": turned(2),
        "sixth": turned(1),
    }
    found = set()
    for name, move in transforms.items():
        # A shift keeps the order of positions, so it pairs off the two sorted lists.
        pairs = list(zip(sorted(level.owners, key=lambda at: move(*at)), sorted(level.owners), strict=True))
        shifts = {(to[0] - move(*at)[0], to[1] - move(*at)[1]) for at, to in pairs}
        owners_become = {(level.owners[at], level.owners[to]) for at, to in pairs}
        if (
            len(shifts) == 1
            and all(level.pieces[at] == level.pieces[to] for at, to in pairs)
            and len(owners_become) == len(set(level.owners.values()))
            and all(one != other for one, other in owners_become if one)
        ):
            found.add(name)
    return found


def audit(code, *, size="medium", players=4, rules="generic", to="classic", symmetry=None, tie_proof=True):
    """Assert all that is promised of a level made with these settings, and return it parsed."""
    assert code == code.strip()
    level = parse(code)
    assert len(steps_from([min(level.owners)], level.owners)) == len(level.owners), "the land is in parts"
    held = kingdoms(level)
    assert len(held) == players
    (_audit_hd if to == "hd" else _audit_classic)(level, size, rules, held)
    assert (level.labels is None) == (to == "legacy")
    _audit_pieces(level, held)
    _audit_fairness(level, held, rules, tie_proof)
    if symmetry == "mirror":
        assert ("top-bottom" if rules == "slay" else "left-right") in symmetries(level)
    elif symmetry == "double-mirror":
        assert symmetries(level) >= {"left-right", "top-bottom", "half"}
    elif symmetry:
        assert {0: "sixth", 3: "third"}.get(players % 6, "half") in symmetries(level)
    return level


def _audit_classic(level, size, rules, held):
    number, last_column, span = CLASSIC_SIZES[size]
    assert level.size == number
    assert all(0 <= row <= 84 and 1 <= column <= last_column for row, column in level.owners)
    heights = [row + column / 2 for row, column in level.owners]
    assert max(heights) - min(heights) <= span
    assert set(held) == set(FRACTIONS[: len(held)])
    assert level.sections["general"].split()[1:] == ["1", "11"]
    assert level.sections.get("editor_info", "1 ").startswith("1 ")


def _audit_hd(level, size, rules, held):
    name, across, up = HD_SIZES[size]
    assert level.size == name
    assert all(abs(column) <= across and abs(2 * row + column) <= up for row, column in level.owners)
    seats = [each.split(">") for each in _items(level.sections["player_entities"])]
    assert [seat[0] for seat in seats] == ["human"] + ["ai_balancer"] * (len(held) - 1)
    assert {seat[1] for seat in seats} == set(held)
    assert level.sections["rules"] == ("classic 1" if rules == "slay" else "def 1")


def _audit_pieces(level, held):
    for at, piece in level.pieces.items():
        is_coast = any(near not in level.owners for near in around(at))
        assert piece in (None, "city", "palm" if is_coast else "pine")
    provinces = [group for groups in held.values() for group in groups if len(group) > 1]
    assert Counter(level.pieces.values())["city"] == len(provinces)
    for province in provinces:
        pieces = [level.pieces[at] for at in province]
        assert pieces.count("city") == 1
        assert None in pieces, "a province has no room for a unit"
        assert level.labels is None or len(province & level.labels.keys()) == 1
    if level.labels is not None:
        assert len({name for name, _ in level.labels.values()}) == len(level.labels) == len(provinces)
        assert all(0 < len(name) <= 12 and money == "10" for name, money in level.labels.values())


def _audit_fairness(level, held, rules, tie_proof):
    def resources(groups):
        provinces = [group for group in groups if len(group) > 1]
        paying = [at for group in provinces for at in group if level.pieces[at] in (None, "city")]
        return len(provinces), sum(map(len, provinces)), sum(map(len, groups)), len(paying)

    tallies = set(map(resources, held.values()))
    assert len(tallies) == 1, f"the players' provinces, hexes or incomes differ: {tallies}"
    assert tallies.pop()[0] > 0
    assert (None in level.owners.values()) == (rules == "generic")
    if rules == "slay":
        largest = [max(map(len, groups)) for groups in held.values()]
        assert max(largest) <= 1.25 * min(largest)
        return
    for reading, ratio in ratios(level).items():
        assert ratio <= 1.25 or (reading == "given to either side" and not tie_proof), f"{reading}: {ratio}"
    for group in (group for groups in held.values() for group in groups):
        assert not any(level.owners.get(near) for at in group for near in around(at) if near not in group)
