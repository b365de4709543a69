"""A weight for each feature and class."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np

from ruleit.learning.features import Row
from ruleit.learning.predictor import Encoded, Floats, Predictor, Reason, State, Vocabulary, from_margins


class Linear(Predictor):
    """Logistic regression of each class against the rest, or with two classes of the first."""

    name = "linear"

    def __init__(self, names: Sequence[str], weights: Floats, biases: Floats) -> None:
        self.vocabulary = Vocabulary(names)
        self.weights = weights  # a row for each margin
        self.biases = biases

    def margins(self, encoded: Encoded) -> Floats:
        sums = [np.bincount(encoded.rows, each[encoded.columns], encoded.height) for each in self.weights]
        margins: Floats = np.stack(sums, axis=1) + self.biases
        return margins

    def probabilities(self, rows: Sequence[Row]) -> Floats:
        return from_margins(self.margins(self.vocabulary.encode(rows)))

    def margin_of(self, decided: int) -> tuple[int, int]:
        """The margin that speaks of a class, and its sign."""
        return (decided, 1) if len(self.biases) > 1 else (0, -1 if decided else 1)

    def reasons(self, row: Row, decided: int) -> list[Reason]:
        margin, sign = self.margin_of(decided)
        columns = self.vocabulary.encode([row]).columns.tolist()
        return [Reason(self.vocabulary.names[at], sign * float(self.weights[margin, at])) for at in columns]

    def state(self) -> State:
        return {"names": list(self.vocabulary.names), "weights": self.weights, "biases": self.biases}

    @classmethod
    def restore(cls, state: Mapping[str, Any]) -> Self:
        return cls(state["names"], state["weights"], state["biases"])
