"""Solves queries by narrowing sets: outward from one variable, then back.

That is exact while the free variables form no cycle. Where they do, one of them is pinned to each of its
candidates in turn, in all occurrences at once, which breaks the cycle. Nothing backtracks.
"""

from collections.abc import Iterable, Sequence

from ruleit.engine.batch import Batch
from ruleit.engine.query import TARGET, Bound, Constraint, Link, Member, Nested, Plan, Query
from ruleit.engine.tokensets import TokenSet

_TARGET_ONLY = frozenset({TARGET})


def matches(query: Query, batch: Batch, targets: int) -> int:
    """Those of `targets` for which the query holds."""
    return targets and plan(query, TARGET, _TARGET_ONLY)(batch, {TARGET: targets}, targets)


def holds(query: Query, batch: Batch, bound: Bound) -> int:
    """The targets for which the query holds with these variables pinned."""
    return plan(query, TARGET, frozenset(bound))(batch, bound, bound[TARGET])


def witness(query: Query, batch: Batch, bound: Bound, variables: Iterable[str]) -> Bound:
    """Where the query holds for every bound target, pin each variable in turn as near the target as it can be."""
    bound = dict(bound)
    everywhere, count = batch.spread(bound[TARGET]), bound[TARGET].bit_count()
    for variable in variables:
        if variable not in bound:
            slots = plan(query, variable, frozenset(bound))(batch, bound, everywhere)
            bound[variable] = slots if slots.bit_count() == count else batch.nearest(slots)
    return bound


def pinnings(query: Query, pinned: frozenset[str] = _TARGET_ONLY) -> int:
    """How many variables have to be pinned inside one another. The time grows as a power of this."""
    if cyclic := _cyclic(query, pinned):
        return 1 + pinnings(query, pinned | {_pivot(cyclic, pinned)})
    nested = [inner for each in query.constraints if isinstance(each, Nested) for inner in each.queries]
    return max((pinnings(inner, pinned) for inner in nested), default=0)


def plan(query: Query, root: str, pinned: frozenset[str]) -> Plan:
    if (found := query.plans.get((root, pinned))) is None:
        cyclic = _cyclic(query, pinned)
        found = _enumerating(query, root, pinned, cyclic) if cyclic else _Planner(query, pinned).whole(root)
        query.plans[root, pinned] = found
    return found


class Satisfying(TokenSet):
    """The tokens that meet a query of their own, such as `(VERB that has no object)`."""

    def __init__(self, query: Query, variable: str) -> None:
        super().__init__([query])
        self.query, self.variable = query, variable

    def find(self, batch: Batch) -> int:
        return plan(self.query, self.variable, _TARGET_ONLY)(batch, {TARGET: batch.targets}, batch.tokens)


def _cyclic(query: Query, pinned: frozenset[str]) -> list[Constraint]:
    """The constraints that keep the free variables from forming a forest."""
    parent: dict[str, str] = {}

    def component(variable: str) -> str:
        while variable in parent:
            variable = parent[variable]
        return variable

    cyclic = []
    for constraint in query.constraints:
        free = [variable for variable in constraint.variables if variable not in pinned]
        if len(free) > 1:
            one, other = component(free[0]), component(free[1])
            if one == other or isinstance(constraint, Nested):
                cyclic.append(constraint)
            else:
                parent[other] = one
    return cyclic


def _pivot(cyclic: Sequence[Constraint], pinned: frozenset[str]) -> str:
    free = [variable for constraint in cyclic for variable in constraint.variables if variable not in pinned]
    return max(free, key=free.count)


