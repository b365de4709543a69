"""Chooses the command, and turns errors into messages and exit codes."""

import argparse
import gc
import io
import logging
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module

import ruleit
from ruleit.errors import RuleitError
from ruleit.formats.terminal import harmless

# Each is a module here with `add_arguments(parser)` and `run(arguments)`. Only the chosen one is imported.
COMMANDS = {
    "classify": "decide each 'it' in files, standard input or --text",
    "explain": "show why each 'it' in a text gets its decision",
    "check": "find errors and doubtful spots in a rule file, and run its examples",
    "fmt": "lay rule files out in the standard way",
    "evaluate": "score the decisions against labelled data",
    "calibrate": "measure each rule's confidence on labelled data",
    "train": "fit a fallback model to labelled data",
    "induce": "learn rules for what the current ones leave open",
    "annotate": "label occurrences in the terminal",
    "resolve": "find an antecedent for each third-person pronoun",
    "lsp": "run the language server for rule files",
}
BAD_INPUT, INTERRUPTED = 2, 130


class _ToStandardError(logging.Handler):
    """Looks the stream up each time, as a progress bar puts its own in place."""

    def emit(self, record: logging.LogRecord) -> None:
        level = "warning: " if record.levelno >= logging.WARNING else ""
        print(harmless(f"ruleit: {level}{record.getMessage()}"), file=sys.stderr)


@contextmanager
def _unwinding_on_termination() -> Iterator[None]:
    """So that `kill` and `timeout` leave no half-written draft behind."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="ruleit", description=ruleit.__doc__)
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name == chosen:
            module = import_module(f"ruleit.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def _run(words: Sequence[str]) -> int:
    parser = _parser(words[0] if words else None)
    arguments = parser.parse_args(words)
    if arguments.version:
        print(f"ruleit {ruleit.__version__}")
        return 0
    if not arguments.command:
        parser.print_help(sys.stderr)
        return BAD_INPUT
    status: int = arguments.run(arguments) or 0
    sys.stdout.flush()
    return status


def main(words: Sequence[str] | None = None) -> int:
    # The matrices are small, and threads for them only get in the way of --jobs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by whatever started this process
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    # A batch makes many small lists and no cycles, and looking for cycles at the usual rate takes a tenth of the time.
    gc.set_threshold(50_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    log = logging.getLogger("ruleit")
    log.handlers, log.propagate = [_ToStandardError()], False
    log.setLevel(logging.INFO)
    try:
        with _unwinding_on_termination():
            return _run(sys.argv[1:] if words is None else words)
    except RuleitError as error:
        print(harmless(str(error) if error.place else f"ruleit: {error}"), file=sys.stderr)
        return BAD_INPUT
    except MemoryError:
        print("ruleit: there is not enough memory for this input", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if not error.filename:
            # Python would try once more to flush what could not be written.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 0
        print(harmless(f"ruleit: {error.filename or 'standard output'}: {error.strerror}"), file=sys.stderr)
        return BAD_INPUT
