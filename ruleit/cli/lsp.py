from argparse import ArgumentParser, Namespace
from importlib.util import find_spec

from ruleit.errors import RuleitError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="talk on standard input and output, as it always does")


def run(arguments: Namespace) -> int:
    if not find_spec("pygls"):
        raise RuleitError("the language server needs pygls: install ruleit with its extra, as 'ruleit[lsp]'")
    from ruleit.editor.server import serve

    return serve()
