"""Weissenbacher and Nazarenko 2007: two rule sets' matches, surface clues, and word classes learnt in training."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, Self

from ruleit.analysis.occurrence import Occurrence
from ruleit.engine.batch import Batch
from ruleit.learning.features import Row
from ruleit.learning.predictor import Examples, Floats, Learner, Predictor, Reason, State
from ruleit.learning.storage import packed, unpacked_predictor
from ruleit.literature.attributes import NUMERIC
from ruleit.literature.templates import TemplateFeatures

_PAICE, _LAPPIN = "paice_rules", "lappin_rules"
_RULE_FILES = {"rules/paice_husk.rules": _PAICE, "rules/lappin_leass.rules": _LAPPIN}
_LOOSE_LAPPIN, _UNKNOWN, _CONTAINS = "lappin_sequence", "unknown_words", "contains_"
_MOST_UNKNOWN = 3
# The dependencies that the paper's text names: each attribute's parents, beside the pronoun's class.
ARCS = {_PAICE: ["start_sentence", "delimiter"], f"length{NUMERIC}": ["delimiter"], _UNKNOWN: [_LAPPIN]}


class WeissenbacherFeatures(TemplateFeatures):
    name = "weissenbacher"

    def add_rules(self, batch: Batch, rows: Sequence[Row]) -> None:
        positive = next(iter(self.rule_set.labels))
        undecided: dict[str, int] = {}
        for rule in self.rule_set.rules:
            attribute = _RULE_FILES.get(rule.statement.file, "other_rules")
            matched = rule.matches(batch, undecided.setdefault(attribute, batch.targets))
            undecided[attribute] ^= matched
            for owner in batch.owners(matched) if rule.label == positive else ():
                rows[owner].append(attribute)

    def finished(self, occurrence: Occurrence, row: Row) -> Row:
        unknown = next((int(fact.partition("=")[2]) for fact in row if fact.startswith(_UNKNOWN)), 0)
        kept = [fact for fact in row if not fact.startswith((_UNKNOWN, _LOOSE_LAPPIN, _LAPPIN))]
        if _LAPPIN in row or (_LOOSE_LAPPIN in row and unknown <= _MOST_UNKNOWN):
            kept += [_LAPPIN, f"{_UNKNOWN}={0 if _LAPPIN in row else unknown}"]
        else:
            kept.append(f"{_UNKNOWN}=more")
        return [*kept, "start_abstract"] if occurrence.opens_document and "start_sentence" in row else kept


def _with_classes(row: Row, is_known: Callable[[str], bool]) -> Row:
    """`contains_verb=show` becomes `contains_verb` if the word is known, and nothing if it is not."""
    found = {fact.partition("=")[0] for fact in row if fact.startswith(_CONTAINS) and is_known(fact)}
    return [*(fact for fact in row if not fact.startswith(_CONTAINS)), *sorted(found)]


class WordClasses(Predictor):
    """Tells another predictor whether a word before the delimiter has stood there after an impersonal "it"."""

    name = "word classes"

    def __init__(self, known: Sequence[str], inner: Predictor) -> None:
        self.known = frozenset(known)
        self.inner = inner

    def probabilities(self, rows: Sequence[Row]) -> Floats:
        return self.inner.probabilities([_with_classes(row, self.known.__contains__) for row in rows])

    def reasons(self, row: Row, decided: int) -> list[Reason]:
        return self.inner.reasons(_with_classes(row, self.known.__contains__), decided)

    def state(self) -> State:
        return {"known": sorted(self.known), "inner": packed(self.inner)}

    @classmethod
    def restore(cls, state: Mapping[str, Any]) -> Self:
        return cls(state["known"], unpacked_predictor(state["inner"]))


def fit_with_word_classes(examples: Examples, impersonal: int, learner: Learner) -> WordClasses:
    """`impersonal` is the number of that class. A word is known if most of its occurrences are of that class."""
    signs = [1 if target[impersonal] > 0.5 else -1 for target in examples.targets]
    words = [{fact for fact in row if fact.startswith(_CONTAINS)} for row in examples.rows]
    lead = Counter(chain.from_iterable(own for own, sign in zip(words, signs, strict=True) if sign > 0))
    lead.subtract(chain.from_iterable(own for own, sign in zip(words, signs, strict=True) if sign < 0))
    # An example does not vouch for its own words, as one in new text cannot.
    rows = [
        _with_classes(row, {word for word in own if lead[word] > sign}.__contains__)
        for row, own, sign in zip(examples.rows, words, signs, strict=True)
    ]
    return WordClasses(list(+lead), learner(replace(examples, rows=rows)))
