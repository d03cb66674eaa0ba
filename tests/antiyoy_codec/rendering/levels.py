"""Small levels to draw, and a way to read an SVG back."""

from xml.etree import ElementTree

import antiyoy_codec as ac
from tests.paths import FIXTURES

ISLES = FIXTURES / "levels" / "isles.txt"
HOSTILE = "<a>\"&'\x1b[2J\u202e\x00"


def classic(land, units="", provinces=""):
    head = "antiyoy_level_code#level_size:1#general:1 1 11#editor_info:1 false false false "
    return ac.loads(f"{head}#land:{land}#units:{units}#provinces:{provinces}#")


def hd(hexes):
    return ac.loads(
        f"onliyoy_level_code#client_init:tiny,-1#core_init:420.0 672.0 29.4#hexes:{hexes}"
        "#player_entities:human>red>A,#rules:def 1#"
    )


def named(name):
    return classic("0 0 0 3,1 0 0 0,").rename_province((0, 0), name)


def mark(severity, *positions, code="fault"):
    return ac.Diagnostic(code, ac.Severity(severity), "a message", positions=positions)


class Drawing:
    """A level's SVG, parsed. The map is whatever comes before the legend's panel."""

    def __init__(self, level, **options):
        self.root = ElementTree.fromstring(ac.render(level, "svg", **options))
        self.width, self.height = int(self.root.get("width")), int(self.root.get("height"))
        elements = list(self.root)
        panel = next(index for index, each in enumerate(elements) if each.get("fill") == "#272727")
        self.map, self.legend = elements[:panel], [each.text for each in elements[panel:] if each.text]

    def find(self, tag):
        return [each for each in self.map if each.tag == f"{{http://www.w3.org/2000/svg}}{tag}"]

    @property
    def hexes(self):
        """Each hex's fill and centre."""
        filled = [each for each in self.find("polygon") if each.get("fill") != "none"]
        return [
            (each.get("fill"), tuple(sum(axis) / 6 for axis in zip(*points(each), strict=True)))
            for each in filled
        ]

    @property
    def symbols(self):
        """Each symbol's name and centre."""
        return [
            (
                each.get("href").removeprefix("#antiyoy-"),
                _pair(each.get("transform").split("(")[1].split(")")[0]),
            )
            for each in self.find("use")
        ]

    @property
    def texts(self):
        return [each.text for each in self.find("text")]

    @property
    def labels(self):
        """Each name's left, top, right and bottom."""
        boxes = []
        for rim in self.find("polyline")[::2]:
            ((left, y), (right, _)), radius = points(rim), float(rim.get("stroke-width")) / 2
            boxes.append((left - radius, y - radius, right + radius, y + radius))
        return boxes


def points(element):
    return [_pair(each) for each in element.get("points").split()]


def _pair(text):
    return tuple(map(float, text.split(",")))
