"""Counts each rule's right and wrong decisions, for its confidence."""

from collections.abc import Sequence

from ruleit.confidence import Measure
from ruleit.evaluation.scores import Outcome, grouped
from ruleit.language.ruleset import RuleSet


def countable(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """Those that people labelled, in a corpus that marks the kind decided."""
    return [each for each in outcomes if each.gold.probability is None and each.verdict.kind not in each.gold.unmarked]


def measure_rules(outcomes: Sequence[Outcome], rule_set: RuleSet, analyser: str) -> dict[str, Measure]:
    """`outcomes` are those of the rules alone, with no minimum confidence."""
    counted = countable(outcomes)
    by_rule = grouped(counted, lambda each: each.verdict.rule or "")
    data = tuple(sorted({each.gold.corpus for each in counted}))
    measures = {}
    for rule in rule_set.rules:
        if decided := by_rule.get(rule.name):
            with_kind = [each for each in decided if rule.kind and len(each.gold.kinds) == 1]
            measures[rule.name] = Measure(
                sum(each.is_right for each in decided),
                len(decided),
                sum(each.gold.kinds[0] == rule.kind for each in with_kind),
                len(with_kind),
                rule.text_hash,
                rule_set.context_hashes[rule.name],
                analyser,
                data,
            )
    return measures
