"""Any spaCy pipeline as an analyser. It is given ruleit's tokens and sentences."""

from collections.abc import Callable, Sequence
from threading import Lock
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ruleit.analysis.analysers import EMBEDDED, WORDS, nearest_measured
from ruleit.analysis.docs import layers_of, parse_of
from ruleit.analysis.occurrence import Layers, Occurrence, Parse
from ruleit.analysis.roles import SPACY_SCHEME_LABELS
from ruleit.errors import ModelError

BATCH_SENTENCES = 128
_LONGEST_WORD = 40
# spaCy keeps every word that it has seen, so a pipeline is loaded afresh after this many new strings.
_MOST_NEW_STRINGS = 150_000

Words = tuple[str, ...]


class SharedPipeline:
    """A pipeline that threads can share, and whose memory does not grow with the text."""

    def __init__(self, load: Callable[[], Language]) -> None:
        self._load = load
        self._lock = Lock()
        self._reload()

    def _reload(self) -> None:
        self.nlp = self._load()
        self._most_strings = len(self.nlp.vocab.strings) + _MOST_NEW_STRINGS

    def annotate(
        self,
        occurrences: Sequence[Occurrence],
        extent: Callable[[Occurrence], tuple[int, int]],
        parse: Callable[[Language, list[Words]], list[Parse]],
    ) -> None:
        """Parse the `extent` of each occurrence's window. Equal runs of words are parsed once."""
        waiting: dict[Words, list[tuple[Occurrence, int]]] = {}
        for occurrence in occurrences:
            first, last = extent(occurrence)
            waiting.setdefault(_readable(occurrence.words[first:last]), []).append((occurrence, first))
        runs = list(waiting)
        for start in range(0, len(runs), BATCH_SENTENCES):
            batch = runs[start : start + BATCH_SENTENCES]
            with self._lock:
                if len(self.nlp.vocab.strings) > self._most_strings:
                    self._reload()
                parses = parse(self.nlp, batch)
            for run, parsed in zip(batch, parses, strict=True):
                for occurrence, first in waiting[run]:
                    occurrence.parse = parsed.window(-first, len(occurrence.words))


def _readable(words: list[str]) -> Words:
    """The words as parsers know text from their training: not shouted, and with a final stop."""
    joined = "".join(words)
    if joined.isupper():
        words = [words[0].capitalize(), *(word if word == "I" else word.lower() for word in words[1:])]
    if not joined.isascii() or len(joined) > _LONGEST_WORD:
        words = [word[:_LONGEST_WORD].encode(errors="replace").decode() for word in words]
    return (*words, ".") if words[-1][-1].isalnum() else tuple(words)


def _load(name: str) -> Language:
    try:
        nlp = spacy.load(name, exclude=["ner", "ruleit"])
    except (OSError, ValueError, AttributeError, ImportError, TypeError) as error:
        raise ModelError(
            f"unknown analyser '{name}': it is not '{EMBEDDED}', '{WORDS}', or a spaCy pipeline that loads "
            f"here ({str(error).strip().splitlines()[0]})"
        ) from error
    return nlp


def _run(nlp: Language, runs: Sequence[Words]) -> list[Doc]:
    return list(nlp.pipe(Doc(nlp.vocab, words=list(run)) for run in runs))


class PipelineAnalyser:
    def __init__(self, name: str) -> None:
        self.name = name
        self._shared = SharedPipeline(lambda: _load(name))
        nlp = self._shared.nlp
        self.layers = layers_of(_run(nlp, [("It", "rains", ".")])[0])
        labels: Any = nlp.pipe_labels.get("parser", ())
        self.measured_as = nearest_measured(self.layers, not SPACY_SCHEME_LABELS.isdisjoint(labels))

    def annotate(self, occurrences: Sequence[Occurrence], needs: Layers) -> None:
        self._shared.annotate(
            occurrences,
            lambda occurrence: (0, len(occurrence.words)),
            lambda nlp, runs: [parse_of(doc[:]) for doc in _run(nlp, runs)],
        )
