"""A progress bar on standard error, where that is a terminal and the results go elsewhere."""

import sys
from collections.abc import Iterator
from typing import TextIO

from ruleit.analysis.passages import Passage
from ruleit.decision import Decision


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
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task, decided = progress.add_task("", total=None, decided=0), 0
        for passage, decisions in results:
            decided += len(decisions)
            progress.update(task, advance=passage.size, decided=decided)
            yield passage, decisions
