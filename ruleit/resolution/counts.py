"""What unlabelled text says of words: predicate-argument counts, and which pronouns each noun draws."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat

import numpy as np

from ruleit.resolution.knowledge import Agreement, Form, Role
from ruleit.resolution.mentions import NO_PRONOUN, Ints, Mentions
from ruleit.resolution.pairs import Floats, Pairs
from ruleit.resolution.sentences import REACH

RELATIONS = ("subject", "object", "possessor")
# Row 0 of each vocabulary is any word that it lacks. As arguments, all names are one word.
_FIXED_NOUNS = ("", "<name>", *(f"<{each.name}>" for each in Agreement))
_NAME, FIRST_PRONOUN = 1, 2
_LEAST_FREQUENCY = 3
_LARGEST_DISCOUNTED = 5
_PRIOR_MASS = 1.0
_ROUNDS = 6


def good_turing(counts: Ints, possible: int) -> Floats:
    """Item r is the smoothed count of something seen r times, up to the count from which they are trusted."""
    seen = np.bincount(np.minimum(counts, _LARGEST_DISCOUNTED + 2), minlength=_LARGEST_DISCOUNTED + 3).astype(float)
    seen[0] = max(possible - len(counts), 1)
    times = np.arange(_LARGEST_DISCOUNTED + 1)
    smoothed = (times + 1) * np.maximum(seen[times + 1], 1) / np.maximum(seen[times], 1)
    # In a small sample the estimate can pass the count itself, or fall as the count rises.
    return np.maximum.accumulate(np.minimum(smoothed, np.maximum(times, 0.5)))


def _numbered(words: Sequence[str], numbers: Mapping[str, int]) -> Ints:
    return np.fromiter(map(numbers.get, words, repeat(0)), np.intp, len(words))


@dataclass
class Counts:
    nouns: Sequence[str]
    predicates: Sequence[str]
    keys: Ints  # predicate * len(nouns) + noun, in order
    seen: Ints  # for each key
    drawn: Floats  # for each noun and class of pronoun, how often the one is estimated to be the other's antecedent

    @cached_property
    def _numbers(self) -> tuple[dict[str, int], dict[str, int]]:
        return {word: n for n, word in enumerate(self.nouns)}, {word: n for n, word in enumerate(self.predicates)}

    def numbered(self, mentions: Mentions) -> tuple[Ints, Ints, Ints]:
        """For each mention: its noun, its noun as an argument, and its predicate."""
        nouns = _numbered(mentions.nouns, self._numbers[0])
        arguments = np.where(mentions.columns.form == Form.name, _NAME, nouns)
        return nouns, arguments, _numbered(mentions.predicates, self._numbers[1])

    @cached_property
    def _relation(self) -> Ints:
        return np.array([0, *(RELATIONS.index(each.partition(" ")[0]) for each in self.predicates[1:])])

    @cached_property
    def _smoothed(self) -> Floats:
        relations = self._relation[self.keys // len(self.nouns)]
        sizes = np.bincount(self._relation[1:], minlength=len(RELATIONS)) * len(self.nouns)
        return np.stack([good_turing(self.seen[relations == each], size) for each, size in enumerate(sizes)])

    @cached_property
    def _totals(self) -> tuple[Floats, Floats]:
        """Of each predicate, and of each noun."""
        predicates, nouns = np.divmod(self.keys, len(self.nouns))
        return (
            np.bincount(predicates, self.seen, len(self.predicates)) + 1.0,
            np.bincount(nouns, self.seen, len(self.nouns)) + 1.0,
        )

    def raw(self, predicates: Ints, nouns: Ints) -> Ints:
        keys = predicates * len(self.nouns) + nouns
        at = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        return np.where(self.keys[at] == keys, self.seen[at], 0)

    def stat(self, predicates: Ints, nouns: Ints, raw: Ints) -> Floats:
        """freq(tuple) / freq(noun), after Dagan et al., with the tuple's count smoothed."""
        smoothed = self._smoothed[self._relation[predicates], raw.clip(max=_LARGEST_DISCOUNTED)]
        stat: Floats = np.where(raw > _LARGEST_DISCOUNTED, raw, smoothed) / self._totals[1][nouns]
        return stat

    def surprise(self, predicates: Ints, nouns: Ints, raw: Ints) -> Floats:
        """The log of how much more often the two were seen together than by chance, shrunk where data is scarce."""
        expected = self._totals[0][predicates] * self._totals[1][nouns] / self._totals[0].sum()
        surprise: Floats = np.log((raw + 0.5) / (expected + 0.5))
        return surprise

    @cached_property
    def affinity(self) -> Floats:
        """For each noun and class of pronoun, the log of how much more it draws that class than nouns at large do."""
        return np.log(_class_shares(self.drawn) / _class_shares(self.drawn[:1] * 0, self.drawn))


