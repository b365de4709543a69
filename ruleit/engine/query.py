"""A rule as constraints on variables. Each variable stands for one slot: a token, or a boundary."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ruleit.engine.batch import Batch
from ruleit.engine.node import Node
from ruleit.engine.paths import Path
from ruleit.engine.tokensets import TokenSet

TARGET = "@"

# Variables that are pinned, each to at most one slot of each occurrence.
Bound = dict[str, int]
# Of some slots for one variable, keeps those that are part of a solution.
Plan = Callable[[Batch, Bound, int], int]


class Origin(NamedTuple):
    """Where a constraint was written, for traces."""

    text: str  # the element or condition
    line: str  # the rule's whole line
    element: int | None = None  # its number in a sequence
    is_veto: bool = False  # it is a whole `unless` line


class Constraint(Node):
    variables: tuple[str, ...]
    origin: Origin


class Member(Constraint):
    """A variable is in a set."""

    def __init__(self, variable: str, tokens: TokenSet, origin: Origin) -> None:
        super().__init__([tokens])
        self.variables, self.tokens, self.origin = (variable,), tokens, origin


class Link(Constraint):
    """A path leads from one variable to another."""

    def __init__(self, start: str, path: Path, end: str, origin: Origin) -> None:
        super().__init__([path])
        self.variables, self.path, self.origin = (start, end), path, origin


class Query(Node):
    """Holds when some binding of its variables meets every constraint."""

    def __init__(self, constraints: Sequence[Constraint]) -> None:
        super().__init__(constraints)
        self.constraints = constraints
        self.variables = tuple(dict.fromkeys(name for each in constraints for name in each.variables))
        self.plans: dict[tuple[str, frozenset[str]], Plan] = {}


class Nested(Constraint):
    """One of some queries holds, or if negated none does. Their other variables are their own."""

    def __init__(self, queries: Sequence[Query], shared: Sequence[str], negated: bool, origin: Origin) -> None:
        super().__init__(queries)
        self.queries, self.negated, self.origin = queries, negated, origin
        self.variables = tuple(shared) or (TARGET,)
