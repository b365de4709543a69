"""Rebuilds the shipped fallback for an analyser, and measures the English rules under it.

Usage: python training/build_fallback.py DATA [ANALYSER ...]
"""

import argparse
import json
import tempfile
from pathlib import Path

from ruleit.analysis.analysers import EMBEDDED, SPACY_ENGLISH, WORDS
from ruleit.cli.main import main as ruleit
from ruleit.language.compiler import load_rules
from ruleit.resources import MODELS

OWN_SENTENCES = Path(__file__).with_name("own_sentences.tsv")


def own_documents() -> str:
    """The project's own sentences, as labelled JSON Lines."""
    rule_set = load_rules("english")
    first_label = next(iter(rule_set.labels))
    records = []
    for number, line in enumerate(OWN_SENTENCES.read_text(encoding="utf-8").splitlines(), 1):
        if not line.startswith("#"):
            kind, marked = line.split("\t")
            label, start = rule_set.label_of_kind[kind], marked.index("[")
            # A probability is what says that a label is a model's.
            item = {
                "start": start,
                "end": start + 2,
                "label": label,
                "kinds": [kind],
                "probability": int(label == first_label),
            }
            text = marked.replace("[", "").replace("]", "")
            records.append(json.dumps({"id": f"own-{number}", "corpus": "own", "text": text, "its": [item]}))
    return "\n".join(records)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds train/, silver/ and dev/")
    parser.add_argument("analysers", nargs="*", default=[WORDS, EMBEDDED, SPACY_ENGLISH])
    arguments = parser.parse_args()
    train, silver, dev = (str(arguments.data / name) for name in ("train", "silver", "dev"))
    with tempfile.TemporaryDirectory() as folder:
        own = Path(folder, "own.jsonl")
        own.write_text(own_documents(), encoding="utf-8")
        for analyser in arguments.analysers:
            model = str(MODELS / f"{analyser}.model")
            # Weights never see dev. The rules' counts do, so benchmarks/accuracy.py cross-fits them.
            for command in (["train", train, silver, str(own), "-o", model], ["calibrate", train, dev]):
                if status := ruleit([*command, "--rules", "english", "--analyser", analyser]):
                    return status
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
