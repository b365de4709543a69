"""spaCy Docs as input: their own tokens, sentences and annotation."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import accumulate

import numpy as np
from spacy.attrs import DEP, HEAD, LEMMA, LOWER, MORPH, ORTH, POS, SENT_START, TAG
from spacy.strings import get_string_id
from spacy.tokens import Doc, Span

from ruleit.analysis.analysers import nearest_measured
from ruleit.analysis.occurrence import LEMMAS, TAGS, TREE, Annotation, Given, Layers, Occurrence, Parse
from ruleit.analysis.passages import Candidates, Passage, TokenisedSentence, text_passages
from ruleit.analysis.roles import SPACY_SCHEME_LABELS, normalise
from ruleit.analysis.sentences import ends_paragraph
from ruleit.analysis.tokeniser import words_of

_SPACY_SCHEME_IDS = frozenset(map(get_string_id, SPACY_SCHEME_LABELS))


def layers_of(doc: Doc) -> Layers:
    attributes = {TAGS: "POS", LEMMAS: "LEMMA", TREE: "DEP"}
    return frozenset(layer for layer, attribute in attributes.items() if doc.has_annotation(attribute))


def parse_of(span: Span, kept: list[int] | None = None) -> Parse:
    """The parse of a span, or of the tokens of it whose numbers in the Doc are `kept`."""
    numbers = range(span.start, span.end) if kept is None else kept
    position = {number: index for index, number in enumerate(numbers)}
    # One array is several times quicker to read than the tokens' attributes.
    whole = span.to_array([ORTH, LEMMA, POS, TAG, MORPH, DEP, HEAD])  # type: ignore[attr-defined]
    columns = whole[[number - span.start for number in numbers]]
    words, tokens = [], []
    strings = {key: span.vocab.strings[key] for key in set(columns[:, :-1].ravel().tolist())}
    for word, lemma, pos, tag, features, dep in columns[:, :-1].tolist():
        words.append(strings[word])
        tokens.append(
            Annotation(strings[lemma], strings[pos], strings[tag], strings[features].strip("_"), strings[dep])
        )
    steps = columns[:, -1].astype(np.int64).tolist()
    heads = [position.get(number + step, -1) if step else -1 for number, step in zip(numbers, steps, strict=True)]
    return Parse(tokens, normalise(words, tokens, heads))


@cache
def _ids(candidates: frozenset[str]) -> frozenset[int]:
    return frozenset(map(get_string_id, candidates))


class DocPassage:
    """A Doc that has been parsed."""

    doc = None

    def __init__(self, parsed: Doc) -> None:
        self.parsed = parsed
        self.size = 6 * len(parsed)

    def occurrences(self, candidates: Candidates) -> list[Occurrence]:
        return list(self._occurrences(candidates))

    def _occurrences(self, candidates: Candidates) -> Iterator[Occurrence]:
        doc = self.parsed
        columns = doc.to_array([LOWER, SENT_START, DEP]).reshape(len(doc), 3)
        wanted = None if candidates is None else _ids(candidates)
        hits = [n for n, word in enumerate(columns[:, 0].tolist()) if wanted is None or word in wanted]
        if not hits:
            return
        layers = layers_of(doc)
        measured_as = nearest_measured(layers, not _SPACY_SCHEME_IDS.isdisjoint(columns[:, 2].tolist()))
        starts = [0, *(np.flatnonzero(columns[1:, 1] == 1) + 1).tolist(), len(doc)]
        for number in sorted(set((np.searchsorted(starts, hits, side="right") - 1).tolist())):
            span = doc[starts[number] : starts[number + 1]]
            previous = doc[starts[max(number - 1, 0)] : span.start].text_with_ws
            pieces = [token.text_with_ws for token in span]
            offsets = [0, *accumulate(map(len, pieces))]
            # spaCy has tokens for spaces, emoji and emphasis marks; ruleit does not.
            kept = [index for index, piece in enumerate(pieces) if piece[0].isalnum() or words_of(piece)]
            numbers = [span.start + index for index in kept]
            forms = [pieces[index].rstrip() for index in kept]
            opens_document = not previous.strip() and number <= 1
            sentence = TokenisedSentence(
                "".join(pieces),
                span.start_char,
                forms,
                [(offsets[index], offsets[index] + len(form)) for index, form in zip(kept, forms, strict=True)],
                numbers,
                Given(layers, measured_as, cache(partial(parse_of, span, numbers))),
                previous,
                opens_document,
                opens_document or ends_paragraph(previous + "".join(pieces[: kept[0] if kept else 0])),
            )
            yield from sentence.occurrences(candidates)


def doc_passages(doc: Doc) -> list[Passage]:
    """A Doc with no tree has only its text to offer."""
    return [DocPassage(doc)] if len(doc) and doc.has_annotation("DEP") else list(text_passages(None, [doc.text]))
