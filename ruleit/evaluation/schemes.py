"""The papers' groupings of the kinds into classes, and scores under them."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from ruleit.decision import Verdict
from ruleit.errors import RuleitError
from ruleit.evaluation.scores import Outcome, Scores, scores_of, share
from ruleit.formats.labelled import Labelled
from ruleit.language.ruleset import RuleSet
from ruleit.resources import RULES, table

SCHEMES = table(RULES / "schemes.yaml")


class SchemeScores(NamedTuple):
    name: str
    occurrences: int  # those whose annotation allows one class only
    accuracy: float  # on those
    by_class: dict[str, Scores]  # then the paper's two-way questions; each on the occurrences that settle it


class Scheme:
    def __init__(self, name: str, rule_set: RuleSet) -> None:
        self.name = name
        self.classes: list[str] = list(SCHEMES[name]["classes"])
        self.questions: dict[str, list[str]] = SCHEMES[name]["binary"]
        self._of_kind = {kind: each for each, kinds in SCHEMES[name]["classes"].items() for kind in kinds}
        if self._of_kind.keys() != rule_set.label_of_kind.keys():
            raise RuleitError(f"the scheme {name} groups the kinds of 'it', and {rule_set.name} declares other kinds")
        self._of_label = {
            label: tuple(each for each in self.classes if each in map(self._of_kind.get, kinds))
            for label, kinds in rule_set.labels.items()
        }

    def allowed(self, gold: Labelled) -> tuple[str, ...]:
        """The classes that an annotation allows."""
        return tuple(dict.fromkeys(self._of_kind[kind] for kind in gold.kinds)) or self._of_label[gold.label]

    def likeliest(self, labelled: Sequence[Labelled]) -> list[str]:
        """One class for each: of those allowed, the commonest where the annotation leaves no doubt."""
        allowed = [self.allowed(each) for each in labelled]
        sure = Counter(classes[0] for classes in allowed if len(classes) == 1)
        return [max(classes, key=sure.__getitem__) for classes in allowed]

    def _decided(self, verdict: Verdict) -> str | None:
        return self._of_kind[verdict.kind] if verdict.kind else self._of_label.get(verdict.label, [None])[0]

    def regrouped(self, outcomes: Sequence[Outcome]) -> list[Outcome]:
        """The outcomes with classes in place of kinds."""
        return [
            Outcome(
                replace(gold, kinds=self.allowed(gold)),
                verdict._replace(kind=self._decided(verdict)),
            )
            for gold, verdict in outcomes
        ]

    def scores(self, outcomes: Sequence[Outcome]) -> SchemeScores:
        regrouped = self.regrouped(outcomes)
        sure = [each for each in regrouped if len(each.gold.kinds) == 1]
        by_class = {name: _scores_for([name], sure) for name in self.classes}
        by_class |= {name: _scores_for(side, regrouped) for name, side in self.questions.items()}
        right = sum(each.gold.kinds[0] == each.verdict.kind for each in sure)
        return SchemeScores(self.name, len(sure), share(right, len(sure)), by_class)


def _scores_for(side: Collection[str], regrouped: Sequence[Outcome]) -> Scores:
    """Some classes against the rest. An annotation that allows both sides settles nothing, and is left out."""
    settled = [
        Outcome(replace(gold, label=str(sides.pop())), verdict._replace(label=str(verdict.kind in side)))
        for gold, verdict in regrouped
        if len(sides := {name in side for name in gold.kinds}) == 1
    ]
    return scores_of(settled, str(True))
