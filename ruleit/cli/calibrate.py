import logging
from argparse import ArgumentParser, Namespace

from ruleit.cli import options
from ruleit.confidence import confidence_path, format_measures, parse_measures
from ruleit.errors import InputError
from ruleit.evaluation.calibration import measure_rules
from ruleit.evaluation.scores import outcomes_of
from ruleit.files import write_text
from ruleit.formats.labelled import read_labelled

log = logging.getLogger("ruleit")


def add_arguments(parser: ArgumentParser) -> None:
    options.add_data(parser)
    # With no default, a slip cannot overwrite the shipped figures.
    options.add_rules(parser, required=True)


def run(arguments: Namespace) -> None:
    classifier = options.rules_alone(arguments)
    rule_set, analyser = classifier.rule_set, classifier.analyser
    labelled = [each for each in read_labelled(arguments.data, rule_set) if each.probability is None]
    if not labelled:
        raise InputError("all of this data is model-labelled, and confidence is measured on labels that people gave")
    measures = measure_rules(outcomes_of(classifier, labelled), rule_set, analyser.name)
    path = confidence_path(rule_set.name)
    stored = parse_measures(str(path), classifier.settings.confidences.texts.get(rule_set.name, ""))
    write_text(path, format_measures(stored | {analyser.name: measures}))
    print(
        f"Measured {len(measures)} of {len(rule_set.rules)} rules with {analyser.name} "
        f"on {len(labelled):,} occurrences: {path}"
    )
    own = [rule for rule in rule_set.rules if rule.statement.file == rule_set.name and rule.needs <= analyser.layers]
    if idle := [rule.name for rule in own if rule.name not in measures]:
        log.warning("these rules decided nothing that counts, so this data does not measure them: %s", ", ".join(idle))
