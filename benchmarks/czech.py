"""The figures of docs/czech.md: python -m benchmarks.czech $DATA/czech"""

import argparse
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from ruleit import Classifier, Decision
from ruleit.analysis.passages import Passage
from ruleit.files import open_text
from ruleit.formats.conllu import DEPREL, DEPS, FORM, HEAD, ID, LEMMA, Sentence, conllu_passages, read_sentences
from ruleit.formats.inputs import read_passages
from ruleit.formats.parallel_text import with_parallel_text

DROPPED = "dropped"
# The treebank has one node for a coordination, and none for a subject outside every coreference chain.
UNMARKED_KINDS = ("isolated", "shared")
GOLD_LEMMA, GOLD_FORMS = "#PersPron", ("on", "ona", "ono")
RESAMPLES = 10_000


def gold_heads(sentence: Sentence) -> set[str]:
    """The IDs of the nodes under which an empty node stands for a dropped third-person singular subject."""
    rows = [line.rstrip("\n").split("\t") for line in sentence.lines if line[:1].isdigit()]
    nodes = [row for row in rows if "." in row[ID] and row[LEMMA] == GOLD_LEMMA and row[FORM] in GOLD_FORMS]
    links = [link.partition(":") for row in nodes for link in row[DEPS].split("|")]
    return {head for head, _, label in links if label in ("nsubj", "nsubj:pass")}


def hidden(sentence: Sentence) -> Iterator[str]:
    """Its text and words, without empty nodes, DEPS and MISC."""
    yield f"# text = {sentence.text}\n"
    for line in sentence.lines:
        if line[:1].isdigit() and "." not in (row := line.split("\t"))[ID]:
            yield "\t".join([*row[:DEPS], "_", "_\n"])


def found_in(classifier: Classifier, sentence: Sentence) -> dict[str, Decision]:
    """The decision for each verb, by the ID that gold would hang it on: a copula's is its predicate's.

    Each sentence of faust is a paragraph of its own, so it is decided by itself.
    """
    decisions = [each for _, part in classifier.decide(conllu_passages(hidden(sentence), "faust")) for each in part]
    words = [(sentence.words[each.token or 0], each) for each in decisions]
    return {word[HEAD] if word[DEPREL] == "cop" else word[ID]: decision for word, decision in words}


def report(name: str, pairs: list[tuple[set[str], set[str]]]) -> None:
    """The interval is a bootstrap over sentences."""
    tallies = np.array([(len(said & gold), len(said - gold), len(gold - said)) for said, gold in pairs])
    right, wrong, missed = tallies.sum(axis=0)
    drawn = np.random.default_rng(0).multinomial(len(pairs), np.full(len(pairs), 1 / len(pairs)), RESAMPLES) @ tallies
    low, high = np.percentile(200 * drawn[:, 0] / (drawn[:, 0] + drawn.sum(axis=1)), [2.5, 97.5])
    print(
        f"faust, {name}: {right} right, {wrong} wrong, {missed} missed; precision {100 * right / (right + wrong):.1f}, "
        f"recall {100 * right / (right + missed):.1f}, F1 {200 * right / (2 * right + wrong + missed):.1f} "
        f"({low:.1f}-{high:.1f})"
    )


def faust(classifier: Classifier, path: Path) -> None:
    with open_text(path) as stream:
        each = [(found_in(classifier, one), gold_heads(one)) for one in read_sentences(stream, str(path)) if one.words]
    dropped = [({word for word in said if said[word].label == DROPPED}, gold) for said, gold in each]
    anaphoric = [
        ({word for word in words if said[word].kind not in UNMARKED_KINDS}, gold)
        for (words, gold), (said, _) in zip(dropped, each, strict=True)
    ]
    for name, pairs in {"every dropped subject": dropped, "the anaphoric ones": anaphoric}.items():
        report(name, pairs)
        report(f"{name}, even-numbered sentences", pairs[1::2])
    reachable = [(words, gold & said.keys()) for (words, gold), (said, _) in zip(anaphoric, each, strict=True)]
    report("the anaphoric ones, gold under target verbs only", reachable)


def decided(classifier: Classifier, passages: Iterable[Passage], name: str) -> list[Decision]:
    started = time.process_time()
    decisions = [each for _, part in classifier.decide(passages) for each in part]
    print(f"PUD, {name}: {dict(Counter(each.label for each in decisions))}, {time.process_time() - started:.2f} s")
    return decisions


def pud(classifier: Classifier, czech: str, english: str) -> None:
    alone = decided(classifier, read_passages([czech]), "alone")
    paired = decided(classifier, with_parallel_text(read_passages([czech]), english), "with English")
    for before, after in zip(alone, paired, strict=True):
        if before.label != after.label:
            print(f"  {after.doc}:{after.start} {after.text}: {before.rule} -> {after.rule}\n    {after.sentence}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rules", default="czech")
    arguments = parser.parse_args()
    classifier = Classifier(arguments.rules)
    faust(classifier, arguments.folder / "faust.conllu.gz")
    pud(classifier, str(arguments.folder / "pud-cs.conllu.gz"), str(arguments.folder / "pud-en.conllu.gz"))


if __name__ == "__main__":
    main()
