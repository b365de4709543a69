from argparse import ArgumentParser, Namespace
from functools import partial

from ruleit.classifier import Classifier
from ruleit.cli import options, parallel_text
from ruleit.cli.progress import with_progress
from ruleit.errors import RuleitError
from ruleit.formats.writers import WRITERS, Writer


def add_arguments(parser: ArgumentParser) -> None:
    options.add_documents(parser)
    options.add_classifier(parser)
    parallel_text.add_arguments(parser)
    parser.add_argument(
        "--jobs",
        "-j",
        type=int,
        default=1,
        metavar="N",
        help="worker processes; the output keeps its order (default: 1)",
    )
    options.add_output(parser, [*WRITERS, "html"])


def _writer(form: str, classifier: Classifier) -> Writer:
    if form in WRITERS:
        return WRITERS[form]
    from ruleit.formats.html_text import write_text_page

    return partial(write_text_page, classifier)


def run(arguments: Namespace) -> None:
    if arguments.jobs < 1:
        raise RuleitError(f"--jobs is 1 or more, not {arguments.jobs}")
    files, passages = options.documents_from(arguments)
    classifier = options.classifier_from(arguments)
    passages = parallel_text.aligned(arguments, classifier, files, passages)
    if arguments.jobs == 1:
        results = classifier.decide(passages)
    else:
        from ruleit.parallel import decide_in_parallel

        results = decide_in_parallel(classifier, passages, arguments.jobs)
    inputs = [*files, *filter(None, [arguments.parallel]), *options.files_read_by(classifier)]
    with options.output(arguments.output, inputs) as out:
        _writer(options.format_from(arguments), classifier)(with_progress(results, out) if files else results, out)
