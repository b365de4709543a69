import os
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from ruleit.cli import options
from ruleit.errors import RuleitError
from ruleit.files import STDIN
from ruleit.formats.inputs import read_passages
from ruleit.formats.terminal import harmless


def add_arguments(parser: ArgumentParser) -> None:
    options.add_documents(parser)
    parser.add_argument(
        "-o", "--output", required=True, metavar="DATA", help="the labelled JSON Lines file to make, or to add to"
    )
    parser.add_argument(
        "--order",
        choices=["uncertain", "text", "random"],
        default="uncertain",
        help="least certain first (default), as in the text, or shuffled for a fair sample",
    )
    options.add_classifier(parser)


def run(arguments: Namespace) -> None:
    if os.name != "posix":
        raise RuleitError("annotate needs a Unix terminal; on Windows, run it under WSL")
    from ruleit.workbench.annotation import Labelling, answers_by_key, documents_in, questions_about, unanswered
    from ruleit.workbench.annotation_file import LabelFile
    from ruleit.workbench.annotation_screen import run_in_terminal

    output = arguments.output
    if STDIN in [*arguments.paths, output] or not (arguments.paths or arguments.text is not None):
        raise RuleitError("annotate takes its keys from the terminal: name the files to label, and a file for -o")
    files, passages = options.documents_from(arguments)
    if files:
        # The labels may be kept in the folder that is being labelled.
        files = [
            each for each in files if each in arguments.paths or os.path.realpath(each) != os.path.realpath(output)
        ]
        passages = read_passages(files, arguments.input_format, arguments.field, arguments.column)
    classifier = options.classifier_from(arguments)
    options.refuse_overwriting(output, [*files, *options.files_read_by(classifier)])
    file, answers = LabelFile(output, classifier.rule_set), answers_by_key(classifier.rule_set)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise RuleitError("annotate is interactive: run it in a terminal, with no pipe or redirection")
    documents = documents_in(passages)
    questions = questions_about(documents, classifier, arguments.order)
    if not questions:
        print(f"The text has no occurrence of the target {classifier.rule_set.target.name}.")
        return
    left = unanswered(questions, documents, file)
    labelling = Labelling(left, answers, file, len(questions) - len(left))
    if left:
        with suppress(KeyboardInterrupt):
            run_in_terminal(labelling)
    done = labelling.earlier + labelling.count
    print(harmless(f"{done:,} of {len(questions):,} occurrences are labelled, {labelling.count:,} just now: {output}"))
