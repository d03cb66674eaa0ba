"""Measures how many of a seeded sample of cosmic-ray's mutants the tests notice.

    pip install cosmic-ray coverage
    python fuzz/mutation.py FOLDER [--count 320] [--seed 1] [--jobs 2] [--seconds 1]

FOLDER gets a copy of the last commit, and the results. Run the command again after writing tests: it tries
the test files that have changed on the mutants that are still alive. It needs ``fork``.

A mutant meets only the quickest of the tests that run its line, up to ``--seconds`` for each file.
Tests that need the corpus or a subprocess kill nothing here. So the figure errs on the low side.
"""

import argparse
import ast
import gc
import importlib
import json
import os
import random
import resource
import shutil
import subprocess
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from importlib.machinery import SourceFileLoader
from itertools import accumulate
from multiprocessing import get_context
from pathlib import Path

import coverage
import hypothesis
import lark  # noqa: F401 - Imported once here, and not again for each mutant.
import pytest
from cosmic_ray import plugins
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code

ROOT = Path(__file__).resolve().parent.parent
PARTS = ["syntax", "classic", "legacy", "hd", "board", "conversion", "checks"]
SOURCES = [*(f"antiyoy_codec/{name}" for name in PARTS), "vcmi_conditions/objectives"]
TESTS = ["tests/antiyoy_codec", "tests/vcmi_conditions", "--ignore=tests/antiyoy_codec/generators"]
TESTS += ["--ignore=tests/antiyoy_codec/cli/generate", "--ignore=tests/antiyoy_codec/test_typing.py"]
RESULTS = Path("mutants.json")
OPTIONS = ["-q", "--tb=no", "--assert=plain", "--disable-plugin-autoload"]
OPTIONS += [f"-pno:{name}" for name in ("cacheprovider", "unraisableexception", "logging", "doctest")]
MOST_FILES = 25
HANG_SECONDS = 5
MEMORY_BYTES = 2**31


def source_files():
    return sorted(path for folder in SOURCES for path in Path(folder).rglob("*.py"))


def places_in(path):
    """For each place outside the annotations: its file, line, and mutations as (operator, occurrence)."""
    text = path.read_text(encoding="utf-8")
    annotations = [
        ((each.lineno, each.col_offset), (each.end_lineno, each.end_col_offset))
        for node in ast.walk(ast.parse(text))
        if (each := getattr(node, "annotation", None) or getattr(node, "returns", None))
    ]
    nodes, places = list(ast_nodes(get_ast(text))), defaultdict(list)
    for name in sorted(plugins.operator_names()):
        if not plugins.get_operator(name).arguments():
            operator = plugins.get_operator(name)()
            spans = [span for node in nodes for span in operator.mutation_positions(node)]
            for occurrence, (start, end) in enumerate(spans):
                if not any(first <= start < last for first, last in annotations):
                    places[start, end].append((name, occurrence))
    return [(str(path), start[0], mutations) for (start, _), mutations in sorted(places.items())]


def sample(count, seed):
    """One mutant at each of ``count`` places, so that the eleven easy ones of each "+" do not dominate."""
    generator = random.Random(seed)
    places = [place for path in source_files() for place in places_in(path)]
    print(f"{count} of {len(places)} places", flush=True)
    return [
        {"file": file, "line": line, "mutation": generator.choice(mutations), "result": "untried"}
        for file, line, mutations in generator.sample(places, count)
    ]


def in_child(function, *arguments):
    """The exit status of a function that is run in a silent process of its own."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    status = 1
    try:
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        status = function(*arguments) or 0
    finally:
        os._exit(status)


class Recorder:
    """A pytest plugin that labels the coverage with each test's name, and times those that pass."""

    def __init__(self, tracer):
        self.tracer, self.seconds = tracer, {}

    def pytest_runtest_logstart(self, nodeid):
        self.tracer.switch_context(nodeid)

    def pytest_runtest_logreport(self, report):
        if report.when == "call" and report.passed:
            self.seconds[report.nodeid] = report.duration


def record(tests, name):
    """Write the lines that each test runs to NAME.coverage, and its time to NAME.json."""
    tracer = coverage.Coverage(f"{name}.coverage", include=[f"{folder}/*" for folder in SOURCES])
    tracer.start()
    for path in source_files():
        importlib.import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))
    recorder = Recorder(tracer)
    pytest.main([*OPTIONS, "--continue-on-collection-errors", *tests], [recorder])
    tracer.stop()
    tracer.save()
    Path(f"{name}.json").write_text(json.dumps(recorder.seconds))


@cache
def recorded(name):
    data = coverage.CoverageData(f"{name}.coverage")
    data.read()
    return cache(data.contexts_by_lineno), json.loads(Path(f"{name}.json").read_text())


