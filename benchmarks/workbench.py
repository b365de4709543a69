"""Times the rule author's tools: `python -m benchmarks.workbench`. Exits with 1 if one misses its limit."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median

from pygls.workspace import PositionCodec

from ruleit import Classifier
from ruleit.editor.diagnostics import diagnostics, warm_up
from ruleit.editor.documents import Document
from ruleit.resources import RULES

RUNS = 7
ENGLISH = RULES / "english.rules"
_edits = count()


def cpu_seconds() -> float:
    """Of this process and the commands that it has run."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def timed(job: Callable[[], object]) -> float:
    start = cpu_seconds()
    job()
    return cpu_seconds() - start


def command(*words: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "ruleit", *words], check=True, capture_output=True)


def lay_out(path: Path, copies: int) -> None:
    path.write_text(ENGLISH.read_text(encoding="utf-8").replace("\n  ", "\n    ") * copies, encoding="utf-8")
    command("fmt", path)


def edit(path: Path, text: str) -> None:
    """What the server does after a key: the text is new each time, so the set is compiled again."""
    rule = f'\nrule typed: idiom\n  match "word{next(_edits)}" IT\n'
    document = Document(path.as_uri(), text + rule, None, PositionCodec())
    if not any("typed" in each.message for each in diagnostics(document, {document.name: document.text})):
        raise RuntimeError("the new rule, which has no examples, was not checked")


def main() -> int:
    english = ENGLISH.read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        own = Path(folder, "own.rules")
        print(f"{'the server warming up, once':48}{timed(warm_up):7.3f} s")
        classifier = Classifier()
        jobs: list[tuple[str, Callable[[], object], float | None]] = [
            ("ruleit --help", partial(command, "--help"), 0.5),
            ("ruleit fmt, rewriting english.rules", partial(lay_out, own, 1), 0.5),
            ("ruleit fmt, rewriting ten copies of it", partial(lay_out, own, 10), None),
            ("diagnostics, after an edit to english.rules", partial(edit, ENGLISH, english), 0.2),
            ("diagnostics, in a file that uses english", partial(edit, own, 'use "english"\n'), 0.2),
            ("ruleit check english", partial(command, "check"), None),
            ("explain, with the parser loaded", partial(classifier.explain, "It is quixotic to try."), None),
        ]
        missed = 0
        for name, job, limit in jobs:
            seconds = median(timed(job) for _ in range(RUNS))
            is_slow = limit is not None and seconds >= limit
            missed += is_slow
            print(f"{name:48}{seconds:7.3f} s" + (f"  limit {limit} s" if limit else "") + "  MISSED" * is_slow)
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
