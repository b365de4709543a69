"""Veselovská et al. 2012: a lexical model in the style of NADA, and its combination with tree rules."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import log2
from typing import Any, Self

import numpy as np

from ruleit.analysis.occurrence import Layers, Occurrence
from ruleit.analysis.passages import Passage
from ruleit.engine.batch import Batch
from ruleit.language.ruleset import RuleSet
from ruleit.language.wordlists import WordList
from ruleit.learning.features import Row
from ruleit.learning.predictor import Examples, Floats, Learner, Predictor, Reason, State
from ruleit.learning.storage import packed, unpacked_predictor
from ruleit.literature.templates import TemplateFeatures
from ruleit.memo import Memo
from ruleit.resources import WORDLISTS, table

_RULE = "rule "
_REACH = 4
_COUNTED_LENGTHS, _LEXICAL_LENGTHS = (2, 3, 4), (2, 3, 4, 5)
_STEM_LETTERS = 4
_LEAST_COUNT = 2


def _ngrams(before: Sequence[str], after: Sequence[str], lengths: Sequence[int]) -> Iterator[tuple[str, str]]:
    """Each run of words that holds the pronoun, as its shape and its text."""
    padded = [*["^"] * (_REACH - len(before)), *before[-_REACH:], "_", *after[:_REACH], *["$"] * _REACH]
    for length in lengths:
        for left in range(length):
            yield f"{left}_{length - left - 1}", " ".join(padded[_REACH - left : _REACH - left + length])


class NadaFeatures(TemplateFeatures):
    """The words around the pronoun; how often "they" fills the same contexts in plain text; and the rules' matches."""

    name = "nada"
    reads = frozenset()

    def __init__(self, rule_set: RuleSet, layers: Layers) -> None:
        super().__init__(rule_set, layers)
        self.counts: Mapping[str, Sequence[int]] = {}  # for a context, with the target and with a substitute
        self._verbs: dict[str, str] = {}  # the forms of verbs that agree irregularly
        self._stems = Memo(lambda word: self._verbs.get(word.lower()) or word.lower().removesuffix("s")[:_STEM_LETTERS])

    def count_in(self, passages: Iterable[Passage]) -> Self:
        lists = table(WORDLISTS / "papers" / "nada.yaml")
        for verb in lists["AGREEING"]["words"]:
            if isinstance(forms := self.rule_set.names.get(verb.upper()), WordList):
                self._verbs = {form[0]: verb for form in sorted(forms.forms())} | self._verbs
        substitutes = frozenset(lists["SUBSTITUTE"]["words"])
        own: Counter[str] = Counter()
        other: Counter[str] = Counter()
        for passage in passages:
            for each in passage.occurrences(substitutes.union(self.rule_set.candidates or ())):
                counter = other if each.words[each.index].lower() in substitutes else own
                counter.update([context for _, context in self._contexts(each)])
        self.counts = {text: (own[text], other[text]) for text, n in (own + other).items() if n >= _LEAST_COUNT}
        return self

    def _contexts(self, occurrence: Occurrence) -> Iterator[tuple[str, str]]:
        """In stems, so that "it seems" and "they seem" are one context."""
        index, words, stem = occurrence.index, occurrence.words, self._stems.__getitem__
        before, after = words[max(index - _REACH, 0) : index], words[index + 1 : index + 1 + _REACH]
        return _ngrams(list(map(stem, before)), list(map(stem, after)), _COUNTED_LENGTHS)

    def add_rules(self, batch: Batch, rows: Sequence[Row]) -> None:
        positive, any_matched = next(iter(self.rule_set.labels)), 0
        for rule in self.rule_set.rules:
            if rule.label == positive:
                any_matched |= (matched := rule.matches(batch, batch.targets))
                for owner in batch.owners(matched):
                    rows[owner].append(_RULE + rule.name)
        for owner in batch.owners(any_matched):
            rows[owner].append(f"{_RULE}(any)")

    def finished(self, occurrence: Occurrence, row: Row) -> Row:
        index = occurrence.index
        before = [word.lower() for word in occurrence.words[max(index - 10, 0) : index]]
        after = [word.lower() for word in occurrence.words[index + 1 : index + 21]]
        row += [f"words={text}" for _, text in _ngrams(before, after, _LEXICAL_LENGTHS)]
        for name, words in (("earlier", before), ("soon after", after[:5]), ("later", after[5:])):
            row += [f"{name}={word}" for word in words]
        for shape, context in self._contexts(occurrence):
            if counts := self.counts.get(context):
                own, other = (log2(count + 1) for count in counts)
                row += [f"log it {shape}={own:.0f}", f"log they {shape}={other:.0f}"]
                row.append(f"log it/they {shape}={round(own - other)}")
        return row

    def state(self) -> dict[str, Any]:
        counts = np.array(list(self.counts.values()), dtype=np.int32)
        return super().state() | {"contexts": list(self.counts), "counts": counts, "verbs": list(self._verbs.items())}

    @classmethod
    def restore(cls, state: Mapping[str, Any]) -> Self:
        features = super().restore(state)
        features.counts = dict(zip(state["contexts"], state["counts"].tolist(), strict=True))
        features._verbs = dict(state["verbs"])
        return features


def is_lexical(fact: str) -> bool:
    return not fact.startswith(_RULE)


def _combined_rows(rows: Sequence[Row], probabilities: Floats) -> list[Row]:
    tenths = np.minimum(probabilities[:, 0] * 10, 9).astype(int).tolist()
    return [
        [*(fact for fact in row if not is_lexical(fact)), f"lexical model, for the commoner class=from 0.{tenth}"]
        for row, tenth in zip(rows, tenths, strict=True)
    ]


class Combination(Predictor):
    """A second predictor over each rule, their disjunction, and the lexical model's quantised probability."""

    name = "combination"

    def __init__(self, lexical: Predictor, combining: Predictor) -> None:
        self.lexical = lexical
        self.combining = combining

    def probabilities(self, rows: Sequence[Row]) -> Floats:
        return self.combining.probabilities(_combined_rows(rows, self.lexical.probabilities(rows)))

    def reasons(self, row: Row, decided: int) -> list[Reason]:
        return self.combining.reasons(_combined_rows([row], self.lexical.probabilities([row]))[0], decided)

    def state(self) -> State:
        return {"lexical": packed(self.lexical), "combining": packed(self.combining)}

    @classmethod
    def restore(cls, state: Mapping[str, Any]) -> Self:
        return cls(unpacked_predictor(state["lexical"]), unpacked_predictor(state["combining"]))


def fit_combination(examples: Examples, lexical: Learner, combining: Learner) -> Combination:
    """The second predictor learns from the probabilities of held-out folds, as it will get them on new text."""
    whole = lexical(examples)
    probabilities = whole.probabilities(examples.rows)
    for fold in np.unique(examples.folds):
        held = examples.folds == fold
        if examples.targets[~held].any(axis=0).all():
            probabilities[held] = lexical(examples.subset(~held)).probabilities(examples.subset(held).rows)
    return Combination(whole, combining(replace(examples, rows=_combined_rows(examples.rows, probabilities))))
