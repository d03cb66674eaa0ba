import json
import os
import subprocess
import sys

import pytest

import antiyoy_codec as ac
from antiyoy_codec.checks.all_rules import RULES
from tests.levels import CLASSIC, CODES, HD, LEGACY, edited

BROKEN = edited(CLASSIC, ",30 6", ", 30 6")
DROWNED = edited(CLASSIC, "units:", "units:40 9 1 true,")
HOSTILE = edited(CLASSIC, "Greenton", '\x1b[31m<b>"%0A::error', "Three Farms", "\x1b]0;x\x07")
COMMAND = [sys.executable, "-m", "antiyoy_codec"]


def test_check_shows_the_place_the_consequence_and_the_way_out(antiyoy):
    status, out, _ = antiyoy("check", "-", stdin=BROKEN)
    head, excerpt, caret, fix, summary = out.splitlines()
    assert status == 1
    assert head.startswith(f"<stdin>:1:{BROKEN.index(', 30') + 2}: error[space-before-number]: ")
    assert head.endswith("the game crashes")
    assert excerpt[caret.index("^") :].startswith(" 30 6 7 0")
    assert fix == '    fix: write "30 6 7 0" (antiyoy fix)'
    assert summary == "Checked 1 file: 1 error. The code does not survive the round trip byte for byte."


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ([], 0),
        (["--strict"], 1),
        (["--strict", "--ignore", "unit-on-sea"], 0),
        (["--ignore", "unit-on-see"], 2),
    ],
)
def test_check_options(antiyoy, options, status):
    assert antiyoy("check", "-", *options, stdin=DROWNED).status == status


def test_check_sums_up_a_repeated_fault_in_text_but_not_in_json(antiyoy):
    text = edited(
        CLASSIC, "units:", "units:" + "".join(f"{40 + n // 10} {n % 10} 1 true," for n in range(200))
    )
    assert "and 197 more of [unit-on-sea]" in antiyoy("check", "-", stdin=text).out
    found = json.loads(antiyoy("check", "-", "--output-format", "json", stdin=text).out)
    assert len(found) == 200
    assert {"file", "line", "column", "severity", "code", "message"} <= found[0].keys()


def test_check_annotates_for_github(antiyoy, write):
    write("a,b.txt", DROWNED)
    assert antiyoy("check", "a,b.txt", "--output-format", "github").out.startswith(
        "::warning file=a%2Cb.txt,line=1,col="
    )


@pytest.mark.parametrize("count", [3, 150])
def test_check_goes_on_past_bad_files_in_order(write, count):
    for number in range(count):
        write(f"levels/{number:03}.txt", [CLASSIC, b"\xff\xfe\xff", BROKEN][number % 3])
    write("levels/picture.png", b"\x89PNG")
    done = subprocess.run(
        [*COMMAND, "check", "absent.txt", "levels", "--output-format", "json"],
        capture_output=True,
        text=True,
        check=False,
    )
    assert [each["file"][7:10] for each in json.loads(done.stdout)] == [
        f"{n:03}" for n in range(count) if n % 3
    ]
    assert (done.returncode, "absent.txt: No such file" in done.stderr) == (2, True)


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_terminal_gets_progress_and_colour_unless_no_color(write):
    import pty

    write("a.txt", BROKEN), write("b.txt", CLASSIC)
    for no_color in ("", "1"):
        reader, terminal = pty.openpty()
        environment = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
        subprocess.run(
            [*COMMAND, "check", "."], stdout=terminal, stderr=terminal, env=environment, check=False
        )
        shown = os.read(reader, 9999).decode()
        os.close(terminal), os.close(reader)
        assert "Checking 0 of 2 files" in shown
        assert ("\x1b[1;31m" in shown) == (not no_color)


def test_fix_prints_and_lists_its_repairs(antiyoy):
    status, out, err = antiyoy("fix", "-", stdin=BROKEN)
    assert (status, out, "fixed[space-before-number]" in err) == (0, CLASSIC, True)
    assert antiyoy("fix", "-", stdin=edited(BROKEN, "@50", "@x")).status == 1


@pytest.mark.parametrize(
    ("encoding", "options"), [("utf-16", []), ("utf-8-sig", []), ("cp1251", ["--encoding", "cp1251"])]
)
def test_fix_rewrites_a_file_in_its_own_encoding(antiyoy, write, encoding, options):
    path = write("level.txt", edited(HD, ",0 1", ", 0 1").encode(encoding))
    assert antiyoy("fix", path, "--write", *options)[:2] == (0, "")
    assert path.read_bytes() == HD.encode(encoding)


