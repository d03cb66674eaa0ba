"""``evaluate`` and ``smallest_changes``: those of the logic, which here also take a game state."""

from vcmi_conditions.errors import require_type
from vcmi_conditions.logic import changes, evaluation
from vcmi_conditions.logic.evaluation import LeafValues
from vcmi_conditions.objectives.outcomes import objective_test
from vcmi_conditions.objectives.state import GameState
from vcmi_conditions.tree import L, Tree


def evaluate(tree: Tree[L], holds: LeafValues[L] | GameState, *, player: str | None = None) -> bool:
    """Return the value of a tree.

    ``holds`` is a function of a leaf, a set of the true leaves, a mapping of leaves to values, or a
    GameState. In a state the tree is tested as a victory of ``player``: by default the first human.
    """
    return evaluation.evaluate(tree, _leaf_values(holds, player))


def smallest_changes(
    tree: Tree[L], holds: LeafValues[L] | GameState, *, limit: int = 20, player: str | None = None
) -> list[dict[L, bool]]:
    """Return up to ``limit`` ways to make the tree true by changing as few of its leaves as possible.

    ``holds`` and ``player`` are as for ``evaluate``. Each way gives the new values of the leaves that change.
    A true tree gives ``[{}]``, and one that can never be true ``[]``.
    Raises ConditionError if the tree is too complex to decide.
    """
    return changes.smallest_changes(tree, _leaf_values(holds, player), limit=limit)


def _leaf_values(holds: LeafValues[L] | GameState, player: str | None) -> LeafValues[L]:
    require_type(player, str | None, "player")
    if isinstance(holds, GameState):
        return objective_test(holds, player)
    if player is not None:
        raise TypeError("player: only a GameState has players")
    return holds
