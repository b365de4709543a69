import logging
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from ruleit.cli import options
from ruleit.errors import InputError, RuleitError, unknown
from ruleit.files import replacing
from ruleit.formats.labelled import Labelled, labelled_files, read_labelled
from ruleit.workbench.findings import counted
from ruleit.workbench.induced_file import InducedFile
from ruleit.workbench.induction import Limits, induce, left_open

log = logging.getLogger("ruleit")


def add_arguments(parser: ArgumentParser) -> None:
    options.add_data(parser)
    options.add_rules(parser)
    parser.add_argument("-o", "--output", required=True, metavar="RULES", help="the rule file to write")
    defaults = Limits()
    for flag, name, default, about in (
        ("--min-precision", "P", defaults.precision, "keep the rules that are right this often"),
        ("--min-support", "N", defaults.support, "keep the rules that are right this many times"),
        ("--max-conditions", "N", defaults.conditions, "the most lines that a rule may test"),
    ):
        parser.add_argument(
            flag, type=type(default), default=default, metavar=name, help=f"{about} (default: {default})"
        )
    parser.add_argument("--label", help="keep only the rules for this label, such as pleonastic")
    parser.add_argument("--no-examples", action="store_true", help="copy no sentence of the data into the file")
    parser.add_argument("--force", action="store_true", help="replace the rule file if it exists")


def _about(arguments: Namespace, labelled: Sequence[Labelled], still_open: int) -> list[str]:
    by_model = sum(each.probability is not None for each in labelled)
    return [
        f"Learnt by `ruleit induce` with the analyser {arguments.analyser}.",
        f"The used rules leave open {still_open:,} of the data's {len(labelled):,} occurrences.",
        f"Data: {', '.join(sorted({each.corpus for each in labelled}))}"
        + (f", with {by_model:,} model-labelled occurrences." if by_model else "."),
        "The counts are from that data, so they flatter the rules. `ruleit calibrate` on other data gives confidence.",
    ]


def run(arguments: Namespace) -> None:
    limits = Limits(arguments.min_precision, arguments.min_support, arguments.max_conditions, arguments.label)
    if not 0 <= limits.precision <= 1 or min(limits.support, limits.conditions) < 1:
        raise RuleitError("--min-precision is from 0 to 1, and --min-support and --max-conditions are 1 or more")
    classifier = options.rules_alone(arguments)
    if limits.label not in (None, *classifier.rule_set.labels):
        raise RuleitError(unknown("label", arguments.label, classifier.rule_set.labels))
    options.refuse_overwriting(arguments.output, [*labelled_files(arguments.data), *options.files_read_by(classifier)])
    if Path(arguments.output).is_file() and not arguments.force:
        raise RuleitError(f"{arguments.output}: this file exists, and may hold edits; pass --force to replace it")
    cascade, labelled = classifier.cascade(), read_labelled(arguments.data, classifier.rule_set)
    # Opened first, so that a path that cannot be written is known before the wait.
    with replacing(arguments.output) as stream:
        if not (still_open := left_open(labelled, cascade)):
            raise InputError(f"{arguments.rules} decides every occurrence; to learn from all, pass --rules none")
        log.info("learning from the %s occurrences that %s leaves open", f"{len(still_open):,}", arguments.rules)
        file = InducedFile(arguments.output, classifier.rule_set)
        rules = list(induce(still_open, cascade, file.compiled, limits))
        about = _about(arguments, labelled, len(still_open))
        stream.write(file.text(rules, about, cascade.analyser, not arguments.no_examples).encode())
    right, wrong = sum(len(rule.right) for rule in rules), sum(rule.wrong for rule in rules)
    print(
        f"Induced {counted(len(rules), 'rule')}, right {right:,} times and wrong {wrong:,} "
        f"on the {len(still_open):,} open occurrences: {arguments.output}"
    )
    if not rules:
        log.warning("no rule met the limits; lower --min-support or --min-precision, or add data")
