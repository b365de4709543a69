import json
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import TextIO

from ruleit.analysis.cache import CachedAnalyser
from ruleit.classifier import Classifier
from ruleit.cli import measuring, options
from ruleit.evaluation.changes import Changes, changes_between, with_rules
from ruleit.evaluation.concordance import Concordance, concordance_of, rule_named
from ruleit.evaluation.listing_display import shown_changes, shown_concordance
from ruleit.evaluation.report import Report
from ruleit.evaluation.tables import tables
from ruleit.formats.labelled import Labelled, labelled_files, read_labelled
from ruleit.formats.terminal import console


def add_arguments(parser: ArgumentParser) -> None:
    options.add_data(parser)
    options.add_classifier(parser)
    parser.add_argument("--against", metavar="OLD_RULES", help="list what was fixed and broken since these rules")
    parser.add_argument("--rule", metavar="NAME", help="list the right and wrong matches of a rule, or of 'fallback'")
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write the cache of analyses")
    measuring.add_arguments(parser)
    options.add_output(parser, ["table", "json", "html"])


def _analyse(labelled: Sequence[Labelled], classifiers: Sequence[Classifier], uses_cache: bool) -> None:
    """Parse every occurrence, not only those that the rules leave open: the next edit may leave others open."""
    cascades = [classifier.cascade() for classifier in classifiers]
    if any(cascade.needs or (cascade.fallback and cascade.fallback.needs) for cascade in cascades):
        analyser = CachedAnalyser(cascades[0].analyser) if uses_cache else cascades[0].analyser
        analyser.annotate([each.occurrence for each in labelled if each.occurrence], analyser.layers)


def _write(
    arguments: Namespace, report: Report, changes: Changes | None, concordance: Concordance | None, out: TextIO
) -> None:
    form = options.format_from(arguments)
    if form == "html":
        from ruleit.formats.html import report_page

        about = f"The rules {arguments.rules}, with the analyser {arguments.analyser}, on {', '.join(arguments.data)}."
        out.write(report_page(report, about, changes, concordance))
        return
    if form == "json":
        extras = {name: each.to_json() for name, each in (("against", changes), ("rule", concordance)) if each}
        print(json.dumps(report.to_json() | extras, indent=2), file=out)
        return
    terminal = console(out)
    parts = [
        *(shown_concordance(concordance, terminal.width) if concordance else ()),
        *([""] if concordance and changes else ()),
        *(shown_changes(changes) if changes else ()),
    ]
    terminal.print(*(parts or tables(report)), sep="\n")


def run(arguments: Namespace) -> None:
    classifier = options.classifier_from(arguments)
    old = None if arguments.against is None else with_rules(classifier, arguments.against)
    rule = None if arguments.rule is None else rule_named(arguments.rule, classifier.cascade())
    classifiers = [classifier, old] if old else [classifier]
    inputs = [*labelled_files(arguments.data), *(file for each in classifiers for file in options.files_read_by(each))]
    # Opened first, so that a path that cannot be written is known before the wait.
    with options.output(arguments.output, inputs) as out:
        labelled = read_labelled(arguments.data, classifier.rule_set)
        _analyse(labelled, classifiers, not arguments.no_cache)
        outcomes = measuring.outcomes_from(arguments, classifier, labelled)
        report = measuring.report_from(arguments, outcomes, classifier.rule_set)
        changes = concordance = None
        if old:
            old_outcomes = measuring.outcomes_from(arguments, old, labelled)
            changes = changes_between(old_outcomes, outcomes, arguments.against, report.positive)
        if arguments.rule is not None:
            concordance = concordance_of(rule, outcomes, classifier.cascade())
        _write(arguments, report, changes, concordance, out)
