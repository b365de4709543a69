"""Times `evaluate` after an edit to the rules: `python -m benchmarks.rerun $DATA/dev`. Exits with 1 if too slow."""

import os
import sys
import tempfile
from argparse import ArgumentParser
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median

from benchmarks.workbench import command, timed
from ruleit.analysis.cache import cache_file

RUNS = 5
LIMIT_SECONDS = 3
_edits = count()


def edit_and_evaluate(rules: Path, words: list[str]) -> None:
    """Each edit adds another word to a list, and another rule that reads the tree."""
    word = f"word{next(_edits)}"
    rule = f'rule added: idiom\n  where IT is object of verb:"{word}"\n'
    rules.write_text(f'use "english"\nlist STATADJ += "{word}"\n{rule}', encoding="utf-8")
    command("evaluate", "--rules", rules, *words)


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", help="labelled data")
    parser.add_argument("--analyser", default="embedded")
    arguments = parser.parse_args()
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder
        for name, words, runs, is_rerun in [
            ("first run", [], 1, False),
            ("rerun", [], RUNS, True),
            ("rerun with --against english", ["--against", "english"], RUNS, True),
            ("rerun with --rule fallback", ["--rule", "fallback"], RUNS, True),
            ("rerun with --format html", ["--format", "html"], RUNS, True),
            ("with --no-cache", ["--no-cache"], RUNS, False),
        ]:
            words = [arguments.data, "--analyser", arguments.analyser, *words]
            seconds = median(timed(partial(edit_and_evaluate, Path(folder, "own.rules"), words)) for _ in range(runs))
            is_slow = is_rerun and seconds >= LIMIT_SECONDS
            missed |= is_slow
            print(f"{name:32}{seconds:6.2f} s" + f"  limit {LIMIT_SECONDS} s" * is_rerun + "  MISSED" * is_slow)
        if cache_file().exists():
            print(f"{'the cache':32}{cache_file().stat().st_size / 1e6:6.1f} MB")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
