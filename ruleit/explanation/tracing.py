"""Reads a rule's witness off the engine's own sets, for a batch of one occurrence."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from ruleit.engine import solver
from ruleit.engine.batch import Batch
from ruleit.engine.context import OwnSentence
from ruleit.engine.node import Node
from ruleit.engine.query import TARGET, Bound, Constraint, Link, Member, Nested, Query
from ruleit.engine.tokensets import Complement, Listed
from ruleit.engine.trees import Reversed, Role
from ruleit.explanation.report import Arc, MatchedElement, MatchedLine
from ruleit.language.conditions import is_capture
from ruleit.language.parser import PIECE
from ruleit.language.ruleset import Rule


def one_line(code: str) -> str:
    """A piece of a rule, without its line breaks and comments."""
    return " ".join(PIECE.sub(lambda piece: "" if piece[0][0] == "#" else piece[0], code).split())


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def wanted(node: Node) -> Iterator[Node]:
    """The parts of a node, short of those that are negated."""
    seen, waiting = set(), [node]
    while waiting:
        each = waiting.pop()
        if each not in seen and not isinstance(each, Complement) and not (isinstance(each, Nested) and each.negated):
            seen.add(each)
            yield each
            waiting += reversed(each.parts)


def wanted_lists(node: Node) -> list[Listed]:
    """The lists under a node that a word can match by being in them."""
    return [each for each in wanted(node) if isinstance(each, Listed)]


def _is_written(constraint: Constraint) -> bool:
    """Whether it is a part of the match that the author wrote, not a veto or one that the compiler added."""
    is_added = isinstance(constraint, Member) and isinstance(constraint.tokens, OwnSentence)
    return not is_added and not constraint.origin.is_veto


class Witness:
    """One binding of a query that holds, as near the target as can be."""

    def __init__(self, query: Query, batch: Batch, bound: Bound | None = None) -> None:
        self.query, self.batch = query, batch
        captures_first = sorted(query.variables, key=lambda variable: not is_capture(variable))
        self.bound = solver.witness(query, batch, bound or {TARGET: batch.targets}, captures_first)
        self.slots = {variable: bit.bit_length() - 1 for variable, bit in self.bound.items()}

    @classmethod
    def nearest(cls, queries: Sequence[Query], batch: Batch, bound: Bound | None = None) -> "Witness | None":
        bound = bound or {TARGET: batch.targets}
        found = [cls(query, batch, bound) for query in queries if solver.holds(query, batch, bound)]
        return min(found, key=cls._reach, default=None)

    def _reach(self) -> int:
        return max(abs(slot - self.slots[TARGET]) for slot in self.slots.values())

    @property
    def captures(self) -> dict[str, int]:
        return {name: slot for name, slot in self.slots.items() if is_capture(name)}

    def inside(self, nested: Nested) -> "Witness | None":
        return Witness.nearest(
            nested.queries, self.batch, {name: self.bound[name] for name in (TARGET, *nested.variables)}
        )

    def _constraints(self) -> Iterator[tuple["Witness", Constraint]]:
        """Each constraint, with an `or` replaced by the branch that held."""
        for each in self.query.constraints:
            if isinstance(each, Nested) and not each.negated and (inner := self.inside(each)):
                yield from inner._constraints()
            else:
                yield self, each

    def _lists_in(self, node: Node, first: int, last: int) -> list[str]:
        span = (1 << last) - (1 << first)
        return list(dict.fromkeys(each.name for each in wanted_lists(node) if self.batch.sets[each] & span))

    def _arcs(self, link: Link) -> list[Arc]:
        """The shortest run of tree links between the two ends: one, unless it goes `through` a chain."""
        roles = {role for each in link.path.walk() if isinstance(each, Role) for role in each.roles}
        parse = self.batch.occurrences[0].parse
        if not roles or not parse or link.origin.element is not None:
            return []
        start, end = (self.slots[variable] for variable in link.variables)
        arcs = [Arc(*edge) for edge in parse.edges if edge.role in roles]
        if isinstance(link.path, Role | Reversed):
            return [arc for arc in arcs if {arc.dependent, arc.head} == {start, end}][:1]
        routes: dict[int, list[Arc]] = {start: []}
        for here in (reached := [start]):
            for arc in arcs:
                there = {arc.dependent: arc.head, arc.head: arc.dependent}.get(here)
                if there is not None and there not in routes:
                    routes[there] = [*routes[here], arc]
                    reached.append(there)
        return routes.get(end, [])

    def arcs(self) -> list[Arc]:
        return [arc for witness, each in self._constraints() if isinstance(each, Link) for arc in witness._arcs(each)]

    def _facts(self, constraint: Constraint) -> list[str]:
        words = self.batch.words
        if isinstance(constraint, Link):
            return [f"'{words[arc.dependent]}' is {arc.role} of '{words[arc.head]}'" for arc in self._arcs(constraint)]
        slot = self.slots[constraint.variables[0]]
        lists = self._lists_in(constraint, slot, slot + 1) if isinstance(constraint, Member) else []
        return [f"'{words[slot]}' is in {', '.join(lists)}"] if lists else []

    def _elements(self, links: Sequence[Constraint]) -> list[MatchedElement]:
        elements = []
        # A captured phrase is up to three links, with one text.
        ordered = sorted(links, key=lambda link: link.origin.element or 0)
        for _, group in groupby(ordered, lambda link: link.origin.text if ":" in link.origin.text else link):
            parts = list(group)
            first, last = self.slots[parts[0].variables[0]], self.slots[parts[-1].variables[1]]
            lists = self._lists_in(Node(parts), first, last)
            elements.append(MatchedElement(one_line(parts[0].origin.text), first, last, lists))
        return elements

    def lines(self) -> list[MatchedLine]:
        lines = []
        shown = [(witness, each) for witness, each in self._constraints() if _is_written(each)]
        for text, group in groupby(shown, lambda pair: pair[1].origin.line):
            pairs = list(group)
            elements = self._elements([each for _, each in pairs if each.origin.element is not None])
            facts = [] if elements else [fact for witness, each in pairs for fact in witness._facts(each)]
            lines.append(MatchedLine(one_line(text), elements, facts))
        return lines

    def veto(self, whole: Query) -> MatchedLine | None:
        """The first `unless` of the whole query that rules this binding out."""
        for each in whole.constraints:
            if isinstance(each, Nested) and each.origin.is_veto and (inner := self.inside(each)):
                return next(iter(inner.lines()), MatchedLine(one_line(each.origin.line)))
        return None


def witness_of(rule: Rule, batch: Batch) -> tuple[Witness | None, MatchedLine | None]:
    """The rule's match; or else a match of all but its `unless` lines, and the one that ruled it out."""
    if witness := Witness.nearest(rule.queries, batch):
        return witness, None
    witness = Witness.nearest(rule.unvetoed, batch)
    return witness, witness.veto(rule.queries[rule.unvetoed.index(witness.query)]) if witness else None
