"""What an edit to the rules fixed, and what it broke."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ruleit.classifier import Classifier
from ruleit.confidence import Confidences
from ruleit.errors import RuleitError
from ruleit.evaluation.listing import Entry, Group, groups_to_json
from ruleit.evaluation.scores import Outcome, Scores, scores_of
from ruleit.language.sources import gather

# What was broken comes last, where a terminal leaves it in sight.
_GROUPS = {
    "kind_fixed": ("Same label, kind fixed", True),
    "kind_broken": ("Same label, kind broken", False),
    "still_wrong": ("Changed, and still not right", None),
    "fixed": ("Fixed", True),
    "broken": ("Broken", False),
}


@dataclass(frozen=True)
class Changes:
    old_rules: str
    positive: str
    old_scores: Scores
    new_scores: Scores
    groups: list[Group]
    otherwise_decided: int  # as right or wrong as before, but by another rule or with another kind

    @property
    def summary(self) -> str:
        count = {group.name: len(group.entries) for group in self.groups}
        kinds = f"Kinds: {count['kind_fixed']:,} fixed, {count['kind_broken']:,} broken."
        others = f"{self.otherwise_decided:,} more changed only in the rule or the kind."
        return " ".join(
            [f"Against {self.old_rules}: {count['fixed']:,} fixed, {count['broken']:,} broken."]
            + [kinds] * bool(count["kind_fixed"] or count["kind_broken"])
            + [others] * bool(self.otherwise_decided)
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "rules": self.old_rules,
            "old_scores": self.old_scores._asdict(),
            "new_scores": self.new_scores._asdict(),
            "otherwise_decided": self.otherwise_decided,
        } | groups_to_json(self.groups)


def with_rules(classifier: Classifier, rules: str) -> Classifier:
    """The same classifier with other rules, about the same target and labels."""
    sources = gather(rules)
    # A saved copy of a rule file has no confidence file beside it. Its unchanged rules borrow the current figures.
    texts = dict(Confidences.beside(sources).texts)
    texts |= {name: text for name, text in classifier.settings.confidences.texts.items() if name not in texts}
    other = Classifier.from_settings(replace(classifier.settings, sources=sources, confidences=Confidences(texts)))
    old, new = other.rule_set, classifier.rule_set
    if old.candidates != new.candidates or set(old.labels) != set(new.labels):
        raise RuleitError(
            f"{old.name} decides {old.target.name} as {' or '.join(old.labels)}, and {new.name} decides "
            f"{new.target.name} as {' or '.join(new.labels)}; a comparison needs the same target words and labels"
        )
    return other


def _group_of(old: Outcome, new: Outcome) -> str | None:
    if old.verdict.label != new.verdict.label:
        return "fixed" if new.is_right else "broken" if old.is_right else "still_wrong"
    was_right, is_right = (each.verdict.kind in each.gold.kinds for each in (old, new))
    if was_right != is_right:
        return "kind_fixed" if is_right else "kind_broken"
    return None


def changes_between(old: Sequence[Outcome], new: Sequence[Outcome], old_rules: str, positive: str) -> Changes:
    """`old` and `new` are for the same occurrences, in the same order."""
    groups = {name: Group(name, title, is_good, []) for name, (title, is_good) in _GROUPS.items()}
    otherwise_decided = 0
    for was, now in zip(old, new, strict=True):
        if name := _group_of(was, now):
            groups[name].entries.append(Entry(now.gold, now.verdict, was.verdict))
        else:
            otherwise_decided += (was.verdict.rule, was.verdict.kind) != (now.verdict.rule, now.verdict.kind)
    scores = scores_of(old, positive), scores_of(new, positive)
    return Changes(old_rules, positive, *scores, list(groups.values()), otherwise_decided)
