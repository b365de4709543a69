"""Each pronoun with its candidates: the mentions before it that pass the hard constraints, in Hobbs's order."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ruleit.resolution.knowledge import Agreement, Form, Gender, Number, Role
from ruleit.resolution.mentions import NO_PRONOUN, Columns, Ints, Mentions
from ruleit.resolution.sentences import REACH

Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
MOST_MENTIONS = 60  # that a pronoun looks back over


def _agreeing(mention: Columns) -> Mask:
    """For each class of pronoun, the mentions whose number and gender allow it."""

    def gendered(*genders: Gender) -> Mask:
        return np.isin(mention.gender, genders)

    single = (mention.number == Number.singular) | (mention.number == Number.either)
    lifeless = gendered(Gender.thing, Gender.time) & (mention.form != Form.name)
    collective = gendered(Gender.person, Gender.group) | ((mention.form == Form.name) & gendered(Gender.unknown))
    nouns = np.stack(
        [
            single & ~lifeless & ~gendered(Gender.feminine, Gender.she_name),
            single & ~lifeless & ~gendered(Gender.masculine, Gender.he_name),
            single & ~gendered(Gender.masculine, Gender.feminine, Gender.person, Gender.he_name, Gender.she_name),
            (mention.number != Number.singular) | collective,
        ]
    )
    return np.where(mention.agreement == NO_PRONOUN, nouns, mention.agreement == np.arange(len(Agreement))[:, None])


@dataclass
class Pairs:
    """The pairs of one pronoun stand together. A pronoun with no candidate has none."""

    mentions: Mentions
    pronoun: Ints  # for each pair, a row of the mentions
    candidate: Ints
    recency: Ints  # how many other candidates stand between the two
    starts: Ints  # where each pronoun's pairs start
    group: Ints  # for each pair, the number of its pronoun in `starts`

    @property
    def hobbs_rank(self) -> Ints:
        return np.arange(len(self.group)) - self.starts[self.group]

    def total(self, values: Floats) -> Floats:
        """For each pair, the sum over its pronoun's pairs."""
        return np.bincount(self.group, values, len(self.starts)).astype(np.float64)[self.group]

    def best(self, scores: Floats) -> Ints:
        """Each pronoun's highest pair. Hobbs's order breaks a tie."""
        if not len(scores):
            return self.starts
        is_top = scores == np.maximum.reduceat(scores, self.starts)[self.group]
        return np.minimum.reduceat(np.where(is_top, np.arange(len(scores)), len(scores)), self.starts)

    def softmax(self, scores: Floats) -> Floats:
        odds = np.exp(scores - scores[self.best(scores)][self.group])
        return odds / self.total(odds)


def _positions(sizes: Ints) -> Ints:
    """0, 1, 2 ... within each of some groups in a row."""
    return np.arange(sizes.sum()) - np.repeat(np.cumsum(sizes) - sizes, sizes)


def are_coarguments(mentions: Mentions, pronoun: Ints, candidate: Ints) -> Mask:
    """As "Ann" and "her" are in "Ann saw her"."""
    columns, heads = mentions.columns, mentions.heads
    head = heads[columns.token[pronoun]]
    is_argument = np.isin(columns.role, (Role.subject, Role.object, Role.predicate, Role.oblique))
    same: Mask = (head == heads[columns.token[candidate]]) & (head >= 0)
    return same & is_argument[pronoun] & is_argument[candidate]


def _hobbs_order(mentions: Mentions, pronoun: Ints, candidate: Ints) -> Ints:
    """Hobbs's search, on dependencies: climb from the pronoun, and look under each head breadth first, from the left.

    Then search each earlier sentence the same way. A fellow argument is first for a reflexive, and else last.
    """
    columns, ancestors = mentions.columns, mentions.ancestors
    distance = columns.sentence[pronoun] - columns.sentence[candidate]
    binding = are_coarguments(mentions, pronoun, candidate) * np.where(columns.form[pronoun] == Form.reflexive, -1, 1)
    near = np.flatnonzero(distance == 0)
    above = ancestors[:, pronoun[near]]
    climbed = np.zeros_like(distance)
    climbed[near] = (above[:, None] == ancestors[:, candidate[near]]).any(axis=1).argmax(axis=0)
    depth = (ancestors >= 0).sum(axis=0)
    # A clause's object, and all else but its subject, is a level further down in a phrase-structure tree.
    depth = 2 * depth + (columns.role != Role.subject)
    return np.lexsort((candidate, depth[candidate], climbed, distance, binding, pronoun))


def pairs_of(mentions: Mentions, pronouns: Ints, excluded: Ints) -> Pairs:
    """`pronouns` are the rows to resolve, in order, and `excluded` those that can be no antecedent."""
    columns = mentions.columns
    first = np.maximum(np.searchsorted(columns.sentence, columns.sentence[pronouns] - REACH), pronouns - MOST_MENTIONS)
    pronoun = np.repeat(pronouns, pronouns - first)
    candidate = pronoun - 1 - _positions(pronouns - first)
    agreeing = _agreeing(columns)
    agreeing[:, excluded] = False
    kept = agreeing[columns.agreement[pronoun], candidate]
    pronoun, candidate = pronoun[kept], candidate[kept]
    _, starts, sizes = np.unique(pronoun, return_index=True, return_counts=True)
    order = _hobbs_order(mentions, pronoun, candidate)
    group = np.repeat(np.arange(len(starts)), sizes)
    return Pairs(mentions, pronoun, candidate[order], _positions(sizes)[order], starts, group)
