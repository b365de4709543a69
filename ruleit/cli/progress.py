"""A progress bar on standard error, where that is a terminal and the results go elsewhere."""

import sys
import time
from collections.abc import Iterator
from typing import TextIO

from ruleit.analysis.passages import Passage
from ruleit.decision import Decision

_REDRAW_SECONDS = 0.1


def with_progress(
    results: Iterator[tuple[Passage, list[Decision]]], out: TextIO
) -> Iterator[tuple[Passage, list[Decision]]]:
    if not sys.stderr.isatty() or out.isatty():
        yield from results
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    # The length of a pipe or of gzipped text is not known ahead, so the bar counts up.
    columns = (BarColumn(), "{task.completed:,.0f} characters, {task.fields[decided]:,} decisions", TimeElapsedColumn())
    # No thread redraws it, as --jobs forks, and a worker would inherit that thread's lock.
    console = Console(stderr=True, markup=False, emoji=False, highlight=False)
    with Progress(*columns, console=console, auto_refresh=False, transient=True, redirect_stdout=False) as progress:
        task, read, decided, drawn = progress.add_task("", total=None, decided=0), 0, 0, 0.0
        for passage, decisions in results:
            read, decided = read + passage.size, decided + len(decisions)
            if time.monotonic() > drawn + _REDRAW_SECONDS:
                progress.update(task, completed=read, decided=decided, refresh=True)
                drawn = time.monotonic()
            yield passage, decisions
