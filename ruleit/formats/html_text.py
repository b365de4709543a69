"""The page of `classify --format html`: the whole text, written as its decisions come."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple, TextIO

from ruleit.analysis.occurrence import Occurrence
from ruleit.analysis.passages import Passage
from ruleit.cascade import Cascade
from ruleit.classifier import Classifier
from ruleit.confidence import Measure
from ruleit.decision import FALLBACK, Decision
from ruleit.engine.batch import Batch
from ruleit.explanation.report import MatchedLine, Weighed
from ruleit.explanation.tracing import Witness
from ruleit.formats.html import templates, tones
from ruleit.formats.running_text import own_text
from ruleit.formats.writers import Results
from ruleit.language.ruleset import Rule

_FEATURES_SHOWN = 5


class Mark(NamedTuple):
    """An occurrence, with the reason for its decision."""

    decision: Decision
    words: Sequence[str]
    at: int  # in `words`
    lines: Sequence[MatchedLine]  # of the rule that decided
    measure: Measure | None
    features: Sequence[Weighed]  # of the fallback


class Piece(NamedTuple):
    """Some plain text, and the occurrence that follows it."""

    text: str
    mark: Mark | None


@dataclass
class _Page:
    """The totals are whole only once `documents` has been read, so the template shows them last."""

    classifier: Classifier
    rules: dict[str, Rule]
    by_label: Counter[str] = field(default_factory=Counter)
    by_rule: Counter[str | None] = field(default_factory=Counter)
    measures: dict[str | None, Measure | None] = field(default_factory=dict)

    def _cascade(self, occurrence: Occurrence) -> Cascade:
        return self.classifier.cascade(self.classifier.analyser_of(occurrence))

    def _needs_parse(self, decision: Decision, cascade: Cascade) -> bool:
        if decision.rule:
            return bool(self.rules[decision.rule].needs)
        return decision.source == FALLBACK and bool(cascade.fallback and cascade.fallback.needs)

    def _marks(self, passage: Passage, decisions: Sequence[Decision]) -> Iterator[Mark]:
        """Decisions do not keep their analyses, so those that rested on a parse are parsed again, together."""
        found = passage.occurrences(self.classifier.rule_set.candidates) if decisions else []
        occurrences = {(each.start, each.token): each for each in found}
        pairs = [(decision, occurrences[decision.start, decision.token]) for decision in decisions]
        unparsed: dict[Cascade, list[Occurrence]] = {}
        for decision, occurrence in pairs:
            if self._needs_parse(decision, cascade := self._cascade(occurrence)):
                unparsed.setdefault(cascade, []).append(occurrence)
        for cascade, group in unparsed.items():
            cascade.annotate(group)
        return (self._mark(decision, occurrence) for decision, occurrence in pairs)

    def _mark(self, decision: Decision, occurrence: Occurrence) -> Mark:
        cascade = self._cascade(occurrence)
        lines, features = [], []
        if decision.rule:
            with Batch([occurrence], cascade.rule_set.lexicon) as batch:
                witness = Witness.nearest(self.rules[decision.rule].queries, batch)
                lines = witness.lines() if witness else []
        elif decision.source == FALLBACK and cascade.fallback:
            features = [Weighed(*reason) for reason in cascade.fallback.reasons(occurrence)[:_FEATURES_SHOWN]]
        self.by_label[decision.label] += 1
        self.by_rule[decision.rule] += 1
        measure = self.measures[decision.rule] = cascade.measures.get(decision.rule or "")
        return Mark(decision, occurrence.words, occurrence.index, lines, measure, features)

    def _pieces(self, results: Results) -> Iterator[tuple[tuple[int, str | None], Piece]]:
        """Each piece under its document's number and name. Two documents may have one name."""
        number = written = 0
        for passage, decisions in results:
            start, text = own_text(passage)
            if not start:
                number, written = number + 1, 0
            # An occurrence may run over the cut between two passages, and two words of CoNLL-U may share a token.
            for mark in self._marks(passage, decisions):
                if mark.decision.start >= written:
                    yield (number, passage.doc), Piece(text[written - start : mark.decision.start - start], mark)
                    written = mark.decision.end
            yield (number, passage.doc), Piece(text[written - start :], None)
            written = max(written, start + len(text))

    def documents(self, results: Results) -> Iterator[tuple[str | None, Iterator[Piece]]]:
        for (_, name), pieces in groupby(self._pieces(results), itemgetter(0)):
            yield name, (piece for _, piece in pieces)


def write_text_page(classifier: Classifier, results: Results, out: TextIO) -> None:
    page = _Page(classifier, {rule.name: rule for rule in classifier.rule_set.rules})
    template = templates().get_template("classify.html")
    out.writelines(
        template.generate(page=page, documents=page.documents(results), tones=tones(classifier.rule_set.labels))
    )
