import os
import subprocess
import sys
import tracemalloc

import pytest

from antiyoy_codec.generators import terrain, world

CAPPED = """
import resource, sys
from antiyoy_codec.generators.{kind} import generate_{kind}
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
try:
    generate_{kind}(8192, 8192, seed=1, progress=lambda *_: sys.exit("the build began"))
except MemoryError as error:
    print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
@pytest.mark.parametrize("kind", ["terrain", "world"])
def test_a_map_that_cannot_fit_is_refused_before_the_first_stage(kind):
    command = [sys.executable, "-c", CAPPED.format(kind=kind)]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # Each thread would take a part of the cap.
    result = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert result.stdout.startswith("a 8192x8192 map needs over"), result.stderr


@pytest.mark.parametrize(
    ("package", "build"),
    [
        (terrain, lambda side: terrain.generate_terrain(side, side, seed=1, water_level=1)),
        (world, lambda side: world.generate_world(side, side, {"large.count": 0, "medium.count": 0}, seed=1)),
    ],
)
def test_no_more_is_demanded_than_the_lightest_build_takes(monkeypatch, package, build):
    build(30)  # So that imports are not counted.
    demands = []
    monkeypatch.setattr(package.recipe, "require_memory", lambda x, y, each: demands.append(x * y * each))
    tracemalloc.start()
    try:
        build(1000)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak / 2 < demands[0] <= peak
