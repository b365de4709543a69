"""What every fitted learner can do without scikit-learn."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ruleit.learning.features import Row

Floats = NDArray[np.floating[Any]]
Numbers = NDArray[np.integer[Any]]
# JSON values and numpy arrays, in nested dicts and lists.
State = dict[str, Any]


class Reason(NamedTuple):
    """A feature or a neighbour, and how far it spoke for the decision; against it if negative."""

    text: str
    weight: float


class Predictor(ABC):
    name: ClassVar[str]

    @abstractmethod
    def probabilities(self, rows: Sequence[Row]) -> Floats:
        """A row of probabilities for each row, with a column for each class."""

    @abstractmethod
    def reasons(self, row: Row, decided: int) -> list[Reason]:
        """What spoke for and against the class `decided`."""

    @abstractmethod
    def state(self) -> State: ...

    @classmethod
    @abstractmethod
    def restore(cls, state: Mapping[str, Any]) -> Self: ...


@dataclass(frozen=True)
class Examples:
    """What a learner is fitted to."""

    rows: Sequence[Row]
    targets: Floats  # a row of class probabilities for each; one-hot where people did the labelling
    weights: Floats
    folds: Numbers  # from 0; a document is in one fold, and model-labelled ones in any

    def subset(self, chosen: NDArray[np.bool_]) -> "Examples":
        rows = [self.rows[number] for number in np.flatnonzero(chosen).tolist()]
        return Examples(rows, self.targets[chosen], self.weights[chosen], self.folds[chosen])


Learner = Callable[[Examples], Predictor]


class Encoded(NamedTuple):
    """The rows' known features: feature `columns[n]` is in row `rows[n]`, once."""

    rows: Numbers
    columns: Numbers
    height: int  # how many rows


class Vocabulary:
    """Gives each known feature a column."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self._columns = dict(zip(names, range(len(names)), strict=True))

    def encode(self, rows: Sequence[Row]) -> Encoded:
        lengths = list(map(len, rows))
        numbers = map(self._columns.get, chain.from_iterable(rows), repeat(-1))
        columns = np.fromiter(numbers, dtype=np.intp, count=sum(lengths))
        width = max(len(self.names), 1)
        cells = np.sort((np.repeat(np.arange(len(rows)) * width, lengths) + columns)[columns >= 0])
        owners, columns = np.divmod(cells[np.diff(cells, prepend=-1) > 0], width)
        return Encoded(owners, columns, len(rows))


def sigmoid(margins: Floats) -> Floats:
    squashed: Floats = 1 / (1 + np.exp(-np.clip(margins, -30, 30)))
    return squashed


def logit(probabilities: Floats) -> Floats:
    clipped = np.clip(probabilities, 1e-6, 1 - 1e-6)
    odds: Floats = np.log(clipped / (1 - clipped))
    return odds


def from_margins(margins: Floats) -> Floats:
    """Class probabilities from each class's log-odds against the rest. Two classes need only the first's."""
    each = sigmoid(margins)
    normalised: Floats = np.hstack([each, 1 - each]) if each.shape[1] == 1 else each / each.sum(axis=1, keepdims=True)
    return normalised