def _enumerating(query: Query, root: str, pinned: frozenset[str], cyclic: Sequence[Constraint]) -> Plan:
    pivot = _pivot(cyclic, pinned)
    relaxed = plan(Query([each for each in query.constraints if each not in cyclic]), pivot, pinned)
    exact = plan(query, root, pinned | {pivot})

    def run(batch: Batch, bound: Bound, slots: int) -> int:
        candidates = relaxed(batch, bound, slots if pivot == root else batch.spread(slots))
        unsolved = slots
        while candidates:
            choice = batch.nearest(candidates)
            trying = unsolved & (choice if pivot == root else batch.spread(choice))
            unsolved ^= trying and exact(batch, bound | {pivot: choice}, trying)
            candidates &= ~choice & batch.spread(unsolved)
        return slots ^ unsolved

    return run


def _in_turn(steps: Sequence[Plan]) -> Plan:
    if len(steps) == 1:
        return steps[0]

    def run(batch: Batch, bound: Bound, slots: int) -> int:
        for step in steps:
            if not (slots := step(batch, bound, slots)):
                break
        return slots

    return run


class _Planner:
    """Turns a query without cycles into nested functions, using each constraint once."""

    def __init__(self, query: Query, pinned: frozenset[str]) -> None:
        self.pinned = pinned
        self.unused = list(query.constraints)

    def whole(self, root: str) -> Plan:
        steps = self._steps(root)
        while self.unused:
            variables = self.unused[0].variables
            steps.append(self._elsewhere(next((v for v in variables if v not in self.pinned), variables[0])))
        return _in_turn(steps)

    def _belongs(self, constraint: Constraint, variable: str) -> bool:
        if isinstance(constraint, Nested) and variable in self.pinned:
            return variable in constraint.variables and self.pinned.issuperset(constraint.variables)
        return variable in constraint.variables

    def _steps(self, variable: str, one_way: bool = False) -> list[Plan]:
        """With `one_way`, the caller asks only in which occurrences a slot survives, so any slot of those will do."""
        steps = []
        while mine := [constraint for constraint in self.unused if self._belongs(constraint, variable)]:
            # Cheap tests first. Vetoes seldom apply, so they come last, unless a link has to.
            constraint = min(
                mine, key=lambda each: (isinstance(each, Link if one_way else Nested), isinstance(each, Link | Nested))
            )
            self.unused.remove(constraint)
            if isinstance(constraint, Member):
                steps.append(_member(constraint.tokens))
            elif isinstance(constraint, Link):
                steps.append(self._link(constraint, variable, one_way and len(mine) == 1))
            elif isinstance(constraint, Nested):
                steps.append(self._nested(constraint, variable))
        return steps

    def _link(self, link: Link, variable: str, one_way: bool) -> Plan:
        start, other = link.variables
        out, back = link.path.forward, link.path.backward
        if start != variable:
            other, out, back = start, back, out
        if other in self.pinned:
            return lambda batch, bound, slots: slots & back(batch, bound[other])
        # A pinned variable has one slot in an occurrence, so there is no need to walk back to learn which.
        is_pinned = variable in self.pinned
        beyond = _in_turn(self._steps(other, one_way or is_pinned))

        def run(batch: Batch, bound: Bound, slots: int) -> int:
            reached = out(batch, slots)
            reached = reached and beyond(batch, bound, reached)
            if one_way or not reached:
                return reached
            return slots & (batch.spread(reached) if is_pinned else back(batch, reached))

        return run

    def _nested(self, nested: Nested, variable: str) -> Plan:
        plans = [plan(query, variable, self.pinned) for query in nested.queries]

        def run(batch: Batch, bound: Bound, slots: int) -> int:
            failing = slots
            for each in plans:
                failing ^= failing and each(batch, bound, failing)
            return failing if nested.negated else slots ^ failing

        return run

    def _elsewhere(self, variable: str) -> Plan:
        """Constraints that do not touch the root still have to hold in the same occurrence."""
        there = _in_turn(self._steps(variable))

        def run(batch: Batch, bound: Bound, slots: int) -> int:
            here = batch.spread(slots) & bound.get(variable, batch.slots)
            return slots & batch.spread(here and there(batch, bound, here))

        return run


def _member(tokens: TokenSet) -> Plan:
    return lambda batch, bound, slots: slots & batch.sets[tokens]
