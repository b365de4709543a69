"""A compiled rule set."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple, cast

from ruleit.analysis.occurrence import Layers
from ruleit.analysis.passages import Candidates
from ruleit.engine import solver
from ruleit.engine.batch import Batch
from ruleit.engine.lexicon import Lexicon
from ruleit.engine.query import Query
from ruleit.errors import Place
from ruleit.language import syntax
from ruleit.language.modules import Scope
from ruleit.language.parser import code_pieces
from ruleit.language.sources import Sources
from ruleit.language.wordlists import WordList


def digest(parts: Sequence[str]) -> str:
    return sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:12]


class Example(NamedTuple):
    """A `yes` or `no` line. `start` is where the bracketed occurrence stands in `text`."""

    should_match: bool
    text: str
    start: int
    place: Callable[[], Place]


@dataclass(eq=False)
class Rule:
    """A rule, a feature or the target's own test. Only a rule has a label."""

    name: str
    label: str | None
    kind: str | None
    queries: Sequence[Query]  # any one of them
    statement: syntax.Statement
    lines: Sequence[syntax.Line]
    examples: Sequence[Example]
    uses: frozenset[WordList | syntax.Statement]  # lists and fragments

    def matches(self, batch: Batch, targets: int) -> int:
        matched = 0
        for query in self.queries:
            matched |= solver.matches(query, batch, targets)
        return matched

    @cached_property
    def needs(self) -> Layers:
        return frozenset().union(*[query.needs for query in self.queries])

    @cached_property
    def unvetoed(self) -> Sequence[Query]:
        """The queries without their `unless` lines."""
        return [Query([each for each in query.constraints if not each.origin.is_veto]) for query in self.queries]

    @cached_property
    def place(self) -> Place:
        return self.statement.place(cast(syntax.Definition, self.statement.node).name)

    @property
    def source(self) -> str:
        return "; ".join(cast(syntax.Literal, line.body).text for line in self.lines if line.keyword == "source")

    @cached_property
    def logic(self) -> list[str]:
        """The lines that decide, as written."""
        return [self.statement.text_of(line) for line in self.lines if line.keyword not in ("source", "yes", "no")]

    @cached_property
    def text_hash(self) -> str:
        """Changes when the rule is rewritten, but not with its layout, comments or examples."""
        return digest([self.kind or self.label or "", *_plain_pieces("\n".join(self.logic))])


def _plain_pieces(text: str) -> list[str]:
    return [f'"{piece[1:-1]}"' if piece[0] in "“”„" else piece for piece in code_pieces(text)]


@dataclass(eq=False)
class RuleSet:
    sources: Sources
    target: Rule
    candidates: Candidates
    labels: dict[str, tuple[str, ...]]  # each with its kinds
    rules: Sequence[Rule]
    features: Sequence[Rule]
    names: Scope  # the lists and fragments that its own file sees
    lexicon: Lexicon
    is_about_it: bool  # it has the target and labels for which the shipped models were trained

    @property
    def name(self) -> str:
        return self.sources.entry

    @cached_property
    def label_of_kind(self) -> dict[str, str]:
        return {kind: label for label, kinds in self.labels.items() for kind in kinds}

    @cached_property
    def context_hashes(self) -> dict[str, str]:
        """For each rule, a hash of it, its lists and fragments, and the rules before it."""
        used_hashes = {
            used: digest(
                [used.name, used.inflection, *sorted({entry.text.lower() for entry in used.entries})]
                if isinstance(used, WordList)
                else _plain_pieces(used.text_of(used.node))
            )
            for used in frozenset().union(*[rule.uses for rule in self.rules])
        }
        hashes, so_far = {}, ""
        for rule in self.rules:
            so_far = hashes[rule.name] = digest(
                [so_far, rule.text_hash, *sorted(map(used_hashes.__getitem__, rule.uses))]
            )
        return hashes
