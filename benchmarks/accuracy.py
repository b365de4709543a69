"""Measures the default rules and fallback on dev, and prints the tables of docs/accuracy.md.

The shipped confidences were counted on dev too, so here they are cross-fitted: each fold of dev's documents
is decided with counts from train and the other folds. No label depends on that; confidence does.

Usage: python benchmarks/accuracy.py DATA [ANALYSER ...]
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ruleit import Classifier
from ruleit.analysis.analysers import EMBEDDED, SPACY_ENGLISH, WORDS
from ruleit.confidence import Confidences, format_measures
from ruleit.evaluation import scores
from ruleit.evaluation.calibration import measure_rules
from ruleit.evaluation.scores import Outcome, outcomes_of
from ruleit.formats.labelled import Labelled, read_labelled
from ruleit.learning.training import document_folds

FOLDS = 5
POSITIVE = "pleonastic"
RESAMPLES = 1_000


def cross_fitted(
    rules: Classifier, train: Sequence[Labelled], dev: Sequence[Labelled], fallback: bool, min_confidence: float | None
) -> list[Outcome]:
    counted, on_dev = outcomes_of(rules, train), outcomes_of(rules, dev)
    folds, name, outcomes = document_folds(dev, FOLDS).tolist(), rules.analyser.name, []
    for fold in range(FOLDS):
        others = [each for each, own in zip(on_dev, folds, strict=True) if own != fold]
        text = format_measures({name: measure_rules(counted + others, rules.rule_set, name)})
        confidences = Confidences({rules.rule_set.name: text})
        settings = replace(
            rules.settings, confidences=confidences, uses_fallback=fallback, min_confidence=min_confidence
        )
        held = [each for each, own in zip(dev, folds, strict=True) if own == fold]
        outcomes += outcomes_of(Classifier.from_settings(settings), held)
    return outcomes


def f1_interval(outcomes: Sequence[Outcome]) -> str:
    gold = np.array([each.gold.label == POSITIVE for each in outcomes])
    said = np.array([each.verdict.label == POSITIVE for each in outcomes])
    draws = np.random.default_rng(0).integers(len(gold), size=(RESAMPLES, len(gold)))
    low, high = np.percentile(
        200 * (gold & said)[draws].sum(1) / (gold[draws].sum(1) + said[draws].sum(1)), [2.5, 97.5]
    )
    return f"{low:.1f}-{high:.1f}"


def precision_recall(outcomes: Sequence[Outcome]) -> str:
    figures = scores.scores_of(outcomes, POSITIVE)
    return f"{100 * figures.precision:.1f} / {100 * figures.recall:.1f}"


def f1(outcomes: Sequence[Outcome]) -> str:
    return f"{100 * scores.scores_of(outcomes, POSITIVE).f1:.1f}"


def figures_for(analyser: str, data: Path) -> dict[str, str]:
    rules = Classifier(analyser=analyser, fallback=False)
    train, dev = (read_labelled([data / part], rules.rule_set) for part in ("train", "dev"))
    whole, alone = cross_fitted(rules, train, dev, True, None), outcomes_of(rules, dev)
    careful = scores.coverage_of(cross_fitted(rules, train, dev, True, 0.95), 0)
    by_corpus = scores.grouped(whole, lambda each: each.gold.corpus)
    marked = [each for each in whole if each.verdict.kind not in each.gold.unmarked]
    recalls = {kind: row for kind, row in scores.kind_confusion(by_corpus["gum"]).items() if row.total() >= 10}
    return {
        "pleonastic F1 (95% interval)": f"{f1(whole)} ({f1_interval(whole)})",
        "precision / recall": precision_recall(whole),
        "accuracy": f"{100 * scores.scores_of(whole, POSITIVE).accuracy:.1f}",
        "F1 without the kinds that a corpus does not mark": f"{f1(marked)} ({len(whole) - len(marked)} left out)",
        "rules alone: precision / recall": precision_recall(alone),
        "rules alone: share decided": f"{100 * scores.coverage_of(alone, 0).coverage:.1f}",
        "rules alone at 0.9: precision / recall": precision_recall(cross_fitted(rules, train, dev, False, 0.9)),
        "`--min-confidence 0.95`: right / decided": f"{100 * careful.accuracy:.1f} / {100 * careful.coverage:.1f}",
        "expected calibration error": f"{scores.calibration_error(whole):.3f}",
        "kind right, on GUM": f"{100 * (scores.kind_accuracy(by_corpus['gum']) or 0):.1f}",
        **{
            f"recall of {kind} ({row.total()})": f"{100 * row[kind] / row.total():.1f}"
            for kind, row in sorted(recalls.items())
        },
        **{f"F1 on {corpus}": f1(group) for corpus, group in sorted(by_corpus.items())},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds train/ and dev/")
    parser.add_argument("analysers", nargs="*", default=[EMBEDDED, SPACY_ENGLISH, WORDS])
    arguments = parser.parse_args()
    columns = [figures_for(analyser, arguments.data) for analyser in arguments.analysers]
    print("| | " + " | ".join(f"`{name}`" for name in arguments.analysers) + " |\n" + "|---" * (len(columns) + 1) + "|")
    for what in columns[0]:
        print(f"| {what} | " + " | ".join(column[what] for column in columns) + " |")


if __name__ == "__main__":
    main()
