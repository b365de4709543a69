"""Boosted trees as arrays. One input of the trees is a linear score that sums up the rare features."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Self

import numpy as np

from ruleit.learning.features import Row
from ruleit.learning.linear import Linear
from ruleit.learning.predictor import Encoded, Floats, Numbers, Predictor, Reason, State, from_margins


@dataclass(frozen=True)
class Forest:
    """Nodes of many trees. A node's two children are neighbours, and a leaf leads to itself."""

    roots: Numbers
    inputs: Numbers  # what each node tests
    thresholds: Floats  # above it, go to the second child
    children: Numbers
    values: Floats  # of an inner node, the mean of its leaves
    depth: int
    baseline: float

    def levels(self, inputs: Floats) -> list[Numbers]:
        """For each depth, the node that each row has reached in each tree."""
        flat, starts = inputs.ravel(), np.arange(len(inputs))[:, None] * inputs.shape[1]
        levels = [self.roots[None, :]]
        for _ in range(self.depth):
            nodes = levels[-1]
            levels.append(
                self.children.take(nodes) + (flat.take(starts + self.inputs.take(nodes)) > self.thresholds.take(nodes))
            )
        return levels

    def margins(self, inputs: Floats) -> Floats:
        margins: Floats = self.baseline + self.values.take(self.levels(inputs)[-1]).sum(axis=1, dtype=np.float64)
        return margins

    def contributions(self, inputs: Floats) -> Floats:
        """For one row, how far the tests on each input moved its margin."""
        path = np.vstack(self.levels(inputs[None, :]))
        moves = np.diff(self.values[path], axis=0).ravel()
        return np.bincount(self.inputs[path[:-1]].ravel(), moves, len(inputs)).astype(np.float64)


def tree_inputs(encoded: Encoded, places: Numbers, margins: Floats) -> Floats:
    """The linear margins, then a 0 or a 1 for each feature that has a place."""
    inputs = np.zeros((encoded.height, max(int(places.max(initial=0)) + 1, margins.shape[1])), dtype=np.float32)
    inputs[encoded.rows, places[encoded.columns]] = 1
    # The features with no place were sent to column 0.
    inputs[:, : margins.shape[1]] = margins
    return inputs


class BoostedTrees(Predictor):
    name = "trees"

    def __init__(self, linear: Linear, places: Numbers, forests: Sequence[Forest]) -> None:
        self.linear = linear
        self.places = places  # for each of the linear model's features, its column among the trees' inputs
        self.forests = forests  # one for each margin

    def _inputs(self, rows: Sequence[Row]) -> Floats:
        encoded = self.linear.vocabulary.encode(rows)
        return tree_inputs(encoded, self.places, self.linear.margins(encoded))

    def probabilities(self, rows: Sequence[Row]) -> Floats:
        inputs = self._inputs(rows)
        return from_margins(np.stack([forest.margins(inputs) for forest in self.forests], axis=1))

    def reasons(self, row: Row, decided: int) -> list[Reason]:
        margin, sign = self.linear.margin_of(decided)
        inputs = self._inputs([row])[0]
        moved = sign * self.forests[margin].contributions(inputs)
        # The trees rise with the linear score about one for one, so its features keep their own weights.
        weights = dict(self.linear.reasons(row, decided))
        for column in np.flatnonzero(self.places).tolist():
            place, name = self.places[column], self.linear.vocabulary.names[column]
            text = name if inputs[place] else f"not: {name}"
            weights[text] = weights.get(text, 0.0) + float(moved[place])
        return [Reason(text, weight) for text, weight in weights.items() if weight]

    def state(self) -> State:
        return {
            "linear": self.linear.state(),
            "places": self.places,
            "forests": [asdict(each) for each in self.forests],
        }

    @classmethod
    def restore(cls, state: Mapping[str, Any]) -> Self:
        return cls(Linear.restore(state["linear"]), state["places"], [Forest(**each) for each in state["forests"]])
