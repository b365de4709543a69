"""Memory-based learning: nearest neighbours by attribute overlap, as in Weka's IBk and in TiMBL."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array
from scipy.stats import entropy

from ruleit.learning.features import Row
from ruleit.learning.predictor import Examples, Floats, Numbers, Predictor, Reason, State
from ruleit.literature.attributes import Attributes, Condition

EQUAL, INVERSE, SIMILARITY = "equal", "1/distance", "1-distance"
_ROWS_AT_ONCE = 100
# Keeps the vote of an identical neighbour finite.
_NEAREST = 0.001
_TIE = 1e-9


class Memory(Predictor):
    """The k nearest examples vote, with all that tie with the kth. It holds the examples' attributes.

    The distance is the root of the weighted mean of the squared differences: 0 or 1 for a nominal attribute,
    and a share of its range for a numeric one.
    """

    name = "memory"

    def __init__(
        self, attributes: Attributes, weights: Floats, codes: Numbers, targets: Floats, k: int, voting: str
    ) -> None:
        self.attributes = attributes
        self.weights = weights  # of each attribute; they sum to 1
        self.codes, self.targets = codes, targets
        self.k, self.voting = min(k, len(codes)), voting
        self._dense, self._sparse, self._own = self._vectors(codes)
        self._by_value = self._sparse.T.tocsr()

    def _vectors(self, codes: Numbers) -> tuple[Floats, Any, Floats]:
        """Vectors whose Euclidean distances are those wanted, and their squared lengths.

        Two matrix products then give all distances. UNDEF, by far the commonest value, is the origin, and each
        other value lies at 1 from it and from the rest: half along a shared axis, and half along its own.
        """
        is_numeric, sizes = self.attributes.is_numeric, self.attributes.sizes
        dense = np.where(is_numeric, codes / (sizes - 1), (codes > 0) * np.sqrt(0.5)) * np.sqrt(self.weights)
        rows, columns = np.nonzero((codes > 0) & ~is_numeric)
        cells = (np.cumsum(sizes) - sizes)[columns] + codes[rows, columns]
        sparse = csr_array((np.sqrt(self.weights / 2)[columns], (rows, cells)), shape=(len(codes), sizes.sum()))
        return dense, sparse, (dense**2).sum(axis=1) + (sparse**2).sum(axis=1)

    def _votes(self, codes: Numbers) -> Any:
        """For each row, the vote of each example."""
        dense, sparse, own = self._vectors(codes)
        squares = own[:, None] + self._own - 2 * (dense @ self._dense.T + (sparse @ self._by_value).toarray())
        reach = np.partition(squares, self.k - 1, axis=1)[:, self.k - 1 : self.k]
        near = np.nonzero(squares <= reach + _TIE)
        distances = np.sqrt(np.maximum(squares[near].round(12), 0))
        votes = {EQUAL: np.ones_like(distances), INVERSE: 1 / (distances + _NEAREST), SIMILARITY: 1 - distances}
        return csr_array((np.maximum(votes[self.voting], _TIE), near), shape=squares.shape)

    def probabilities(self, rows: Sequence[Row]) -> Floats:
        codes = self.attributes.encode(rows)
        parts = (codes[first : first + _ROWS_AT_ONCE] for first in range(0, len(rows), _ROWS_AT_ONCE))
        totals = np.vstack([self._votes(part) @ self.targets for part in parts])
        shares: Floats = totals / totals.sum(axis=1, keepdims=True)
        return shares

    def reasons(self, row: Row, decided: int) -> list[Reason]:
        """The values shared with the neighbours: for, where those agree with the decision."""
        codes = self.attributes.encode([row])
        votes = self._votes(codes).toarray()[0]
        signed = votes * (2 * self.targets[:, decided] - 1) / votes.sum()
        shared = signed @ (self.codes == codes) * self.weights / self.weights.max()
        return [
            Reason(self.attributes.describe(Condition(at, code, code)), float(shared[at]))
            for at, code in enumerate(codes[0].tolist())
            if code and shared[at]
        ]

    def state(self) -> State:
        plain = {name: getattr(self, name) for name in ("weights", "codes", "targets", "k", "voting")}
        return {"attributes": self.attributes.state()} | plain

    @classmethod
    def restore(cls, state: Mapping[str, Any]) -> Self:
        return cls(**{**state, "attributes": Attributes.restore(state["attributes"])})


def gain_ratios(codes: Numbers, targets: Floats) -> Floats:
    """For each attribute, what it tells of the class, over the entropy of its own values."""
    ratios = []
    for column in codes.T:
        table = np.stack([np.bincount(column, target) for target in targets.T])
        spread = entropy(table.sum(axis=0))
        gain = entropy(table.sum(axis=1)) + spread - entropy(table.ravel())
        ratios.append(max(gain / spread, 0.0) if spread else 0.0)
    return np.array(ratios)


def fit_neighbours(examples: Examples, k: int, voting: str = EQUAL) -> Memory:
    """As IBk: every attribute counts the same."""
    attributes = Attributes.of(examples.rows)
    weights = np.full(len(attributes.names), 1 / len(attributes.names))
    return Memory(attributes, weights, attributes.encode(examples.rows), examples.targets, k, voting)


def fit_weighted_overlap(examples: Examples, k: int) -> Memory:
    """As TiMBL: attributes count by their gain ratio, and every value is a symbol."""
    attributes = Attributes.of(examples.rows, most=None, has_numbers=False)
    codes = attributes.encode(examples.rows)
    ratios = gain_ratios(codes, examples.targets) + _TIE
    return Memory(attributes, ratios / ratios.sum(), codes, examples.targets, k, EQUAL)
