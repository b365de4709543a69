import json
from argparse import ArgumentParser, Namespace

from ruleit.cli import options
from ruleit.evaluation.report import report_on
from ruleit.evaluation.scores import outcomes_of
from ruleit.evaluation.tables import tables
from ruleit.formats.labelled import labelled_files, read_labelled
from ruleit.formats.terminal import console


def add_arguments(parser: ArgumentParser) -> None:
    options.add_data(parser)
    options.add_classifier(parser)
    options.add_output(parser, ["table", "json"])


def run(arguments: Namespace) -> None:
    classifier = options.classifier_from(arguments)
    outcomes = outcomes_of(classifier, read_labelled(arguments.data, classifier.rule_set))
    report = report_on(outcomes, classifier.rule_set)
    with options.output(arguments.output, [*labelled_files(arguments.data), *options.files_read_by(classifier)]) as out:
        if options.format_from(arguments) == "json":
            print(json.dumps(report.to_json(), indent=2), file=out)
        else:
            console(out).print(*tables(report), sep="\n")
