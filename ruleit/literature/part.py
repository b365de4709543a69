"""PART: a decision list, each of whose rules is the largest leaf of a partial C4.5 tree. scikit-learn has none."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.special import betaincinv, xlogy

from ruleit.learning.predictor import Examples, Floats, Numbers
from ruleit.literature.attributes import Attributes, Condition, conditions_met
from ruleit.literature.decision_list import DecisionList, Leaf

PRUNING_CONFIDENCE = 0.25
SMALLEST_LEAF = 2
_DEEPEST = 100
_NO_GAIN = 1e-6
# C4.5 asks this many examples, at most, of each side of a numeric split.
_LARGEST_LEAST_SIDE = 25


@lru_cache(maxsize=100_000)
def expected_errors(counts: tuple[int, ...], confidence: float = PRUNING_CONFIDENCE) -> float:
    """C4.5's pessimistic estimate for a leaf: its size times the upper confidence limit of its error rate."""
    size, right = sum(counts), max(counts)
    return size * float(betaincinv(size - right + 1, right, 1 - confidence)) if size else 0.0


def is_better_pruned(counts: tuple[int, ...], leaves: Sequence[Leaf], confidence: float) -> bool:
    """C4.5 gives the single leaf a tenth of an error's start."""
    return expected_errors(counts, confidence) <= sum(expected_errors(each.counts, confidence) for each in leaves) + 0.1


class _Branch(NamedTuple):
    condition: Condition
    counts: tuple[int, ...]


