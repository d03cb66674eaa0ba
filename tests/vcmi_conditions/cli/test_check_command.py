import pytest

from tests.vcmi_conditions.helpers import VCMI


def test_check_takes_several_files_and_goes_on_past_an_unreadable_one(command, tmp_path):
    assert command("check", VCMI / "header.json", VCMI / "salt-road.vmap", VCMI / "mods/sirens/mod.json")[
        :2
    ] == (
        0,
        "Checked 3 files: no problems.\n",
    )
    status, out, err = command("check", tmp_path / "none.json", VCMI / "slips.txt")
    assert status == 2
    assert "none.json: No such file" in err
    assert "slips.txt:5:22: error[building-by-name]" in out


@pytest.mark.parametrize(
    ("options", "status"),
    [([], 0), (["--strict"], 1), (["--strict", "--ignore", "repeated-operand"], 0), (["--ignore", "x"], 2)],
)
def test_check_status(command, options, status):
    assert command("check", "-", *options, stdin='["allOf", ["a"], ["a"]]').status == status
