"""Runs a rule's own `yes` and `no` examples."""

from ruleit.analysis.occurrence import Occurrence
from ruleit.analysis.passages import text_passages
from ruleit.cascade import Cascade
from ruleit.engine.batch import Batch
from ruleit.language.ruleset import Example, Rule, RuleSet


def marked_occurrence(example: Example, rule_set: RuleSet) -> Occurrence | None:
    """The bracketed word, if it is one that the target can be."""
    found = (
        each for passage in text_passages(None, [example.text]) for each in passage.occurrences(rule_set.candidates)
    )
    return next((each for each in found if each.start == example.start), None)


def matches_example(rule: Rule, example: Example, cascade: Cascade) -> bool:
    """Whether the rule itself matches, whatever the rules before it do."""
    if not (occurrence := marked_occurrence(example, cascade.rule_set)):
        return False
    target = cascade.rule_set.target
    if rule.needs or target.needs:
        cascade.annotate([occurrence])
    with Batch([occurrence], cascade.rule_set.lexicon) as batch:
        return bool(rule.matches(batch, target.matches(batch, batch.targets)))
