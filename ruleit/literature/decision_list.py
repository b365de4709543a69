"""Predictors made of conditions on attributes: a decision list, Wood's cascade of them, and boosted stumps."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from ruleit.learning.features import Row
from ruleit.learning.predictor import Floats, Numbers, Predictor, Reason, State, from_margins
from ruleit.learning.storage import packed, unpacked_predictor
from ruleit.literature.attributes import Attributes, Condition, conditions_met


class Leaf(NamedTuple):
    """A rule: its conditions, and how many training examples of each class it took."""

    conditions: tuple[Condition, ...]
    counts: tuple[int, ...]


class DecisionList(Predictor):
    """The first rule whose conditions hold decides, with its share of right decisions as its confidence."""

    name = "decision list"

    def __init__(self, attributes: Attributes, rules: Sequence[Leaf]) -> None:
        self.attributes = attributes
        self.rules = rules  # every row meets one of them
        counts = np.array([rule.counts for rule in rules])
        self.shares: Floats = counts / counts.sum(axis=1, keepdims=True)
        self._conditions = [np.array(rule.conditions, dtype=np.int32) for rule in rules]

    def deciding(self, rows: Sequence[Row]) -> Numbers:
        """For each row, the number of the rule that decides it."""
        codes = self.attributes.encode(rows)
        numbers, undecided = np.zeros(len(rows), dtype=np.intp), np.arange(len(rows))
        for number, conditions in enumerate(self._conditions):
            if not len(undecided):
                break
            if (met := conditions_met(codes, conditions).all(axis=1)).any():
                numbers[undecided[met]] = number
                undecided, codes = undecided[~met], codes[~met]
        return numbers

    def probabilities(self, rows: Sequence[Row]) -> Floats:
        return self.shares[self.deciding(rows)]

    def reasons(self, row: Row, decided: int) -> list[Reason]:
        [number] = self.deciding([row]).tolist()
        conditions, counts = self.rules[number]
        text = " and ".join(map(self.attributes.describe, conditions)) or "otherwise"
        record = f"rule {number + 1}, right {counts[decided]} times in {sum(counts)}"
        return [Reason(f"{record}: {text}", float(self.shares[number, decided]))]

    def state(self) -> State:
        return {"attributes": self.attributes.state(), "rules": list(self.rules)}

    @classmethod
    def restore(cls, state: Mapping[str, Any]) -> Self:
        rules = [Leaf(tuple(Condition(*each) for each in path), tuple(counts)) for path, counts in state["rules"]]
        return cls(Attributes.restore(state["attributes"]), rules)


class Stages(Predictor):
    """Pruned decision lists in turn, then a last predictor. A pruned rule hands its rows to the next stage."""

    name = "stages"

    def __init__(self, lists: Sequence[DecisionList], kept: Sequence[Sequence[bool]], last: Predictor) -> None:
        self.lists = lists
        self.kept = kept  # for each rule of each list
        self.last = last

    def stages_of(self, rows: Sequence[Row]) -> Numbers:
        """For each row, the number of the stage that decides it."""
        decides = [np.array(kept)[each.deciding(rows)] for each, kept in zip(self.lists, self.kept, strict=True)]
        stages: Numbers = np.argmax([*decides, np.ones(len(rows), dtype=np.bool_)], axis=0)
        return stages

    def probabilities(self, rows: Sequence[Row]) -> Floats:
        stages = self.stages_of(rows)
        probabilities = np.zeros((len(rows), self.lists[0].shares.shape[1]))
        for stage, predictor in enumerate([*self.lists, self.last]):
            if own := np.flatnonzero(stages == stage).tolist():
                probabilities[own] = predictor.probabilities([rows[at] for at in own])
        return probabilities

    def reasons(self, row: Row, decided: int) -> list[Reason]:
        stage = int(self.stages_of([row])[0])
        reasons = [*self.lists, self.last][stage].reasons(row, decided)
        return [Reason(f"stage {stage + 1}, {text}", weight) for text, weight in reasons]

    def state(self) -> State:
        return {"lists": [each.state() for each in self.lists], "kept": self.kept, "last": packed(self.last)}

    @classmethod
    def restore(cls, state: Mapping[str, Any]) -> Self:
        lists = [DecisionList.restore(each) for each in state["lists"]]
        return cls(lists, state["kept"], unpacked_predictor(state["last"]))


class Stumps(Predictor):
    """Each condition adds one amount to the first class's log-odds where it fails, and another where it holds."""

    name = "stumps"

    def __init__(self, attributes: Attributes, conditions: Numbers, amounts: Floats) -> None:
        self.attributes = attributes
        self.conditions = conditions
        self.amounts = amounts

    def probabilities(self, rows: Sequence[Row]) -> Floats:
        met = conditions_met(self.attributes.encode(rows), self.conditions)
        return from_margins(np.where(met, self.amounts[:, 1], self.amounts[:, 0]).sum(axis=1, keepdims=True))

    def reasons(self, row: Row, decided: int) -> list[Reason]:
        [met] = conditions_met(self.attributes.encode([row]), self.conditions).tolist()
        weights: dict[str, float] = {}
        for (at, low, high, negated), amounts, holds in zip(self.conditions.tolist(), self.amounts, met, strict=True):
            text = self.attributes.describe(Condition(at, low, high, negated == holds))
            weights[text] = weights.get(text, 0.0) + (-1 if decided else 1) * float(amounts[int(holds)])
        return [Reason(*each) for each in weights.items()]

    def state(self) -> State:
        return {"attributes": self.attributes.state(), "conditions": self.conditions, "amounts": self.amounts}

    @classmethod
    def restore(cls, state: Mapping[str, Any]) -> Self:
        return cls(Attributes.restore(state["attributes"]), state["conditions"], state["amounts"])