class _Grower:
    """Works on tallies: for each class, how many examples have each value of each attribute."""

    def __init__(self, attributes: Attributes, codes: Numbers, classes: Numbers, width: int, confidence: float) -> None:
        self.attributes, self.classes, self.confidence = attributes, classes, confidence
        self.columns = np.ascontiguousarray(codes.T)
        self.starts = np.cumsum(attributes.sizes) - attributes.sizes
        self.shape = width, int(attributes.sizes.sum())
        # Most codes are 0, so each example lists only its other cells, padded with the first attribute's cell 0.
        owners, columns = np.nonzero(codes)
        lengths = np.bincount(owners, minlength=len(codes))
        self.cells = np.zeros((len(codes), lengths.max()), dtype=np.intp)
        self.cells[np.arange(lengths.max()) < lengths[:, None]] = self.starts[columns] + codes[owners, columns]
        self.cells += classes[:, None] * self.shape[1]
        self.numeric = np.flatnonzero(attributes.is_numeric)
        # For each cell of a numeric attribute: its place, and the attribute's number among the numeric ones.
        self.ordered = np.flatnonzero(np.repeat(attributes.is_numeric, attributes.sizes))
        self.owner = np.repeat(np.arange(len(self.numeric)), attributes.sizes[self.numeric])
        self.firsts = np.searchsorted(self.owner, np.arange(len(self.numeric)))
        sizes = np.arange(len(codes) + 1)
        self.bits: Floats = xlogy(sizes, sizes) / np.log(2)

    def tally(self, members: Numbers) -> Numbers:
        tallies = np.bincount(self.cells[members].ravel(), minlength=self.shape[0] * self.shape[1]).reshape(self.shape)
        tallies[:, 0] = 0
        counts = np.bincount(self.classes[members], minlength=self.shape[0])
        tallies[:, self.starts] = counts[:, None] - np.add.reduceat(tallies, self.starts, axis=1)
        return tallies

    def _information(self, tallies: Numbers) -> Floats:
        """The bits that it takes to tell the classes of each column's examples."""
        information: Floats = self.bits[tallies.sum(axis=0)] - self.bits[tallies].sum(axis=0)
        return information

    def _branches(self, tallies: Numbers, counts: Numbers) -> list[_Branch]:
        """Of the splits with an average gain or more, that with the best gain ratio."""
        size, sizes = int(counts.sum()), tallies.sum(axis=0)
        before = self._information(counts)
        filled = np.flatnonzero(sizes)
        starts, filled_sizes = np.searchsorted(filled, self.starts), sizes[filled]
        gains = before - np.add.reduceat(self._information(tallies.take(filled, axis=1)), starts)
        spreads = self.bits[size] - np.add.reduceat(self.bits[filled_sizes], starts)
        usable = np.add.reduceat(filled_sizes >= SMALLEST_LEAF, starts, dtype=np.intp) >= 2
        if len(self.numeric):
            below = tallies.take(self.ordered, axis=1).cumsum(axis=1) - counts[:, None] * self.owner
            lower = below.sum(axis=0)
            least = min(max(size / 10 / len(counts), SMALLEST_LEAF), _LARGEST_LEAST_SIDE)
            allowed = (sizes[self.ordered] > 0) & (lower >= least) & (size - lower >= least)
            cut_gains = allowed * (before - self._information(below) - self._information(counts[:, None] - below))
            cuts = np.lexsort((-cut_gains, self.owner))[self.firsts]
            # Choosing among the thresholds costs bits too.
            choices = np.add.reduceat(allowed, self.firsts, dtype=np.intp)
            gains[self.numeric] = cut_gains[cuts] - np.log2(np.maximum(choices, 1))
            spreads[self.numeric] = self.bits[size] - self.bits[lower[cuts]] - self.bits[size - lower[cuts]]
            usable[self.numeric] = gains[self.numeric] > _NO_GAIN
        if not usable.any() or gains[usable].max() <= _NO_GAIN:
            return []
        usable &= gains >= gains[usable].mean() - _NO_GAIN
        at = int((usable * gains / np.maximum(spreads, _NO_GAIN)).argmax())
        start, values = self.starts[at], int(self.attributes.sizes[at])
        if self.attributes.is_numeric[at]:
            number = np.searchsorted(self.numeric, at)
            cut, under = int(cuts[number] - self.firsts[number]), below[:, cuts[number]]
            conditions = [Condition(at, 0, cut), Condition(at, cut + 1, values)]
            parts = np.column_stack([under, counts - under])
        else:
            codes = np.flatnonzero(sizes[start : start + values])
            conditions, parts = [Condition(at, code, code) for code in codes.tolist()], tallies[:, start + codes]
        # The purest comes first, and those too small to make a rule last.
        order = np.lexsort((self._information(parts) / parts.sum(axis=0), parts.sum(axis=0) < SMALLEST_LEAF))
        by_branch = parts.T.tolist()
        return [_Branch(conditions[each], tuple(by_branch[each])) for each in order.tolist()]

    def leaves(
        self, members: Numbers, tallies: Numbers, counts: tuple[int, ...], path: tuple[Condition, ...] = ()
    ) -> list[Leaf]:
        """The leaves of a partial tree, which grows until one subtree is not pruned to a leaf."""
        whole = [Leaf(path, counts)]
        if len(path) >= _DEEPEST or not (branches := self._branches(tallies, np.array(counts))):
            return whole
        found: list[Leaf] = []
        for condition, own in branches:
            if sum(own) < 2 * SMALLEST_LEAF or sum(own) == max(own):
                found.append(Leaf((*path, condition), own))
                continue
            tested = self.columns[condition.attribute][members]
            met = (condition.low <= tested) & (tested <= condition.high)
            is_most = 2 * sum(own) > len(members)
            own_tallies = tallies - self.tally(members[~met]) if is_most else self.tally(members[met])
            found += (below := self.leaves(members[met], own_tallies, own, (*path, condition)))
            if len(below) > 1:
                return found
        return whole if is_better_pruned(counts, found, self.confidence) else found


def fit_part(examples: Examples, pruning: float = PRUNING_CONFIDENCE) -> DecisionList:
    attributes = Attributes.of(examples.rows)
    codes, classes, width = attributes.encode(examples.rows), examples.targets.argmax(axis=1), examples.targets.shape[1]
    grower = _Grower(attributes, codes, classes, width, pruning)
    members = np.arange(len(codes))
    tallies = grower.tally(members)
    rules: list[Leaf] = []
    while not rules or rules[-1].conditions:
        counts = tuple(np.bincount(classes[members], minlength=width).tolist())
        rules.append(max(grower.leaves(members, tallies, counts), key=lambda leaf: sum(leaf.counts)))
        covered = conditions_met(codes, np.array(rules[-1].conditions, dtype=np.int32))[members].all(axis=1)
        tallies -= grower.tally(members[covered])
        members = members[~covered]
    return DecisionList(attributes, rules)
