"""An explanation as plain data, which the terminal, JSON and HTML all show. Tokens are numbered as in `words`."""

from dataclasses import asdict, dataclass, field
from io import StringIO
from typing import Any

from ruleit.decision import Decision


@dataclass(frozen=True)
class MatchedElement:
    """An element of a sequence, over the tokens from `first` up to `last`."""

    pattern: str
    first: int
    last: int
    lists: list[str]  # those that its words came from


@dataclass(frozen=True)
class MatchedLine:
    """A line of a rule. A sequence has elements; a tree condition has facts."""

    text: str
    elements: list[MatchedElement] = field(default_factory=list)
    facts: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Arc:
    dependent: int
    role: str
    head: int


@dataclass(frozen=True)
class Figure:
    """A rule's measured record."""

    confidence: float | None
    correct: int
    decisions: int
    interval: tuple[float, float]
    analyser: str
    data: tuple[str, ...]
    is_stale: bool


@dataclass(frozen=True)
class RuleTrace:
    """How a rule matched. If `veto` is set, that `unless` line then ruled the match out."""

    name: str
    label: str
    kind: str | None
    file: str
    line: int
    source: str
    figure: Figure | None
    lines: list[MatchedLine]
    captures: dict[str, int]
    arcs: list[Arc]  # the tree links used
    veto: MatchedLine | None


@dataclass(frozen=True)
class Repair:
    """The rule would match if the word at token `at` were in a list."""

    word: str
    at: int
    list: str
    text: str  # "would match if 'pivotal' were in STATADJ"


@dataclass(frozen=True)
class Miss:
    """How far a rule got. Without `--why-not`, the status is always "stopped"."""

    name: str
    label: str
    kind: str | None
    file: str
    line: int
    status: str  # "stopped", "vetoed", "skipped", "disabled", "outranked", "passed over" or "matched"
    reason: str  # for a reader, to follow the rule's name
    lines: list[MatchedLine] = field(default_factory=list)  # as much as matched
    stopped_by: str | None = None  # the element, condition or `unless` line
    stopped_at: int | None = None  # the token, if it was one that stopped it
    repairs: list[Repair] = field(default_factory=list)


@dataclass(frozen=True)
class Weighed:
    """A feature that spoke for the fallback's decision, or against it if its weight is negative."""

    feature: str
    weight: float


@dataclass(frozen=True)
class Explanation:
    decision: Decision
    analyser: str
    words: list[str]
    index: int  # of the occurrence
    tags: list[str]  # empty without a parse
    tree: list[Arc]
    deciding: RuleTrace | None
    passed_over: list[RuleTrace]  # matched, but below the minimum confidence
    also_matched: list[RuleTrace]
    vetoed: list[RuleTrace]
    skipped: list[str]  # rules that need what the analyser does not give
    learner: str | None  # the fallback's, where it was asked
    features: list[Weighed]
    misses: list[Miss] = field(default_factory=list)  # the nearest first; or just the rule that `why_not` names
    why_not: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """The record that `explain --format json` writes: the decision's fields, then the rest."""
        return self.decision.to_dict() | {name: value for name, value in asdict(self).items() if name != "decision"}

    def __str__(self) -> str:
        return str(Explanations([self]))


class Explanations(list[Explanation]):
    """One for each occurrence. Prints as `ruleit explain` does."""

    def __str__(self) -> str:
        from ruleit.explanation.display import show

        show(self, text := StringIO())
        return text.getvalue()
