import json
from argparse import ArgumentParser, Namespace

from ruleit.cli import measuring, options
from ruleit.evaluation.tables import tables
from ruleit.formats.labelled import labelled_files, read_labelled
from ruleit.formats.terminal import console


def add_arguments(parser: ArgumentParser) -> None:
    options.add_data(parser)
    options.add_classifier(parser)
    measuring.add_arguments(parser)
    options.add_output(parser, ["table", "json"])


def run(arguments: Namespace) -> None:
    classifier = options.classifier_from(arguments)
    outcomes = measuring.outcomes_from(arguments, classifier, read_labelled(arguments.data, classifier.rule_set))
    report = measuring.report_from(arguments, outcomes, classifier.rule_set)
    with options.output(arguments.output, [*labelled_files(arguments.data), *options.files_read_by(classifier)]) as out:
        if options.format_from(arguments) == "json":
            print(json.dumps(report.to_json(), indent=2), file=out)
        else:
            console(out).print(*tables(report), sep="\n")
