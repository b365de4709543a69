"""From labelled data to a model."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ruleit.analysis.occurrence import Occurrence
from ruleit.cascade import Cascade, in_batches
from ruleit.decision import Verdict
from ruleit.errors import InputError
from ruleit.formats.labelled import Labelled
from ruleit.language.ruleset import RuleSet
from ruleit.learning import fitting
from ruleit.learning.features import FeatureSet, Row
from ruleit.learning.model import Model
from ruleit.learning.predictor import Examples, Floats, Learner, Numbers, Predictor

FOLDS = 4
# How much a model's bare probability counts, beside a label that a person gave or one that comes with its kind.
MODEL_LABEL_WEIGHT = 0.3
_KIND_FEATURES = 6_000
_RULE_KIND_WEIGHT = 0.1
_MOST_RULE_KINDS = 500
_RARE_KIND_LIFT = 0.2
LEARNERS: dict[str, Learner] = {"trees": fitting.fit_trees, "knn": fitting.fit_neighbours}


class Seen(NamedTuple):
    """A labelled occurrence, with its features and what the rules alone say of it."""

    labelled: Labelled
    row: Row
    verdict: Verdict


def document_folds(labelled: Sequence[Labelled], count: int) -> Numbers:
    """A fold for each occurrence. A document stays whole, and joins the fold that is smallest so far."""
    members: dict[tuple[str, str], list[int]] = {}
    for number, each in enumerate(labelled):
        members.setdefault((each.corpus, each.doc), []).append(number)
    folds, sizes = np.zeros(len(labelled), dtype=np.intp), np.zeros(count)
    for _, numbers in sorted(members.items(), key=lambda item: (item[0][0], -len(item[1]))):
        folds[numbers] = fold = sizes.argmin()
        sizes[fold] += len(numbers)
    return folds


def look_at(labelled: Sequence[Labelled], cascade: Cascade, features: FeatureSet) -> list[Seen]:
    """`cascade` has no fallback."""
    present = [each for each in labelled if each.occurrence]
    occurrences: list[Occurrence] = [each.occurrence for each in present if each.occurrence]
    rows: list[Row] = []
    verdicts: list[Verdict | None] = []
    for part in in_batches(occurrences):
        if features.layers:
            cascade.annotate(part)
        rows += features.rows(part)
        verdicts += cascade.decide(part)
    return [Seen(each, row, verdict) for each, row, verdict in zip(present, rows, verdicts, strict=True) if verdict]


def _target(seen: Seen, labels: Sequence[str]) -> list[float]:
    labelled, _, verdict = seen
    if verdict.kind in labelled.unmarked:
        return [float(label == verdict.label) for label in labels]
    if labelled.probability is not None and len(labels) == 2:
        return [labelled.probability, 1 - labelled.probability]
    return [float(label == labelled.label) for label in labels]


def examples_of(seen: Sequence[Seen], labels: Sequence[str]) -> Examples:
    is_model_labelled = np.array([each.labelled.probability is not None and not each.labelled.kinds for each in seen])
    return Examples(
        [each.row for each in seen],
        np.array([_target(each, labels) for each in seen]),
        np.where(is_model_labelled, MODEL_LABEL_WEIGHT, 1.0),
        document_folds([each.labelled for each in seen], FOLDS),
    )


def _calibration(seen: Sequence[Seen], examples: Examples, learner: Learner, report: Callable[[str], None]) -> Floats:
    """From out-of-fold predictions, on what people labelled if there is any."""
    trusted = np.array([each.labelled.probability is None for each in seen])
    trusted |= not trusted.any()
    predicted = np.full_like(examples.targets, np.nan)
    for fold in range(FOLDS):
        held = trusted & (examples.folds == fold)
        if held.any() and len(set(examples.targets[~held].argmax(axis=1))) > 1:
            report(f"calibrating on fold {fold + 1} of {FOLDS}")
            predicted[held] = learner(examples.subset(~held)).probabilities(examples.subset(held).rows)
    known = ~np.isnan(predicted[:, 0])
    return fitting.fit_calibration(predicted[known], examples.targets[known])


def _possible_kinds(seen: Seen, rule_set: RuleSet) -> tuple[Sequence[str], float]:
    """What is known of an occurrence's kind, and how much that counts."""
    labelled, _, verdict = seen
    every = rule_set.labels[labelled.label]
    allowed = labelled.kinds or every
    if len(allowed) > 1 and verdict.kind and (verdict.kind in allowed or verdict.kind in labelled.unmarked):
        return [verdict.kind], _RULE_KIND_WEIGHT
    return labelled.kinds, float(0 < len(labelled.kinds) < max(len(every), 2))


def _fit_kinds(seen: Sequence[Seen], rule_set: RuleSet) -> tuple[list[str], Predictor | None]:
    known: list[tuple[Row, Sequence[str], float]] = []
    from_rules: Counter[str] = Counter()
    for each in seen:
        possible, weight = _possible_kinds(each, rule_set)
        from_rules.update(possible if weight == _RULE_KIND_WEIGHT else ())
        if weight == 1 or (weight and from_rules[possible[0]] <= _MOST_RULE_KINDS):
            known.append((each.row, possible, weight))
    sure = Counter(possible[0] for _, possible, _ in known if len(possible) == 1)
    kinds = [kind for kind in rule_set.label_of_kind if kind in sure]
    known = [each for each in known if not sure.keys().isdisjoint(each[1])]
    if len(kinds) < 2:
        return [], None
    allowed = np.array([[kind in possible for kind in kinds] for _, possible, _ in known], dtype=np.float64)
    weights = np.array([weight for _, _, weight in known])
    # Where several kinds are allowed, each gets a share by how common it is.
    targets = allowed * ((weights * (allowed.sum(axis=1) == 1)) @ allowed)
    targets /= targets.sum(axis=1, keepdims=True)
    examples = Examples([row for row, _, _ in known], targets, weights, np.zeros(len(known), dtype=np.intp))
    linear = fitting.fit_linear(examples, strength=0.05, most_features=_KIND_FEATURES)
    # Without a lift, the commonest kind would be the only answer.
    shares = np.log(weights @ targets / weights.sum())
    linear.biases -= _RARE_KIND_LIFT * (shares if len(kinds) > 2 else shares[0] - shares[1])
    return kinds, linear


def require_two_labels(labelled: Sequence[Labelled]) -> None:
    if len(found := {each.label for each in labelled}) < 2:
        raise InputError(
            f"training needs examples of two labels or more, and the data has only: {', '.join(found) or 'none'}"
        )


def fit_model(
    seen: Sequence[Seen], name: str, features: FeatureSet, analyser: str, report: Callable[[str], None] = lambda _: None
) -> Model:
    rule_set, learner = features.rule_set, LEARNERS[name]
    labels = list(rule_set.labels)
    require_two_labels([each.labelled for each in seen])
    examples = examples_of(seen, labels)
    calibration = _calibration(seen, examples, learner, report)
    report(f"fitting {name} to {len(seen):,} occurrences")
    corpora = sorted({each.labelled.corpus for each in seen})
    return Model(name, analyser, corpora, features, labels, learner(examples), calibration, *_fit_kinds(seen, rule_set))
