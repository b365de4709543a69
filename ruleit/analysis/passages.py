"""Passages: pieces of documents, small enough to hold and to send to a worker, that yield occurrences."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import Protocol

import regex

from ruleit.analysis.occurrence import WINDOW, Given, Occurrence, window_around
from ruleit.analysis.sentences import ends_paragraph, sentence_starts
from ruleit.analysis.tokeniser import CHUNK_TOKENS, at_word_start, mark_missing_apostrophes, plain, words_of
from ruleit.memo import Memo

PASSAGE_CHARACTERS = 100_000
# Text on each side of a passage, so that a sentence that crosses the cut is still seen whole.
_MARGIN = 4_000
_LONGEST_SHOWN = 1_000
BATCH_CHARACTERS = 1_000_000
_PASSAGE_OVERHEAD = 50

# The words, in lower case, that the target can be. None stands for any word.
Candidates = frozenset[str] | None
# Where a candidate's chunk starts, which of the chunk's tokens it is, and its own start and end.
_Found = tuple[int, int, int, int]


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


class _Finder:
    """Finds the candidates in a text, so that sentences without one are never tokenised."""

    def __init__(self, candidates: Candidates) -> None:
        self.candidates = candidates
        rest = r"[^\s\x1c-\x1f]"  # what str.split keeps together
        if candidates and all(word.isascii() and word.isalpha() for word in candidates):
            self.chunks = regex.compile(
                f"(?:{'|'.join(map(at_word_start, sorted(candidates)))}){rest}*", regex.IGNORECASE
            )
        else:
            self.chunks = regex.compile(f"{rest}+")
        self._in_chunk = Memo(self._candidates_in, 20_000)

    def _candidates_in(self, chunk: str) -> tuple[tuple[int, int, int], ...]:
        tokens = enumerate(CHUNK_TOKENS[chunk])
        return tuple(
            (at, start, end)
            for at, (word, start, end) in tokens
            if self.candidates is None or word.lower() in self.candidates
        )

    def find(self, text: str, first: int, last: int) -> list[_Found]:
        found = []
        for match in self.chunks.finditer(text):
            chunk, end = match.span()
            while chunk and not text[chunk - 1].isspace():
                chunk -= 1
            for position, start, stop in self._in_chunk[text[chunk:end]]:
                if first <= chunk + start < last:
                    found.append((chunk, position, chunk + start, chunk + stop))
        return found


_finder = cache(_Finder)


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
        text = mark_missing_apostrophes(self.text)
        if not (found := _finder(candidates).find(text, self.first, self.last)):
            return []
        starts = sentence_starts(text)
        occurrences: list[Occurrence] = []
        for after, together in groupby(found, lambda each: bisect_right(starts, each[0])):
            occurrences += self._in_sentence(text, starts, after - 1, together)
        return occurrences

    def _in_sentence(self, text: str, starts: list[int], number: int, found: Iterable[_Found]) -> Iterator[Occurrence]:
        opening, closing = starts[number], starts[number + 1]
        words: list[str] = []
        placed = []
        read = opening
        for chunk, position, start, end in found:
            words += words_of(text[read:chunk])
            read = chunk
            placed.append((len(words) + position, start, end))
        words += words_of(text[read:closing])
        sentence = self.text[opening:closing]
        previous = text[max(starts[number - 1], opening - _LONGEST_SHOWN) : opening] if number else ""
        opens_document = number == 0 and self.offset == 0
        opens_paragraph = opens_document or ends_paragraph(previous)
        for index, start, end in placed:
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