@pytest.mark.parametrize("name", CODES)
def test_convert_to_json_and_back_adds_nothing(antiyoy, name):
    document = antiyoy("convert", "-", "--to", "json", stdin=CODES[name]).out
    assert antiyoy("convert", "-", "--to", name, "--strict", stdin=document) == (0, CODES[name], "")


def test_convert_lists_losses_and_strict_writes_nothing(antiyoy, write):
    target = write("out.txt", "old")
    status, _, err = antiyoy("convert", "-", "--to", "legacy", "--strict", "-o", target, stdin=CLASSIC)
    assert (status, "error[lost-names]" in err, target.read_text()) == (1, True, "old")
    status, _, err = antiyoy("convert", "-", "--to", "legacy", "-o", target, stdin=CLASSIC)
    assert (status, "warning[lost-names]" in err, ac.load(target).format) == (0, True, "legacy")


def test_convert_warns_of_damage_that_it_read_past(antiyoy):
    status, out, err = antiyoy(
        "convert", "-", "--to", "classic", stdin=edited(CLASSIC, "Greenton", "Green\nton")
    )
    assert (status, out, "warning: the code is damaged (line-break)" in err) == (0, CLASSIC, True)


def test_convert_goes_on_past_a_bad_file_in_a_folder(antiyoy, write, tmp_path):
    write("in/a.txt", "junk"), write("in/old/b.txt", LEGACY), write("in/c", CLASSIC), write("in/c.txt", HD)
    status, _, err = antiyoy("convert", "in", "--to", "hd", "-o", "out")
    assert (status, err.splitlines()[-1]) == (1, "Converted 2 of 4 files.")
    assert [ac.load(tmp_path / "out" / name).format for name in ("old/b.txt", "c.txt")] == ["hd", "hd"]
    assert antiyoy("convert", "in", "--to", "hd", "-o", "in").status == 2


def test_info_as_json(antiyoy):
    facts = json.loads(antiyoy("info", "-", "--json", stdin=CLASSIC).out)
    assert (facts["format"], facts["rules"], facts["hexes"]) == ("classic", "generic", 12)
    assert (
        facts["provinces"][0].items()
        >= {"owner": "green", "size": 4, "name": "Greenton", "money": 25, "income": 4, "upkeep": 3}.items()
    )


def test_info_shows_the_economy_of_hd(antiyoy):
    out = antiyoy("info", "-", stdin=HD).out
    assert "Ледник" in out
    assert ["Mistvale", "2", "25", "2", "2", "1", "peasant"] in [line.split() for line in out.splitlines()]


def test_diff(antiyoy, write):
    write("a.txt", CLASSIC), write("b.txt", edited(CLASSIC, "@50", "@5"))
    assert antiyoy("diff", "a.txt", "b.txt")[:2] == (0, 'province: red "Redford" money 50 -> 5\n')
    assert antiyoy("diff", "a.txt", "b.txt", "--exit-code").status == 1
    assert antiyoy("diff", "a.txt", "a.txt", "--exit-code")[:2] == (0, "")


def test_schema_and_explain(antiyoy):
    assert json.loads(antiyoy("schema").out) == ac.json_schema()
    assert "antiyoy fix --unsafe: drop the unit" in antiyoy("explain", "unit-on-sea").out
    assert 'did you mean "unit-on-sea"' in antiyoy("explain", "unit-in-sea").err


@pytest.mark.parametrize(
    "call",
    [
        [],
        ["chek"],
        ["convert", "a.txt"],
        ["info", "absent.txt"],
        ["info", "."],
        ["check", "."],
        ["info", "-", "--encoding", "rot13"],
        ["fix", "-", "--write"],
    ],
)
def test_a_wrong_call_exits_with_2(antiyoy, write, call):
    status, out, err = antiyoy(*call)
    assert (status, out, bool(err)) == (2, "", True)


@pytest.mark.parametrize(
    "call",
    [
        ["check"],
        ["check", "--output-format", "github"],
        ["info"],
        ["diff", "a.txt"],
        ["convert", "--to", "json"],
        ["fix", "--unsafe", "-o", "b.txt"],
    ],
)
def test_names_stay_inert(antiyoy, write, call):
    write("a.txt", CLASSIC)
    _, out, err = antiyoy(*call, "-", stdin=HOSTILE)
    assert "31m<b>" in out + err
    assert not {"\x1b", "\x07"} & set(out + err)


