"""Learners made of learners: a view of the features, Wood's cascade, bootstrapping and co-training."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from ruleit.learning.features import Row
from ruleit.learning.predictor import Examples, Floats, Learner, Predictor
from ruleit.literature.decision_list import Stages
from ruleit.literature.memory import fit_neighbours
from ruleit.literature.part import fit_part

# Of some unlabelled rows, by their numbers, the class that each has been given.
Guesses = Mapping[int, int]


def on_view(learner: Learner, is_seen: Callable[[str], bool]) -> Learner:
    """A learner that sees only some of the facts. Its predictor ignores the rest, as it does all unknown ones."""
    return lambda examples: learner(replace(examples, rows=[list(filter(is_seen, row)) for row in examples.rows]))


def fit_cascade(examples: Examples, threshold: float, k: int) -> Stages:
    """The first fold stands for Wood's small corpus, and the others for his large one."""
    is_small = examples.folds == examples.folds.min()
    small = examples.subset(is_small)
    first, second = fit_part(small), fit_part(examples if is_small.all() else examples.subset(~is_small))
    deciding = second.deciding(small.rows)
    is_right = second.shares.argmax(axis=1)[deciding] == small.targets.argmax(axis=1)
    right, tried = (np.bincount(deciding, weights, len(second.rules)) for weights in (is_right, None))
    kept = [(first.shares.max(axis=1) >= threshold).tolist(), (right >= threshold * tried).tolist()]
    return Stages([first, second], kept, fit_neighbours(examples, k))


def extended(examples: Examples, rows: Sequence[Row], targets: Floats) -> Examples:
    return Examples(
        [*examples.rows, *rows],
        np.vstack([examples.targets, targets]),
        np.concatenate([examples.weights, np.ones(len(rows))]),
        np.concatenate([examples.folds, np.zeros(len(rows), dtype=np.intp)]),
    )


def _with_guesses(examples: Examples, pool: Sequence[Row], guesses: Guesses) -> Examples:
    targets = np.eye(examples.targets.shape[1])[list(guesses.values())]
    return extended(examples, [pool[at] for at in guesses], targets)


def _surest(predictor: Predictor, pool: Sequence[Row], taken: Guesses, count: int) -> dict[int, int]:
    """A tie goes to the earlier row, so the pool should be shuffled."""
    probabilities = predictor.probabilities(pool)
    ranked = [at for at in np.argsort(-probabilities.max(axis=1), kind="stable").tolist() if at not in taken]
    return {at: int(probabilities[at].argmax()) for at in ranked[:count]}


def bootstrap(examples: Examples, pool: Sequence[Row], learner: Learner, rounds: int, added: int) -> Predictor:
    """In each round the predictor labels the `added` rows that it is surest of, and learns from them too."""
    guesses: dict[int, int] = {}
    for _ in range(rounds):
        guesses |= _surest(learner(_with_guesses(examples, pool, guesses)), pool, guesses, added)
    return learner(_with_guesses(examples, pool, guesses))


def co_train(
    examples: Examples,
    pool: Sequence[Row],
    learner: Learner,
    views: tuple[Callable[[str], bool], Callable[[str], bool]],
    rounds: int,
    added: int,
) -> Predictor:
    """In each round each view labels rows for the other. The result has both views, and what both were taught."""
    taught: list[dict[int, int]] = [{}, {}]
    for _ in range(rounds):
        teachers = [
            on_view(learner, view)(_with_guesses(examples, pool, own)) for view, own in zip(views, taught, strict=True)
        ]
        for teacher, pupil in zip(teachers, reversed(taught), strict=True):
            pupil |= _surest(teacher, pool, taught[0] | taught[1], added)
    return learner(_with_guesses(examples, pool, taught[0] | taught[1]))
