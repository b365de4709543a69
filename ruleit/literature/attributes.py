"""Rows as a table of small integers, with a column for each attribute, as Weka and TiMBL have them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ruleit.learning.features import Row
from ruleit.learning.predictor import Numbers
from ruleit.memo import Memo

UNDEFINED, RARE = "UNDEF", "*"
# Ends the name of an attribute whose values are whole numbers from 0, as in "word_number#=3".
NUMERIC = "#"
MOST_VALUES = 200


class Condition(NamedTuple):
    """An attribute's code is from `low` to `high`; or if negated, is not."""

    attribute: int
    low: int
    high: int
    negated: bool = False


def conditions_met(codes: Numbers, conditions: Numbers) -> NDArray[np.bool_]:
    """For each row of codes, which of the conditions it meets."""
    attributes, low, high, negated = conditions.reshape(-1, len(Condition._fields)).T
    tested = codes[:, attributes]
    met: NDArray[np.bool_] = ((low <= tested) & (tested <= high)) != negated.astype(np.bool_)
    return met


class Attributes:
    """A value's code is its place in `values`.

    A nominal attribute has UNDEF, then * for rare and unseen values, then the rest. A numeric one has its
    numbers, then UNDEF, so that "no noun follows" lies beyond every distance.
    """

    def __init__(self, values: Mapping[str, Sequence[str]]) -> None:
        self.names = list(values)
        self.values = [list(each) for each in values.values()]
        self.sizes = np.array([len(each) for each in self.values], dtype=np.intp)
        self.is_numeric = np.array([each[0] != UNDEFINED for each in self.values], dtype=np.bool_)
        self._places = {name: at for at, name in enumerate(self.names)}
        self._cells = Memo(self._cell)

    @classmethod
    def of(cls, rows: Sequence[Row], most: int | None = MOST_VALUES, has_numbers: bool = True) -> Self:
        """Each attribute keeps its `most` commonest values. Without `has_numbers`, a number is one more symbol."""
        seen: dict[str, list[str]] = {}
        for fact, _ in sorted(Counter(chain.from_iterable(rows)).items(), key=lambda item: (-item[1], item[0])):
            name, _, value = fact.partition("=")
            seen.setdefault(name, []).append(value)
        values = {
            name: [*map(str, range(max(map(int, found)) + 1)), UNDEFINED]
            if has_numbers and name.endswith(NUMERIC)
            else [UNDEFINED, RARE, *found[:most]]
            for name, found in sorted(seen.items())
        }
        return cls(values or {"": [UNDEFINED, RARE]})

    def _cell(self, fact: str) -> tuple[int, int]:
        name, _, value = fact.partition("=")
        if (at := self._places.get(name)) is None:
            return len(self.names), 0
        values = self.values[at]
        if self.is_numeric[at]:
            return at, min(int(value), len(values) - 2)
        return at, values.index(value, 2) if value in values[2:] else 1

    def encode(self, rows: Sequence[Row]) -> Numbers:
        # The extra column takes the facts of unknown attributes.
        codes = np.zeros((len(rows), len(self.names) + 1), dtype=np.int32)
        codes[:, :-1] = np.where(self.is_numeric, self.sizes - 1, 0)
        cells = np.array(list(map(self._cells.__getitem__, chain.from_iterable(rows))), dtype=np.intp).reshape(-1, 2)
        codes[np.repeat(np.arange(len(rows)), list(map(len, rows))), cells[:, 0]] = cells[:, 1]
        return codes[:, :-1]

    def describe(self, condition: Condition) -> str:
        at, low, high, negated = condition
        name, values = self.names[at].removesuffix(NUMERIC), self.values[at]
        if self.is_numeric[at] and low != high:
            return f"{name} > {low - 1}" if low else f"{name} {'>' if negated else '<='} {high}"
        if values[2:] == [""]:  # a fact that has no value
            return name if (low == 2) != negated else f"not: {name}"
        return f"{name} {'!=' if negated else '='} {values[low]}"

    def state(self) -> list[tuple[str, list[str]]]:
        return list(zip(self.names, self.values, strict=True))

    @classmethod
    def restore(cls, state: Sequence[Any]) -> Self:
        return cls(dict(state))
