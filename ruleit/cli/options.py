"""Options that several commands share."""

import io
import os
import stat
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from ruleit.analysis.passages import Passage, text_passages
from ruleit.classifier import Classifier
from ruleit.confidence import confidence_path
from ruleit.errors import RuleitError
from ruleit.files import STDIN, replacing
from ruleit.formats.inputs import INPUT_FORMATS, input_files, read_passages
from ruleit.language.sources import path_of

_OTHER_ENDINGS = {"json": "jsonl", "ndjson": "jsonl", "htm": "html", "conll": "conllu"}


def add_rules(parser: ArgumentParser, required: bool = False) -> None:
    about = "a built-in rule set or a rule file" + ("" if required else " (default: english)")
    parser.add_argument("--rules", default="english", required=required, metavar="NAME|PATH", help=about)
    parser.add_argument(
        "--analyser",
        "--analyzer",
        default="embedded",
        metavar="A",
        help="embedded (default), words, or a spaCy pipeline's name or path",
    )


def add_classifier(parser: ArgumentParser) -> None:
    add_rules(parser)
    parser.add_argument("--model", metavar="PATH", help="a model from `ruleit train`, in place of the shipped fallback")
    parser.add_argument("--no-fallback", action="store_true", help="leave unknown what no rule decides")
    parser.add_argument(
        "--min-confidence",
        type=float,
        metavar="P",
        help="leave unknown what nothing decides with this confidence, from 0 to 1",
    )


def classifier_from(arguments: Namespace) -> Classifier:
    return Classifier(
        arguments.rules,
        arguments.analyser,
        arguments.min_confidence,
        model=arguments.model,
        fallback=not arguments.no_fallback,
    )


def rules_alone(arguments: Namespace) -> Classifier:
    return Classifier(arguments.rules, arguments.analyser, fallback=False)


def files_read_by(classifier: Classifier) -> list[str | Path]:
    settings = classifier.settings
    rule_files = [path_of(source.name) for source in settings.sources.files]
    return [*rule_files, *map(confidence_path, settings.confidences.texts), *filter(None, [settings.model_name])]


def add_documents(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        metavar="PATH",
        help="text, JSON Lines, CoNLL-U or CSV files, gzipped or not; folders; - for standard input",
    )
    parser.add_argument("--text", help="a text to read, in place of files")
    parser.add_argument(
        "--input-format", choices=INPUT_FORMATS, help="default: by the file's ending, or else its first lines"
    )
    parser.add_argument("--field", default="text", help="the JSON Lines field that holds the text (default: text)")
    parser.add_argument("--column", help="the CSV column that holds the text (default: text)")


def documents_from(arguments: Namespace) -> tuple[list[str], Iterator[Passage]]:
    """The input files, and their passages."""
    if arguments.text is not None:
        if arguments.paths:
            raise RuleitError("give files or --text, not both")
        return [], text_passages("text", [arguments.text])
    if not arguments.paths and sys.stdin.isatty():
        raise RuleitError("there is nothing to read: name a file, pass --text, or pipe text in")
    files = input_files(arguments.paths or [STDIN])
    return files, read_passages(files, arguments.input_format, arguments.field, arguments.column)


def add_data(parser: ArgumentParser) -> None:
    parser.add_argument("data", nargs="+", metavar="DATA", help="labelled JSON Lines files, or folders of them")


def add_output(parser: ArgumentParser, formats: Iterable[str]) -> None:
    """The first format is the default, unless the output file's ending names another."""
    choices = list(formats)
    parser.add_argument("--format", choices=choices, help=f"default: by the ending of -o, or else {choices[0]}")
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="write here, whole or not at all (default: standard output)"
    )
    parser.set_defaults(formats=choices)


def format_from(arguments: Namespace) -> str:
    ending = Path((arguments.output or "").lower().removesuffix(".gz")).suffix.removeprefix(".")
    ending = ending if ending in arguments.formats else _OTHER_ENDINGS.get(ending, ending)
    return str(arguments.format or (ending if ending in arguments.formats else arguments.formats[0]))


def _file_identity(path: str | Path, standard: TextIO) -> tuple[int, int] | None:
    """The same for every name of a regular file. `standard` is the stream that - stands for."""
    with suppress(OSError):
        status = os.fstat(standard.fileno()) if path == STDIN else os.stat(path)
        if stat.S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino
    return None


def refuse_overwriting(path: str, inputs: Iterable[str | Path]) -> None:
    written = _file_identity(path, sys.stdout)
    if written and any(_file_identity(each, sys.stdin) == written for each in inputs):
        name = "standard output" if path == STDIN else path
        raise RuleitError(f"{name}: the output would overwrite its own input; choose another name")


@contextmanager
def output(path: str | None, inputs: Iterable[str | Path] = ()) -> Iterator[TextIO]:
    """Standard output, or a file that is replaced only if the block ends well. A name in .gz is gzipped."""
    refuse_overwriting(STDIN if path is None else path, inputs)
    if path is None or path == STDIN:
        yield sys.stdout
        return
    with replacing(path) as raw:
        if path.lower().endswith(".gz"):
            import gzip

            with gzip.open(raw, "wt", encoding="utf-8", errors="backslashreplace", newline="") as zipped:
                yield zipped
        else:
            stream = io.TextIOWrapper(raw, "utf-8", "backslashreplace", newline="")
            yield stream
            stream.detach()
