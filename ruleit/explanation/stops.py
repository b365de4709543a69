"""Where a query runs dry: the longest prefix of its constraints that holds, and what stopped the next one."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

from ruleit.engine import context, paths, solver, trees
from ruleit.engine.batch import Batch
from ruleit.engine.query import TARGET, Constraint, Link, Member, Nested, Query
from ruleit.engine.tokensets import Attribute, WordClass
from ruleit.explanation.tracing import Witness, one_line, wanted

# A Member with one of these stands for a whole claim, such as `verb is passive`.
_CLAIMS = (trees.Origins, trees.Annotated, context.Opening, context.AfterSentenceWith, context.OwnSentence)


def evidence(constraints: Sequence[Constraint]) -> float:
    """About how many particular words these constraints ask for. Gaps and optional parts ask for none."""
    return sum(map(_evidence, constraints))


def _evidence(constraint: Constraint) -> float:
    if not isinstance(constraint, Link) or constraint.origin.element is None:
        return 0.4  # a word in the tree takes a link and a test, and rests on the parser
    return bool(constraint.path.heads()) and any(isinstance(each, WordClass | Attribute) for each in wanted(constraint))


def _part_way(path: paths.Path, batch: Batch, slots: int, is_forward: bool) -> int:
    """The slots that some beginning of the path leads to."""
    if isinstance(path, paths.Remembered):
        return _part_way(path.path, batch, slots, is_forward)
    reached = slots
    if isinstance(path, paths.Choice):
        for branch in path.branches:
            reached |= _part_way(branch, batch, slots, is_forward)
    # A phrase of a list is tested whole, at its head, so its other steps prove nothing.
    elif isinstance(path, paths.Chain) and paths.NEXT not in path.steps:
        for step in path.steps if is_forward else reversed(path.steps):
            reached |= _part_way(step, batch, slots, is_forward)
            slots = (step.forward if is_forward else step.backward)(batch, slots)
    return reached


class Stop:
    """For a query that does not hold, on a batch of one occurrence."""

    def __init__(self, query: Query, batch: Batch) -> None:
        self.query, self.batch = query, batch
        constraints, self._bound = query.constraints, {TARGET: batch.targets}
        count = bisect_left(
            range(1, len(constraints)), True, key=lambda n: not solver.holds(Query(constraints[:n]), batch, self._bound)
        )
        # A captured phrase is several links, which stand or fall together.
        self._failing = [constraints[count]]
        while count and self._is_same_capture(constraints[count - 1], constraints[count]):
            count -= 1
            self._failing.insert(0, constraints[count])
        self.failed = self._failing[0]
        self.held = Query(constraints[:count])

    @staticmethod
    def _is_same_capture(one: Constraint, other: Constraint) -> bool:
        return other.origin.element is not None and ":" in other.origin.text and one.origin[:2] == other.origin[:2]

    @cached_property
    def progress(self) -> tuple[float, float]:
        """More is nearer: what held, then how little is left."""
        held = evidence(self.held.constraints)
        return held, held - evidence(self.query.constraints)

    @cached_property
    def _is_forward(self) -> bool:
        """Elements after the anchor are matched from left to right, and those before it from right to left."""
        origin = self.failed.origin
        anchor = next(each.origin for each in self.query.constraints if each.origin.line == origin.line)
        return (origin.element or 0) >= (anchor.element or 0)

    def _furthest(self, slots: int) -> int:
        return 1 << slots.bit_length() - 1 if self._is_forward else slots & -slots

    @cached_property
    def _boundary(self) -> str | None:
        """The variable at which a sequence stopped."""
        near = self.failed.variables[0 if self._is_forward else -1]
        is_placed = self.failed.origin.element is not None and near in (TARGET, *self.held.variables)
        return near if is_placed else None

    @cached_property
    def witness(self) -> Witness:
        """The binding that got furthest."""
        bound = dict(self._bound)
        if self._boundary and self._boundary != TARGET:
            reached = solver.plan(self.held, self._boundary, frozenset(bound))(self.batch, bound, self.batch.slots)
            bound[self._boundary] = self._furthest(reached)
        return Witness(self.held, self.batch, bound)

    @cached_property
    def _slot(self) -> int | None:
        """The token that stopped it, which may be just outside the sentence."""
        if self._boundary and isinstance(self.failed, Link):
            slots = self.witness.bound[self._boundary]
            if len(self._failing) == 1:
                slots = _part_way(self.failed.path, self.batch, slots, self._is_forward)
            return self._furthest(slots).bit_length() - (1 if self._is_forward else 2)
        if isinstance(self.failed, Member) and not isinstance(self.failed.tokens, _CLAIMS):
            return self.witness.slots.get(self.failed.variables[0])
        return None

    @property
    def token(self) -> int | None:
        return self._slot if self._slot is not None and self._slot >= 0 and self.batch.words[self._slot] else None

    @property
    def stopped_by(self) -> str:
        return one_line(self.failed.origin.text)

    def _where(self) -> str:
        if self.token is not None:
            return f"'{self.batch.words[self.token]}'"
        return f"the {'end' if self._is_forward else 'start'} of the sentence"

    def reason(self, needed: str) -> str:
        """`needed` is how `stopped_by` is to be shown."""
        failed, witness = self.failed, self.witness
        if self._slot is None:
            facts = []
            if isinstance(failed, Nested) and failed.negated and witness.bound.keys() >= set(failed.variables):
                inner = witness.inside(failed)
                facts = [fact for line in inner.lines() for fact in line.facts] if inner else []
            return f"stopped by the condition `{needed}`" + (f": {'; '.join(facts)}" if facts else "")
        if self._boundary and self._slot != witness.slots[self._boundary] - (not self._is_forward):
            return f"stopped at {self._where()}, part of the way through {needed}"
        return f"stopped at {self._where()}, where it needs {needed}"
