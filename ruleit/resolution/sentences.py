"""From passages to parsed sentences. Only a pronoun's own sentence and the few before it are parsed."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from typing import Any

from ruleit.analysis.analysers import EMBEDDED, Analyser
from ruleit.analysis.occurrence import TAGS, TREE, Occurrence, Parse
from ruleit.analysis.passages import Passage, TextPassage, TokenisedSentence
from ruleit.analysis.sentences import ends_paragraph, sentence_starts
from ruleit.analysis.tokeniser import mark_missing_apostrophes, plain, tokens_of, words_of
from ruleit.classifier import Classifier
from ruleit.errors import InputError
from ruleit.formats.conllu import ConlluPassage
from ruleit.resolution.knowledge import PRONOUNS

REACH = 4  # how many sentences before a pronoun's own may hold its antecedent
LONGEST_SENTENCE = 200  # in tokens. A longer one is read as several, which keeps the time linear.
PLEONASTIC = "pleonastic"
NEEDS = frozenset({TAGS, TREE})

_MAY_HAVE_PRONOUN = re.compile(rf"(?<![^\W_])(?:{'|'.join(PRONOUNS)})(?![^\W_])", re.IGNORECASE)


@dataclass(slots=True)
class Sentence:
    text: str
    start: int  # of `text` in the document
    words: list[str]
    opens_paragraph: bool
    parse: Parse | None = None
    known_spans: Sequence[tuple[int, int]] = ()
    marked: str = ""  # the text as the tokeniser reads it, if the spans are not known yet
    pleonastic: set[int] = field(default_factory=set)  # tokens
    no_pronouns: set[int] = field(default_factory=set)  # tokens that only look like one, as the acronym "IT" does

    @property
    def spans(self) -> Sequence[tuple[int, int]]:
        """Of each word in `text`. Most sentences never need them."""
        if not self.known_spans:
            self.known_spans = [token[1:] for token in tokens_of(self.marked)]
        return self.known_spans

    def pieces(self) -> Iterator["Sentence"]:
        if len(self.words) <= LONGEST_SENTENCE:
            yield self
            return
        for first in range(0, len(self.words), LONGEST_SENTENCE):
            words, spans = self.words[first : first + LONGEST_SENTENCE], self.spans[first : first + LONGEST_SENTENCE]
            start, end = spans[0][0], spans[-1][1]
            yield Sentence(
                self.text[start:end],
                self.start + start,
                words,
                self.opens_paragraph and not first,
                self.parse and self.parse.window(first, len(words)),
                [(span[0] - start, span[1] - start) for span in spans],
            )


@dataclass(slots=True)
class Stretch:
    """A passage's sentences. Pronouns outside `first` to `last` are context, and belong to another passage."""

    passage: Passage
    runs: list[list[Sentence]]  # each of sentences in a row
    first: int = 0
    last: float = float("inf")


def _within_reach(has_pronoun: Iterable[int]) -> list[range]:
    """The runs of sentences that are needed, by number."""
    runs: list[range] = []
    for number in has_pronoun:
        first = runs.pop().start if runs and number - REACH <= runs[-1].stop else max(number - REACH, 0)
        runs.append(range(first, number + 1))
    return runs


def _of_text(passage: TextPassage, everything: bool) -> Stretch:
    text = mark_missing_apostrophes(passage.text)
    starts = sentence_starts(text)
    found = (each.start() for each in _MAY_HAVE_PRONOUN.finditer(passage.text, passage.first))
    wanted = _within_reach(bisect_right(starts, at) - 1 for at in found if at < passage.last)
    if everything:
        wanted = [range(bisect_right(starts[:-1], passage.first - 1), bisect_right(starts[:-1], passage.last - 1))]

    def sentence(number: int) -> Sentence:
        start, end = starts[number : number + 2]
        opens = not number or ends_paragraph(text[starts[number - 1] : start])
        marked = text[start:end]
        return Sentence(passage.text[start:end], passage.offset + start, words_of(marked), opens, marked=marked)

    runs = [[piece for each in map(sentence, run) if each.words for piece in each.pieces()] for run in wanted]
    # The pronouns of the margin are candidates, so they have to be classified too.
    widened = replace(passage, first=0)
    return Stretch(widened, runs, passage.offset + passage.first, passage.offset + passage.last)


def _of_tokens(tokens: TokenisedSentence) -> Sentence:
    parse = tokens.given.parse() if tokens.given and tokens.given.layers >= NEEDS else None
    return Sentence(tokens.text, tokens.start, [*map(plain, tokens.forms)], tokens.opens_paragraph, parse, tokens.spans)


