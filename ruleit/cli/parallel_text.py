"""The --parallel option."""

import logging
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from ruleit.analysis.occurrence import ALIGNED
from ruleit.analysis.passages import Passage
from ruleit.classifier import Classifier
from ruleit.cli.options import refuse_overwriting
from ruleit.errors import RuleitError
from ruleit.files import STDIN


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--parallel",
        metavar="FILE",
        help="a translation of CoNLL-U input, in CoNLL-U and sentence for sentence, for rules that use `aligned`",
    )


def aligned(
    arguments: Namespace, classifier: Classifier, files: list[str], passages: Iterator[Passage]
) -> Iterator[Passage]:
    """The passages, each sentence with its translation if --parallel names one."""
    if arguments.parallel is None:
        return passages
    from ruleit.formats.parallel_text import with_parallel_text

    if arguments.parallel == STDIN and STDIN in files:
        raise RuleitError("standard input can be the input or the parallel text, not both")
    if arguments.output:
        refuse_overwriting(arguments.output, [arguments.parallel])
    rule_set = classifier.rule_set
    if not any(ALIGNED in rule.needs for rule in (rule_set.target, *rule_set.rules, *rule_set.features)):
        logging.getLogger("ruleit").warning("no rule of %s uses `aligned`, so --parallel is not read", rule_set.name)
        return passages
    return with_parallel_text(passages, arguments.parallel)
