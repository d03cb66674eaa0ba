"""A small clause-learning satisfiability solver over a circuit, and the bound on the work of a search."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from heapq import heapify, heappop, heappush
from itertools import pairwise
from typing import Any

from vcmi_conditions.errors import TOO_COMPLEX, ConditionError
from vcmi_conditions.logic.circuit import TRUE, Circuit

DEFAULT_STEPS = 3_000_000
"""A few seconds. Steps are counted rather than timed so that every machine gives the same answer."""

_STEPS_PER_NODE = 60


class TooComplexError(ConditionError):
    """A search ran out of steps."""


class Budget:
    """The steps that are left for one question. More ``nodes`` give more, so size alone stops no search."""

    def __init__(self, steps: int = DEFAULT_STEPS, *, nodes: int = 0) -> None:
        self._left = steps + nodes * _STEPS_PER_NODE

    def spend(self, steps: int) -> None:
        """Count work done, and raise once there has been too much."""
        self._left -= steps
        if self._left < 0:
            message = "this is too complex to decide: too many of its parts depend on one another"
            raise TooComplexError(TOO_COMPLEX.error(message).diagnostics)


_DECAY = 0.95
_CLAUSE_COST = 4


class Solver:
    """Finds values for the inputs that turn on the required signals.

    ``signals`` are all that will be required or read. ``prefer`` lists signals to try first; without it the
    search starts with the branches of the widest gates, and so refutes those of a wide tree one by one.
    """

    def __init__(
        self, circuit: Circuit, signals: Iterable[int], budget: Budget, prefer: Iterable[int] = ()
    ) -> None:
        self.on: set[int] = set()
        self._budget = budget
        self._possible = True
        self._watchers: defaultdict[int, list[list[int]]] = defaultdict(list)
        self._resume: dict[int, int] = {}
        self._trail: list[int] = []
        self._propagated = 0
        self._decisions: list[int] = []
        self._level: dict[int, int] = {}
        self._reason: dict[int, list[int]] = {}
        self._activity: dict[int, float] = {}
        self._bump = 1.0
        self._assign(TRUE, [])
        variables = self._encode(circuit, signals)
        gates = sorted(filter(None, map(circuit.gates.get, variables)), key=len, reverse=True)
        branches = [-operand for gate in gates for operand in gate if abs(operand) in circuit.gates]
        self._phase: dict[int, int] = {}
        for signal in (*prefer, *branches, *[-variable for variable in variables]):
            self._phase.setdefault(abs(signal), signal)
        self._rank = {each: rank for rank, each in enumerate(self._phase)}
        self._queue = [(0.0, rank, variable) for variable, rank in self._rank.items()]
        heapify(self._queue)

    def _encode(self, circuit: Circuit, signals: Iterable[int]) -> list[int]:
        """State what the gates and thresholds mean. Returns their variables."""
        variables = list(dict.fromkeys(map(abs, signals)))
        seen = set(variables)
        bounds: defaultdict[Hashable, list[tuple[Any, int]]] = defaultdict(list)
        for variable in variables:
            if variable in circuit.inputs:
                quantity, bound = circuit.inputs[variable]
                bounds[quantity].append((bound, variable))
            elif operands := circuit.gates.get(variable):
                self.require([variable, *[-operand for operand in operands]])
                for operand in operands:
                    self.require([-variable, operand])
                    if abs(operand) not in seen:
                        seen.add(abs(operand))
                        variables.append(abs(operand))
        for scale in bounds.values():
            for (_, lower), (_, higher) in pairwise(sorted(scale)):
                self.require([-higher, lower])
        return variables

    def require(self, clause: list[int]) -> None:
        """Require at least one of these signals to be on."""
        self._budget.spend(_CLAUSE_COST + len(clause))
        self._undo_to(0)
        if not self.on.isdisjoint(clause):
            return
        clause = [signal for signal in dict.fromkeys(clause) if -signal not in self.on]
        if len(clause) > 1:
            self._watch(clause)
        elif clause:
            self._assign(clause[0], [])
        else:
            self._possible = False

    def is_forced(self, signal: int) -> bool:
        """True if, in the last ``solve``, the signal's value followed without any guess."""
        return self._level[abs(signal)] == 0

    def solve(self) -> bool:
        """True if the requirements can be met. If so, ``on`` holds a way."""
        conflicts, patience = 0, 100.0
        while self._possible:
            if conflict := self._propagate():
                conflicts += 1
                self._possible = bool(self._decisions)
                if self._possible:
                    self._learn(conflict)
            elif conflicts > patience:
                conflicts, patience = 0, patience * 1.3
                self._undo_to(0)
            elif not self._decide():
                return True
        return False

    def _watch(self, clause: list[int]) -> None:
        self._watchers[clause[0]].append(clause)
        self._watchers[clause[1]].append(clause)

    def _assign(self, signal: int, reason: list[int]) -> None:
        self.on.add(signal)
        self._trail.append(signal)
        self._level[abs(signal)] = len(self._decisions)
        self._reason[abs(signal)] = reason

    def _decide(self) -> bool:
        while self._queue:
            priority, _, variable = heappop(self._queue)
            is_free = variable not in self.on and -variable not in self.on
            if is_free and -priority == self._activity.get(variable, 0.0):
                self._decisions.append(len(self._trail))
                self._assign(self._phase[variable], [])
                return True
        return False

    def _enqueue(self, variable: int) -> None:
        heappush(self._queue, (-self._activity.get(variable, 0.0), self._rank[variable], variable))

    def _undo_to(self, level: int) -> None:
        if level < len(self._decisions):
            self._propagated = self._decisions[level]
            for signal in self._trail[self._propagated :]:
                self.on.remove(signal)
                self._phase[abs(signal)] = signal
                self._enqueue(abs(signal))
            del self._trail[self._propagated :], self._decisions[level:]

    def _propagate(self) -> list[int] | None:
        """Turn on what is implied. Returns a clause that can no longer be met, if there is one."""
        on = self.on
        while self._propagated < len(self._trail):
            off = -self._trail[self._propagated]
            self._propagated += 1
            clauses, self._watchers[off] = self._watchers[off], []
            self._budget.spend(2 + len(clauses))
            for index, clause in enumerate(clauses):
                if clause[0] == off:
                    clause[0], clause[1] = clause[1], off
                if clause[0] not in on and len(clause) > 2 and self._watch_another(clause):
                    continue
                self._watchers[off].append(clause)
                if -clause[0] in on:
                    self._watchers[off] += clauses[index + 1 :]
                    return clause
                if clause[0] not in on:
                    self._assign(clause[0], clause)
        return None

    def _watch_another(self, clause: list[int]) -> bool:
        # Going on from where the last search ended keeps a very wide clause linear.
        size, index = len(clause), self._resume.get(id(clause), 2)
        for tried in range(size - 2):
            if -clause[index] not in self.on:
                clause[1], clause[index] = clause[index], clause[1]
                self._watchers[clause[1]].append(clause)
                self._resume[id(clause)] = index
                self._budget.spend(tried // 4)
                return True
            index = index + 1 if index + 1 < size else 2
        self._budget.spend(size // 4)
        return False

    def _learn(self, clause: list[int]) -> None:
        """Trace a conflict back to its one cause at the last guess, and rule that cause out."""
        seen: set[int] = set()
        earlier: list[int] = []
        unresolved, position = 0, len(self._trail)
        while True:
            self._budget.spend(len(clause))
            for signal in clause:
                if (variable := abs(signal)) not in seen and self._level[variable]:
                    seen.add(variable)
                    if self._level[variable] == len(self._decisions):
                        unresolved += 1
                    else:
                        earlier.append(signal)
            position -= 1
            while abs(self._trail[position]) not in seen:
                position -= 1
            cause = self._trail[position]
            unresolved -= 1
            if not unresolved:
                break
            clause = self._reason[abs(cause)]
        earlier.sort(key=lambda signal: -self._level[abs(signal)])
        learnt = [-cause, *earlier]
        self._undo_to(self._level[abs(earlier[0])] if earlier else 0)
        self._assign(-cause, learnt)
        if earlier and self._bump < 1e200:
            self._bump /= _DECAY
            for variable in seen:
                self._activity[variable] = self._activity.get(variable, 0.0) + self._bump
        else:
            # A branch is settled for good. Its variables must not be guessed again before each other branch.
            seen, self._activity, self._bump = set(self._activity), {}, 1.0
        if earlier:
            self._watch(learnt)
        for variable in seen:
            self._enqueue(variable)


def can_hold(circuit: Circuit, signal: int, budget: Budget) -> bool:
    """True if any values of the inputs turn the signal on."""
    if abs(signal) not in circuit.gates:
        return signal != -TRUE
    solver = Solver(circuit, [signal], budget)
    solver.require([signal])
    return solver.solve()


def constant_value(circuit: Circuit, signal: int, budget: Budget) -> bool | None:
    """Return the value that a signal always has, or None if it can have either."""
    if not can_hold(circuit, signal, budget):
        return False
    return None if can_hold(circuit, -signal, budget) else True
