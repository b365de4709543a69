"""The figures that `evaluate` reports."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ruleit.classifier import Classifier
from ruleit.decision import UNDECIDED, UNKNOWN, Verdict
from ruleit.formats.labelled import Labelled

THRESHOLDS = (0.0, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.98, 0.99)
CALIBRATION_BINS = 10


class Outcome(NamedTuple):
    gold: Labelled
    verdict: Verdict

    @property
    def is_decided(self) -> bool:
        return self.verdict.label != UNKNOWN

    @property
    def is_right(self) -> bool:
        return self.verdict.label == self.gold.label


def outcomes_of(classifier: Classifier, labelled: Sequence[Labelled]) -> list[Outcome]:
    """A labelled occurrence that is no target counts as undecided."""
    verdicts = iter(classifier.verdicts([each.occurrence for each in labelled if each.occurrence]))
    return [Outcome(each, (each.occurrence and next(verdicts)) or UNDECIDED) for each in labelled]


def grouped(outcomes: Iterable[Outcome], key: Callable[[Outcome], str]) -> dict[str, list[Outcome]]:
    groups: dict[str, list[Outcome]] = {}
    for outcome in outcomes:
        groups.setdefault(key(outcome), []).append(outcome)
    return groups


def share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


class Scores(NamedTuple):
    """For one label against the rest. An undecided occurrence counts as not having that label."""

    occurrences: int
    positives: int
    precision: float
    recall: float
    f1: float
    accuracy: float


def scores_of(outcomes: Sequence[Outcome], positive: str) -> Scores:
    pairs = Counter((each.gold.label == positive, each.verdict.label == positive) for each in outcomes)
    hits, gold, said = (
        pairs[True, True],
        pairs[True, True] + pairs[True, False],
        pairs[True, True] + pairs[False, True],
    )
    accuracy = share(hits + pairs[False, False], len(outcomes))
    return Scores(len(outcomes), gold, share(hits, said), share(hits, gold), share(2 * hits, gold + said), accuracy)


class Coverage(NamedTuple):
    threshold: float
    coverage: float  # the share that is decided
    accuracy: float  # of those


def coverage_of(outcomes: Sequence[Outcome], threshold: float) -> Coverage:
    kept = [each for each in outcomes if each.is_decided and (each.verdict.confidence or 0.0) >= threshold]
    return Coverage(threshold, share(len(kept), len(outcomes)), share(sum(each.is_right for each in kept), len(kept)))


def calibration_error(outcomes: Sequence[Outcome]) -> float | None:
    """The mean gap between confidence and accuracy, over equal bins of confidence."""
    gaps, count = [0.0] * CALIBRATION_BINS, 0
    for each in outcomes:
        if (confidence := each.verdict.confidence) is not None:
            gaps[min(int(confidence * CALIBRATION_BINS), CALIBRATION_BINS - 1)] += confidence - each.is_right
            count += 1
    return sum(map(abs, gaps)) / count if count else None


def kind_accuracy(outcomes: Sequence[Outcome]) -> float | None:
    """A kind is right when it is one that the annotation allows."""
    marked = [each for each in outcomes if each.gold.kinds]
    return share(sum(each.verdict.kind in each.gold.kinds for each in marked), len(marked)) if marked else None


def kind_confusion(outcomes: Sequence[Outcome]) -> dict[str, Counter[str]]:
    """For each gold kind, what was said. Only an annotation that allows one kind gives a gold kind."""
    by_gold = grouped((each for each in outcomes if len(each.gold.kinds) == 1), lambda each: each.gold.kinds[0])
    return {kind: Counter(each.verdict.kind or "none" for each in group) for kind, group in by_gold.items()}
