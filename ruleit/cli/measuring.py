"""How `evaluate` comes by its decisions, and how it groups them."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from ruleit.classifier import Classifier
from ruleit.cli import learners, options
from ruleit.errors import RuleitError
from ruleit.evaluation.report import Report, report_on
from ruleit.evaluation.schemes import SCHEMES, Scheme
from ruleit.evaluation.scores import Outcome, outcomes_of
from ruleit.formats.labelled import Labelled
from ruleit.language.ruleset import RuleSet


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--scheme", choices=SCHEMES, help="group the kinds into a paper's classes")
    parser.add_argument("--folds", type=int, metavar="N", help="cross-validate by document, training the fallback")
    learners.add_arguments(parser, "with --folds, the learner to train; `ruleit train --help` lists them")


def outcomes_from(arguments: Namespace, classifier: Classifier, labelled: Sequence[Labelled]) -> list[Outcome]:
    if arguments.folds is None:
        if arguments.learner or arguments.set or arguments.unlabelled:
            raise RuleitError("--learner, --set and --unlabelled go with --folds; to score a saved model, use --model")
        return outcomes_of(classifier, labelled)
    if arguments.folds < 2:
        raise RuleitError(f"--folds is 2 or more, not {arguments.folds}")
    if arguments.model or arguments.no_fallback:
        raise RuleitError(
            "--folds trains a fallback for each fold: name it with --learner, not --model or --no-fallback"
        )
    if arguments.output:
        options.refuse_overwriting(arguments.output, learners.unlabelled_files(arguments))

    from ruleit.evaluation.folds import cross_validated
    from ruleit.learning.systems import system_named

    rules, has_own_rules = classifier.cascade(), system_named(arguments.learner or learners.DEFAULT).rules
    trainer = learners.trainer_from(arguments, rules.analyser, None if has_own_rules else rules.rule_set)
    return cross_validated(trainer, rules, labelled, arguments.folds)


def report_from(arguments: Namespace, outcomes: Sequence[Outcome], rule_set: RuleSet) -> Report:
    return report_on(outcomes, rule_set, Scheme(arguments.scheme, rule_set) if arguments.scheme else None)
