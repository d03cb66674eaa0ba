import copy
import pickle

import pytest

from antiyoy_codec.generators import load
from tests.paths import FIXTURES


@pytest.fixture(params=["terrain", "world"])
def tile_map(request):
    return load(FIXTURES / "generators" / f"{request.param}-v1.json")


def test_a_copy_is_equal_and_as_frozen(tile_map):
    for other in (pickle.loads(pickle.dumps(tile_map)), copy.deepcopy(tile_map)):
        assert (other, hash(other)) == (tile_map, hash(tile_map))
        assert not other.tiles.flags.writeable


def test_there_is_no_tile_beyond_an_edge(tile_map):
    width, height = tile_map.width, tile_map.height
    assert tile_map.at(width - 1, height - 1).symbol == tile_map.rows()[-1][-1]
    for x, y in ((-1, 0), (0, -1), (width, 0), (0, height)):
        with pytest.raises(IndexError, match=f"no tile at {x}, {y}"):
            tile_map.at(x, y)
