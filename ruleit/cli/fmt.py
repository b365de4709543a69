import logging
import sys
from argparse import ArgumentParser, Namespace
from difflib import unified_diff
from pathlib import Path

from ruleit.errors import RuleError, RuleitError, raise_together
from ruleit.files import STDIN, display_name, open_text, read_text, write_text
from ruleit.formats.terminal import harmless
from ruleit.language.sources import Source, locate, path_of
from ruleit.workbench.formatting import formatted

log = logging.getLogger("ruleit")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "rules", nargs="+", metavar="RULES", help="rule files, or folders of them; - reads standard input and prints"
    )
    parser.add_argument("--check", action="store_true", help="change nothing, and exit with 1 if a file would change")
    parser.add_argument("--diff", action="store_true", help="as --check, and show the changes")


def _files(reference: str) -> list[str]:
    if Path(reference).is_dir():
        if found := sorted(str(path) for path in Path(reference).rglob("*.rules") if path.is_file()):
            return found
        raise RuleitError(f"there is no rule file (*.rules) in {reference}")
    path = reference if reference == STDIN or Path(reference).is_file() else str(path_of(locate(reference)))
    if Source(path, "").is_word_lists:
        raise RuleitError(f"{path} is a word list, and only rule files are laid out")
    return [path]


def _line_end(path: str) -> str:
    with open_text(path) as stream:
        return "\r\n" if stream.readline().endswith("\r\n") else "\n"


def _format(path: str, arguments: Namespace) -> bool:
    """Whether the file was out of layout."""
    name, old = display_name(path), read_text(path)
    new = formatted(name, old)
    if arguments.diff:
        for line in unified_diff(old.split("\n"), new.split("\n"), name, name, lineterm=""):
            print(harmless(line))
    elif arguments.check:
        if new != old:
            print(harmless(f"{name}: not in the standard layout; run `ruleit fmt` on it"))
    elif path == STDIN:
        sys.stdout.write(new)
    elif new != old:
        write_text(path, new.replace("\n", _line_end(path)))
        log.info("laid out %s", name)
    return new != old


def run(arguments: Namespace) -> int:
    is_changed, errors = False, []
    for path in dict.fromkeys(path for reference in arguments.rules for path in _files(reference)):
        try:
            is_changed |= _format(path, arguments)
        except RuleitError as error:  # a broken file stays as it is, and does not stop the others
            errors.append(error if isinstance(error, RuleError) else RuleError(error.message, error.place))
    raise_together(errors)
    return int(is_changed and (arguments.check or arguments.diff))
