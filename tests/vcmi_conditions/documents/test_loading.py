import pytest

import vcmi_conditions as vc


@pytest.mark.parametrize(
    "leaf", [vc.Leaf("age", {"minimum": 18}), vc.Leaf("at", {"value": 1, "position": [1, 2]})]
)
def test_a_leaf_that_only_looks_like_one_of_the_engines_is_a_plain_one(leaf):
    assert vc.loads(vc.dumps(leaf)) == vc.from_json(vc.to_json(leaf)) == leaf
