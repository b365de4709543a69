"""Rebuilds the shipped resolver: python training/build_resolver.py $DATA"""

import argparse
from pathlib import Path

from ruleit import Classifier
from ruleit.resolution.corpora import counted, marked_pairs, read_gold, unlabelled_pairs
from ruleit.resolution.features import GROUPS, WITHOUT_COUNTS
from ruleit.resolution.fitting import cross_validated, fit_bayes, fit_ranker, self_train
from ruleit.resolution.model import HOBBS, SHIPPED, ResolverModel, load_model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with train/ (documents with chains) and silver/ (any text)")
    parser.add_argument("--counts-from", metavar="RESOLVER", help="keep this file's counts, which take longest")
    parser.add_argument("-o", "--output", default=SHIPPED)
    arguments = parser.parse_args()
    classifier, silver = Classifier(), [arguments.data / "silver"]
    documents = read_gold([arguments.data / "train"])
    counts = load_model(arguments.counts_from).counts if arguments.counts_from else counted(silver, classifier)
    print(f"{counts.seen.sum():,} predicate-argument tuples, {len(counts.keys):,} of them distinct")
    marked = marked_pairs(documents, classifier, counts)
    self_trained = self_train(unlabelled_pairs(silver, classifier, counts))
    methods = {
        "maxent": cross_validated(fit_ranker, marked, GROUPS, postprocess=False),
        "postprocessed": cross_validated(fit_ranker, marked, WITHOUT_COUNTS, postprocess=True),
        "bayes": cross_validated(fit_bayes, marked, GROUPS, postprocess=False),
        "self-trained": (self_trained, marked.hits(self_trained)),
    }
    best_first = sorted(methods, key=lambda name: -methods[name][1])
    pronouns = sum(len(document.answers) for document in documents)
    print(f"Right, of {pronouns:,} training pronouns, each left out in turn with its document:")
    for name, hits in [*((name, methods[name][1]) for name in best_first), ("hobbs", marked.hits(HOBBS))]:
        print(f"  {name:14} {100 * hits / pronouns:.1f}")
    ResolverModel(counts, {name: methods[name][0] for name in best_first}).save(arguments.output)


if __name__ == "__main__":
    main()
