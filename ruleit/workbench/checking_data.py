"""What labelled data says of a file's own rules: which never fire, and which are often wrong."""

from collections.abc import Iterator, Sequence

from ruleit.classifier import Classifier
from ruleit.evaluation.calibration import countable
from ruleit.evaluation.examples import rules_matching
from ruleit.evaluation.scores import Outcome, grouped, outcomes_of
from ruleit.formats.labelled import Labelled
from ruleit.language.ruleset import Rule
from ruleit.workbench.findings import WARNING, Finding, bracketed
from ruleit.workbench.lint import decider_among, is_own

ERRORS_SHOWN = 10


def _never_firing(idle: Sequence[Rule], classifier: Classifier, labelled: Sequence[Labelled]) -> Iterator[Finding]:
    occurrences = [each.occurrence for each in labelled if each.occurrence]
    matches = list(zip(occurrences, rules_matching(occurrences, classifier.cascade()), strict=True)) if idle else []
    for rule in idle:
        message = f"{rule.name} never fires on this data"
        for occurrence, matching in matches:
            if rule in matching and (first := decider_among(matching)):
                message += f': it is shadowed, as in "{bracketed(occurrence)}", which {first.name} takes first'
                break
        yield Finding(WARNING, "never-fires", rule.place, message)


def _imprecise(rule: Rule, decided: Sequence[Outcome], least: float) -> Iterator[Finding]:
    wrong = [each.gold for each in decided if not each.is_right]
    right = len(decided) - len(wrong)
    if decided and right / len(decided) < least:
        errors = [
            f"{each.doc}:{each.start} is {each.label}: {bracketed(each.occurrence)}"
            for each in wrong[:ERRORS_SHOWN]
            if each.occurrence
        ]
        if len(wrong) > ERRORS_SHOWN:
            errors.append(f"and {len(wrong) - ERRORS_SHOWN:,} more, which `ruleit evaluate --rule {rule.name}` lists")
        record = f"{right / len(decided):.2f} ({right:,} of {len(decided):,})"
        yield Finding(
            WARNING, "precision", rule.place, f"{rule.name} has a precision of {record}, under {least:g}", errors
        )


def check_on_data(classifier: Classifier, labelled: Sequence[Labelled], least_precision: float) -> Iterator[Finding]:
    """A file with no rules of its own, which only changes lists, answers for those that it uses."""
    rule_set, outcomes = classifier.rule_set, outcomes_of(classifier, labelled)
    own = [rule for rule in rule_set.rules if is_own(rule, rule_set)]
    rules = [rule for rule in own or rule_set.rules if rule.needs <= classifier.analyser.layers]
    fired = {each.verdict.rule for each in outcomes}
    yield from _never_firing([rule for rule in rules if own and rule.name not in fired], classifier, labelled)
    by_rule = grouped(countable(outcomes), lambda each: each.verdict.rule or "")
    for rule in rules:
        yield from _imprecise(rule, by_rule.get(rule.name, []), least_precision)
