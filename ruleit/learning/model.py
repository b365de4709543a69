"""A model: a feature set, a predictor of the label with its calibration, and a predictor of the kind."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ruleit.analysis.analysers import Analyser
from ruleit.analysis.occurrence import Layers, Occurrence
from ruleit.errors import ModelError
from ruleit.language.ruleset import RuleSet
from ruleit.learning.features import FeatureSet, Row
from ruleit.learning.predictor import Floats, Predictor, Reason, from_margins, logit


class Prediction(NamedTuple):
    label: str
    kind: str | None
    confidence: float


def calibrated(probabilities: Floats, calibration: Floats) -> Floats:
    """Platt's scaling. `calibration` has a slope and an intercept for each margin."""
    return from_margins(logit(probabilities[:, : len(calibration)]) * calibration[:, 0] + calibration[:, 1])


@dataclass(frozen=True, eq=False)
class Model:
    learner: str  # the name that `train` knows it by
    analyser: str
    trained_on: Sequence[str]
    features: FeatureSet
    labels: Sequence[str]  # the label predictor's classes
    predictor: Predictor
    calibration: Floats
    kinds: Sequence[str]  # the kind predictor's classes
    kind_predictor: Predictor | None

    @property
    def needs(self) -> Layers:
        return self.features.layers

    def check_fit(self, rule_set: RuleSet, analyser: Analyser, name: str) -> None:
        own = self.features.rule_set
        if own.candidates != rule_set.candidates or not set(self.labels) <= set(rule_set.labels):
            raise ModelError(
                f"{name}: this model decides {own.target.name} as {' or '.join(self.labels)}, but the rules are "
                f"about {rule_set.target.name} as {' or '.join(rule_set.labels)}; use the rules it was trained with"
            )
        is_other = analyser.name != "input" and analyser.measured_as != self.analyser
        if self.needs and (is_other or not self.needs <= analyser.layers):
            raise ModelError(
                f"{name}: this model was trained for the analyser '{self.analyser}', not '{analyser.name}'; "
                f"pass --analyser {self.analyser}, or train it again"
            )

    @cached_property
    def _kinds_allowed(self) -> Floats:
        """For each label, which of the kinds are its own."""
        label_of = self.features.rule_set.label_of_kind
        return np.array([[label_of[kind] == label for kind in self.kinds] for label in self.labels], dtype=np.float64)

    def predict(self, occurrences: Sequence[Occurrence]) -> list[Prediction]:
        return self.predict_rows(self.features.rows(occurrences))

    def predict_rows(self, rows: Sequence[Row]) -> list[Prediction]:
        probabilities = calibrated(self.predictor.probabilities(rows), self.calibration)
        chosen = probabilities.argmax(axis=1)
        kinds: list[str | None] = [None] * len(rows)
        if self.kind_predictor:
            allowed = self._kinds_allowed[chosen]
            best = ((self.kind_predictor.probabilities(rows) + 1e-9) * allowed).argmax(axis=1).tolist()
            kinds = [
                self.kinds[kind] if has_any else None
                for kind, has_any in zip(best, allowed.any(axis=1).tolist(), strict=True)
            ]
        confidences = probabilities.max(axis=1).round(4).tolist()
        return [
            Prediction(self.labels[label], kind, confidence)
            for label, kind, confidence in zip(chosen.tolist(), kinds, confidences, strict=True)
        ]

    def reasons(self, occurrence: Occurrence) -> list[Reason]:
        """What decided the label, the weightiest first."""
        [row] = self.features.rows([occurrence])
        decided = self.labels.index(self.predict_rows([row])[0].label)
        return sorted(self.predictor.reasons(row, decided), key=lambda reason: -abs(reason.weight))
