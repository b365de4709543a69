"""Rebuilds the embedded pipeline with `spacy train`, by the recipe in embedded.cfg.

Usage: python training/build_embedded.py DATA
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import spacy

from ruleit.resources import MODELS

HERE = Path(__file__).parent


def ship(trained: Path) -> None:
    """Copy a trained pipeline into the package, without the paths and the vocabulary of its training."""
    nlp = spacy.load(trained)
    nlp.config["paths"].update(train=None, dev=None)
    nlp.meta.update(
        name="ruleit_embedded",
        version="1.0.0",
        license="CC BY-SA 4.0",
        description="Trained on UD English EWT and GUM. Each tag holds the universal tag, Penn tag and features.",
    )
    shutil.rmtree(MODELS / "embedded", ignore_errors=True)
    nlp.to_disk(MODELS / "embedded")
    # Only the lemmatiser's edit trees refer to strings that they do not store.
    lemmatiser: Any = nlp.get_pipe("trainable_lemmatizer")
    trees = [lemmatiser.trees[number] for number in range(len(lemmatiser.trees))]
    needed = {nlp.vocab.strings[tree[key]] for tree in trees for key in ("orig", "subst") if key in tree}
    (MODELS / "embedded" / "vocab" / "strings.json").write_text(json.dumps(sorted(needed)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds train/ and dev/")
    data = parser.parse_args().data
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        train, dev, prepare = work / "train.spacy", work / "dev.spacy", HERE / "prepare_treebank.py"
        commands: list[list[str | Path]] = [
            [prepare, "--augment", train, *sorted((data / "train").glob("*.conllu.gz"))],
            [prepare, dev, data / "dev" / "ewt.conllu.gz"],
            ["-m", "spacy", "train", HERE / "embedded.cfg", "-o", work, "--paths.train", train, "--paths.dev", dev],
        ]
        for command in commands:
            subprocess.run([sys.executable, *command], check=True)
        # The last step, not the best: dev measures the parser and does not choose it.
        ship(work / "model-last")


if __name__ == "__main__":
    main()
