"""Trains every system on DATA/train, scores it on DATA/dev, and prints the tables of docs/literature.md."""

import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress
from pathlib import Path
from time import process_time

import numpy as np
from scipy.stats import bootstrap

from ruleit import Classifier
from ruleit.analysis.passages import Passage
from ruleit.evaluation.folds import cross_validated
from ruleit.evaluation.schemes import Scheme
from ruleit.evaluation.scores import Outcome, coverage_of, grouped, outcomes_of, scores_of
from ruleit.evaluation.tables import percent
from ruleit.files import write_text
from ruleit.formats.inputs import input_files, read_passages
from ruleit.formats.labelled import Labelled, read_labelled
from ruleit.learning.predictor import Floats
from ruleit.learning.storage import model_to_bytes
from ruleit.learning.systems import SYSTEMS, Trainer
from ruleit.learning.training import Seen, document_folds

POSITIVE = "pleonastic"
RESAMPLES, RERUNS = 2_000, 4
MAJORITY, DEFAULT = "always referential", "ruleit's default"
_WOOD, _BBN = "on Siddharthan's texts", "on Siddharthan's texts, trained on BBN"
_MEDLINE, _PCEDT = "on Medline abstracts", "on PCEDT"
# Accuracy, unless it says otherwise. A name that is no learner's is a rule set's.
IN_THE_PAPERS = {
    MAJORITY: f"67.3 {_WOOD}",
    "paice_husk": f"86.5 on LOB (in Wood); 88.9 {_MEDLINE}",
    "lappin_leass": f"88.1 {_MEDLINE}",
    "wood-tree": f"69.6 {_WOOD}",
    "wood-part": f"69.6 {_WOOD}",
    "wood-part-position": "",
    "wood-part-grammar": f"69.3 {_BBN}",
    "wood-part-inverted": "",
    "wood-logitboost": f"71.6 {_WOOD}",
    "wood-knn": f"69.3 {_WOOD}",
    "wood-knn-inverse": "",
    "wood-knn-similarity": "",
    "wood-cascade": f"72.4 {_WOOD}",
    "wood-initial": "67.9 on Siddharthan's texts, trained on Reuters",
    "wood-bootstrap": f"no gain {_WOOD}",
    "wood-cotraining": f"no gain {_WOOD}",
    "evans": "precision 73.4, recall 69.3 on SUSANNE and BNC",
    "weissenbacher-network": f"95.9 {_MEDLINE}",
    "weissenbacher-naive": f"92.6 {_MEDLINE}",
    "weissenbacher-svm": "92.7 on a like corpus (Litran et al.)",
    "veselovska": f"87.5, F1 54.2 {_PCEDT}",
    "veselovska_gold": f"94.7, F1 78.1 {_PCEDT}, with gold trees",
    "nada": f"86.2, F1 61.7 {_PCEDT}",
    "nada-rules": f"89.8, F1 56.9 {_PCEDT}",
    "nada-nonanaphoric": f"83.9, F1 68.7 {_PCEDT}, for NON-ANAPH+PLEO",
    "nada-rules-nonanaphoric": f"84.4, F1 71.4 {_PCEDT}, for NON-ANAPH+PLEO",
    "trees": "",
    "knn": "",
    DEFAULT: "",
}
_FIGURES = ["Precision", "Recall", "F1", "Accuracy"]
Table = Iterator[Sequence[str]]


