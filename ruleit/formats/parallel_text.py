"""CoNLL-U with a translation beside it, sentence for sentence, which rules reach by the `aligned` role."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from functools import partial

from ruleit.analysis.alignment import paired_verbs
from ruleit.analysis.occurrence import ALIGNED, NO_ANNOTATION, TREE, Edge, Occurrence, Parse, window_around
from ruleit.analysis.passages import Candidates, Passage, TokenisedSentence
from ruleit.analysis.roles import ALIGNED_ROLE
from ruleit.analysis.tokeniser import plain
from ruleit.errors import InputError, Place
from ruleit.formats.conllu import FORM, ConlluPassage, Sentence
from ruleit.formats.inputs import read_passages

_PARALLEL_ID = re.compile(r"#\s*parallel_id\s*=\s*(\S+)")
_TRANSLATION_MARK = "# aligned"


@dataclass(slots=True)
class _TranslatedSentence(TokenisedSentence):
    translation: Sentence = field(default_factory=Sentence)

    def occurrences(self, candidates: Candidates) -> Iterator[Occurrence]:
        """Each occurrence's words go on, after an empty one, with those of the translation."""
        assert self.given
        own, other = self.given.parse(), self.translation.parse()
        other_words = [plain(word[FORM]) for word in self.translation.words]
        pairs = dict(paired_verbs(self.forms, own, other_words, other))
        for occurrence in TokenisedSentence.occurrences(self, candidates):
            skipped, length = occurrence.skipped, len(occurrence.words)
            words, first = window_around(other_words, pairs.get(skipped + occurrence.index, 0))
            here, there, shift = own.window(skipped, length), other.window(first, len(words)), length + 1
            edges = [*here.edges, *(Edge(a + shift, role, b + shift) for a, role, b in there.edges)]
            edges += [
                Edge(theirs - first + shift, ALIGNED_ROLE, ours - skipped)
                for ours, theirs in pairs.items()
                if 0 <= ours - skipped < length and 0 <= theirs - first < len(words)
            ]
            occurrence.words, occurrence.aligned = [*occurrence.words, "", *words], len(words) + 1
            occurrence.parse = Parse([*here.tokens, NO_ANNOTATION, *there.tokens], edges)
            whole = partial(occurrence.parse.window, -skipped, skipped + len(occurrence.words))
            occurrence.given = self.given._replace(layers=self.given.layers | {ALIGNED}, parse=whole)
            yield occurrence


@dataclass(slots=True)
class ParallelPassage(ConlluPassage):
    translations: list[Sentence | None] = field(default_factory=list)  # one for each sentence

    def tokenised(self) -> Iterator[tuple[Sentence, TokenisedSentence]]:
        for (sentence, tokens), translation in zip(ConlluPassage.tokenised(self), self.translations, strict=True):
            if translation and tokens.given:
                own = {each.name: getattr(tokens, each.name) for each in fields(tokens)}
                tokens = _TranslatedSentence(**own, translation=translation)
            yield sentence, tokens


def _placed_sentences(file: str) -> Iterator[tuple[Sentence, Place]]:
    line = 1
    for passage in read_passages([file]):
        if not isinstance(passage, ConlluPassage):
            raise InputError("the parallel text has to be CoNLL-U, with trees; parse it first", Place(file))
        for sentence in passage.sentences:
            if sentence.words:
                if TREE not in sentence.layers():
                    raise InputError("this sentence of the parallel text has no tree", Place(file, line))
                yield sentence, Place(file, line)
            line += len(sentence.lines)


def _parallel_id(sentence: Sentence) -> str | None:
    return next((found[1] for line in sentence.lines if (found := _PARALLEL_ID.match(line))), None)


def with_parallel_text(passages: Iterable[Passage], file: str) -> Iterator[ParallelPassage]:
    """Gives the nth sentence of the input the nth of `file`. Two that carry a `parallel_id` have to agree on it."""
    others = _placed_sentences(file)
    count = 0

    def translation_of(sentence: Sentence) -> Sentence:
        nonlocal count
        if (found := next(others, None)) is None:
            raise InputError(f"{file}: the parallel text ends after {count:,} sentences, before the input does")
        count += 1
        ours, theirs = _parallel_id(sentence), _parallel_id(found[0])
        if ours and theirs and ours != theirs:
            raise InputError(f"sentence {count:,} has the parallel_id {theirs} here, but {ours} in the input", found[1])
        return found[0]

    for passage in passages:
        if not isinstance(passage, ConlluPassage):
            raise InputError(f"{passage.doc}: with parallel text, the input has to be Universal Dependencies CoNLL-U")
        translations = [translation_of(sentence) if sentence.words else None for sentence in passage.sentences]
        yield ParallelPassage(passage.doc, passage.sentences, passage.previous, passage.first_token, translations)
    if extra := next(others, None):
        raise InputError(f"the parallel text goes on after the input's {count:,} sentences", extra[1])


def with_marked_translations(passages: Iterable[ConlluPassage]) -> Iterator[ParallelPassage]:
    """For the trees of a rule file's examples: a sentence with the comment `# aligned` translates the one before."""
    sentences: list[Sentence] = []
    translations: list[Sentence | None] = []
    for sentence in (sentence for passage in passages for sentence in passage.sentences):
        if sentences and any(line.strip() == _TRANSLATION_MARK for line in sentence.lines):
            translations[-1] = sentence
        else:
            sentences.append(sentence)
            translations.append(None)
    yield ParallelPassage("examples", sentences, translations=translations)
