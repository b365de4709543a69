"""An evaluation as plain data, which the terminal, JSON and HTML all show."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ruleit.confidence import wilson_interval
from ruleit.evaluation import scores
from ruleit.evaluation.schemes import Scheme, SchemeScores
from ruleit.evaluation.scores import Coverage, Outcome, Scores
from ruleit.language.ruleset import RuleSet

POOLED = "pooled"


class RuleRow(NamedTuple):
    name: str  # of a rule; or "(fallback)" or "(none)"
    outcome: str
    decisions: int
    correct: int
    interval: tuple[float, float]
    confidence: float | None  # the mean of what it claimed


@dataclass(frozen=True)
class Report:
    positive: str  # the label that precision, recall and F1 are for
    by_corpus: dict[str, Scores]  # the last is the pooled one
    kind_accuracy: dict[str, float | None]  # by corpus too
    rules: list[RuleRow]
    coverage: list[Coverage]
    calibration_error: float | None
    kinds: list[str]
    kind_confusion: dict[str, Counter[str]]
    model_labelled: int  # occurrences whose label is a model's, so that a score is only agreement
    scheme: SchemeScores | None = None  # with one, the "kinds" above are its classes

    def to_json(self) -> dict[str, Any]:
        scheme = self.scheme and self.scheme._asdict() | {
            "by_class": {name: each._asdict() for name, each in self.scheme.by_class.items()}
        }
        return vars(self) | {
            "scheme": scheme,
            "by_corpus": {name: each._asdict() for name, each in self.by_corpus.items()},
            "rules": [row._asdict() for row in self.rules],
            "coverage": [row._asdict() for row in self.coverage],
        }


def _rule_row(name: str, outcomes: Sequence[Outcome]) -> RuleRow:
    verdict = outcomes[0].verdict
    correct = sum(each.is_right for each in outcomes)
    claimed = [each.verdict.confidence for each in outcomes if each.verdict.confidence is not None]
    outcome = (verdict.kind or verdict.label) if verdict.rule else ""
    mean = sum(claimed) / len(claimed) if claimed else None
    return RuleRow(name, outcome, len(outcomes), correct, wilson_interval(correct, len(outcomes)), mean)


def report_on(outcomes: Sequence[Outcome], rule_set: RuleSet, scheme: Scheme | None = None) -> Report:
    by_scheme = scheme.scores(outcomes) if scheme else None
    outcomes = scheme.regrouped(outcomes) if scheme else outcomes
    positive = next(iter(rule_set.labels))
    corpora = dict(sorted(scores.grouped(outcomes, lambda each: each.gold.corpus).items())) | {POOLED: list(outcomes)}
    by_rule = scores.grouped(outcomes, lambda each: each.verdict.rule or f"({each.verdict.source})")
    order = [*(rule.name for rule in rule_set.rules), "(fallback)", "(none)"]
    return Report(
        positive,
        {name: scores.scores_of(group, positive) for name, group in corpora.items()},
        {name: scores.kind_accuracy(group) for name, group in corpora.items()},
        [_rule_row(name, by_rule[name]) for name in order if name in by_rule],
        [scores.coverage_of(outcomes, threshold) for threshold in scores.THRESHOLDS],
        scores.calibration_error(outcomes),
        scheme.classes if scheme else list(rule_set.label_of_kind),
        scores.kind_confusion(outcomes),
        sum(each.gold.probability is not None for each in outcomes),
        by_scheme,
    )
