"""The learners: a maximum-entropy ranker, naive Bayes, and the self-trained classifier that needs no labels."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from ruleit.resolution.features import GROUPS, OFFSETS, SIZE, TEMPLATES, Features
from ruleit.resolution.mentions import Ints
from ruleit.resolution.model import Scorer
from ruleit.resolution.pairs import Floats, Mask, Pairs

PENALTY = 10.0
# For each pronoun. With less, the loop learns to copy one feature, and ends as Hobbs's order.
SELF_TRAINING_PENALTY = 3.0
FOLDS = 5
THRESHOLDS = (1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0)
MOST_ROUNDS = 15


def _templates_in(groups: Collection[str]) -> list[int]:
    return [number for number, template in enumerate(TEMPLATES) if template.group in groups]


def _matrix(features: Features, groups: Collection[str]) -> Any:
    cells = features.cells[_templates_in(groups)].T
    rows = np.arange(len(cells) + 1) * cells.shape[1]
    return csr_matrix((np.ones(cells.size), cells.ravel().astype(np.int32), rows), shape=(len(cells), SIZE))


def selected(features: Features, kept: Mask) -> Features:
    """Some of the pronouns. `kept` says for each pair whether its pronoun is one."""
    pairs = features.pairs
    _, starts, group = np.unique(pairs.group[kept], return_index=True, return_inverse=True)
    fewer = Pairs(pairs.mentions, pairs.pronoun[kept], pairs.candidate[kept], pairs.recency[kept], starts, group)
    return Features(fewer, features.cells[:, kept], features.log_stat[kept])


def fit_ranker(features: Features, right: Mask, groups: Collection[str] = GROUPS) -> Scorer:
    """Maximises the probability, among each pronoun's candidates, of all the right ones together."""
    answerable = features.pairs.total(right.astype(float)) > 0
    features, right = selected(features, answerable), right[answerable]
    matrix, pairs = _matrix(features, groups), features.pairs

    def loss(weights: Floats) -> tuple[float, Floats]:
        chances = pairs.softmax(matrix @ weights)
        mass = pairs.total(chances * right) + 1e-300
        value = PENALTY * (weights @ weights) / 2 - np.log(mass[pairs.starts]).sum()
        return float(value), matrix.T @ (chances - chances * right / mass) + PENALTY * weights

    return Scorer(minimize(loss, np.zeros(SIZE), jac=True, method="L-BFGS-B", options={"ftol": 1e-7}).x)


def fit_classifier(
    features: Features, right: Mask, groups: Collection[str] = GROUPS, penalty: float = PENALTY
) -> Scorer:
    """The paper's own maximum-entropy model: each pair is coreferent or not, and the likeliest pair wins."""
    if right.all() or not right.any() or not groups:
        return Scorer(np.zeros(SIZE))
    fitted = LogisticRegression(C=1 / penalty, solver="liblinear", random_state=0).fit(_matrix(features, groups), right)
    return Scorer(fitted.coef_[0])


def fit_bayes(features: Features, right: Mask, groups: Collection[str] = GROUPS) -> Scorer:
    """A weight is the log ratio of a feature's add-one frequencies among right and among wrong pairs."""
    weights = np.zeros(SIZE)
    for number in _templates_in(groups):
        first, last = OFFSETS[number : number + 2]
        among = [np.bincount(features.cells[number, each] - first, minlength=last - first) for each in (right, ~right)]
        good, bad = ((each + 1) / (each + 1).sum() for each in among)
        weights[first:last] = np.where(among[0] + among[1], np.log(good / bad), 0)
    return Scorer(weights)


def self_train(features: Features, groups: Collection[str] = GROUPS) -> Scorer:
    """Starts from pronouns with one candidate in their sentence and the one before, then learns from its choices."""
    pairs, sentence = features.pairs, features.pairs.mentions.columns.sentence
    is_near = sentence[pairs.pronoun] - sentence[pairs.candidate] <= 1
    right: Mask = is_near & (pairs.total(is_near.astype(float)) == 1)
    for _ in range(MOST_ROUNDS):
        scorer = fit_classifier(features, right, groups, SELF_TRAINING_PENALTY * len(pairs.starts))
        chosen = np.zeros_like(right)
        chosen[scorer.choose(features)] = True
        if (chosen == right).all():
            break
        right = chosen
    return scorer


class Marked(NamedTuple):
    """Pronouns that have a gold antecedent. `right` and `document` have an item for each pair."""

    features: Features
    right: Mask
    document: Ints

    def where(self, kept: Mask) -> "Marked":
        return Marked(selected(self.features, kept), self.right[kept], self.document[kept])

    def hits(self, scorer: Scorer) -> int:
        return int(self.right[scorer.choose(self.features)].sum())


Learner = Callable[[Features, Mask, Collection[str]], Scorer]


def cross_validated(learner: Learner, marked: Marked, groups: Collection[str], postprocess: bool) -> tuple[Scorer, int]:
    """The scorer fitted to everything, and its hits on documents left out in turn, which also choose its K."""
    hits: dict[float | None, int] = dict.fromkeys(THRESHOLDS[::-1], 0) if postprocess else {None: 0}
    for fold in range(FOLDS):
        seen, held = (marked.where((marked.document % FOLDS == fold) == is_held) for is_held in (False, True))
        weights = learner(seen.features, seen.right, groups).weights
        for threshold in hits:
            hits[threshold] += held.hits(Scorer(weights, threshold))
    best = max(hits, key=hits.__getitem__)
    return Scorer(learner(marked.features, marked.right, groups).weights, best), hits[best]
