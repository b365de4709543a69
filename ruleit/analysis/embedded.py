"""The compact spaCy pipeline that ships in the wheel. training/ holds its recipe."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

import spacy
from spacy.attrs import DEP, HEAD
from spacy.language import Language
from spacy.tokens import Doc

from ruleit.analysis.occurrence import LEMMAS, Annotation, Layers, Occurrence, Parse
from ruleit.analysis.pipeline import SharedPipeline, Words
from ruleit.analysis.roles import normalise
from ruleit.resources import MODELS

# How many tokens on each side of an occurrence are parsed.
REACH_BEFORE, REACH_AFTER = 12, 24


@cache
def shared_pipeline() -> SharedPipeline:
    return SharedPipeline(lambda: spacy.load(MODELS / "embedded"))


@cache
def _split_tags(labels: tuple[str, ...]) -> list[list[str]]:
    """One tagger predicts the universal tag, the Penn tag and the features together."""
    return [["" if part == "_" else part for part in label.split(" ")] for label in labels]


def _extent(occurrence: Occurrence) -> tuple[int, int]:
    return max(occurrence.index - REACH_BEFORE, 0), occurrence.index + REACH_AFTER + 1


def parse_runs(nlp: Language, runs: Sequence[Words], with_lemmas: bool) -> list[Parse]:
    docs = [Doc(nlp.vocab, words=list(run)) for run in runs]
    for name in ["tok2vec", "parser", *(["trainable_lemmatizer"] if with_lemmas else [])]:
        component: Any = nlp.get_pipe(name)
        component.set_annotations(docs, component.predict(docs))
    tagger: Any = nlp.get_pipe("tagger")
    tags = _split_tags(tagger.labels)
    strings = nlp.vocab.strings
    parses = []
    for run, doc, tag_numbers in zip(runs, docs, tagger.predict(docs), strict=True):
        tree = doc.to_array([DEP, HEAD])
        lemmas = [token.lemma_ for token in doc] if with_lemmas else [""] * len(run)
        tokens = [
            Annotation(lemma, *tags[tag], strings[dep])  # type: ignore[call-arg]
            for lemma, tag, dep in zip(lemmas, tag_numbers.tolist(), tree[:, 0].tolist(), strict=True)
        ]
        steps = tree[:, 1].astype("int64").tolist()
        heads = [token + step if step else -1 for token, step in enumerate(steps)]
        parses.append(Parse(tokens, normalise(run, tokens, heads)))
    return parses


def annotate(occurrences: Sequence[Occurrence], needs: Layers) -> None:
    shared_pipeline().annotate(occurrences, _extent, partial(parse_runs, with_lemmas=LEMMAS in needs))
