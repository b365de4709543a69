"""The options that choose and tune a system, for `train` and `evaluate --folds`."""

import logging
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace
from typing import TYPE_CHECKING

from ruleit.analysis.analysers import Analyser
from ruleit.formats.inputs import input_files, read_passages
from ruleit.language.ruleset import RuleSet

if TYPE_CHECKING:
    from ruleit.learning.systems import Trainer

DEFAULT = "trees"


def _parameter(text: str) -> tuple[str, float]:
    name, _, value = text.partition("=")
    try:
        return name, float(value)
    except ValueError:
        raise ArgumentTypeError(f"expected a name and a number, as in k=3, not '{text}'") from None


def add_arguments(parser: ArgumentParser, about: str) -> None:
    parser.add_argument("--learner", metavar="L", help=f"{about} (default: {DEFAULT})")
    parser.add_argument(
        "--set", action="append", default=[], type=_parameter, metavar="NAME=N", help="change a learner's parameter"
    )
    parser.add_argument(
        "--unlabelled",
        "--unlabeled",
        action="append",
        default=[],
        metavar="PATH",
        help="plain text, in a file or a folder, for the learners that use it; can be repeated",
    )


def unlabelled_files(arguments: Namespace) -> list[str]:
    return input_files(arguments.unlabelled) if arguments.unlabelled else []


def trainer_from(arguments: Namespace, analyser: Analyser, rule_set: RuleSet | None) -> "Trainer":
    # Imported late, as scikit-learn would slow every `evaluate`.
    from ruleit.learning.systems import Trainer

    passages = list(read_passages(unlabelled_files(arguments), None, "text", None))
    trainer = Trainer.of(arguments.learner or DEFAULT, analyser, rule_set, dict(arguments.set), passages)
    return replace(trainer, report=logging.getLogger("ruleit").info)
