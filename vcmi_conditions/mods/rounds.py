"""One pass of the engine's resolver: rounds through a list of mods, until a round decides nothing."""

from collections import defaultdict
from collections.abc import Container, Mapping
from heapq import heappop, heappush

from vcmi_conditions.mods.manifest import Manifest


class Rounds:
    """The result of one pass. The ``unfit`` mods fail as soon as they are looked at.

    The engine looks at every undecided mod in every round. A mod's verdict can change only once the mod that
    it waits for is decided, so here it is looked at again only then.
    """

    def __init__(self, mods: Mapping[str, Manifest], unfit: Container[str]) -> None:
        self.mods = mods
        self.loaded: dict[str, None] = {}
        """The mods that load, in order."""
        self.round_of: dict[str, int] = {}
        """The round in which each mod loads or fails, in order. The other mods wait for ever."""
        self.lost_to: dict[str, list[str]] = {}
        """For each mod that fails by a conflict, the mods of earlier rounds that it conflicts with."""
        self._unfit = unfit
        self._rivals = {name: list(mod.conflicts) for name, mod in mods.items()}
        for name, mod in mods.items():
            for other in filter(mods.__contains__, mod.conflicts):
                self._rivals[other].append(name)
        # What each mod may yet have to wait for, with the bytewise first at the end.
        self._depends = {name: sorted({"core", *mod.needs}, reverse=True) for name, mod in mods.items()}
        self._depends["core"] = []
        self._soft_depends = {name: list(mod.soft_depends) for name, mod in mods.items()}
        self._run()

    def _run(self) -> None:
        waiting_for: defaultdict[str, list[str]] = defaultdict(list)
        queue = [(1, name) for name in sorted(self.mods)]
        while queue:
            number, name = heappop(queue)
            awaited = self._look_at(name, number)
            if awaited is None:
                self.round_of[name] = number
                for other in waiting_for.pop(name, ()):
                    heappush(queue, (number if other > name else number + 1, other))
            elif awaited in self.round_of:
                heappush(queue, (number + 1, name))
            else:
                waiting_for[awaited].append(name)

    def _look_at(self, name: str, number: int) -> str | None:
        """Let a mod load or fail in this round; or return the mod that it waits for."""

        def was_undecided(other: str) -> bool:
            return other in self.mods and self.round_of.get(other, number) == number

        if name in self._unfit:
            return None
        depends, soft_depends = self._depends[name], self._soft_depends[name]
        while depends and depends[-1] in self.loaded:
            depends.pop()
        if depends:
            return depends[-1] if was_undecided(depends[-1]) else None
        while soft_depends and not was_undecided(soft_depends[-1]):
            soft_depends.pop()
        if soft_depends:
            return soft_depends[-1]
        if earlier := [each for each in self._rivals[name] if self.round_of.get(each, number) < number]:
            self.lost_to[name] = list(dict.fromkeys(earlier))
        else:
            self.loaded[name] = None
        return None
