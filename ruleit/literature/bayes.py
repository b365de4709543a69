"""A Bayesian network classifier. Every attribute is observed, so inference is a product of table entries."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np

from ruleit.learning.features import Row
from ruleit.learning.predictor import Examples, Floats, Numbers, Predictor, Reason, State
from ruleit.literature.attributes import Attributes, Condition


class BayesianNetwork(Predictor):
    """The class is a parent of every attribute. With no other parents, this is naive Bayes."""

    name = "bayesian network"

    def __init__(
        self, attributes: Attributes, parents: Sequence[Sequence[int]], prior: Floats, tables: Sequence[Floats]
    ) -> None:
        self.attributes = attributes
        self.parents = parents
        self.prior = prior  # this and the tables hold logarithms
        self.tables = tables  # for each attribute, indexed by its parents' codes, its own code, and the class

    def _evidence(self, codes: Numbers) -> list[Floats]:
        return [table[tuple(codes.T[[*self.parents[at], at]])] for at, table in enumerate(self.tables)]

    def probabilities(self, rows: Sequence[Row]) -> Floats:
        joint = self.prior + np.sum(self._evidence(self.attributes.encode(rows)), axis=0)
        posterior: Floats = np.exp(joint - np.logaddexp.reduce(joint, axis=1, keepdims=True))
        return posterior

    def reasons(self, row: Row, decided: int) -> list[Reason]:
        codes = self.attributes.encode([row])
        return [
            Reason(self.attributes.describe(Condition(at, code, code)), logs[decided] - np.delete(logs, decided).max())
            for at, (code, [logs]) in enumerate(zip(codes[0].tolist(), self._evidence(codes), strict=True))
        ]

    def state(self) -> State:
        plain = {name: getattr(self, name) for name in ("parents", "prior", "tables")}
        return {"attributes": self.attributes.state()} | plain

    @classmethod
    def restore(cls, state: Mapping[str, Any]) -> Self:
        return cls(Attributes.restore(state["attributes"]), state["parents"], state["prior"], state["tables"])


def fit_network(examples: Examples, arcs: Mapping[str, Sequence[str]], smoothing: float = 1.0) -> BayesianNetwork:
    """`arcs` gives attributes their parents beside the class. `smoothing` is added to every count."""
    attributes = Attributes.of(examples.rows, has_numbers=False)
    codes, names = attributes.encode(examples.rows), attributes.names
    parents = [[names.index(parent) for parent in arcs.get(name, ()) if parent in names] for name in names]
    tables = []
    for at, own in enumerate(parents):
        counts = np.full([*attributes.sizes[[*own, at]], examples.targets.shape[1]], float(smoothing))
        np.add.at(counts, tuple(codes.T[[*own, at]]), examples.targets)
        tables.append(np.log(counts / counts.sum(axis=-2, keepdims=True)))
    return BayesianNetwork(attributes, parents, np.log(examples.targets.mean(axis=0)), tables)