def test_a_console_that_is_not_utf_8_gets_no_traceback_and_a_pipe_gets_the_code_whole(write):
    write("a.txt", edited(HD, "<Ледник", "<Ледник<"))
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    checked = subprocess.run([*COMMAND, "check", "a.txt"], capture_output=True, env=environment, check=True)
    fixed = subprocess.run([*COMMAND, "fix", "a.txt"], capture_output=True, env=environment, check=True)
    assert "Ледник".encode() in checked.stdout
    assert fixed.stdout == HD.encode()


@pytest.mark.parametrize("call", [["schema"], ["check", "a.txt"]])
def test_a_closed_pipe_is_silent(write, call):
    write("a.txt", BROKEN)
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, *call], stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize("call", [["check"], ["info"], ["diff", "a.txt"], ["render"]])
def test_a_report_never_replaces_its_level(antiyoy, write, call):
    path = write("a.txt", CLASSIC)
    assert (antiyoy(*call, "a.txt", "-o", "./a.txt").status, path.read_text()) == (2, CLASSIC)


def test_a_failed_fix_leaves_the_output_alone(antiyoy, write):
    path = write("good.txt", CLASSIC)
    assert (antiyoy("fix", "-", "-o", path, stdin="hello").status, path.read_text()) == (1, CLASSIC)


def test_what_canonical_leaves_out_is_a_loss(antiyoy):
    status, _, err = antiyoy(
        "convert", "-", "--to", "classic", "--canonical", "--strict", stdin=CLASSIC + "by:Sam#"
    )
    assert (status, "lost-unknown-sections" in err) == (1, True)


def test_render_draws_a_folder(antiyoy, write, tmp_path):
    write("in/a.txt", CLASSIC), write("in/b.txt", "junk"), write("in/README.txt", "Levels")
    status, _, err = antiyoy("render", "in", "-o", "in")
    assert (status, err.splitlines()[-1]) == (1, "Drew 1 of 2 files.")
    assert "<svg" in (tmp_path / "in" / "a.svg").read_text(encoding="utf-8")


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
def test_closed_streams_give_no_traceback_and_do_not_mix(write):
    write("a.txt", BROKEN)
    for closing, shown in ((">&-", "a.txt: 1 repair made\n"), ("2>&-", CLASSIC)):
        call = ["sh", "-c", f'"$@" {closing}', "sh", *COMMAND, "fix", "a.txt"]
        done = subprocess.run(call, capture_output=True, text=True, check=True)
        assert (done.stdout + done.stderr).endswith(shown)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("diff - -", "only one of the levels can come from standard input"),
        ("fix a.txt b.txt", "several files can only be fixed in place: add --write"),
        ("convert . --to hd", "a folder needs -o FOLDER"),
    ],
)
def test_a_call_that_has_no_place_for_its_input_or_output_is_refused(antiyoy, write, words, cause):
    write("a.txt", BROKEN)
    write("b.txt", BROKEN)
    status, out, err = antiyoy(*words.split())
    assert (status, out, cause in err) == (2, "", True)


def test_fix_names_twenty_repairs_of_a_kind_and_counts_the_rest(antiyoy):
    text = edited(CLASSIC, "#units", " 30 8 2 0," * 22 + "#units")
    lines = [line for line in antiyoy("fix", "-", stdin=text).err.splitlines() if "space-before" in line]
    assert lines[20:] == ["<stdin>: fixed[space-before-number]: and 2 more"]


def test_convert_warns_of_a_result_that_will_not_play(antiyoy):
    status, _, err = antiyoy(
        "convert", "-", "--to", "legacy", stdin=edited(CLASSIC, "29 5 1 true", "29 5 9 true")
    )
    assert (status, "warning: the result will not play (" in err) == (0, True)


def test_explain_alone_lists_every_rule(antiyoy):
    listed = [line.split()[0] for line in antiyoy("explain").out.splitlines()]
    assert sorted(listed) == sorted(RULES)


def test_a_conversion_to_a_json_file_writes_level_json(antiyoy, tmp_path):
    assert antiyoy("convert", "-", "--to", "hd", "-o", tmp_path / "a.json", stdin=CLASSIC).status == 0
    assert json.loads((tmp_path / "a.json").read_text())["format"] == "hd"
