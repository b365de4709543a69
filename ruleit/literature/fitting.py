"""The papers' learners that scikit-learn has, each turned into a predictor that runs without it."""

from typing import Any

import numpy as np
from scipy.sparse import csc_matrix
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import CategoricalNB
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from ruleit.learning.linear import Linear
from ruleit.learning.predictor import Examples, sigmoid
from ruleit.literature.attributes import Attributes, Condition
from ruleit.literature.bayes import BayesianNetwork
from ruleit.literature.decision_list import DecisionList, Leaf, Stumps
from ruleit.literature.part import PRUNING_CONFIDENCE, SMALLEST_LEAF, is_better_pruned

# LogitBoost's working response is held within this, or one badly wrong example would lead a whole round.
LARGEST_RESPONSE = 3.0
_DEEPEST_TREE = 200


class _Inputs:
    """What a scikit-learn tree reads: a column for each numeric attribute, and one for each nominal value."""

    def __init__(self, examples: Examples) -> None:
        self.attributes = attributes = Attributes.of(examples.rows)
        codes, is_numeric = attributes.encode(examples.rows), attributes.is_numeric
        self.starts = np.cumsum(attributes.sizes) - attributes.sizes
        # A nominal attribute's first column says that it is defined, which keeps the matrix sparse.
        rows, columns = np.nonzero(codes)
        values, is_nominal = codes[rows, columns], ~is_numeric[columns]
        cells = np.concatenate([self.starts[columns], (self.starts[columns] + values)[is_nominal]])
        data = np.concatenate([np.where(is_nominal, 1, values), np.ones(is_nominal.sum())]).astype(np.float32)
        owners = np.concatenate([rows, rows[is_nominal]])
        self.matrix = csc_matrix((data, (owners, cells)), shape=(len(codes), attributes.sizes.sum()))

    def sides(self, tree: Any, node: int) -> tuple[Condition, Condition]:
        """The conditions that lead to a node's left and right child."""
        at = int(np.searchsorted(self.starts, tree.feature[node], side="right")) - 1
        code = int(tree.feature[node] - self.starts[at])
        left = Condition(at, code, code, True) if code else Condition(at, 0, int(tree.threshold[node]))
        return left, left._replace(negated=not left.negated)


def fit_tree(examples: Examples, pruning: float = PRUNING_CONFIDENCE) -> DecisionList:
    """A tree of binary splits by information gain, pruned as C4.5 does. Each leaf becomes a rule."""
    inputs, classes = _Inputs(examples), examples.targets.argmax(axis=1)
    estimator = DecisionTreeClassifier(
        criterion="entropy", min_samples_leaf=SMALLEST_LEAF, max_depth=_DEEPEST_TREE, random_state=0
    )
    tree = estimator.fit(inputs.matrix, classes).tree_
    reached = (estimator.decision_path(inputs.matrix.tocsr()).T @ examples.targets).round().astype(int).tolist()

    def leaves(node: int, path: tuple[Condition, ...]) -> list[Leaf]:
        whole = Leaf(path, tuple(reached[node]))
        if tree.children_left[node] < 0:
            return [whole]
        left, right = inputs.sides(tree, node)
        below = leaves(tree.children_left[node], (*path, left)) + leaves(tree.children_right[node], (*path, right))
        return [whole] if is_better_pruned(whole.counts, below, pruning) else below

    return DecisionList(inputs.attributes, leaves(0, ()))


def fit_logitboost(examples: Examples, rounds: int) -> Stumps:
    """Newton steps on the log-odds, each a regression stump fitted by weighted least squares. For two classes."""
    inputs, target = _Inputs(examples), examples.targets[:, 0]
    margins, conditions, amounts = np.zeros(len(target)), [], []
    for _ in range(rounds):
        probabilities = sigmoid(margins)
        weights = probabilities * (1 - probabilities)
        response = np.clip((target - probabilities) / weights, -LARGEST_RESPONSE, LARGEST_RESPONSE)
        stump = DecisionTreeRegressor(max_depth=1, random_state=0).fit(inputs.matrix, response, sample_weight=weights)
        margins += stump.predict(inputs.matrix)
        values = stump.tree_.value.ravel()
        conditions.append(inputs.sides(stump.tree_, 0)[1] if len(values) > 1 else Condition(0, 0, 0))
        amounts.append(values[1:] if len(values) > 1 else values.repeat(2))
    return Stumps(inputs.attributes, np.array(conditions, dtype=np.int32), np.array(amounts))


def fit_naive_bayes(examples: Examples, smoothing: float = 1.0) -> BayesianNetwork:
    attributes = Attributes.of(examples.rows, has_numbers=False)
    estimator = CategoricalNB(alpha=smoothing, min_categories=attributes.sizes)
    estimator.fit(attributes.encode(examples.rows), examples.targets.argmax(axis=1))
    tables = [table.T for table in estimator.feature_log_prob_]
    return BayesianNetwork(attributes, [[] for _ in tables], estimator.class_log_prior_, tables)


def _fit_facts(estimator: Any, examples: Examples) -> tuple[Linear, Any]:
    """A two-class linear model with a weight for each fact, and the matrix of the facts."""
    vectoriser = CountVectorizer(analyzer=lambda row: row or [""], binary=True, dtype=np.float64)
    matrix = vectoriser.fit_transform(examples.rows)
    estimator.fit(matrix, examples.targets[:, 0] > 0.5)
    return Linear(vectoriser.get_feature_names_out().tolist(), estimator.coef_, estimator.intercept_), matrix


def fit_maximum_entropy(examples: Examples, cost: float = 1.0) -> Linear:
    estimator = LogisticRegression(C=cost, solver="liblinear", intercept_scaling=10, random_state=0)
    return _fit_facts(estimator, examples)[0]


def fit_svm(examples: Examples, cost: float = 1.0) -> Linear:
    """A linear SVM. Its margin is scaled into log-odds, which leaves its decisions as they are."""
    estimator = LinearSVC(C=cost, loss="hinge", max_iter=100_000, random_state=0)
    linear, matrix = _fit_facts(estimator, examples)
    margins = estimator.decision_function(matrix)[:, None]
    scale = max(LogisticRegression(fit_intercept=False).fit(margins, examples.targets[:, 0] > 0.5).coef_.item(), 1e-3)
    return Linear(linear.vocabulary.names, scale * linear.weights, scale * linear.biases)
