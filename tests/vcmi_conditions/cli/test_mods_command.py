import pytest

from tests.vcmi_conditions.helpers import VCMI, write, write_mod


def test_mods(command):
    assert command("mods", VCMI / "mods")[:2] == (0, "3 mods: everyone is satisfied.\n")
    assert command("mods", VCMI / "mods", "--mod", "quiet-seas").status == 1
    assert command("mods", VCMI / "mods", "--mod", "quiet-seas", "--without", "sirens").status == 0
    assert (
        "sirens: it is made for VCMI from 1.6, not 1.5.7"
        in command("mods", VCMI / "mods", "--engine", "1.5.7").out
    )
    assert command("mods", VCMI / "base").status == 2


def test_the_error_that_cuts_a_manifest_short_is_shown(command):
    assert (
        "<stdin>:1:21: error[foreign-syntax]" in command("mods", "-", stdin='{"modType": "Town", a_b: 1}').err
    )


def test_submods_that_stay_off_and_conflicts_within_one_round(command, tmp_path):
    write_mod(tmp_path / "a", conflicts=["b"])
    write_mod(tmp_path / "a/Mods/off", keepDisabled=True, depends=["absent"])
    write_mod(tmp_path / "b")
    status, out, _ = command("mods", tmp_path)
    assert (status, out.splitlines()) == (
        0,
        [
            "a.off stays switched off: it has keepDisabled",
            "a conflicts with b, yet the engine loads both, as neither loads before the other",
            "3 mods, 1 switched off: none fails to load.",
        ],
    )
    status, out, _ = command("mods", tmp_path, "--mod", "a.off", "--without", "b")
    assert (status, out) == (1, "a.off: it needs absent, which is not active\n2 mods: 1 would not load.\n")


@pytest.mark.parametrize(
    ("folder", "content", "reason"),
    [
        ("m", b'{"modType": "Town" "depends": ["x"]}', "it needs x"),
        ("m", b'{"modType": "Town", a_b: 1, "depends": ["x"]}', None),
        ("m", b'{"name" "M", "modType": "Town"}', "no modType"),
        ("m", '{"modType": "Town"}'.encode("utf-16"), "no modType"),
        ("m", b"[]", "no modType"),
        ("m-1.2", b'{"modType": "Town"}', "has a dot"),
        ("Config", b'{"modType": "Town"}', "is reserved"),
    ],
)
def test_a_manifest_is_read_as_the_engine_reads_it(command, tmp_path, folder, content, reason):
    write(tmp_path / folder / "mod.json", "").write_bytes(content)
    status, out, _ = command("mods", tmp_path)
    assert (status, (reason or "m loads, but without what follows") in out) == (1 if reason else 0, True)


def test_a_manifest_that_is_cut_short_does_not_satisfy_everyone(command):
    assert command("mods", "-", stdin='{"modType": "Town", a_b: 1}').out.endswith(
        "1 mod: none fails to load.\n"
    )
