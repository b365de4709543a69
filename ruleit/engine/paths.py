"""Paths lead from slots to slots, for a whole batch at once. These are the ones along the sentence."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ruleit.analysis.occurrence import WINDOW
from ruleit.engine.batch import Batch
from ruleit.engine.node import Node
from ruleit.engine.tokensets import ANY_TOKEN, TokenSet

LONGEST_RUN = 2 * WINDOW + 1


class Head(NamedTuple):
    """One way to read a phrase: its head word, and what stands on each side."""

    before: "Path"
    token: TokenSet
    after: "Path"


class Path(Node, ABC):
    @abstractmethod
    def forward(self, batch: Batch, slots: int) -> int:
        """The slots that it leads to from `slots`."""

    @abstractmethod
    def backward(self, batch: Batch, slots: int) -> int:
        """The slots from which it leads to `slots`."""

    def heads(self) -> list[Head]:
        """The head is the last word that must be there, unless one is marked. Empty if no word must be."""
        return []


class Step(Path):
    """One token."""

    def __init__(self, token: TokenSet) -> None:
        super().__init__([token])
        self.token = token

    def forward(self, batch: Batch, slots: int) -> int:
        return (slots & batch.sets[self.token]) << 1

    def backward(self, batch: Batch, slots: int) -> int:
        return (slots >> 1) & batch.sets[self.token]

    def heads(self) -> list[Head]:
        return [Head(NOTHING, self.token, NOTHING)]


class Stay(Path):
    """No token: a test on the boundary."""

    def __init__(self, boundaries: TokenSet) -> None:
        super().__init__([boundaries])
        self.boundaries = boundaries

    def forward(self, batch: Batch, slots: int) -> int:
        return slots & batch.sets[self.boundaries]

    backward = forward


class Chain(Path):
    def __init__(self, *steps: Path, head: int | None = None) -> None:
        super().__init__(steps)
        self.steps = steps
        self.head = head

    def forward(self, batch: Batch, slots: int) -> int:
        for step in self.steps:
            if not (slots := step.forward(batch, slots)):
                break
        return slots

    def backward(self, batch: Batch, slots: int) -> int:
        for step in reversed(self.steps):
            if not (slots := step.backward(batch, slots)):
                break
        return slots

    def heads(self) -> list[Head]:
        for at in reversed(range(len(self.steps))) if self.head is None else [self.head]:
            if heads := self.steps[at].heads():
                return [
                    Head(chain([*self.steps[:at], before]), token, chain([after, *self.steps[at + 1 :]]))
                    for before, token, after in heads
                ]
        return []


NOTHING = Chain()


def chain(steps: Sequence[Path]) -> Path:
    steps = [step for step in steps if step is not NOTHING]
    return Chain(*steps) if len(steps) > 1 else steps[0] if steps else NOTHING


class Choice(Path):
    def __init__(self, *branches: Path) -> None:
        super().__init__(branches)
        self.branches = branches

    def forward(self, batch: Batch, slots: int) -> int:
        reached = 0
        for branch in self.branches:
            reached |= branch.forward(batch, slots)
        return reached

    def backward(self, batch: Batch, slots: int) -> int:
        reached = 0
        for branch in self.branches:
            reached |= branch.backward(batch, slots)
        return reached

    def heads(self) -> list[Head]:
        each = [branch.heads() for branch in self.branches]
        return [head for heads in each for head in heads] if all(each) else []


def _powers_of_exactly(count: int) -> list[int]:
    return [power for power in range(count.bit_length()) if count >> power & 1]


def _powers_of_up_to(count: int) -> list[int]:
    """Powers of two whose subsets sum to every number up to `count`, and to no more."""
    whole = (count + 1).bit_length() - 1
    return [*range(whole), *_powers_of_exactly(count + 1 - (1 << whole))]


class Run(Path):
    """From `least` to `most` tokens of one set: a gap, or a star. It moves in strides that double."""

    def __init__(self, token: TokenSet, least: int, most: int) -> None:
        super().__init__([token])
        self.token, self.least, self.most = token, least, most
        self._required = _powers_of_exactly(least)
        self._optional = sorted(_powers_of_up_to(most - least))

    def forward(self, batch: Batch, slots: int) -> int:
        runs = batch.runs(self.token)
        for power in self._required:
            slots = (slots & runs[power]) << (1 << power) if power < len(runs) else 0
        for power in self._optional:
            # The powers ascend, so where one stride finds no footing no longer one will.
            if power >= len(runs) or not (movable := slots & runs[power]):
                break
            slots |= movable << (1 << power)
        return slots

    def backward(self, batch: Batch, slots: int) -> int:
        runs = batch.runs(self.token)
        for power in self._required:
            slots = (slots >> (1 << power)) & runs[power] if power < len(runs) else 0
        for power in self._optional:
            if power >= len(runs) or not (moved := (slots >> (1 << power)) & runs[power]):
                break
            slots |= moved
        return slots

    def heads(self) -> list[Head]:
        return [Head(Run(self.token, self.least - 1, self.most - 1), self.token, NOTHING)] if self.least else []


NEXT = Step(ANY_TOKEN)
LATER = Run(ANY_TOKEN, 1, LONGEST_RUN)


class Repeat(Path):
    """Any path, from `least` to `most` times. Each round starts only from slots not reached before."""

    def __init__(self, path: Path, least: int, most: int) -> None:
        super().__init__([path], repeats=max(least, min(most, 8)))
        self.path, self.least, self.most = path, least, most

    def _travel(self, once: Callable[[Batch, int], int], batch: Batch, slots: int) -> int:
        for _ in range(self.least):
            slots = slots and once(batch, slots)
        fresh = slots
        for _ in range(self.most - self.least):
            if not (fresh := fresh and once(batch, fresh) & ~slots):
                break
            slots |= fresh
        return slots

    def forward(self, batch: Batch, slots: int) -> int:
        return self._travel(self.path.forward, batch, slots)

    def backward(self, batch: Batch, slots: int) -> int:
        return self._travel(self.path.backward, batch, slots)

    def heads(self) -> list[Head]:
        return Chain(Repeat(self.path, self.least - 1, self.most - 1), self.path, head=1).heads() if self.least else []


class Remembered(Path):
    """A fragment that many rules walk from the same slots, such as what follows the target."""

    def __init__(self, path: Path) -> None:
        super().__init__([path])
        self.path = path

    def forward(self, batch: Batch, slots: int) -> int:
        if (reached := batch.walked.get((self, slots))) is None:
            reached = batch.walked[self, slots] = self.path.forward(batch, slots)
        return reached

    def backward(self, batch: Batch, slots: int) -> int:
        return self.path.backward(batch, slots)

    def heads(self) -> list[Head]:
        return self.path.heads()


class InPhrase(TokenSet):
    """The tokens that head a phrase."""

    def __init__(self, head: Head) -> None:
        super().__init__(head)
        self.head = head

    def find(self, batch: Batch) -> int:
        before, token, after = self.head
        found = batch.sets[token]
        return found and found & before.forward(batch, batch.slots) & after.backward(batch, batch.slots) >> 1

    def forms(self) -> frozenset[str] | None:
        return self.head.token.forms()
