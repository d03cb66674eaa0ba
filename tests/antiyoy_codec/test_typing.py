"""What a type checker makes of a user's program."""

import inspect
import re
import typing

import pytest

import antiyoy_codec as ac
from tests.paths import ROOT

PROGRAM = """\
import attrs
import antiyoy_codec as ac
from antiyoy_codec.generators.levels import generate_level

level = ac.classic.loads("")
p, tile = (1, 1), level.board[1, 1]
for d in ac.check(level):
    level = level.remove(d.positions)
ac.Hex(p, "green", "farm")
ac.Hex(p, tile.owner, tile.piece)
ac.legacy.Hex(p, tile.owner, unit="baron")
ac.hd.Hex(p, "aqua", unit=tile.unit)
ac.hd.Player("ice", "human")
ac.classic.Relation("red", "green", "enemy")
colour: ac.Colour = ac.Hex(p, "green").owner
level = ac.ClassicLevel([], size="huge", difficulty="hard", first_player=None)
level = attrs.evolve(level, size="big").crop(["red", p]).scale(2).symmetrise("double-mirror").fit("huge")
level = ac.join(ac.new_level("classic"), ac.new_level("hd", size=ac.hd.HdSize.TINY))
generate_level("island", size="huge")
generate_level("island", size="hudge")  # rejected
ac.ClassicLevel([], size="hudge")  # rejected
ac.HdLevel([], size="huge")  # rejected
level.fit("hudge")  # rejected
ac.Hex(p, "gren")  # rejected
ac.Hex(p, "aqua")  # rejected
level.symmetrise("mirrored")  # rejected
level.remove(3)  # rejected

facts = ac.summary(level)
income: int = sum(each["income"] or 0 for each in facts["kingdoms"]) + facts["hexes"]
level = level.recolour(p, facts["favoured"][0]).recolour(p, tile.owner).add_land(p, "neutral")
level = level.place(p, "strong_tower").place(p, "knight").place(p, ac.Piece.FARM).swap_colours("red", "aqua")
level = level.set_relation("red", "green", "enemy").set_goal("destroy_target_kingdom", "red")
level = level.set_humans(["red", "green"]).set_humans(2).set_first_player("random").set_difficulty("hard")
match = ac.convert(level, "hd").level.set_rules("duel").set_rules(ac.hd.Ruleset.DEF)
level = attrs.evolve(level, about=ac.About("Sam", ["duel"]))
gif: bytes = ac.render(match, "gif")
svg: str = ac.render(level, "svg", heading=True, marks=ac.diff(level, match))
waiting: tuple[int, ...] = ac.find("")[0].missing_parts
facts["hexs"]  # rejected
facts["kingdoms"][0]["incom"]  # rejected
facts["name"].upper()  # rejected
facts["hexes"] + " hexes"  # rejected
level.recolour(p, "gren")  # rejected
level.place(p, "towr")  # rejected
level.place(p, ac.Colour.RED)  # rejected
level.set_relation("red", "green", "war")  # rejected
level.set_goal("survive", 20)  # rejected
level.set_humans("gren")  # rejected
level.set_difficulty("medium")  # rejected
match.set_rules("slay")  # rejected
level.board.owned_by("gren")  # rejected
ac.find("")[0].level.name  # rejected
generate_level(rules="slai")  # rejected
"""


def test_mypy_accepts_names_and_rejects_misspelt_ones(tmp_path):
    api = pytest.importorskip("mypy.api")
    (tmp_path / "program.py").write_text(PROGRAM)
    options = ["--strict", "--config-file", "", "--cache-dir", str(ROOT / ".mypy_cache")]
    report, _, _ = api.run([*options, str(tmp_path / "program.py")])
    rejected = {number for number, line in enumerate(PROGRAM.splitlines(), 1) if line.endswith("# rejected")}
    assert set(map(int, re.findall(r"program\.py:(\d+): error", report))) == rejected, report


def classes_in(annotation):
    if inspect.isclass(annotation) and not typing.get_args(annotation):
        yield annotation
    for part in filter(None, [typing.get_origin(annotation), *typing.get_args(annotation)]):
        yield from classes_in(part)


def test_every_class_that_a_public_function_returns_is_exported():
    exported = [
        getattr(module, name) for module in (ac, ac.classic, ac.legacy, ac.hd) for name in module.__all__
    ]
    members = [
        getattr(cls, name) for cls in filter(inspect.isclass, exported) for name in dir(cls) if name[0] != "_"
    ]
    functions = [getattr(each, "fget", None) or getattr(each, "func", each) for each in exported + members]
    returned = {
        cls
        for function in filter(inspect.isfunction, functions)
        for cls in classes_in(function.__annotations__.get("return"))
        if cls.__module__.startswith(("antiyoy_codec", "_lintkit"))
    }
    assert ac.Province in returned
    assert [cls for cls in returned if cls not in exported] == []
