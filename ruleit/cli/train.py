from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter

from ruleit.classifier import Classifier
from ruleit.cli import learners, options
from ruleit.files import replacing
from ruleit.formats.labelled import labelled_files, read_labelled
from ruleit.learning.storage import model_to_bytes
from ruleit.learning.systems import SYSTEMS, System, system_named


def _summary(name: str, system: System) -> str:
    notes = [f"{key}={value}" for key, value in system.parameters.items()] + ["--unlabelled"] * system.reads_unlabelled
    return f"  {name:25}{system.description}" + (f" ({', '.join(notes)})" if notes else "")


def add_arguments(parser: ArgumentParser) -> None:
    options.add_data(parser)
    learners.add_arguments(parser, "one of the learners below")
    options.add_rules(parser)
    parser.add_argument("-o", "--output", required=True, metavar="MODEL", help="the model file to write")
    parser.set_defaults(rules=None)
    parser.formatter_class = RawDescriptionHelpFormatter
    parser.epilog = "\n".join(
        [
            "learners:",
            *(_summary(name, system) for name, system in SYSTEMS.items()),
            "",
            "A paper's learner reads the paper's own rule set, unless --rules names another.",
        ]
    )


def run(arguments: Namespace) -> None:
    system = system_named(arguments.learner or learners.DEFAULT)
    classifier = Classifier(arguments.rules or system.rules or "english", arguments.analyser, fallback=False)
    texts = [*labelled_files(arguments.data), *learners.unlabelled_files(arguments)]
    options.refuse_overwriting(arguments.output, [*texts, *options.files_read_by(classifier)])
    labelled = read_labelled(arguments.data, classifier.rule_set)
    # Opened first, so that a path that cannot be written is known before the wait.
    with replacing(arguments.output) as stream:
        trainer = learners.trainer_from(arguments, classifier.cascade().analyser, classifier.rule_set)
        trainer.report(f"analysing {len(labelled):,} occurrences")
        model = trainer.fit(trainer.look_at(labelled))
        stream.write(model_to_bytes(model))
    print(
        f"Trained {model.learner} for {classifier.analyser.name} on {', '.join(model.trained_on)}: {arguments.output}"
    )
