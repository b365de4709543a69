"""The analysers, by name. None of them imports spaCy until it has something to parse."""

from collections.abc import Sequence
from functools import cache
from typing import Protocol

from ruleit.analysis.occurrence import LEMMAS, SUPPLIED, TAGS, TREE, Layers, Occurrence

EMBEDDED, WORDS, SPACY_ENGLISH = "embedded", "words", "en_core_web_sm"


class Analyser(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def layers(self) -> Layers:
        """What it gives beyond the words."""

    @property
    def measured_as(self) -> str:
        """The shipped analyser that is most like it, whose figures and fallback it borrows."""

    def annotate(self, occurrences: Sequence[Occurrence], needs: Layers) -> None:
        """Give each occurrence its `parse`, with at least those layers of `needs` that it has."""


def nearest_measured(layers: Layers, has_spacy_scheme: bool) -> str:
    if not {TAGS, TREE} <= layers:
        return WORDS
    return SPACY_ENGLISH if has_spacy_scheme else EMBEDDED


class GivenAnalyser:
    """Parses nothing: it hands on what came with the input."""

    def __init__(self, name: str, layers: Layers, measured_as: str) -> None:
        self.name = name
        self.layers = layers
        self.measured_as = measured_as

    def annotate(self, occurrences: Sequence[Occurrence], needs: Layers) -> None:
        for occurrence in occurrences:
            if occurrence.given:
                occurrence.parse = occurrence.given.parse().window(occurrence.skipped, len(occurrence.words))


class EmbeddedAnalyser:
    name = measured_as = EMBEDDED
    layers = frozenset({TAGS, LEMMAS, TREE})

    def annotate(self, occurrences: Sequence[Occurrence], needs: Layers) -> None:
        from ruleit.analysis.embedded import annotate

        annotate(occurrences, needs)


@cache
def load_analyser(name: str) -> Analyser:
    if name == WORDS:
        return GivenAnalyser(WORDS, frozenset(), WORDS)
    if name == EMBEDDED:
        return EmbeddedAnalyser()
    from ruleit.analysis.pipeline import PipelineAnalyser

    return PipelineAnalyser(name)


@cache
def analyser_for_input(layers: Layers, measured_as: str) -> Analyser:
    return GivenAnalyser("input", layers | {SUPPLIED}, measured_as)
