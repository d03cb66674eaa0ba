import subprocess
import sys

import pytest


def without(module, *arguments):
    code = f"import sys; sys.modules[{module!r}] = None; from antiyoy_codec.cli import main; sys.exit(main())"
    return subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True)


def test_the_generators_are_listed_without_the_extra():
    result = without("numpy", "generate", "--help")
    assert result.returncode == 0
    assert all(name in result.stdout for name in ("terrain", "world", "level"))


@pytest.mark.parametrize("module", ["numpy", "scipy", "PIL"])
def test_a_missing_extra_says_what_to_install(module):
    result = without(module, "generate", "terrain")
    (line,) = result.stderr.splitlines()
    assert result.returncode == 2
    assert 'pip install ".[generate]"' in line


@pytest.mark.parametrize("arguments", [[], ["moon"]])
def test_a_generator_must_be_named(antiyoy, arguments):
    status, _, err = antiyoy("generate", *arguments)
    assert status == 2
    assert "GENERATOR" in err


@pytest.mark.parametrize(
    ("generator", "name"), [("terrain", "a.png"), ("world", "a.png"), ("level", "a.txt")]
)
def test_an_output_that_cannot_be_written_is_refused_before_any_work(antiyoy, tmp_path, generator, name):
    (tmp_path / name).mkdir()
    for path, reason in ((tmp_path / name, "Is a directory"), (tmp_path / "no" / name, "No such file")):
        status, _, err = antiyoy("generate", generator, "-o", path)
        assert status == 2
        assert err.startswith(f"antiyoy: {path}: {reason}")  # A build would have printed its seed first.


def test_an_empty_name_for_a_saved_map_is_not_taken_for_none(antiyoy):
    assert antiyoy("generate", "terrain", "--like", "")[:2] == (2, "")
