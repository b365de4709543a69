"""Tests on the ends of the sentence and on what came before it."""

from ruleit.engine.batch import Batch
from ruleit.engine.paths import Path
from ruleit.engine.tokensets import TokenSet

UNITS = ("document", "paragraph", "sentence")


class Opening(TokenSet):
    """The boundaries at the start of a sentence that opens `unit`, past whatever `skip` covers."""

    def __init__(self, unit: str, skip: Path) -> None:
        super().__init__([skip])
        self.unit = unit
        self.skip = skip

    def find(self, batch: Batch) -> int:
        opens = [
            not o.skipped and (self.unit == "sentence" or getattr(o, f"opens_{self.unit}")) for o in batch.occurrences
        ]
        return self.skip.forward(batch, batch.at(batch.starts[opens]))


class Closing(TokenSet):
    """The boundaries at the end of a sentence, short of whatever `skip` covers."""

    def __init__(self, skip: Path) -> None:
        super().__init__([skip])
        self.skip = skip

    def find(self, batch: Batch) -> int:
        return self.skip.backward(batch, batch.at(batch.sentence_ends[[o.reaches_end for o in batch.occurrences]]))


class AfterSentenceWith(TokenSet):
    """The targets whose previous sentence has a match of `path`."""

    def __init__(self, path: Path) -> None:
        super().__init__([path])
        self.path = path

    def find(self, batch: Batch) -> int:
        previous = batch.previous
        matched = self.path.forward(previous, previous.slots)
        return matched and batch.at(batch.target_slots[previous.owners(matched)])


class OwnSentence(TokenSet):
    """The slots of the target's sentence, without those of the aligned one."""

    def find(self, batch: Batch) -> int:
        return (batch.at(batch.sentence_ends) << 1) - batch.at(batch.starts)
