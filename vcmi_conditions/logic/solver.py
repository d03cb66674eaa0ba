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
    """Finds an assignment of the inputs that satisfies the clauses (CDCL, with two watched literals).

    ``literals`` are all that will be in a clause or be read. ``prefer`` lists the first decisions. Without it
    the search starts with the branches of the widest gates, and so refutes those of a wide tree one by one.
    """

    def __init__(
        self, circuit: Circuit, literals: Iterable[int], budget: Budget, prefer: Iterable[int] = ()
    ) -> None:
        self.assignment: set[int] = set()
        self._budget = budget
        self._satisfiable = True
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
        variables = self._encode(circuit, literals)
        gates = sorted(filter(None, map(circuit.gates.get, variables)), key=len, reverse=True)
        branches = [-operand for gate in gates for operand in gate if abs(operand) in circuit.gates]
        self._phase: dict[int, int] = {}
        for literal in (*prefer, *branches, *[-variable for variable in variables]):
            self._phase.setdefault(abs(literal), literal)
        self._rank = {each: rank for rank, each in enumerate(self._phase)}
        self._queue = [(0.0, rank, variable) for variable, rank in self._rank.items()]
        heapify(self._queue)

    def _encode(self, circuit: Circuit, literals: Iterable[int]) -> list[int]:
        """Add the clauses of the gates (Tseitin encoding) and of the thresholds. Returns their variables."""
        variables = list(dict.fromkeys(map(abs, literals)))
        seen = set(variables)
        bounds: defaultdict[Hashable, list[tuple[Any, int]]] = defaultdict(list)
        for variable in variables:
            if variable in circuit.inputs:
                quantity, bound = circuit.inputs[variable]
                bounds[quantity].append((bound, variable))
            elif operands := circuit.gates.get(variable):
                self.add_clause([variable, *[-operand for operand in operands]])
                for operand in operands:
                    self.add_clause([-variable, operand])
                    if abs(operand) not in seen:
                        seen.add(abs(operand))
                        variables.append(abs(operand))
        for scale in bounds.values():
            for (_, lower), (_, higher) in pairwise(sorted(scale)):
                self.add_clause([-higher, lower])
        return variables

    def add_clause(self, clause: list[int]) -> None:
        """Require at least one of these literals to be true."""
        self._budget.spend(_CLAUSE_COST + len(clause))
        self._backtrack(0)
        if not self.assignment.isdisjoint(clause):
            return
        clause = [literal for literal in dict.fromkeys(clause) if -literal not in self.assignment]
        if len(clause) > 1:
            self._watch(clause)
        elif clause:
            self._assign(clause[0], [])
        else:
            self._satisfiable = False

    def is_forced(self, literal: int) -> bool:
        """True if, in the last ``solve``, the literal's value was propagated before any decision."""
        return self._level[abs(literal)] == 0

    def solve(self) -> bool:
        """True if the clauses are satisfiable. If so, ``assignment`` holds the true literals of a model."""
        conflicts, max_conflicts = 0, 100.0
        while self._satisfiable:
            if conflict := self._propagate():
                conflicts += 1
                self._satisfiable = bool(self._decisions)
                if self._satisfiable:
                    self._learn(conflict)
            elif conflicts > max_conflicts:
                conflicts, max_conflicts = 0, max_conflicts * 1.3
                self._backtrack(0)
            elif not self._decide():
                return True
        return False

    def _watch(self, clause: list[int]) -> None:
        self._watchers[clause[0]].append(clause)
        self._watchers[clause[1]].append(clause)

    def _assign(self, literal: int, reason: list[int]) -> None:
        self.assignment.add(literal)
        self._trail.append(literal)
        self._level[abs(literal)] = len(self._decisions)
        self._reason[abs(literal)] = reason

    def _decide(self) -> bool:
        while self._queue:
            priority, _, variable = heappop(self._queue)
            is_free = variable not in self.assignment and -variable not in self.assignment
            if is_free and -priority == self._activity.get(variable, 0.0):
                self._decisions.append(len(self._trail))
                self._assign(self._phase[variable], [])
                return True
        return False

    def _enqueue(self, variable: int) -> None:
        heappush(self._queue, (-self._activity.get(variable, 0.0), self._rank[variable], variable))

    def _backtrack(self, level: int) -> None:
        if level < len(self._decisions):
            self._propagated = self._decisions[level]
            for literal in self._trail[self._propagated :]:
                self.assignment.remove(literal)
                self._phase[abs(literal)] = literal
                self._enqueue(abs(literal))
            del self._trail[self._propagated :], self._decisions[level:]

    def _propagate(self) -> list[int] | None:
        """Assign the literals of unit clauses. Returns the conflicting clause, if there is one."""
        assignment = self.assignment
        while self._propagated < len(self._trail):
            falsified = -self._trail[self._propagated]
            self._propagated += 1
            clauses, self._watchers[falsified] = self._watchers[falsified], []
            self._budget.spend(2 + len(clauses))
            for index, clause in enumerate(clauses):
                if clause[0] == falsified:
                    clause[0], clause[1] = clause[1], falsified
                if clause[0] not in assignment and len(clause) > 2 and self._watch_another(clause):
                    continue
                self._watchers[falsified].append(clause)
                if -clause[0] in assignment:
                    self._watchers[falsified] += clauses[index + 1 :]
                    return clause
                if clause[0] not in assignment:
                    self._assign(clause[0], clause)
        return None

    def _watch_another(self, clause: list[int]) -> bool:
        # Going on from where the last search ended keeps a very wide clause linear.
        size, index = len(clause), self._resume.get(id(clause), 2)
        for tried in range(size - 2):
            if -clause[index] not in self.assignment:
                clause[1], clause[index] = clause[index], clause[1]
                self._watchers[clause[1]].append(clause)
                self._resume[id(clause)] = index
                self._budget.spend(tried // 4)
                return True
            index = index + 1 if index + 1 < size else 2
        self._budget.spend(size // 4)
        return False

    def _learn(self, clause: list[int]) -> None:
        """Learn the clause of a conflict's first unique implication point (UIP), and backjump."""
        seen: set[int] = set()
        earlier: list[int] = []
        unresolved, position = 0, len(self._trail)
        while True:
            self._budget.spend(len(clause))
            for literal in clause:
                if (variable := abs(literal)) not in seen and self._level[variable]:
                    seen.add(variable)
                    if self._level[variable] == len(self._decisions):
                        unresolved += 1
                    else:
                        earlier.append(literal)
            position -= 1
            while abs(self._trail[position]) not in seen:
                position -= 1
            uip = self._trail[position]
            unresolved -= 1
            if not unresolved:
                break
            clause = self._reason[abs(uip)]
        earlier.sort(key=lambda literal: -self._level[abs(literal)])
        learnt = [-uip, *earlier]
        self._backtrack(self._level[abs(earlier[0])] if earlier else 0)
        self._assign(-uip, learnt)
        if earlier and self._bump < 1e200:
            self._bump /= _DECAY
            for variable in seen:
                self._activity[variable] = self._activity.get(variable, 0.0) + self._bump
        else:
            # A branch is settled for good. Its variables must not be decided again before each other branch.
            seen, self._activity, self._bump = set(self._activity), {}, 1.0
        if earlier:
            self._watch(learnt)
        for variable in seen:
            self._enqueue(variable)


def is_satisfiable(circuit: Circuit, literal: int, budget: Budget) -> bool:
    """True if any values of the inputs make the literal true."""
    if abs(literal) not in circuit.gates:
        return literal != -TRUE
    solver = Solver(circuit, [literal], budget)
    solver.add_clause([literal])
    return solver.solve()


def constant_value(circuit: Circuit, literal: int, budget: Budget) -> bool | None:
    """Return the value that a literal always has, or None if it can have either."""
    if not is_satisfiable(circuit, literal, budget):
        return False
    return None if is_satisfiable(circuit, -literal, budget) else True
