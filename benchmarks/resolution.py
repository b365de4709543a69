"""The figures of docs/resolution.md: python -m benchmarks.resolution $DATA [PART ...]"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path

import numpy as np

from ruleit import Classifier, Resolver
from ruleit.analysis.passages import text_passages
from ruleit.confidence import wilson_interval
from ruleit.resolution.corpora import marked_pairs, read_gold, unlabelled_pairs
from ruleit.resolution.features import COUNTS, GROUPS, WITHOUT_COUNTS
from ruleit.resolution.fitting import (
    Marked,
    cross_validated,
    fit_bayes,
    fit_classifier,
    fit_ranker,
    selected,
    self_train,
)
from ruleit.resolution.knowledge import PRONOUNS
from ruleit.resolution.model import HOBBS, Scorer, shipped_model
from ruleit.resolution.pairs import Mask, Pairs
from ruleit.resolution.sentences import Reader

SIZES = (55, 138, 277, 554, 1386, 2773, 5546)  # the paper's
DRAWS = 5


def row(*cells: object) -> None:
    print("| " + " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |")


def drawn(pairs: Pairs, size: int, seed: int) -> Mask:
    """The pairs of so many pronouns, drawn at random."""
    return (np.random.default_rng(seed).permutation(len(pairs.starts)) < size)[pairs.group]


def least_seconds(jobs: Sequence[Callable[[], object]], runs: int) -> list[float]:
    """The jobs take turns, so that a busy machine slows them alike."""

    def seconds(job: Callable[[], object]) -> float:
        started = time.process_time()
        job()
        return time.process_time() - started

    return [min(each) for each in zip(*[[seconds(job) for job in jobs] for _ in range(runs)], strict=True)]


class Figures:
    def __init__(self, data: Path, analyser: str) -> None:
        self.data, self.classifier = data, Classifier(analyser=analyser)
        self.documents = read_gold([data / "dev"])
        self.texts = [document.text for document in self.documents]
        self.total = sum(len(document.answers) for document in self.documents)
        self.counts = shipped_model().counts

    @cached_property
    def train(self) -> Marked:
        return marked_pairs(read_gold([self.data / "train"]), self.classifier, self.counts)

    @cached_property
    def dev(self) -> Marked:
        return marked_pairs(self.documents, self.classifier, self.counts)

    def score(self, scorer: Scorer) -> float:
        return 100 * self.dev.hits(scorer) / self.total

    def right_by_class(self, resolver: Resolver) -> Counter[str]:
        """Through the public interface. A gold pronoun that gets no line, or no antecedent, is wrong."""
        return Counter(
            PRONOUNS[each.text.lower()].name
            for document, pronouns in zip(self.documents, resolver.pipe(self.texts), strict=True)
            for each in pronouns
            if each.antecedent and each.antecedent.head in document.answers.get(each.start, ())
        )

    def methods(self) -> None:
        totals = Counter(
            PRONOUNS[document.text[start:end].lower()].name
            for document in self.documents
            for start, end in document.pronouns
        )
        row("method", f"all ({self.total})", "95% interval", *(f"{name} ({n})" for name, n in sorted(totals.items())))
        for method in [*shipped_model().scorers, "hobbs"]:
            right = self.right_by_class(Resolver(self.classifier, method))
            interval = "-".join(f"{100 * end:.1f}" for end in wilson_interval(right.total(), self.total))
            by_class = [100 * right[name] / totals[name] for name in sorted(totals)]
            row(method, 100 * right.total() / self.total, interval, *by_class)
        row("a right candidate exists", 100 * len(set(self.dev.features.pairs.group[self.dev.right])) / self.total)

    def ablation(self) -> None:
        row("features", "ranker", "+ counts as features", "+ postprocessor", "pairwise classifier", "naive Bayes")
        features, right, _ = self.train
        for last in (0, 2, 3, 4, 5):
            groups = GROUPS[:last]
            scorers = [
                fit_ranker(features, right, groups) if groups else HOBBS,
                fit_ranker(features, right, (*groups, COUNTS)),
                cross_validated(fit_ranker, self.train, groups, postprocess=True)[0],
                fit_classifier(features, right, groups),
                fit_bayes(features, right, groups),
            ]
            row(", ".join(groups) or "none", *map(self.score, scorers))

    def sizes(self) -> None:
        unlabelled = unlabelled_pairs([self.data / "silver"], self.classifier, self.counts)
        labelled = self.train.features.pairs
        row("pronouns", "supervised", "self-trained")
        for size in SIZES:
            parts = [self.train.where(drawn(labelled, size, seed)) for seed in range(DRAWS)]
            supervised = [self.score(fit_ranker(part.features, part.right)) for part in parts]
            samples = (selected(unlabelled, drawn(unlabelled.pairs, size, seed)) for seed in range(DRAWS))
            alone = float(np.mean([self.score(self_train(each)) for each in samples]))
            row(size, float(np.mean(supervised)) if size <= len(labelled.starts) else "", alone)
        for name, groups in {"all": GROUPS, "all, without predicate-argument counts": WITHOUT_COUNTS}.items():
            scorers = fit_ranker(self.train.features, self.train.right, groups), self_train(unlabelled, groups)
            row(f"{name} ({len(labelled.starts)}; {len(unlabelled.pairs.starts)})", *map(self.score, scorers))

    def prefilter(self) -> None:
        row("prefilter", "links from gold pleonastic 'it'", "of", "right links")
        gold = [
            {each["start"] for each in document.record.fields["its"] if each["label"] == "pleonastic"}
            for document in self.documents
        ]
        for is_on in (False, True):
            resolver = Resolver(self.classifier, prefilter=is_on)
            resolved = zip(gold, resolver.pipe(self.texts), strict=True)
            false = sum(each.start in starts for starts, pronouns in resolved for each in pronouns if each.antecedent)
            row("on" if is_on else "off", false, sum(map(len, gold)), self.right_by_class(resolver).total())

    def speed(self) -> None:
        resolver = Resolver(self.classifier)

        def parse(texts: Sequence[str]) -> None:
            Reader(self.classifier, everything=True).read([p for text in texts for p in text_passages(None, [text])])

        def resolve(texts: Sequence[str]) -> None:
            list(resolver.pipe(texts))

        row("text", "words", "parsing, words/s", "resolving, words/s", "ratio")
        whole, training = "\n\n".join(self.texts), read_gold([self.data / "train"])
        inputs = {
            "the documents": self.texts,
            "a tenth, as one document": [whole[: len(whole) // 10]],
            "all, as one document": [whole],
            "with the training text, as one document": [whole + "\n\n".join(each.text for each in training)],
            "the fiction": [each.text for each in self.documents if each.record.fields["genre"] == "fiction"],
            "all, as one sentence": [" ".join(word.strip(".?!…") for word in whole.split())],
        }
        for name, texts in inputs.items():
            words = sum(len(text.split()) for text in texts)
            parsing, resolving = least_seconds([partial(parse, texts), partial(resolve, texts)], 3)
            row(name, words, round(words / parsing), round(words / resolving), f"{parsing / resolving:.2f}")


PARTS = ("methods", "ablation", "sizes", "prefilter", "speed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--analyser", default="embedded")
    arguments = parser.parse_args()
    if not set(arguments.parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    figures = Figures(arguments.data, arguments.analyser)
    for part in arguments.parts or PARTS:
        print(f"\n{part}")
        getattr(figures, part)()


if __name__ == "__main__":
    main()
