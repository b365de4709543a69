"""k nearest neighbours, by the cosine between rows of weighted features."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np

from ruleit.learning.features import Row
from ruleit.learning.predictor import Floats, Numbers, Predictor, Reason, State, Vocabulary

_ROWS_AT_ONCE = 100


class Neighbours(Predictor):
    """It holds the examples' features, and so some of their words."""

    name = "knn"

    def __init__(
        self, names: Sequence[str], weights: Floats, columns: Numbers, starts: Numbers, targets: Floats, k: int
    ) -> None:
        self.vocabulary = Vocabulary(names)
        self.weights = weights  # of each feature
        self.columns, self.starts = (columns, starts)  # example n has the features columns[starts[n]:starts[n + 1]]
        self.targets = targets
        self.k = k
        self.examples = self._unit_vectors(np.repeat(np.arange(len(targets)), np.diff(starts)), columns, len(targets))
        self._by_feature = self.examples.T.tocsr()

    def _unit_vectors(self, rows: Numbers, columns: Numbers, count: int) -> Any:
        from scipy.sparse import csr_array

        values = self.weights[columns].astype(np.float64)
        lengths = np.sqrt(np.bincount(rows, values**2, count))
        return csr_array((values / np.maximum(lengths[rows], 1e-12), (rows, columns)), shape=(count, len(self.weights)))

    def vectors(self, rows: Sequence[Row]) -> Any:
        return self._unit_vectors(*self.vocabulary.encode(rows))

    def _nearest(self, vectors: Any) -> Numbers:
        similarities = (vectors @ self._by_feature).toarray()
        return np.argpartition(-similarities, self.k - 1, axis=1)[:, : self.k]

    def probabilities(self, rows: Sequence[Row]) -> Floats:
        parts = (rows[first : first + _ROWS_AT_ONCE] for first in range(0, len(rows), _ROWS_AT_ONCE))
        return np.vstack([self.targets[self._nearest(self.vectors(part))].mean(axis=1) for part in parts])

    def reasons(self, row: Row, decided: int) -> list[Reason]:
        """The features shared with the neighbours: for, where those agree with the decision."""
        vector = self.vectors([row])
        nearest = self._nearest(vector)[0]
        votes = 2 * self.targets[nearest, decided] - 1
        shared = (self.examples[nearest].T @ votes) * vector.toarray()[0]
        return [Reason(self.vocabulary.names[at], float(shared[at])) for at in np.flatnonzero(shared).tolist()]

    def state(self) -> State:
        arrays = {name: getattr(self, name) for name in ("weights", "columns", "starts", "targets", "k")}
        return {"names": list(self.vocabulary.names)} | arrays

    @classmethod
    def restore(cls, state: Mapping[str, Any]) -> Self:
        return cls(**state)
