import logging
from argparse import ArgumentParser, Namespace

from ruleit.cli import options
from ruleit.files import replacing
from ruleit.formats.labelled import labelled_files, read_labelled
from ruleit.learning.storage import model_to_bytes
from ruleit.learning.training import SYSTEMS, train


def add_arguments(parser: ArgumentParser) -> None:
    options.add_data(parser)
    learners = "; ".join(f"{name}: {system.description}" for name, system in SYSTEMS.items())
    parser.add_argument("--learner", choices=SYSTEMS, default="trees", metavar="L", help=f"{learners} (default: trees)")
    options.add_rules(parser)
    parser.add_argument("-o", "--output", required=True, metavar="MODEL", help="the model file to write")


def run(arguments: Namespace) -> None:
    classifier = options.rules_alone(arguments)
    options.refuse_overwriting(arguments.output, [*labelled_files(arguments.data), *options.files_read_by(classifier)])
    labelled = read_labelled(arguments.data, classifier.rule_set)
    # Opened first, so that a path that cannot be written is known before the wait.
    with replacing(arguments.output) as stream:
        model = train(labelled, classifier.cascade(), arguments.learner, logging.getLogger("ruleit").info)
        stream.write(model_to_bytes(model))
    print(
        f"Trained {arguments.learner} for {classifier.analyser.name} "
        f"on {len(labelled):,} occurrences: {arguments.output}"
    )
