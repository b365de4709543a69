"""Paths along the tree, and tests on a token's place in it."""

from ruleit.analysis.occurrence import ALIGNED, SUPPLIED, TREE
from ruleit.analysis.roles import ALIGNED_ROLE
from ruleit.engine.batch import Batch
from ruleit.engine.paths import Path
from ruleit.engine.tokensets import TokenSet


class Role(Path):
    """From a dependent to its head, by any of some roles: a gather, then a scatter."""

    def __init__(self, *roles: str) -> None:
        super().__init__(needs=frozenset({TREE, ALIGNED} if ALIGNED_ROLE in roles else {TREE}))
        self.roles = roles

    def _travel(self, batch: Batch, slots: int, origin: int) -> int:
        reached = 0
        for role in self.roles:
            if slots and (ends := batch.edges.get(role)):
                arrivals = ends[1 - origin][batch.mask(slots)[ends[origin]]]
                reached |= batch.at(arrivals) if len(arrivals) else 0
        return reached

    def forward(self, batch: Batch, slots: int) -> int:
        return self._travel(batch, slots, 0)

    def backward(self, batch: Batch, slots: int) -> int:
        return self._travel(batch, slots, 1)


class Reversed(Path):
    def __init__(self, path: Path) -> None:
        super().__init__([path])
        self.path = path

    def forward(self, batch: Batch, slots: int) -> int:
        return self.path.backward(batch, slots)

    def backward(self, batch: Batch, slots: int) -> int:
        return self.path.forward(batch, slots)


class Origins(TokenSet):
    """The tokens from which a path leads somewhere."""

    def __init__(self, path: Path) -> None:
        super().__init__([path])
        self.path = path

    def find(self, batch: Batch) -> int:
        return self.path.backward(batch, batch.tokens)


class Annotated(TokenSet):
    """Every token, but only of input that brought its own annotation."""

    def __init__(self) -> None:
        super().__init__(needs=frozenset({SUPPLIED}))

    def find(self, batch: Batch) -> int:
        return batch.tokens
