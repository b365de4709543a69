"""Fits predictors with scikit-learn, and turns them into arrays."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.feature_selection import chi2
from sklearn.linear_model import LogisticRegression

from ruleit.learning.features import Row
from ruleit.learning.linear import Linear
from ruleit.learning.neighbours import Neighbours
from ruleit.learning.predictor import Examples, Floats, Numbers, Vocabulary, logit, sigmoid
from ruleit.learning.trees import BoostedTrees, Forest, tree_inputs

MOST_FEATURES = 60_000
TREE_INPUTS = 200
NEIGHBOURS = 15
# Log-odds for a class that the examples never or always show.
_CERTAIN = 10.0


def vocabulary_of(rows: Sequence[Row], most: int = MOST_FEATURES) -> Vocabulary:
    """The commonest features. One seen only once or twice in much data would teach nothing."""
    counts = Counter(chain.from_iterable(map(dict.fromkeys, rows)))
    least = 3 if len(rows) > 1_000 else 1
    return Vocabulary(sorted(name for name, count in counts.most_common(most) if count >= least))


def matrix_of(vocabulary: Vocabulary, rows: Sequence[Row]) -> Any:
    owners, columns, count = vocabulary.encode(rows)
    return csr_matrix((np.ones(len(owners)), (owners, columns)), shape=(count, len(vocabulary.names)))


def margin_targets(targets: Floats) -> Floats:
    """The target of each margin: of every class against the rest, or with two classes of the first."""
    return targets[:, :1].T if targets.shape[1] == 2 else targets.T


def fit_soft(estimator: Any, inputs: Any, target: Floats, weights: Floats) -> Any:
    """Fit a two-class estimator to probabilities: an uncertain example counts for both classes, in proportion."""
    target = np.where(np.abs(target - 0.5) > 0.47, target.round(), target)
    positive, negative = np.flatnonzero(target > 0), np.flatnonzero(target < 1)
    if not (len(positive) and len(negative)):
        return None
    shares = np.concatenate([(weights * target)[positive], (weights * (1 - target))[negative]])
    classes = np.arange(len(shares)) < len(positive)
    return estimator.fit(inputs[np.concatenate([positive, negative])], classes, sample_weight=shares)


def _logistic(matrix: Any, target: Floats, weights: Floats, strength: float) -> tuple[Floats, float]:
    estimator = LogisticRegression(C=strength, solver="liblinear", dual=True, max_iter=2_000, tol=0.05, random_state=0)
    if fitted := fit_soft(estimator, matrix, target, weights):
        return fitted.coef_[0], float(fitted.intercept_[0])
    return np.zeros(matrix.shape[1]), _CERTAIN if target.sum() > len(target) / 2 else -_CERTAIN


def _linear(vocabulary: Vocabulary, matrix: Any, examples: Examples, strength: float) -> Linear:
    fitted = [_logistic(matrix, target, examples.weights, strength) for target in margin_targets(examples.targets)]
    weights, biases = zip(*fitted, strict=True)
    return Linear(vocabulary.names, np.array(weights, dtype=np.float16), np.array(biases))


def fit_linear(examples: Examples, strength: float = 0.2, most_features: int = MOST_FEATURES) -> Linear:
    vocabulary = vocabulary_of(examples.rows, most_features)
    return _linear(vocabulary, matrix_of(vocabulary, examples.rows), examples, strength)


def forest_of(boosted: Any) -> Forest:
    """The arrays of a fitted HistGradientBoostingClassifier with two classes."""
    roots: list[int] = []
    table: list[tuple[int, float, int, float]] = []
    depth = 1
    for [tree] in boosted._predictors:
        nodes, first = tree.nodes, len(table)
        means = nodes["value"].copy()
        for at in np.flatnonzero(~nodes["is_leaf"].astype(bool))[::-1]:
            pair = [nodes["left"][at], nodes["right"][at]]
            means[at] = np.average(means[pair], weights=nodes["count"][pair])
        roots.append(first)
        depth = max(depth, int(nodes["depth"].max()))
        order = [0]
        for at in order:
            node = nodes[at]
            if node["is_leaf"]:
                table.append((0, np.inf, len(table), means[at]))
            else:
                table.append((node["feature_idx"], node["num_threshold"], first + len(order), means[at]))
                order += [node["left"], node["right"]]
    inputs, thresholds, children, values = map(np.array, zip(*table, strict=True))
    return Forest(
        np.array(roots),
        inputs.astype(np.intp),
        thresholds,
        children,
        values,
        depth,
        boosted._baseline_prediction.item(),
    )


def _constant_forest(margin: float) -> Forest:
    zero = np.zeros(1, dtype=np.intp)
    return Forest(zero, zero, np.array([np.inf]), zero, np.zeros(1), 1, margin)


def _held_out_margins(matrix: Any, examples: Examples, strength: float) -> Floats:
    """The linear score of each example from a model that never saw it, as new text will have it."""
    targets = margin_targets(examples.targets)
    margins = np.zeros((matrix.shape[0], len(targets)))
    folds = np.unique(examples.folds)
    for fold in folds:
        held = examples.folds == fold
        seen = ~held if len(folds) > 1 else held
        for at, target in enumerate(targets):
            weights, bias = _logistic(matrix[seen], target[seen], examples.weights[seen], strength)
            margins[held, at] = matrix[held] @ weights + bias
    return margins


def _tree_places(matrix: Any, examples: Examples, margins: Floats) -> Numbers:
    """Give the trees the features that tell the classes apart, and those common where the linear score errs."""
    errors = np.abs(margin_targets(examples.targets).T - sigmoid(margins)).sum(axis=1)
    in_errors = matrix.T @ (errors * examples.weights)
    telling = np.nan_to_num(chi2(matrix, examples.targets.argmax(axis=1))[0])
    ranked = np.column_stack([np.argsort(-in_errors, kind="stable"), np.argsort(-telling, kind="stable")])
    chosen = list(dict.fromkeys(ranked.ravel().tolist()))[:TREE_INPUTS]
    places = np.zeros(matrix.shape[1], dtype=np.int16)
    places[chosen] = margins.shape[1] + np.arange(len(chosen))
    return places


def fit_trees(examples: Examples, strength: float = 0.1) -> BoostedTrees:
    vocabulary = vocabulary_of(examples.rows)
    matrix = matrix_of(vocabulary, examples.rows)
    linear = _linear(vocabulary, matrix, examples, strength)
    margins = _held_out_margins(matrix, examples, strength)
    places = _tree_places(matrix, examples, margins)
    inputs = tree_inputs(vocabulary.encode(examples.rows), places, margins)
    forests = []
    for at, target in enumerate(margin_targets(examples.targets)):
        boosted = HistGradientBoostingClassifier(
            max_iter=80,
            learning_rate=0.1,
            max_depth=4,
            min_samples_leaf=min(40, 1 + len(inputs) // 20),
            l2_regularization=min(10.0, len(inputs) / 100),
            monotonic_cst=[int(column == at) for column in range(inputs.shape[1])],
            early_stopping=False,
            random_state=0,
        )
        fitted = fit_soft(boosted, inputs, target, examples.weights)
        forests.append(forest_of(fitted) if fitted else _constant_forest(linear.biases[at].item()))
    return BoostedTrees(linear, places, forests)


def fit_neighbours(examples: Examples) -> Neighbours:
    """Features are weighted by how much they say of the class, as plain cosine does poorly on this task."""
    linear = fit_linear(examples)
    matrix = matrix_of(linear.vocabulary, examples.rows)
    weights = np.sqrt(np.abs(linear.weights.astype(np.float32)).max(axis=0))
    k = min(NEIGHBOURS, 1 + len(examples.rows) // 10)
    return Neighbours(linear.vocabulary.names, weights, matrix.indices, matrix.indptr, examples.targets, k)


def fit_calibration(probabilities: Floats, targets: Floats) -> Floats:
    """Platt's slope and intercept for each margin, from predictions on examples that were held out."""
    calibration = []
    for predicted, target in zip(margin_targets(probabilities), margin_targets(targets), strict=True):
        fitted = fit_soft(LogisticRegression(), logit(predicted)[:, None], target, np.ones(len(target)))
        is_usable = fitted and fitted.coef_.item() > 0 and min(target.sum(), (1 - target).sum()) >= 10
        calibration.append((fitted.coef_.item(), fitted.intercept_.item()) if is_usable else (1.0, 0.0))
    return np.array(calibration)