def tests_of(mutant, name, budget):
    """The time of each quick test that runs the mutated line. Any test may depend on one that import runs."""
    lines_of, seconds = recorded(name)
    by_line = lines_of(str(Path(mutant["file"]).resolve()))
    tests = likely = set(by_line.get(mutant["line"], [""]))
    if "" in tests:
        tests, likely = seconds.keys(), set().union(*by_line.values())
    by_file = defaultdict(list)
    for test in sorted(tests & seconds.keys(), key=lambda test: (test not in likely, seconds[test], test)):
        by_file[test.partition("::")[0]].append(test)
    # A file is the more promising the nearer it is to the source, and the more of its tests run that.
    mirror = f"tests/{Path(mutant['file']).parent}"
    files = sorted(by_file, key=lambda file: (not file.startswith(mirror), -len(likely & {*by_file[file]})))
    chosen = {}
    for file in files[:MOST_FILES]:
        totals = accumulate(map(seconds.get, by_file[file]))
        chosen |= {
            test: seconds[test] for test, total in zip(by_file[file], totals, strict=True) if total < budget
        }
    return chosen


class Selector:
    """A pytest plugin that runs the given tests, the quickest first, and ends the process if one hangs."""

    def __init__(self, seconds):
        self.seconds = seconds

    def pytest_collection_modifyitems(self, items):
        items[:] = sorted(
            (each for each in items if each.nodeid in self.seconds),
            key=lambda each: self.seconds[each.nodeid],
        )

    def pytest_runtest_logstart(self):
        limit_time()


def limit_time():
    resource.setrlimit(resource.RLIMIT_CPU, (int(sum(os.times()[:2])) + HANG_SECONDS, resource.RLIM_INFINITY))


def run_tests(seconds):
    """1 as soon as a test fails, or else 0."""
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    gc.freeze()
    gc.set_threshold(100_000)
    for file in dict.fromkeys(test.partition("::")[0] for test in seconds):
        limit_time()
        if pytest.main([*OPTIONS, "-x", file], [Selector(seconds)]) not in (
            0,
            pytest.ExitCode.NO_TESTS_COLLECTED,
        ):
            return 1
    return 0


def run_mutated(file, text, seconds):
    """As ``run_tests``, with the text in place of the file's own."""
    path, get_code = str(Path(file).resolve()), SourceFileLoader.get_code
    SourceFileLoader.get_code = lambda loader, name: (
        compile(text, path, "exec") if loader.path == path else get_code(loader, name)
    )
    return run_tests(seconds)


def try_mutant(mutant, name, budget):
    """The mutant's ``result``, and its line before and after."""
    text, (operator, occurrence) = Path(mutant["file"]).read_text(encoding="utf-8"), mutant["mutation"]
    mutated = mutate_code(text, plugins.get_operator(operator)(), occurrence)
    status = in_child(run_mutated, mutant["file"], mutated, tests_of(mutant, name, budget))
    return {
        "result": "alive" if status == 0 else "killed" if status > 0 else "timed out",
        "change": [each.splitlines()[mutant["line"] - 1].strip() for each in (text, mutated)],
    }


def try_all(mutants, state, name, options):
    """Try the mutants that are in this state on the recorded tests, and save each result."""
    seconds = json.loads(Path(f"{name}.json").read_text())
    quickest = {test.partition("::")[0]: test for test in sorted(seconds, key=seconds.get, reverse=True)}
    if in_child(run_tests, dict.fromkeys(quickest.values(), 0)):
        sys.exit("the tests fail without a mutation")
    due = [each for each in mutants if each["result"] == state]
    with ProcessPoolExecutor(options.jobs, get_context("fork")) as pool:
        outcomes = pool.map(partial(try_mutant, name=name, budget=options.seconds), due)
        for mutant, outcome in zip(due, outcomes, strict=True):
            mutant.update(outcome)
            RESULTS.write_text(json.dumps(mutants))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    for name, default in {"--count": 320, "--seed": 1, "--jobs": 2, "--seconds": 1}.items():
        parser.add_argument(name, type=int, default=default)
    options = parser.parse_args()
    if not options.folder.exists():
        subprocess.run(["git", "clone", "-q", ROOT, options.folder], check=True)
    os.chdir(options.folder)
    sys.path.insert(0, str(Path.cwd()))
    sys.dont_write_bytecode = False
    os.environ["ANTIYOY_CODEC_CORPUS"] = "absent"
    hypothesis.settings.register_profile("default", phases=["explicit", "generate"])  # No shrinking.
    hypothesis.settings.load_profile("default")

    mutants = json.loads(RESULTS.read_text()) if RESULTS.exists() else sample(options.count, options.seed)
    if any(each["result"] == "untried" for each in mutants):
        if not Path("tests.json").exists():
            in_child(record, TESTS, "tests")
        try_all(mutants, "untried", "tests", options)
    else:
        shutil.copytree(ROOT / "tests", "tests", dirs_exist_ok=True)
        listing = ["git", "ls-files", "--modified", "--others", "tests/*/test_*.py"]
        if changed := subprocess.check_output(listing, text=True).split():
            in_child(record, changed, "changed")
            try_all(mutants, "alive", "changed", options)
    for mutant in mutants:
        if mutant["result"] == "alive":
            print("{}:{}\n  - {}\n  + {}".format(mutant["file"], mutant["line"], *mutant["change"]))
    print(dict(Counter(mutant["result"] for mutant in mutants)))


if __name__ == "__main__":
    main()
