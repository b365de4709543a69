"""Users' text stays text in a terminal."""

import re
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from rich.console import Console

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_WIDTH_OFF_TERMINAL = 120


def harmless(text: str) -> str:
    """The text with escape codes and other control characters spelt out."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def console(stream: TextIO) -> "Console":
    """A console that reads no markup. Pass users' text through `harmless` as well."""
    from rich.console import Console

    class QuietOnClosedPipe(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError

    width = None if stream.isatty() else _WIDTH_OFF_TERMINAL
    return QuietOnClosedPipe(file=stream, markup=False, emoji=False, highlight=False, width=width)
