"""From labelled data to a model."""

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
from ruleit.learning.features import FeatureSet, Row, RuleitFeatures
from ruleit.learning.model import Model
from ruleit.learning.predictor import Examples, Floats, Learner, Numbers, Predictor

FOLDS = 4
# How much an occurrence that a model labelled counts, beside one that a person did.
MODEL_LABEL_WEIGHT = 0.4
_KIND_FEATURES = 6_000
_MOST_PER_KIND = 1_500


class System(NamedTuple):
    """What `train --learner` names."""

    features: type[FeatureSet]
    learner: Learner
    description: str


SYSTEMS = {
    "trees": System(RuleitFeatures, fitting.fit_trees, "boosted trees over a linear score"),
    "knn": System(RuleitFeatures, fitting.fit_neighbours, "k nearest neighbours, with learnt feature weights"),
}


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
    is_model_labelled = np.array([each.labelled.probability is not None for each in seen])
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


def _kind_of(seen: Seen, rule_set: RuleSet) -> str | None:
    """The annotation's kind; or for want of one that of a rule which agrees with it, unless that is the usual kind."""
    labelled, _, verdict = seen
    if len(labelled.kinds) == 1:
        return labelled.kinds[0]
    agrees = verdict.label == labelled.label and verdict.kind in (labelled.kinds or rule_set.labels[labelled.label])
    return verdict.kind if agrees or verdict.kind in labelled.unmarked else None


def _fit_kinds(seen: Sequence[Seen], rule_set: RuleSet) -> tuple[list[str], Predictor | None]:
    by_kind: dict[str, list[Seen]] = {}
    for each in sorted(seen, key=lambda each: len(each.labelled.kinds) != 1):
        if (kind := _kind_of(each, rule_set)) and len(by_kind.setdefault(kind, [])) < _MOST_PER_KIND:
            by_kind[kind].append(each)
    kinds = [kind for kind in rule_set.label_of_kind if kind in by_kind]
    if len(kinds) < 2:
        return [], None
    chosen = [(at, each) for at, kind in enumerate(kinds) for each in by_kind[kind]]
    classes = np.array([at for at, _ in chosen])
    # A kind that a person chose counts for more, and rare kinds are lifted part of the way.
    weights = np.array([1.0 if len(each.labelled.kinds) == 1 else 0.1 for _, each in chosen])
    mass = np.bincount(classes, weights)
    weights *= (mass.max() / mass[classes]) ** 0.5
    examples = Examples([each.row for _, each in chosen], np.eye(len(kinds))[classes], weights, classes * 0)
    return kinds, fitting.fit_linear(examples, strength=0.05, most_features=_KIND_FEATURES)


def fit_model(
    seen: Sequence[Seen], name: str, features: FeatureSet, analyser: str, report: Callable[[str], None] = lambda _: None
) -> Model:
    rule_set, learner = features.rule_set, SYSTEMS[name].learner
    labels = list(rule_set.labels)
    if len(found := {each.labelled.label for each in seen}) < 2:
        raise InputError(
            f"training needs examples of two labels or more, and the data has only: {', '.join(found) or 'none'}"
        )
    examples = examples_of(seen, labels)
    calibration = _calibration(seen, examples, learner, report)
    report(f"fitting {name} to {len(seen):,} occurrences")
    corpora = sorted({each.labelled.corpus for each in seen})
    return Model(name, analyser, corpora, features, labels, learner(examples), calibration, *_fit_kinds(seen, rule_set))


def train(
    labelled: Sequence[Labelled], cascade: Cascade, name: str, report: Callable[[str], None] = lambda _: None
) -> Model:
    features = SYSTEMS[name].features(cascade.rule_set, cascade.analyser.layers)
    report(f"analysing {len(labelled):,} occurrences")
    return fit_model(look_at(labelled, cascade, features), name, features, cascade.analyser.measured_as, report)
