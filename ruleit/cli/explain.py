import json
import logging
from argparse import ArgumentParser, Namespace

from ruleit.analysis.passages import text_passages
from ruleit.cli import options
from ruleit.errors import RuleitError
from ruleit.explanation.display import show
from ruleit.explanation.explainer import explain


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("text", metavar="TEXT", help="a sentence or a few, in quotes")
    parser.add_argument("--why-not", metavar="RULE", help="show how far this rule got, and what stopped it")
    parser.add_argument("--resolve", action="store_true", help="also show each pronoun's candidate antecedents")
    options.add_classifier(parser)
    options.add_output(parser, ["text", "json", "html"])


def run(arguments: Namespace) -> None:
    if arguments.resolve and options.format_from(arguments) != "text":
        raise RuleitError("--resolve shows text; for JSON, use `ruleit resolve --explain`")
    classifier = options.classifier_from(arguments)
    explanations = explain(classifier, text_passages("text", [arguments.text]), arguments.why_not)
    if not explanations:
        logging.getLogger("ruleit").info("the text has no occurrence of the target %s", classifier.rule_set.target.name)
    with options.output(arguments.output, options.files_read_by(classifier)) as out:
        if options.format_from(arguments) == "json":
            print(json.dumps([each.to_dict() for each in explanations], indent=2), file=out)
        elif options.format_from(arguments) == "html":
            from ruleit.formats.html import explanations_page

            out.write(explanations_page(explanations))
        else:
            show(explanations, out)
            if arguments.resolve:
                from ruleit.resolution.display import show_candidates

                print(file=out)
                show_candidates(arguments.text, classifier, out)