class Bench:
    """Parses the data once, and shares rows between the systems that have the same features."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.alone = Classifier("none", fallback=False)
        self._analysed: dict[object, tuple[Trainer, list[Seen]]] = {}
        self._outcomes: dict[object, list[Outcome]] = {}

    def _parsed(self, name: str) -> list[Labelled]:
        labelled, analyser = read_labelled([self.folder / name], self.alone.rule_set), self.alone.analyser
        analyser.annotate([each.occurrence for each in labelled if each.occurrence], analyser.layers)
        return labelled

    @cached_property
    def train(self) -> list[Labelled]:
        return self._parsed("train")

    @cached_property
    def dev(self) -> list[Labelled]:
        return self._parsed("dev")

    @cached_property
    def plain_text(self) -> list[Passage]:
        return list(read_passages(input_files([str(self.folder / "silver")])))

    def trainer(self, name: str, **changes: float) -> tuple[Trainer, list[Seen]]:
        system = SYSTEMS[name]
        passages = self.plain_text if system.reads_unlabelled else []
        if (key := (system.features, system.rules)) not in self._analysed:
            first = Trainer.of(name, self.alone.analyser, passages=passages)
            self._analysed[key] = first, first.look_at(self.train)
        first, seen = self._analysed[key]
        return replace(first, name=name, changes=changes, passages=passages), seen

    def classifier(self, name: str, **changes: float) -> Classifier:
        if name not in SYSTEMS:
            return {MAJORITY: self.alone, DEFAULT: Classifier()}.get(name) or Classifier(name, fallback=False)
        return self.trained(*self.trainer(name, **changes))

    def trained(self, trainer: Trainer, seen: Sequence[Seen]) -> Classifier:
        # Through its file's bytes, as a user has it.
        saved = model_to_bytes(trainer.fit(seen))
        return Classifier.from_settings(replace(self.alone.settings, model=saved, uses_fallback=True))

    def on_dev(self, name: str, **changes: float) -> list[Outcome]:
        if (key := (name, *changes.items())) not in self._outcomes:
            started = process_time()
            self._outcomes[key] = outcomes_of(self.classifier(name, **changes), self.dev)
            print(f"{name}: {process_time() - started:.1f} s", file=sys.stderr)
        return self._outcomes[key]

    def f1_in_reruns(self, name: str) -> Floats:
        """PART is unstable, so a gain has to hold again with each quarter of the training documents left out."""
        trainer, seen = self.trainer(name)
        folds = document_folds([each.labelled for each in seen], RERUNS)
        models = (self.trained(trainer, list(compress(seen, folds != fold))) for fold in range(RERUNS))
        return np.array([scores_of(outcomes_of(model, self.dev), POSITIVE).f1 for model in models])

    def in_folds(self, name: str, labelled: Sequence[Labelled], folds: int) -> list[Outcome]:
        if name not in SYSTEMS:
            return outcomes_of(self.classifier(name), labelled)
        return cross_validated(Trainer.of(name, self.alone.analyser), self.alone.cascade(), labelled, folds)


def _counts(outcomes: Sequence[Outcome]) -> Floats:
    """For each document: hits, gold positives, positive decisions, right decisions, and occurrences."""
    documents = grouped(outcomes, lambda each: f"{each.gold.corpus} {each.gold.doc}").values()
    pairs = [[(each.gold.label == POSITIVE, each.verdict.label == POSITIVE) for each in own] for own in documents]
    return np.array([np.sum([(a and b, a, b, a == b, 1) for a, b in own], axis=0) for own in pairs])


def _figures(counts: Floats) -> Floats:
    hits, gold, said, right, total = np.moveaxis(counts.sum(axis=-2), -1, 0)
    return np.array([hits / np.maximum(said, 1), hits / np.maximum(gold, 1), 2 * hits / (gold + said), right / total])


def with_intervals(outcomes: Sequence[Outcome], baseline: Sequence[Outcome] = ()) -> list[str]:
    """The four figures with 95% intervals, from resampled documents; with a baseline, the gains over it."""
    counts, other = _counts(outcomes), _counts(baseline)

    def statistic(documents: Floats, axis: int = -1) -> Floats:
        chosen = documents.astype(np.intp)
        return _figures(counts[chosen]) - (_figures(other[chosen]) if baseline else 0)

    documents = np.arange(len(counts), dtype=np.float64)
    result = bootstrap([documents], statistic, n_resamples=RESAMPLES, method="percentile", rng=0)
    cell = "{:+.1f} ({:+.1f} to {:+.1f})" if baseline else "{:.1f} ({:.1f}–{:.1f})"
    return [cell.format(*row) for row in 100 * np.column_stack([statistic(documents), *result.confidence_interval])]


def _plain(outcomes: Sequence[Outcome]) -> list[str]:
    return [percent(figure) for figure in scores_of(outcomes, POSITIVE)[2:]]


def _shown(name: str) -> str:
    return name if name in (MAJORITY, DEFAULT) else f"`{name}`"


def comparison(bench: Bench, names: Iterable[str] = IN_THE_PAPERS) -> Table:
    yield ["System", *_FIGURES, "In its paper"]
    for name in names:
        yield [_shown(name), *with_intervals(bench.on_dev(name)), IN_THE_PAPERS[name]]


def biomedical(bench: Bench) -> Table:
    craft = [each for each in [*bench.train, *bench.dev] if each.corpus == "craft"]
    unseen = {each.doc for each in bench.dev if each.corpus == "craft"}
    yield ["System", *_FIGURES, "Dev only: precision", "Recall", "F1", "Accuracy"]
    for name in (MAJORITY, "paice_husk", "lappin_leass", *(each for each in SYSTEMS if "weissenbacher" in each)):
        outcomes = bench.in_folds(name, craft, 20)
        yield [_shown(name), *with_intervals(outcomes), *_plain([each for each in outcomes if each.gold.doc in unseen])]


def semi_supervised(bench: Bench) -> Table:
    yield ["Method", "Gain in F1", "Gain in accuracy", "Gain in F1 in four reruns"]
    baseline, in_reruns = bench.on_dev("wood-part"), bench.f1_in_reruns("wood-part")
    runs: list[tuple[str, dict[str, float]]] = [
        ("wood-initial", {}),
        ("wood-initial", {"paragraphs": 1}),
        ("wood-initial", {"paragraphs": 1, "labelled": 1}),
        ("wood-bootstrap", {}),
        ("wood-cotraining", {}),
    ]
    for name, changes in runs:
        outcomes = bench.on_dev(name, **changes)
        command = " ".join([name, *(f"--set {key}={value}" for key, value in changes.items())])
        gains = () if name == "wood-initial" else 100 * (bench.f1_in_reruns(name) - in_reruns)
        yield [f"`{command}`", *with_intervals(outcomes, baseline)[2:], ", ".join(f"{gain:+.1f}" for gain in gains)]


def thresholds(bench: Bench) -> Table:
    yield ["`--min-confidence`", "Coverage", "Accuracy"]
    for threshold in (0.8, 0.9, 0.95, 1):
        yield [str(threshold), *map(percent, coverage_of(bench.on_dev("wood-part"), threshold)[1:])]


def seven_classes(bench: Bench) -> Table:
    scores = Scheme("evans", bench.alone.rule_set).scores(bench.in_folds("evans", bench.train, 10))
    yield ["Class", "Occurrences", *_FIGURES]
    for name, row in scores.by_class.items():
        yield [name, f"{row.positives:,}", *map(percent, row[2:])]
    yield ["all seven", f"{scores.occurrences:,}", "", "", "", percent(scores.accuracy)]


def non_anaphoric(bench: Bench) -> Table:
    scheme = Scheme("pcedt", bench.alone.rule_set)
    yield ["System", *_FIGURES]
    for name in ("veselovska", *(each for each in SYSTEMS if "nada" in each)):
        yield [_shown(name), *map(percent, scheme.scores(bench.on_dev(name)).by_class["NON-ANAPH+PLEO"][2:])]


def gold_trees(bench: Bench) -> Table:
    treebanks = sorted((bench.folder / "dev").glob("*.conllu.gz"))
    corpora = {path.name.partition(".")[0] for path in treebanks}
    labelled = [each for each in bench.dev if each.corpus in corpora]
    passages = list(read_passages(map(str, treebanks)))
    found = {(p.doc, each.start): each for p in passages for each in p.occurrences(bench.alone.rule_set.candidates)}
    with_trees = [replace(each, occurrence=found.get((each.doc, each.start))) for each in labelled]
    if lost := sum(each.occurrence is None for each in with_trees):
        print(f"{lost} of {len(labelled)} occurrences are not in the treebanks", file=sys.stderr)
    yield ["Rules", "Trees", *_FIGURES]
    for name in ("veselovska_gold", "veselovska"):
        for trees, data in (("gold", with_trees), ("embedded", labelled)):
            yield [_shown(name), trees, *_plain(outcomes_of(bench.classifier(name), data))]


TABLES: dict[str, Callable[[Bench], Table]] = {
    "comparison": comparison,
    "thresholds": thresholds,
    "semi-supervised": semi_supervised,
    "seven-classes": seven_classes,
    "biomedical": biomedical,
    "non-anaphoric": non_anaphoric,
    "gold-trees": gold_trees,
}


def markdown(table: Table) -> list[str]:
    headings, *rows = table
    return [f"| {' | '.join(row)} |" for row in [headings, ["---"] * len(headings), *rows]]


def update(page: Path, title: str, lines: Sequence[str], only_rows: bool) -> None:
    """Replace the table that follows the comment `<!-- title -->`, or just those of its rows that are given."""
    before, marker, rest = page.read_text(encoding="utf-8").partition(f"<!-- {title} -->\n")
    if not marker:
        sys.exit(f"{page} has no table marked <!-- {title} -->")
    old, _, after = rest.partition("\n\n")
    by_name = {line.split("|")[1]: line for line in lines}
    kept = [by_name.get(line.split("|")[1], line) for line in old.splitlines()] if only_rows else lines
    write_text(page, before + marker + "\n".join(kept) + "\n\n" + after)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA", help="the folder that holds train, dev and silver")
    parser.add_argument("--rows", nargs="+", metavar="SYSTEM", help="only these rows of the comparison, or 'default'")
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=TABLES, help="only these tables")
    parser.add_argument("--update", type=Path, metavar="PAGE", help="put the results into this page too")
    arguments = parser.parse_args()
    bench = Bench(arguments.data)
    names = [DEFAULT if name == "default" else name for name in arguments.rows or ()]
    if strange := set(names) - set(IN_THE_PAPERS):
        parser.error(f"unknown system: {', '.join(sorted(strange))}")
    for title in ["comparison"] if names else arguments.tables:
        lines = markdown(comparison(bench, names) if names else TABLES[title](bench))
        print(f"<!-- {title} -->", *lines, "", sep="\n", flush=True)
        if arguments.update:
            update(arguments.update, title, lines, only_rows=bool(names))
    print(f"{process_time():.0f} s of CPU time", file=sys.stderr)


if __name__ == "__main__":
    main()
