"""A batch of passages, read as far as the pairs of pronouns and candidates, with the way back to the text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass

import numpy as np

from ruleit.analysis.passages import Passage, batches_of
from ruleit.resolution.knowledge import Number
from ruleit.resolution.mentions import NO_PRONOUN, Collector, phrase_of
from ruleit.resolution.pairs import pairs_of
from ruleit.resolution.sentences import Reader, Sentence, Stretch


@dataclass(frozen=True, slots=True)
class Antecedent:
    """`head` is where its head word starts."""

    start: int
    end: int
    head: int
    text: str


@dataclass(slots=True)
class Resolution:
    """One third-person pronoun. `start` and `end` count characters in the document's text as given."""

    doc: str | None
    start: int
    end: int
    text: str
    antecedent: Antecedent | None
    is_pleonastic: bool = False

    def to_dict(self) -> dict[str, object]:
        """The record that `ruleit resolve` writes."""
        antecedent = self.antecedent and asdict(self.antecedent)
        return {"doc": self.doc, "start": self.start, "end": self.end, "text": self.text, "antecedent": antecedent}


class Scene:
    def __init__(self, stretches: Sequence[Stretch]) -> None:
        collector, ends = Collector(), []
        for stretch in stretches:
            for run in stretch.runs:
                collector.add(run)
            ends.append(len(collector.rows))
        self._rows, self._sentences = collector.rows, collector.sentences
        mentions = collector.mentions()
        # For each passage, its own pronouns by their rows, none with an antecedent yet.
        self.pronouns: list[dict[int, Resolution]] = [{} for _ in stretches]
        rows = np.flatnonzero(mentions.columns.agreement != NO_PRONOUN)
        wanted, pleonastic = [], []
        for row, number in zip(rows.tolist(), np.searchsorted(ends, rows, side="right").tolist(), strict=True):
            (sentence, token), stretch = self.place(row), stretches[number]
            start, end = sentence.spans[token]
            if is_pleonastic := token in sentence.pleonastic:
                pleonastic.append(row)
            if stretch.first <= sentence.start + start < stretch.last:
                span = sentence.start + start, sentence.start + end, sentence.text[start:end]
                self.pronouns[number][row] = Resolution(stretch.passage.doc, *span, None, is_pleonastic)
                wanted += [] if is_pleonastic else [row]
        self.pairs = pairs_of(mentions, np.array(wanted, dtype=np.intp), np.array(pleonastic, dtype=np.intp))

    def place(self, row: int) -> tuple[Sentence, int]:
        """A mention's sentence, and the number of its head word there."""
        token, number = self._rows[row][:2]
        sentence, first = self._sentences[number]
        return sentence, token - first

    def head_start(self, row: int) -> int:
        sentence, token = self.place(row)
        return sentence.start + sentence.spans[token][0]

    def antecedent(self, candidate: int, pronoun: int) -> Antecedent:
        (sentence, head), (own, token) = self.place(candidate), self.place(pronoun)
        is_coordinated = self.pairs.mentions.columns.number[candidate] == Number.coordinated
        first, last = phrase_of(sentence, head, is_coordinated, token if own is sentence else None)
        start, end, offset = sentence.spans[first][0], sentence.spans[last][1], sentence.start
        return Antecedent(offset + start, offset + end, offset + sentence.spans[head][0], sentence.text[start:end])


def scenes_of(passages: Iterable[Passage], reader: Reader) -> Iterator[tuple[list[Passage], Scene]]:
    for batch in batches_of(passages):
        yield batch, Scene(reader.read(batch))
