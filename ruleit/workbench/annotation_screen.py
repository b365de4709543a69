"""The labelling loop in a terminal."""

import os
import re
import sys
import termios
import tty
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from select import select

from rich.console import Console, Group, RenderableType
from rich.text import Text

from ruleit.analysis.sentences import ends_paragraph
from ruleit.errors import RuleitError
from ruleit.formats.terminal import console, harmless
from ruleit.workbench.annotation import QUIT, SKIP, UNDO, Labelling, Question

_WIDEST = 100
_REACH = 3_000  # characters on each side, which is more than a screen holds
_WITH_TRAILING_SPACE = re.compile(r"\S*\s*")
# Arrow keys, function keys and pasted text hold digits and letters that are no answers.
_NO_KEY = re.compile(r"\x1b\[200~.*?(?:\x1b\[201~|\Z)|\x1b(?:\[[0-?]*[ -/]*[@-~]|O.|.)?|\s", re.DOTALL)
_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
_MARK_PASTES, _UNMARK_PASTES = "\x1b[?2004h", "\x1b[?2004l"
_END_OF_INPUT = "\x04"
_RESIZE_SECONDS = 0.3
_TARGET_STYLE = "bold reverse"


def _paragraphs(text: str) -> list[str]:
    """Each on one line. Space at either end of the text is kept, as one space."""
    marked = "".join(
        piece.rstrip() + ("\n" if ends_paragraph(piece) else " " if piece[-1:].isspace() else "")
        for piece in _WITH_TRAILING_SPACE.findall(text)
    )
    return harmless(marked).split("\n")


def _context(question: Question, terminal: Console, width: int, height: int) -> list[Text]:
    """The occurrence's paragraph, after the one before it, as far as they fit."""
    text, start, end = question.document.text, question.start, question.end
    *earlier, before = _paragraphs(text[max(start - _REACH, 0) : start])
    after = _paragraphs(text[end : end + _REACH])[0]
    own = Text.assemble(before, (f"[{harmless(text[start:end])}]", _TARGET_STYLE), after).wrap(terminal, width)
    lines = [*Text(earlier[-1], "dim").wrap(terminal, width), Text()] if earlier and earlier[-1] else []
    at = len(lines) + next(at for at, line in enumerate(own) if any(s.style == _TARGET_STYLE for s in line.spans))
    lines += own
    first = max(min(at - 2 * (height - 1) // 3, len(lines) - height), 0)
    return lines[first : first + height]


def _menu(labelling: Labelling, width: int) -> Iterator[Text]:
    """A row for each label, folded between its entries."""
    labels = list(dict.fromkeys(answer.label for answer in labelling.answers.values()))
    ordered = sorted(labelling.answers.items(), key=lambda pair: (labels.index(pair[1].label), bool(pair[1].kind)))
    rows = [
        [(key, answer.kind or f"{label}:") for key, answer in group]
        for label, group in groupby(ordered if labelling.question else [], lambda pair: pair[1].label)
    ]
    for row in [*rows, [(SKIP, "skip")] * bool(labelling.question) + [(UNDO, "undo"), (QUIT, "quit")]]:
        line = Text()
        for key, name in row:
            entry = Text.assemble((key, "bold cyan"), " ", (name.removesuffix(":"), "bold" * name.endswith(":")))
            if line and line.cell_len + entry.cell_len > width:
                yield line
                line = Text("  ")
            line.append_text(entry).append("  ")
        yield line


def screen(labelling: Labelling, terminal: Console) -> RenderableType:
    """The classifier's own answer is not shown, as it would sway the label."""
    width, question = min(terminal.width, _WIDEST), labelling.question
    total = labelling.earlier + len(labelling.questions)
    progress = f"{labelling.earlier + labelling.count:,} of {total:,} labelled"
    name = " ".join(harmless(question.document.name).split()) if question else ""
    head = [Text.assemble((progress, "bold"), "  ", (name, "dim")), Text("─" * width, "dim")]
    foot = [Text(), Text("─" * width, "dim"), *_menu(labelling, width), Text(harmless(labelling.message), "green")]
    for line in head + foot:
        line.truncate(width, overflow="ellipsis" if line.plain[width:].strip() else "crop")
    room = max(terminal.height - len(head) - len(foot), 1)
    body = _context(question, terminal, width, room) if question else [Text("That was the last one.")]
    # The keys keep their place from one question to the next.
    return Group(*head, *body, *[Text()] * (min(room, 14) - len(body)), *foot)


@contextmanager
def _single_keys(descriptor: int) -> Iterator[None]:
    settings = termios.tcgetattr(descriptor)
    try:
        tty.setcbreak(descriptor)  # this also drops what was typed before there was a question to see
        sys.stdout.write(_MARK_PASTES)
        yield
    finally:
        sys.stdout.write(_UNMARK_PASTES)
        termios.tcsetattr(descriptor, termios.TCSAFLUSH, settings)


def _keys(descriptor: int) -> str:
    """What has been typed, or nothing after a short wait."""
    if not select([descriptor], [], [], _RESIZE_SECONDS)[0]:
        return ""
    typed = os.read(descriptor, 4096)
    while typed.count(_PASTE_START) > typed.count(_PASTE_END) and (more := os.read(descriptor, 4096)):
        typed += more
    return _NO_KEY.sub("", typed.decode(errors="ignore")) if typed else _END_OF_INPUT


def run_in_terminal(labelling: Labelling) -> None:
    terminal, descriptor = console(sys.stdout), sys.stdin.fileno()
    with _single_keys(descriptor), terminal.screen() as display:
        size, keys = None, ""
        while True:
            if keys or size != terminal.size:
                size = terminal.size
                display.update(screen(labelling, terminal))
            for key in (keys := _keys(descriptor)):
                if key in (QUIT, _END_OF_INPUT):
                    return
                try:
                    labelling.press(key)
                except RuleitError as error:
                    raise RuleitError(f"{error.message}; the last key was not saved", error.place) from error
