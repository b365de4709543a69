"""How `evaluate` comes by its decisions, and how it groups them."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from ruleit.classifier import Classifier
from ruleit.evaluation.report import Report, report_on
from ruleit.evaluation.scores import Outcome, outcomes_of
from ruleit.formats.labelled import Labelled
from ruleit.language.ruleset import RuleSet


def add_arguments(parser: ArgumentParser) -> None:
    pass


def outcomes_from(arguments: Namespace, classifier: Classifier, labelled: Sequence[Labelled]) -> list[Outcome]:
    return outcomes_of(classifier, labelled)


def report_from(arguments: Namespace, outcomes: Sequence[Outcome], rule_set: RuleSet) -> Report:
    return report_on(outcomes, rule_set)
