"""Occurrences from plain text, for the semi-supervised methods."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import TypeVar

from ruleit.analysis.occurrence import Occurrence
from ruleit.analysis.passages import Candidates, Passage, TextPassage
from ruleit.analysis.sentences import ends_paragraph, sentence_starts
from ruleit.errors import InputError

_FINAL_SENTENCES = 3

T = TypeVar("T")


def sample(items: Sequence[T], most: int) -> list[T]:
    """Shuffled, and the same every time."""
    return Random(0).sample(items, min(most, len(items)))


def by_position(
    passages: Iterable[Passage], candidates: Candidates, in_paragraphs: bool = False
) -> Iterator[tuple[Occurrence, bool]]:
    """Wood's heuristic: a document's first word is pleonastic (True), and an "it" in its last three sentences is not.

    With `in_paragraphs`, each paragraph counts as a document.
    """
    for passage in passages:
        if not isinstance(passage, TextPassage):
            raise InputError("the document-initial heuristic reads raw text, not CoNLL-U")
        if not (occurrences := passage.occurrences(candidates)):
            continue
        text = passage.text
        starts = sentence_starts(text)
        # For each sentence, whether its document ends with it.
        is_last = [in_paragraphs and ends_paragraph(text[start:end]) for start, end in pairwise(starts)]
        is_last[-1] |= passage.last == len(text)
        for each in occurrences:
            number = bisect_right(starts, each.start - passage.offset) - 1
            opens = each.opens_paragraph if in_paragraphs else each.opens_document
            if opens and not any(word[0].isalpha() for word in each.words[: each.index]):
                yield each, True
            elif any(is_last[number : number + _FINAL_SENTENCES]):
                yield each, False
