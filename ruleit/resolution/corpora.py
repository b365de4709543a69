"""What a resolver learns from: documents with coreference chains, and samples of unlabelled text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from pathlib import Path

import numpy as np

from ruleit.analysis.passages import Passage, text_passages
from ruleit.classifier import Classifier
from ruleit.errors import InputError
from ruleit.formats.inputs import input_files, read_passages
from ruleit.formats.labelled import labelled_records
from ruleit.formats.records import Record
from ruleit.resolution.counts import Counts, count
from ruleit.resolution.features import Features, features_of
from ruleit.resolution.fitting import Marked
from ruleit.resolution.knowledge import PRONOUNS
from ruleit.resolution.scenes import Scene, scenes_of
from ruleit.resolution.sentences import Reader

# Of each file of unlabelled text.
COUNTED_CHARACTERS, SELF_TRAINING_CHARACTERS = 8_500_000, 300_000


@dataclass
class GoldDocument:
    record: Record
    text: str
    # By where a third-person pronoun starts: where the heads of the earlier mentions of its chain start.
    answers: dict[int, frozenset[int]]
    pronouns: set[tuple[int, int]]  # the start and end of each of those


def _document(record: Record) -> GoldDocument:
    text, answers, pronouns = record.text("text"), {}, set()
    try:
        for chain in record.fields["chains"]:
            for start, end, _ in chain:
                if text[start:end].lower() in PRONOUNS and (heads := {head for *_, head in chain if head < start}):
                    answers[start] = frozenset(heads)
                    pronouns.add((start, end))
    except (TypeError, ValueError):
        raise record.error("'chains' has to be a list of lists of [start, end, start of the head word]") from None
    return GoldDocument(record, text, answers, pronouns)


def read_gold(paths: Sequence[str | Path]) -> list[GoldDocument]:
    if documents := [_document(record) for record in labelled_records(paths) if "chains" in record.fields]:
        return documents
    raise InputError(f"there is no document with 'chains' in {', '.join(map(str, paths))}")


def marked_pairs(documents: Sequence[GoldDocument], classifier: Classifier, counts: Counts) -> Marked:
    numbered = [(number, part) for number, each in enumerate(documents) for part in text_passages(None, [each.text])]
    scene = Scene(Reader(classifier).read([passage for _, passage in numbered]))
    places = {
        row: (number, documents[number].answers.get(pronoun.start))
        for (number, _), pronouns in zip(numbered, scene.pronouns, strict=True)
        for row, pronoun in pronouns.items()
    }
    wanted = [places[row] for row in scene.pairs.pronoun.tolist()]
    heads = map(scene.head_start, scene.pairs.candidate.tolist())
    right = [head in (answers or ()) for head, (_, answers) in zip(heads, wanted, strict=True)]
    document = np.array([number if answers else -1 for number, answers in wanted], np.intp)
    return Marked(features_of(scene.pairs, counts), np.array(right, np.bool_), document).where(document >= 0)


def sample(paths: Sequence[str | Path], characters: int) -> Iterator[Passage]:
    """Evenly spaced passages of each file, of about so many characters for each at most."""
    for file in input_files([str(path) for path in paths]):
        passages = list(read_passages([file]))
        yield from passages[:: max(ceil(sum(passage.size for passage in passages) / characters), 1)]


def counted(paths: Sequence[str | Path], classifier: Classifier) -> Counts:
    reader = Reader(classifier, everything=True)
    return count([scene.pairs for _, scene in scenes_of(sample(paths, COUNTED_CHARACTERS), reader)])


def unlabelled_pairs(paths: Sequence[str | Path], classifier: Classifier, counts: Counts) -> Features:
    """For self-training."""
    return features_of(Scene(Reader(classifier).read(list(sample(paths, SELF_TRAINING_CHARACTERS)))).pairs, counts)
