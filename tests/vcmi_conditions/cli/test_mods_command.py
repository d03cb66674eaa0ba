import pytest

from tests.vcmi_conditions.helpers import VCMI, write, write_mod


def test_mods(command):
    assert command("mods", VCMI / "mods")[:2] == (
        0,
        "1. sirens\n2. sirens.music\n3. veterans\n3 mods: everyone is satisfied.\n",
    )
    assert command("mods", VCMI / "mods", "--mod", "quiet-seas").out.count("yet the engine loads both") == 1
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
            "1. a",
            "2. b",
            "a.off stays switched off: it has keepDisabled",
            "a conflicts with b, yet the engine loads both, as they are decided in one round",
            "3 mods, 1 switched off: none fails to load.",
        ],
    )
    status, out, _ = command("mods", tmp_path, "--mod", "a.off", "--without", "b")
    assert (status, out) == (
        1,
        "1. a\na.off: it needs absent, which is not on the disk\n2 mods: 1 would not load.\n",
    )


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


def test_an_absent_dependency_fails_only_where_all_the_mods_are_given(command, tmp_path):
    own = write_mod(tmp_path / "Mods/east")
    write_mod(own / "Mods/coast", depends=["hota.cove"])
    write_mod(own / "Mods/deep", depends=["east.coast"])
    status, out, err = command("mods", own)
    assert (status, "east.deep is not checked: it needs hota.cove" in out, "--with" in err) == (0, True, True)
    assert command("mods", own, "--strict").status == command("mods", tmp_path / "Mods").status == 1
    write_mod(own / "Mods/deep", depends=["hota.cove", "east.typo"])
    assert command("mods", own).status == 1


def test_with_adds_mods_whose_own_failures_do_not_count(command, tmp_path):
    own = write_mod(tmp_path / "work/east", depends=["hota"])
    write_mod(tmp_path / "Mods/hota")
    write_mod(tmp_path / "Mods/broken", depends=["absent"])
    write_mod(tmp_path / "Mods/east", depends=["absent"])
    status, out, _ = command("mods", own, "--with", tmp_path / "Mods")
    assert (status, out.splitlines()[:2]) == (0, ["1. hota", "2. east"])


def test_a_checkout_takes_its_id_and_a_language(command, tmp_path):
    own = write_mod(tmp_path / "east-vcmi-1.7")
    write_mod(own / "Mods/music")
    write_mod(own / "Mods/german", modType="Translation", language="german", depends=["east.music"])
    write(own / "schemas/mod.json", {"title": "A mod"})
    assert command("mods", own).status == 1
    status, out, _ = command("mods", own, "--id", "East")
    assert (status, out.splitlines()[2]) == (
        0,
        "east.german stays switched off: it is a translation into german",
    )
    assert "3. east.german\n" in command("mods", own, "--id", "east", "--language", "german").out
    assert command("mods", own, "--language", "deutsch").status == 2
    assert (
        command("mods", own, "--id", "a.b").status == command("mods", VCMI / "mods", "--id", "a").status == 2
    )
    assert "--id east" in command("mods", own.rename(tmp_path / "checkout")).err


def test_a_circle_of_submods_fails_even_if_a_dependency_is_not_on_the_disk(command, tmp_path):
    write_mod(tmp_path / "m", depends=["hota"])
    write_mod(tmp_path / "m/Mods/a", softDepends=["m.b"])
    write_mod(tmp_path / "m/Mods/b", softDepends=["m.a"])
    status, out, _ = command("mods", tmp_path / "m")
    assert (status, out.count("wait for one another")) == (1, 2)
