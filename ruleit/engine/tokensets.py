"""Tests on one token. Each denotes the set of the slots that pass."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from ruleit.analysis.occurrence import LEMMAS, TAGS, TREE, Annotation
from ruleit.engine.batch import Batch, bits_of
from ruleit.engine.node import Node


class TokenSet(Node, ABC):
    @abstractmethod
    def find(self, batch: Batch) -> int:
        """Compute the set. Callers go through `batch.sets`, which remembers it."""

    def forms(self) -> frozenset[str] | None:
        """The words that can pass, in lower case, if they can be listed."""
        return None


class AnyToken(TokenSet):
    def find(self, batch: Batch) -> int:
        return batch.tokens


ANY_TOKEN = AnyToken()


class WordClass(TokenSet):
    """A class of the lexicon: some words, or with `words` None a regex."""

    def __init__(self, number: int, words: frozenset[str] | None) -> None:
        super().__init__()
        self.number = number
        self.words = words

    def find(self, batch: Batch) -> int:
        return batch.word_class(self.number)

    def forms(self) -> frozenset[str] | None:
        return self.words


class PhraseHeads(TokenSet):
    """The word at position `head` of any of some phrases of one length."""

    def __init__(self, phrases: frozenset[tuple[str, ...]], columns: Sequence[TokenSet], head: int) -> None:
        super().__init__(columns)
        self.phrases = phrases
        self.columns = columns
        self.head = head

    def find(self, batch: Batch) -> int:
        starts = batch.tokens
        for offset, column in enumerate(self.columns):
            starts &= batch.sets[column] >> offset
        if starts and len(self.phrases) > 1:
            length, words = len(self.columns), batch.words
            candidates = batch.members(starts).tolist()
            starts = batch.at(
                [at for at in candidates if tuple(map(str.lower, words[at : at + length])) in self.phrases]
            )
        return starts << self.head


class Listed(TokenSet):
    """The members of a named word list, which `explain` reports."""

    def __init__(self, name: str, members: TokenSet) -> None:
        super().__init__([members])
        self.name = name
        self.members = members

    def find(self, batch: Batch) -> int:
        return batch.sets[self.members]

    def forms(self) -> frozenset[str] | None:
        return self.members.forms()


ATTRIBUTE_LAYERS = {"lemma": LEMMAS, "pos": TAGS, "tag": TAGS, "dep": TREE}


class Attribute(TokenSet):
    """`[tag=VBN]`, or with a capitalised name a morphological feature."""

    def __init__(self, name: str, values: frozenset[str]) -> None:
        super().__init__(needs=frozenset({ATTRIBUTE_LAYERS.get(name, TAGS)}))
        self.name = name
        self.values = frozenset(value.lower() for value in values) if name in ("lemma", "dep") else values

    def _values_of(self, annotation: Annotation) -> Sequence[str]:
        if self.name in ("pos", "tag"):
            return (getattr(annotation, self.name),)
        if self.name == "lemma":
            return (annotation.lemma.lower(),)
        if self.name == "dep":
            return annotation.dep.lower(), annotation.dep.partition(":")[0]
        return f"|{annotation.features}".partition(f"|{self.name}=")[2].partition("|")[0].split(",")

    def find(self, batch: Batch) -> int:
        distinct, numbers = batch.distinct_annotations
        passes = [not self.values.isdisjoint(self._values_of(annotation)) for annotation in distinct]
        return bits_of(np.array(passes, dtype=np.bool_)[numbers])


class Complement(TokenSet):
    def __init__(self, excluded: TokenSet) -> None:
        super().__init__([excluded])
        self.excluded = excluded

    def find(self, batch: Batch) -> int:
        return batch.tokens & ~batch.sets[self.excluded]


class Union(TokenSet):
    def __init__(self, *members: TokenSet) -> None:
        super().__init__(members)
        self.members = members

    def find(self, batch: Batch) -> int:
        found = 0
        for member in self.members:
            found |= batch.sets[member]
        return found

    def forms(self) -> frozenset[str] | None:
        known = [forms for member in self.members if (forms := member.forms()) is not None]
        return frozenset().union(*known) if len(known) == len(self.members) else None


class Intersection(TokenSet):
    def __init__(self, *members: TokenSet) -> None:
        super().__init__(members)
        self.members = members

    def find(self, batch: Batch) -> int:
        found = batch.tokens
        for member in self.members:
            found = found and found & batch.sets[member]
        return found

    def forms(self) -> frozenset[str] | None:
        return next((forms for member in self.members if (forms := member.forms()) is not None), None)
