"""Attributes that a rule file defines. The names of a `feature` and its captures say what it gives.

| In the feature             | The row gets                                                                |
|----------------------------|-----------------------------------------------------------------------------|
| `word:`, `lemma:`, `tag:`  | that of the nearest match, as the feature's value                           |
| `token:`                   | its lemma as the value, and NAME.pos and NAME.infl (universal and Penn tag) |
| `distance:`                | how many tokens it stands from the target                                   |
| `count:`                   | how many tokens can take its place                                          |
| `each:`                    | the lemma of every token that can                                           |
| `adj:`, `np:`, `v:`        | that the feature matched, and the lemma as NAME.adj and so on               |
| the name ATTRIBUTE__VALUE  | that value, unless an earlier feature gave the attribute one                |
| none of these              | that the feature matched                                                    |
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import ClassVar

from ruleit.analysis.occurrence import LEMMAS, NO_ANNOTATION, TAGS, Layers, Occurrence
from ruleit.engine import solver
from ruleit.engine.batch import Batch
from ruleit.engine.query import TARGET, Query
from ruleit.errors import ModelError
from ruleit.language.ruleset import RuleSet
from ruleit.learning.features import FeatureSet, Row
from ruleit.literature.attributes import NUMERIC

_VALUES = ("word", "lemma", "tag", "token", "distance")
_DETAILS = ("adj", "np", "v")
_EVERY = ("count", "each")


def every_binding(query: Query, capture: str, batch: Batch, matched: int) -> int:
    """All the tokens that a capture can take, for the targets that the query matches."""
    return solver.plan(query, capture, frozenset({TARGET}))(batch, {TARGET: matched}, batch.spread(matched))


def _lemma(batch: Batch, slot: int) -> str:
    return (batch.annotations[slot].lemma or batch.words[slot]).lower()


def _facts_of(name: str, capture: str, batch: Batch, slot: int, target: int) -> list[str]:
    annotation = batch.annotations[slot] if capture in ("tag", "token") else NO_ANNOTATION
    match capture:
        case "word":
            return [f"{name}={batch.words[slot].lower()}"]
        case "tag":
            return [f"{name}={annotation.tag}"]
        case "distance":
            return [f"{name}{NUMERIC}={abs(slot - target)}"]
        case "token":
            return [f"{name}={_lemma(batch, slot)}", f"{name}.pos={annotation.pos}", f"{name}.infl={annotation.tag}"]
    return [f"{name}.{capture}={_lemma(batch, slot)}" if capture in _DETAILS else f"{name}={_lemma(batch, slot)}"]


def _facts(name: str, query: Query, batch: Batch, matched: int) -> Iterator[tuple[int, str]]:
    """Each fact, with the number of the occurrence that it is about."""
    owners = batch.owners(matched)
    if set(query.variables).isdisjoint(_VALUES + _EVERY):
        yield from ((owner, name.replace("__", "=", 1)) for owner in owners)
    if "count" in query.variables:
        counted = batch.owners(every_binding(query, "count", batch, matched))
        yield from ((owner, f"{name}{NUMERIC}={count}") for owner, count in Counter(counted).items())
    if "each" in query.variables:
        bound = every_binding(query, "each", batch, matched)
        for owner, slot in zip(batch.owners(bound), batch.members(bound).tolist(), strict=True):
            yield owner, f"{name}={_lemma(batch, slot)}"
    captures = [variable for variable in query.variables if variable in _VALUES + _DETAILS]
    nearest = solver.witness(query, batch, {TARGET: matched}, captures) if captures else {}
    for capture in captures:
        slots, targets = batch.members(nearest[capture]).tolist(), batch.target_slots[owners].tolist()
        for owner, slot, target in zip(owners, slots, targets, strict=True):
            yield from ((owner, fact) for fact in _facts_of(name, capture, batch, slot, target))


class TemplateFeatures(FeatureSet):
    """The rule set's features, and whatever `finished` makes of them."""

    reads: ClassVar[Layers] = frozenset({TAGS, LEMMAS})

    def __init__(self, rule_set: RuleSet, layers: Layers) -> None:
        needs = self.reads.union(*[each.needs for each in [*rule_set.features, *rule_set.rules]])
        if missing := needs - layers:
            raise ModelError(f"these features need {' and '.join(sorted(missing))}; choose an analyser that parses")
        super().__init__(rule_set, needs)

    def rows(self, occurrences: Sequence[Occurrence]) -> list[Row]:
        rows: list[Row] = [[] for _ in occurrences]
        with Batch(occurrences, self.rule_set.lexicon) as batch:
            unmatched: dict[str, int] = {}  # by attribute
            for feature in self.rule_set.features:
                attribute = feature.name.partition("__")[0]
                for query in feature.queries:
                    if matched := solver.matches(query, batch, unmatched.setdefault(attribute, batch.targets)):
                        unmatched[attribute] ^= matched
                        for owner, fact in _facts(feature.name, query, batch, matched):
                            rows[owner].append(fact)
            self.add_rules(batch, rows)
        return [self.finished(occurrence, row) for occurrence, row in zip(occurrences, rows, strict=True)]

    def add_rules(self, batch: Batch, rows: Sequence[Row]) -> None:
        """Note what the rules say. Most feature sets ask nothing of them."""

    def finished(self, occurrence: Occurrence, row: Row) -> Row:
        return row


def word_number(occurrence: Occurrence) -> int:
    return occurrence.skipped + occurrence.index


class EvansFeatures(TemplateFeatures):
    """Evans's two positions, and the 33 features of rules/evans.rules."""

    name = "evans"

    def finished(self, occurrence: Occurrence, row: Row) -> Row:
        sentence = "first" if occurrence.opens_paragraph else "later"
        return [f"word_number{NUMERIC}={word_number(occurrence)}", f"sentence_in_paragraph={sentence}", *row]
