"""A model that decides as its paper does: one predictor over the paper's own classes, with its own confidence."""

from collections.abc import Sequence

from ruleit.analysis.occurrence import Occurrence
from ruleit.learning.features import Row
from ruleit.learning.model import Model, Prediction
from ruleit.learning.predictor import Reason


class PaperModel(Model):
    """`kinds` names the predictor's classes, each a kind or a whole label. A tie goes to the earlier one."""

    def predict_rows(self, rows: Sequence[Row]) -> list[Prediction]:
        probabilities = self.predictor.probabilities(rows)
        label_of = self.features.rule_set.label_of_kind
        outcomes = [(name, None) if name in self.labels else (label_of[name], name) for name in self.kinds]
        predictions = []
        for shares, best in zip(probabilities.tolist(), probabilities.argmax(axis=1).tolist(), strict=True):
            label, kind = outcomes[best]
            of_label = sum(share for share, (own, _) in zip(shares, outcomes, strict=True) if own == label)
            predictions.append(Prediction(label, kind, round(of_label, 4)))
        return predictions

    def reasons(self, occurrence: Occurrence) -> list[Reason]:
        [row] = self.features.rows([occurrence])
        reasons = self.predictor.reasons(row, int(self.predictor.probabilities([row]).argmax()))
        return sorted(reasons, key=lambda reason: -abs(reason.weight))
