import json
import logging
from argparse import ArgumentParser, Namespace

from ruleit.analysis.passages import text_passages
from ruleit.cli import options
from ruleit.errors import RuleitError
from ruleit.explanation.display import show
from ruleit.explanation.explainer import explain
from ruleit.formats.inputs import input_files, read_passages


def add_arguments(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("text", nargs="?", metavar="TEXT", help="a sentence or a few, in quotes")
    source.add_argument(
        "--file", metavar="PATH", help="a short file in any format that classify reads, such as CoNLL-U"
    )
    parser.add_argument("--why-not", metavar="RULE", help="show how far this rule got, and what stopped it")
    parser.add_argument("--resolve", action="store_true", help="also show each pronoun's candidate antecedents")
    options.add_classifier(parser)
    options.add_output(parser, ["text", "json", "html"])


def run(arguments: Namespace) -> None:
    if arguments.resolve and (arguments.file or options.format_from(arguments) != "text"):
        raise RuleitError("for a file or for JSON, use `ruleit resolve --explain` in place of --resolve")
    classifier = options.classifier_from(arguments)
    files = input_files([arguments.file]) if arguments.file else []
    passages = read_passages(files) if arguments.text is None else text_passages("text", [arguments.text])
    explanations = explain(classifier, passages, arguments.why_not)
    if not explanations:
        logging.getLogger("ruleit").info("the text has no occurrence of the target %s", classifier.rule_set.target.name)
    with options.output(arguments.output, [*files, *options.files_read_by(classifier)]) as out:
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
