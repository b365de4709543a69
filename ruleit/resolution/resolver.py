"""The Python interface to pronoun resolution."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from ruleit.analysis.passages import Passage
from ruleit.classifier import Classifier, Text, passages_of
from ruleit.errors import ModelError, RuleitError, unknown
from ruleit.resolution.features import Features, feature_name, features_of
from ruleit.resolution.model import HOBBS, load_model, shipped_model
from ruleit.resolution.scenes import Antecedent, Resolution, Scene, scenes_of
from ruleit.resolution.sentences import NEEDS, Reader

REASONS_SHOWN = 3


@dataclass(frozen=True)
class Candidate:
    antecedent: Antecedent
    score: float
    probability: float  # among the pronoun's candidates
    hobbs_rank: int  # from 1
    reasons: list[tuple[str, float]]  # the features that set it furthest from the average candidate, and by how much


@dataclass(frozen=True)
class Ranking:
    """A pronoun's candidates, the chosen one first and the rest by score."""

    resolution: Resolution
    candidates: list[Candidate]

    def to_dict(self) -> dict[str, object]:
        more = {"pleonastic": self.resolution.is_pleonastic, "candidates": [asdict(each) for each in self.candidates]}
        return self.resolution.to_dict() | more

    def __str__(self) -> str:
        from ruleit.resolution.display import as_text

        return as_text(self)


class Resolver:
    """Finds an antecedent for each third-person pronoun. One resolver can be shared by threads, and pickled.

    `classifier` gives the analyser, and says which "it" is pleonastic; with `prefilter=False` those are resolved too.
    `method` is "hobbs" or one of the model's, by default its best. `model` is a file that replaces the shipped one.
    """

    def __init__(
        self,
        classifier: Classifier | None = None,
        method: str | None = None,
        *,
        model: str | Path | None = None,
        prefilter: bool = True,
    ) -> None:
        if classifier is not None and not isinstance(classifier, Classifier):
            raise TypeError(f"expected a Classifier, not {type(classifier).__name__}")
        self.classifier = classifier = classifier or Classifier()
        self.prefilter = prefilter
        if not classifier.rule_set.is_about_it:
            raise RuleitError(
                f"{classifier.rule_set.name} has its own target or labels; resolving needs rules for 'it'"
            )
        if not classifier.analyser.layers >= NEEDS:
            raise ModelError(f"resolving needs tags and a tree, which '{classifier.analyser.name}' does not give")
        loaded = shipped_model() if model is None else load_model(model)
        scorers = loaded.scorers | {"hobbs": HOBBS}
        self.method = method or next(iter(scorers))
        if self.method not in scorers:
            raise RuleitError(f"{unknown('method', self.method, scorers)} (one of {', '.join(scorers)})")
        self._scorer, self._counts = scorers[self.method], loaded.counts

    def __call__(self, text: Text) -> list[Resolution]:
        """The pronouns of a string, a list of tokens or a spaCy Doc."""
        return next(self.pipe([text]))

    def pipe(self, texts: Iterable[Text], batch_size: int = 256) -> Iterator[list[Resolution]]:
        """One list for each text, in order. It reads at most `batch_size` texts ahead."""
        if isinstance(texts, str) or batch_size < 1:
            raise TypeError("pipe takes many texts, and a batch_size of 1 or more")
        return self._pipe(iter(texts), batch_size)

    def _pipe(self, texts: Iterator[Text], batch_size: int) -> Iterator[list[Resolution]]:
        while documents := [passages_of(text) for text in islice(texts, batch_size)]:
            resolved = self.resolve(passage for passages in documents for passage in passages)
            for passages in documents:
                yield [pronoun for _, pronouns in islice(resolved, len(passages)) for pronoun in pronouns]

    def explain(self, text: Text) -> list[Ranking]:
        """Each pronoun with its candidates and their scores. Print one, or read its fields."""
        return list(self.rankings(passages_of(text)))

    def resolve(self, passages: Iterable[Passage]) -> Iterator[tuple[Passage, list[Resolution]]]:
        """Each passage with its pronouns, in order and in constant memory."""
        for batch, scene, _, _ in self._resolved(passages):
            yield from zip(batch, [list(pronouns.values()) for pronouns in scene.pronouns], strict=True)

    def _resolved(self, passages: Iterable[Passage]) -> Iterator[tuple[list[Passage], Scene, Features, dict[int, int]]]:
        """With each batch comes the chosen pair of each pronoun's row."""
        for batch, scene in scenes_of(passages, Reader(self.classifier, self.prefilter)):
            pairs, features = scene.pairs, features_of(scene.pairs, self._counts)
            best = self._scorer.choose(features)
            chosen = dict(zip(pairs.pronoun[best].tolist(), best.tolist(), strict=True))
            for pronouns in scene.pronouns:
                for row in pronouns.keys() & chosen.keys():
                    pronouns[row].antecedent = scene.antecedent(int(pairs.candidate[chosen[row]]), row)
            yield batch, scene, features, chosen

    def rankings(self, passages: Iterable[Passage]) -> Iterator[Ranking]:
        for _, scene, features, chosen in self._resolved(passages):
            for row, pronoun in (item for pronouns in scene.pronouns for item in pronouns.items()):
                yield Ranking(pronoun, self._candidates(scene, features, row, chosen[row]) if row in chosen else [])

    def _candidates(self, scene: Scene, features: Features, row: int, chosen: int) -> list[Candidate]:
        first, last = np.searchsorted(scene.pairs.pronoun, [row, row + 1]).tolist()
        cells = features.cells[:, first:last]
        weights = self._scorer.weights[cells]
        scores, leads = weights.sum(axis=0), weights - weights.mean(axis=1, keepdims=True)
        odds = np.exp(scores - scores.max())

        def candidate(at: int) -> Candidate:
            telling: Any = np.argsort(-np.abs(leads[:, at]), kind="stable")[:REASONS_SHOWN]
            reasons = [(feature_name(int(cells[n, at])), round(float(leads[n, at]), 2)) for n in telling]
            antecedent = scene.antecedent(int(scene.pairs.candidate[first + at]), row)
            figures = round(float(scores[at]), 3), round(float(odds[at] / odds.sum()), 3)
            return Candidate(antecedent, *figures, at + 1, [each for each in reasons if each[1]])

        return [candidate(at) for at in sorted(range(last - first), key=lambda at: (first + at != chosen, -scores[at]))]
