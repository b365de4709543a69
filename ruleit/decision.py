"""What ruleit says of an occurrence."""

from dataclasses import dataclass, fields
from operator import attrgetter
from typing import NamedTuple

UNKNOWN = "unknown"
RULE, FALLBACK, NONE = "rule", "fallback", "none"
FIELDS = ("doc", "start", "end", "text", "label", "kind", "confidence", "source", "rule", "sentence")


class Verdict(NamedTuple):
    label: str
    kind: str | None
    confidence: float | None
    source: str
    rule: str | None


UNDECIDED = Verdict(UNKNOWN, None, None, NONE, None)


@dataclass(slots=True)
class Decision:
    """`start` and `end` count characters in the document's text as given."""

    doc: str | None
    start: int
    end: int
    text: str
    label: str  # a declared label, or "unknown"
    kind: str | None
    confidence: float | None  # None for a rule that has not been measured
    source: str  # "rule", "fallback" or "none"
    rule: str | None
    sentence: str  # on one line
    sentence_start: int = 0  # where the occurrence stands in `sentence`
    token: int | None = None  # its number, where the input was a list of tokens or a Doc

    def __reduce__(self) -> tuple[type["Decision"], tuple[object, ...]]:
        """Workers send back millions, and this is several times quicker than pickling slot by slot."""
        return Decision, _VALUES(self)

    def to_dict(self) -> dict[str, object]:
        """The record that `--format jsonl` writes."""
        return {name: getattr(self, name) for name in FIELDS}


_VALUES = attrgetter(*(field.name for field in fields(Decision)))