def _class_shares(drawn: Floats, everything: Floats | None = None) -> Floats:
    totals = (drawn if everything is None else everything).sum(axis=0) + 1
    smoothed = drawn + _PRIOR_MASS * totals / totals.sum()
    shares: Floats = smoothed / smoothed.sum(axis=1, keepdims=True)
    return shares


def _frequent(fixed: Sequence[str], counted: Counter[str]) -> list[str]:
    words = (word for word, count in counted.items() if count >= _LEAST_FREQUENCY and word.isprintable())
    return [*fixed, *sorted(set(words) - set(fixed))]


def count(samples: Sequence[Pairs]) -> Counts:
    nouns = _frequent(_FIXED_NOUNS, Counter(noun for each in samples for noun in each.mentions.nouns))
    predicates = _frequent([""], Counter(word for each in samples for word in each.mentions.predicates))
    numbers = Counts(nouns, predicates, np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0))
    numbered = [numbers.numbered(each.mentions) for each in samples]
    tuples = [(predicate * len(nouns) + noun)[(predicate > 0) & (noun > 0)] for _, noun, predicate in numbered]
    keys, seen = np.unique(np.concatenate(tuples), return_counts=True)
    return Counts(nouns, predicates, keys, seen, _drawn(samples, [each[0] for each in numbered], len(nouns)))


def _drawn(samples: Sequence[Pairs], nouns: Sequence[Ints], size: int) -> Floats:
    """Expectation maximisation: a candidate's chance is that of its place times that of its noun taking the pronoun."""
    places, cells = [], []
    shape = (REACH + 1, len(Role), len(Role), 2)
    for pairs, noun in zip(samples, nouns, strict=True):
        columns, pronoun, candidate = pairs.mentions.columns, pairs.pronoun, pairs.candidate
        distance = columns.sentence[pronoun] - columns.sentence[candidate]
        is_pronoun = columns.agreement[candidate] != NO_PRONOUN
        place = (distance, columns.role[pronoun], columns.role[candidate], is_pronoun.astype(np.intp))
        places.append(np.ravel_multi_index(place, shape))
        cells.append(noun[candidate] * len(Agreement) + columns.agreement[pronoun])
    every_place, every_cell = np.concatenate(places), np.concatenate(cells)
    chances = [0.5**pairs.hobbs_rank for pairs in samples]
    for _ in range(_ROUNDS):
        mass = np.concatenate([each / pairs.total(each) for pairs, each in zip(samples, chances, strict=True)])
        drawn = np.bincount(every_cell, mass, size * len(Agreement)).astype(np.float64).reshape(size, len(Agreement))
        drawn[:FIRST_PRONOUN] = drawn[FIRST_PRONOUN : len(_FIXED_NOUNS)] = 0
        of_place = (np.bincount(every_place, mass) + 0.1) / (np.bincount(every_place) + 1)
        of_cell = _class_shares(drawn)
        of_cell[FIRST_PRONOUN : len(_FIXED_NOUNS)] = 0.5
        chances = [of_place[place] * of_cell.ravel()[cell] for place, cell in zip(places, cells, strict=True)]
    return drawn.round(1)