def _of_doc(doc: Any) -> Iterator[Sentence]:
    from ruleit.analysis.docs import parse_of

    for before, span in pairwise([doc[:0], *doc.sents]):
        tokens = [token for token in span if not token.is_space]
        yield Sentence(
            span.text,
            span.start_char,
            [plain(token.text) for token in tokens],
            not len(before) or ends_paragraph(before.text_with_ws),
            parse_of(span, [token.i for token in tokens]) if doc.has_annotation("POS") else None,
            [(token.idx - span.start_char, token.idx - span.start_char + len(token)) for token in tokens],
        )


class Reader:
    """Reads the passages of one stream in order, as a document's context carries over from one to the next."""

    def __init__(self, classifier: Classifier, prefilter: bool = True, everything: bool = False) -> None:
        self.classifier = classifier
        self.prefilter = prefilter
        self.everything = everything  # parse raw text whole, pronouns or not
        self._carried: list[Sentence] = []

    def _stretch(self, passage: Passage) -> Stretch:
        if isinstance(passage, TextPassage):
            return _of_text(passage, self.everything)
        if isinstance(passage, ConlluPassage):
            whole: Iterable[Sentence] = (_of_tokens(tokens) for _, tokens in passage.tokenised())
            first = passage.sentences[0].start
        elif hasattr(passage, "parsed"):
            whole, first = _of_doc(passage.parsed), 0
        else:
            raise InputError(f"a {type(passage).__name__} cannot be resolved")
        sentences = self._carried if first else []
        sentences = sentences + [piece for each in whole if each.words for piece in each.pieces()]
        self._carried = sentences[-REACH:]
        return Stretch(passage, [sentences], first)

    def read(self, passages: Sequence[Passage]) -> list[Stretch]:
        stretches = [self._stretch(passage) for passage in passages]
        bare = [sentence for each in stretches for run in each.runs for sentence in run if not sentence.parse]
        parse_sentences(bare, self.classifier.analyser)
        if not self.everything:
            self._classify(stretches, {id(sentence) for sentence in bare})
        return stretches

    def _classify(self, stretches: Sequence[Stretch], parsed_here: set[int]) -> None:
        """The decisions are those of `ruleit classify`."""
        places, occurrences = [], []
        for stretch in stretches:
            sentences = [sentence for run in stretch.runs for sentence in run]
            starts = [sentence.start for sentence in sentences]
            for each in stretch.passage.occurrences(self.classifier.rule_set.candidates) if sentences else ():
                sentence = sentences[bisect_right(starts, each.start) - 1]
                is_whole = each.words == sentence.words and sentence.start <= each.start
                if is_whole and id(sentence) in parsed_here and _parses_whole(each, self.classifier.analyser):
                    each.parse = sentence.parse
                if 0 <= (offset := each.start - sentence.start) < len(sentence.text):
                    token = each.index if is_whole else bisect_right(sentence.spans, (offset + 1, 0)) - 1
                    places.append((sentence, token))
                    occurrences.append(each)
        for (sentence, token), verdict in zip(places, self.classifier.verdicts(occurrences), strict=True):
            if verdict is None:
                sentence.no_pronouns.add(token)
            elif verdict.label == PLEONASTIC and self.prefilter:
                sentence.pleonastic.add(token)


def _parses_whole(occurrence: Occurrence, analyser: Analyser) -> bool:
    """Whether the classifier would parse the whole sentence too, so that the one parse can serve both."""
    if occurrence.given or analyser.name != EMBEDDED:
        return not occurrence.given
    from ruleit.analysis.embedded import REACH_AFTER, REACH_BEFORE

    return occurrence.index <= REACH_BEFORE and len(occurrence.words) <= occurrence.index + REACH_AFTER + 1


def parse_sentences(sentences: Sequence[Sentence], analyser: Analyser) -> None:
    if not sentences:
        return
    occurrences = [Occurrence(sentence.words, 0, 0, "", "") for sentence in sentences]
    if analyser.name == EMBEDDED:
        from ruleit.analysis.embedded import parse_runs, shared_pipeline

        shared_pipeline().annotate(
            occurrences, lambda each: (0, len(each.words)), partial(parse_runs, with_lemmas=True)
        )
    else:
        analyser.annotate(occurrences, analyser.layers)
    for sentence, occurrence in zip(sentences, occurrences, strict=True):
        sentence.parse = occurrence.parse
