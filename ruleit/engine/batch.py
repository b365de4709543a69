"""Occurrences laid side by side, so that one integer is a set of tokens over all of them.

Each occurrence has a slot for each token of its window, then one empty slot. A slot also stands for
the boundary just before its token. No token test accepts an empty slot, so no match crosses one.
With parallel text, an occurrence goes on past that slot with the aligned sentence, and ends in another.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ruleit.analysis.occurrence import NO_ANNOTATION, Annotation, Occurrence
from ruleit.analysis.tokeniser import words_of
from ruleit.engine.lexicon import Lexicon

if TYPE_CHECKING:
    from ruleit.engine.tokensets import TokenSet

Slots = NDArray[np.intp]
Mask = NDArray[np.bool_]
_EACH_BIT = (1 << np.arange(8, dtype=np.uint8))[:, None, None]


def bits_of(mask: NDArray[Any]) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


class _Sets(dict["TokenSet", int]):
    def __init__(self, batch: "Batch") -> None:
        self.batch = batch

    def __missing__(self, token_set: "TokenSet") -> int:
        found = self[token_set] = token_set.find(self.batch)
        return found


class Batch:
    def __init__(self, occurrences: Sequence[Occurrence], lexicon: Lexicon) -> None:
        self.occurrences = occurrences
        self.lexicon = lexicon
        self.words: list[str] = []
        starts = []
        for occurrence in occurrences:
            starts.append(len(self.words))
            self.words += occurrence.words
            self.words.append("")
        self.size = len(self.words)
        self.starts: Slots = np.array(starts, dtype=np.intp)
        self.ends: Slots = np.array([*starts[1:], self.size][: len(starts)], dtype=np.intp) - 1
        self.target_slots: Slots = self.starts + np.array([o.index for o in occurrences], dtype=np.intp)
        self.targets = self.at(self.target_slots)
        self.slots = (1 << self.size) - 1
        self.tokens = self._inside = self.slots ^ self.at(self.ends)
        self.sentence_ends = self.ends
        if any(aligned := [o.aligned for o in occurrences]):
            self.sentence_ends = self.ends - np.array(aligned, dtype=np.intp)
            self.tokens &= ~self.at(self.sentence_ends)
        self.sets = _Sets(self)
        self.walked: dict[tuple[object, int], int] = {}
        self._runs: dict[TokenSet | None, list[int]] = {}

    def __enter__(self) -> "Batch":
        return self

    def __exit__(self, *_: object) -> None:
        """Break the cycle with `sets`, so that memory is freed at once."""
        del self.sets

    def at(self, slots: Slots | list[int]) -> int:
        mask = np.zeros(self.size, dtype=np.bool_)
        mask[slots] = True
        return bits_of(mask)

    def mask(self, bits: int) -> Mask:
        packed = np.frombuffer(bits.to_bytes(self.size // 8 + 1, "little"), dtype=np.uint8)
        return np.unpackbits(packed, count=self.size, bitorder="little").view(np.bool_)

    def members(self, bits: int) -> Slots:
        return self.mask(bits).nonzero()[0]

    @cached_property
    def owner(self) -> Slots:
        """For each slot, the number of its occurrence."""
        return np.repeat(np.arange(len(self.starts)), self.ends - self.starts + 1)

    def owners(self, bits: int) -> list[int]:
        found: list[int] = self.owner[self.members(bits)].tolist()
        return found

    def runs(self, allowed: "TokenSet | None") -> list[int]:
        """Item k holds the slots at which 2**k allowed tokens in a row start. None: any but a last slot."""
        if (runs := self._runs.get(allowed)) is None:
            runs = self._runs[allowed] = []
            run = self._inside if allowed is None else self.sets[allowed]
            while run:
                runs.append(run)
                run &= run >> (1 << len(runs) - 1)
        return runs

    def spread(self, bits: int) -> int:
        """Every slot of the occurrences that have a member."""
        bits |= ((bits & self._inside) + self._inside) & ~self._inside  # the carry runs to the empty slot
        for power, run in enumerate(self.runs(None)):
            bits |= (bits >> (1 << power)) & run
        return bits

    def nearest(self, bits: int) -> int:
        """Of each occurrence's members, the one nearest its target; the later one in a tie."""
        members = self.members(bits)
        owners = self.owner[members]
        steps = members - self.target_slots[owners]
        order = np.lexsort((-steps, np.abs(steps), owners))
        is_first = np.ones(len(members), dtype=np.bool_)
        is_first[1:] = owners[1:] != owners[:-1]
        return self.at(members[order[is_first]])

    @cached_property
    def _word_classes(self) -> NDArray[np.uint8]:
        """Indexed by a class's bit and byte in the signature: the packed slots of its words."""
        signatures = "".join(map(self.lexicon.signatures.__getitem__, self.words)).encode("latin-1")
        by_byte = np.frombuffer(signatures, dtype=np.uint8).reshape(self.size, self.lexicon.size // 8 + 1).T
        return np.packbits(np.ascontiguousarray(by_byte) & _EACH_BIT, axis=2, bitorder="little")

    def word_class(self, number: int) -> int:
        return int.from_bytes(self._word_classes[number & 7, number >> 3].tobytes(), "little")

    @cached_property
    def annotations(self) -> list[Annotation]:
        annotations: list[Annotation] = []
        for occurrence in self.occurrences:
            annotations += occurrence.parse.tokens if occurrence.parse else [NO_ANNOTATION] * len(occurrence.words)
            annotations.append(NO_ANNOTATION)
        return annotations

    @cached_property
    def distinct_annotations(self) -> tuple[list[Annotation], Slots]:
        """The distinct annotations, and for each slot the number of its own."""
        numbers = {annotation: number for number, annotation in enumerate(dict.fromkeys(self.annotations))}
        return list(numbers), np.array(list(map(numbers.__getitem__, self.annotations)), dtype=np.intp)

    @cached_property
    def edges(self) -> dict[str, tuple[Slots, Slots]]:
        """For each role, the slots of its dependents and of their heads."""
        pairs: dict[str, list[int]] = {}
        for start, occurrence in zip(self.starts.tolist(), self.occurrences, strict=True):
            for dependent, role, head in occurrence.parse.edges if occurrence.parse else ():
                pairs.setdefault(role, []).extend((start + dependent, start + head))
        return {role: (np.array(flat[::2]), np.array(flat[1::2])) for role, flat in pairs.items()}

    @cached_property
    def previous(self) -> "Batch":
        """The sentences before, in the same order."""
        return Batch([Occurrence(words_of(o.previous), 0, 0, "", "") for o in self.occurrences], self.lexicon)
