"""Passages: pieces of documents, small enough to hold and to send to a worker, that yield occurrences."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Protocol

from ruleit.analysis.occurrence import WINDOW, Given, Occurrence, window_around
from ruleit.analysis.sentences import ends_paragraph, sentence_starts
from ruleit.analysis.tokeniser import CHUNK_TOKENS, mark_missing_apostrophes, plain, word_start, words_of

PASSAGE_CHARACTERS = 100_000
# Text on each side of a passage, so that a sentence that crosses the cut is still seen whole.
_MARGIN = 4_000
_LONGEST_SHOWN = 1_000
BATCH_CHARACTERS = 500_000
_PASSAGE_OVERHEAD = 50

# The words, in lower case, that the target can be. None stands for any word.
Candidates = frozenset[str] | None


class Passage(Protocol):
    @property
    def doc(self) -> str | None: ...

    @property
    def size(self) -> int:
        """About how many characters it holds."""

    def occurrences(self, candidates: Candidates) -> list[Occurrence]: ...


def batches_of(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    """Enough passages at a time that the engine's overhead for a batch does not show."""
    batch: list[Passage] = []
    size = 0
    for passage in passages:
        batch.append(passage)
        size += passage.size + _PASSAGE_OVERHEAD
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


@cache
def _finder(candidates: Candidates) -> re.Pattern[str]:
    """Finds the chunks that may hold a candidate, so that other sentences are never tokenised."""
    if candidates is None or not all(word.isascii() and word.isalpha() for word in candidates):
        return re.compile(r"\S+")
    initials = "".join(sorted({word[0] for word in candidates}))
    rests = "|".join(sorted({word[1:] for word in candidates}))
    return re.compile(rf"{word_start(initials)}(?i:{rests})\S*")


def _shown(sentence: str, at: int) -> tuple[str, int]:
    """The sentence for a reader, on one line and cut if it is enormous, and where `at` falls in it."""
    before = " ".join(sentence[max(at - _LONGEST_SHOWN, 0) : at + 1].split())[:-1]
    return before + " ".join(sentence[at : at + _LONGEST_SHOWN].split()), len(before)


@dataclass(frozen=True, slots=True)
class TextPassage:
    """Raw text. Only `text[first:last]` is this passage's own; the rest is context."""

    doc: str | None
    text: str
    offset: int  # of `text` in the document
    first: int
    last: int

    @property
    def size(self) -> int:
        return self.last - self.first

    def occurrences(self, candidates: Candidates) -> list[Occurrence]:
        finder = _finder(candidates)
        if not finder.search(self.text):
            return []
        text = mark_missing_apostrophes(self.text)
        starts = sentence_starts(text)
        chunks: dict[int, list[tuple[int, int]]] = {}
        for found in finder.finditer(text):
            start, end = found.span()
            while start and not text[start - 1].isspace():
                start -= 1
            if end > self.first and start < self.last:
                chunks.setdefault(bisect_right(starts, start) - 1, []).append((start, end))
        occurrences: list[Occurrence] = []
        for number, spans in chunks.items():
            occurrences += self._in_sentence(text, starts, number, spans, candidates)
        return occurrences

    def _in_sentence(
        self, text: str, starts: list[int], number: int, chunks: list[tuple[int, int]], candidates: Candidates
    ) -> Iterator[Occurrence]:
        opening, closing = starts[number], starts[number + 1]
        words: list[str] = []
        found = []
        read = opening
        for chunk_start, chunk_end in chunks:
            for position, (word, start, end) in enumerate(CHUNK_TOKENS[text[chunk_start:chunk_end]]):
                if (candidates is None or word.lower() in candidates) and (
                    self.first <= chunk_start + start < self.last
                ):
                    words += words_of(text[read:chunk_start])
                    read = chunk_start
                    found.append((len(words) + position, chunk_start + start, chunk_start + end))
        if not found:
            return
        words += words_of(text[read:closing])
        sentence = self.text[opening:closing]
        previous = text[max(starts[number - 1], opening - _LONGEST_SHOWN) : opening] if number else ""
        opens_document = number == 0 and self.offset == 0
        opens_paragraph = opens_document or ends_paragraph(previous)
        for index, start, end in found:
            window, skipped = window_around(words, index)
            yield Occurrence(
                window,
                index - skipped,
                self.offset + start,
                self.text[start:end],
                *_shown(sentence, start - opening),
                previous,
                opens_document,
                opens_paragraph,
                skipped,
                index + WINDOW + 1 >= len(words),
            )


def text_passages(doc: str | None, pieces: Iterable[str]) -> Iterator[TextPassage]:
    """Cut a document at fixed offsets, however its text arrives. An empty one gives one passage."""
    held, offset, first = "", 0, 0
    for piece in pieces:
        held += piece
        dropped = 0
        while len(held) - first > PASSAGE_CHARACTERS + _MARGIN:
            last = first + PASSAGE_CHARACTERS
            text = held[dropped : last + _MARGIN]
            yield TextPassage(doc, text, offset + dropped, first - dropped, last - dropped)
            first, dropped = last, last - _MARGIN
        held, offset, first = held[dropped:], offset + dropped, first - dropped
    yield TextPassage(doc, held, offset, first, len(held))


@dataclass(slots=True)
class TokenisedSentence:
    """A sentence that came with its tokens, and perhaps their annotation."""

    text: str
    start: int  # in the document's text
    forms: Sequence[str]
    spans: Sequence[tuple[int, int]]  # of each token in `text`
    numbers: Sequence[int]  # of each token in the input
    given: Given | None  # with none, the classifier's own analyser parses these tokens
    previous: str = ""
    opens_document: bool = True
    opens_paragraph: bool = True

    def occurrences(self, candidates: Candidates) -> Iterator[Occurrence]:
        words = [plain(form) for form in self.forms]
        for index, word in enumerate(words):
            if candidates is None or word.lower() in candidates:
                start, end = self.spans[index]
                window, skipped = window_around(words, index)
                yield Occurrence(
                    window,
                    index - skipped,
                    self.start + start,
                    self.text[start:end],
                    *_shown(self.text, start),
                    self.previous[-_LONGEST_SHOWN:],
                    self.opens_document,
                    self.opens_paragraph,
                    skipped,
                    index + WINDOW + 1 >= len(words),
                    self.numbers[index],
                    self.given,
                )
