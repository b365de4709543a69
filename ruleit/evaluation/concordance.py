"""One rule's right and wrong matches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ruleit.cascade import BATCH_OCCURRENCES, Cascade, in_batches
from ruleit.confidence import wilson_interval
from ruleit.decision import FALLBACK
from ruleit.engine.batch import Batch
from ruleit.errors import RuleitError, unknown
from ruleit.evaluation.listing import Entry, Group, groups_to_json
from ruleit.evaluation.scores import Outcome
from ruleit.language.ruleset import Rule


@dataclass(frozen=True)
class Concordance:
    name: str
    logic: list[str]
    not_reached: Group  # it matches these, but did not decide them
    right: Group
    wrong: Group

    @property
    def groups(self) -> list[Group]:
        return [self.not_reached, self.right, self.wrong]

    @property
    def summary(self) -> str:
        right, total = len(self.right.entries), len(self.right.entries) + len(self.wrong.entries)
        if not total:
            return f"{self.name} decided nothing in this data."
        low, high = wilson_interval(right, total)
        return f"{self.name}: right in {right:,} of {total:,} ({right / total:.1%}, 95% interval {low:.1%}-{high:.1%})."

    def to_json(self) -> dict[str, Any]:
        return {"name": self.name} | groups_to_json(self.groups)


def rule_named(name: str, cascade: Cascade) -> Rule | None:
    """None stands for the fallback."""
    rules = {rule.name: rule for rule in cascade.rule_set.rules}
    if name not in rules:
        if name in (FALLBACK, f"({FALLBACK})"):
            return None
        raise RuleitError(f"{cascade.rule_set.name}: {unknown('rule', name, [*rules, FALLBACK])}")
    if missing := rules[name].needs - cascade.analyser.layers:
        raise RuleitError(
            f"the rule {name} is skipped: it needs {' and '.join(sorted(missing))}, which "
            f"'{cascade.analyser.name}' does not give; choose another --analyser",
            rules[name].place,
        )
    return rules[name]


def _matched(rule: Rule, outcomes: Sequence[Outcome], cascade: Cascade) -> Iterator[Outcome]:
    """Those that the rule matches, whatever the rules before it do."""
    outcomes = [each for each in outcomes if each.gold.occurrence]
    occurrences = [each.gold.occurrence for each in outcomes if each.gold.occurrence]
    target = cascade.rule_set.target
    if rule.needs or target.needs:
        cascade.annotate(occurrences)
    for number, part in enumerate(in_batches(occurrences)):
        with Batch(part, cascade.rule_set.lexicon) as batch:
            owners = batch.owners(rule.matches(batch, target.matches(batch, batch.targets)))
        yield from (outcomes[number * BATCH_OCCURRENCES + owner] for owner in owners)


def concordance_of(rule: Rule | None, outcomes: Sequence[Outcome], cascade: Cascade) -> Concordance:
    def entries(chosen: Iterator[Outcome]) -> list[Entry]:
        # In order of the words that follow, so that one construction's lines stand together.
        return sorted((Entry(each.gold, each.verdict) for each in chosen), key=lambda entry: entry.context[2].lower())

    own = [each for each in outcomes if (each.verdict.rule == rule.name if rule else each.verdict.source == FALLBACK)]
    taken = (
        entries(each for each in _matched(rule, outcomes, cascade) if each.verdict.rule != rule.name) if rule else []
    )
    return Concordance(
        rule.name if rule else FALLBACK,
        rule.logic if rule else [],
        Group("not_reached", "Matched, but decided elsewhere", None, taken),
        Group("right", "Right", True, entries(each for each in own if each.is_right)),
        Group("wrong", "Wrong", False, entries(each for each in own if not each.is_right)),
    )
