"""Compiles a rule's lines, sequences and tree conditions alike, into the engine's queries."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count, product
from math import prod
from typing import cast

from ruleit.analysis.occurrence import ALIGNED
from ruleit.analysis.roles import ANNOTATED, PROPERTIES, ROLES
from ruleit.engine import context, paths, solver, tokensets, trees
from ruleit.engine.paths import Path, Step
from ruleit.engine.query import TARGET, Constraint, Link, Member, Nested, Origin, Query
from ruleit.engine.tokensets import ANY_TOKEN, TokenSet
from ruleit.errors import unknown
from ruleit.language import syntax
from ruleit.language.modules import Written
from ruleit.language.parser import LINE_KEYWORDS, STATEMENT_KEYWORDS
from ruleit.language.patterns import Patterns, Reading

MOST_CONSTRAINTS = 150
MOST_PINNED = 3
_CHAIN_ROLES = ("infinitive", "gerund")
_LONGEST_CHAIN = 8


@dataclass(frozen=True)
class _Pending:
    """A negation or an `or`. Which of its names are the rule's is known only when the whole rule is."""

    drafts: Sequence["Draft"]
    negated: bool
    origin: Origin


@dataclass(frozen=True)
class Draft:
    """Constraints that all hold, with the captures that they make and those that they refer to."""

    constraints: tuple[Constraint | _Pending, ...] = ()
    captures: tuple[str, ...] = ()
    mentions: tuple[syntax.Name, ...] = ()

    def __add__(self, other: "Draft") -> "Draft":
        return Draft(
            self.constraints + other.constraints, self.captures + other.captures, self.mentions + other.mentions
        )


Drafts = list[Draft]  # any one of them holds


def _just(*constraints: Constraint | _Pending) -> Drafts:
    return [Draft(constraints)]


def is_capture(variable: str) -> bool:
    return variable.isidentifier()


class Conditions:
    """Compiles the lines of one statement."""

    def __init__(self, patterns: Patterns, written: Written) -> None:
        self.patterns = patterns
        self.written = written
        self.statement = written.statement
        self._numbers = count()
        self._line = ""

    def queries(self, lines: Sequence[syntax.Line]) -> list[Query]:
        """The lines hold when any one of these queries does. In each, the `unless` lines come last."""
        limits = self._limits(lines)
        each = []
        for line in sorted(lines, key=lambda line: line.keyword == "unless"):
            if line.keyword in ("match", "where", "unless"):
                self._line = self.statement.text_of(line)
                if isinstance(line.body, syntax.CONDITIONS):
                    drafts = self._condition(line.body, [TARGET])
                else:
                    drafts = self._sequence(line.body, limits.get(line))
                is_veto = line.keyword == "unless"
                each.append(
                    _just(_Pending(drafts, True, Origin(self._line, self._line, is_veto=True))) if is_veto else drafts
                )
        queries = [self._finish(draft, frozenset({TARGET})) for draft in self._all(self.statement.node, *each)]
        name = cast(syntax.Definition, self.statement.node).name
        self.patterns.limit_size(Nested(queries, (), False, Origin("", "")), name, self.written)
        for query in queries:
            if solver.pinnings(query) > MOST_PINNED:
                raise self.statement.error(
                    name, f"the captures are linked in more than the limit of {MOST_PINNED} circles"
                )
        return queries

    def described(self, node: syntax.Described) -> TokenSet:
        """`(X that ...)` as a test on one token, which can stand anywhere in a sequence."""
        variable, drafts = self._node(node)
        if any(draft.captures for draft in drafts):
            raise self.statement.error(node, "in a sequence, `that` holds no capture; use a `where` line")
        queries = [self._finish(draft, frozenset({TARGET, variable})) for draft in drafts]
        return tokensets.Union(*[solver.Satisfying(query, variable) for query in queries])

    def _limits(self, lines: Sequence[syntax.Line]) -> dict[syntax.Line, syntax.Line]:
        """Each `within`, by the sequence that it bounds: the one that it ends, or else the `match`."""
        limits = {}
        for at, line in enumerate(lines):
            if line.keyword == "within":
                before = lines[at - 1] if at else line
                between = self.statement.text_of(syntax.Syntax(before.end, line.start))
                if before.keyword != "unless" or "\n" in between or isinstance(before.body, syntax.CONDITIONS):
                    ordered = [*reversed(lines[:at]), *lines[at:]]
                    before = next((each for each in ordered if each.keyword == "match"), line)
                if before is line or before in limits:
                    raise self.statement.error(line, "each `within` needs a sequence of its own to bound")
                limits[before] = line
        return limits

    def _fresh(self) -> str:
        return f"#{next(self._numbers)}"

    def _origin(self, node: syntax.Syntax) -> Origin:
        return Origin(self.statement.text_of(node), self._line)

    def _all(self, node: syntax.Syntax, *each: Drafts) -> Drafts:
        self.patterns.limit_readings(prod(map(len, each)), node, self.written)
        return [sum(parts, Draft()) for parts in product(*each)]

    def _finish(self, draft: Draft, outer: frozenset[str]) -> Query:
        if len(draft.constraints) > MOST_CONSTRAINTS:
            raise self.statement.error(
                self.statement.node, f"this has more than the limit of {MOST_CONSTRAINTS} elements and conditions"
            )
        known = outer | set(draft.captures)
        for mention in draft.mentions:
            if mention.text not in known:
                raise self.statement.error(mention, self._unknown_capture(mention.text, known))
        known |= {name for each in draft.constraints if isinstance(each, Constraint) for name in each.variables}
        constraints = []
        for each in draft.constraints:
            if isinstance(each, _Pending):
                queries = [self._finish(inner, known) for inner in each.drafts]
                shared = [name for query in queries for name in query.variables if name in known]
                each = Nested(queries, list(dict.fromkeys(shared)), each.negated, each.origin)
            constraints.append(each)
        return Query([*constraints, *self._kept_at_home(constraints, outer)])

    def _kept_at_home(self, constraints: Sequence[Constraint], outer: frozenset[str]) -> list[Constraint]:
        """A token that nothing links to the target is of the target's sentence, not of the aligned one."""
        placed = set(outer).union(*[each.variables for each in constraints if ALIGNED in each.needs])
        links = [each.variables for each in constraints if isinstance(each, Link)]
        while reached := {name for ends in links if not placed.isdisjoint(ends) for name in ends} - placed:
            placed |= reached
        loose = {name: each.origin for each in constraints for name in each.variables if name not in placed}
        return [Member(name, self.patterns.shared(context.OwnSentence), origin) for name, origin in loose.items()]

    def _unknown_capture(self, name: str, known: Iterable[str]) -> str:
        if f"{name}:" in self.statement.text_of(self.statement.node).partition(":")[2]:
            return f"'{name}' is not always captured: one alternative, a `no` or an `unless` keeps its own captures"
        names = [*filter(is_capture, known), *self.written.scope, self.patterns.target_name]
        message = unknown("capture", name, [*names, *LINE_KEYWORDS, *STATEMENT_KEYWORDS])
        return f'{message} (a word goes in quotes, as "{name}")'

    # Sequences

    def _sequence(self, node: syntax.Syntax, limit: syntax.Line | None) -> Drafts:
        return [self._reading(reading, node, limit) for reading in self.patterns.readings(node, self.written)]

    def _reading(self, reading: Reading, node: syntax.Syntax, limit: syntax.Line | None) -> Draft:
        names = [element.name for element in reading if element.name]
        if len(set(names)) < len(names):
            raise self.statement.error(node, "the target, or a capture, stands twice in this sequence")
        anchors = [at for at, element in enumerate(reading) if element.name == TARGET]
        anchors += [at for at, element in enumerate(reading) if element.mention]
        if not anchors:
            target = self.patterns.target_name
            raise self.statement.error(
                node, f"a sequence needs an anchor in every alternative: {target}, or a capture's name"
            )
        # A variable for each boundary. A captured token is the boundary before it.
        boundaries = [element.name or self._fresh() for element in reading] + [self._fresh()]
        outward = [*range(anchors[0], len(reading)), *reversed(range(anchors[0]))]
        constraints: list[Constraint] = [
            Link(boundaries[at], reading[at].path, boundaries[at + 1], Origin(reading[at].text, self._line, at))
            for at in outward
        ]
        if limit:
            span = paths.Run(ANY_TOKEN, 0, min(cast(syntax.Bounds, limit.body).most or 0, paths.LONGEST_RUN))
            constraints.append(Link(boundaries[0], span, boundaries[-1], self._origin(limit)))
        captures = [e.name for e in reading if e.name and e.name != TARGET and not e.mention]
        return Draft(tuple(constraints), tuple(captures), tuple(e.mention for e in reading if e.mention))

    # Trees and context

    def _condition(self, node: syntax.Syntax, subjects: list[str]) -> Drafts:
        """A claim that names no subject is about the last of `subjects`, which grows as they are named."""
        match node:
            case syntax.Conjunction():
                return self._all(node, *[self._condition(part, subjects) for part in node.parts])
            case syntax.Disjunction():
                drafts = [draft for part in node.parts for draft in self._condition(part, subjects)]
                if any(draft.captures for draft in drafts):
                    return drafts
                return _just(_Pending(drafts, False, self._origin(node)))
            case syntax.About():
                subject, drafts = self._node(node.subject)
                subjects.append(subject)
                return self._all(node, drafts, self._predicate(node.predicate, subject, self._origin(node)))
        return self._predicate(cast(syntax.Predicate, node), subjects[-1], self._origin(node))

    def _node(self, node: syntax.Syntax | None, variable: str | None = None) -> tuple[str, Drafts]:
        """The variable for a token of the tree, and what is said of it."""
        match node:
            case None:
                return self._fresh(), _just()
            case syntax.Group():
                return self._node(node.inner, variable)
            case syntax.Capture() if not variable:
                name, drafts = self._node(node.inner, node.name.text)
                return name, self._all(node, [Draft(captures=(name,))], drafts)
            case syntax.Described():
                name, drafts = self._node(node.inner, variable)
                return name, self._all(node, drafts, self._condition(node.condition, [name]))
        readings = self.patterns.readings(node, self.written)
        element, origin = readings[0][0], self._origin(node)
        if len(readings) == len(readings[0]) == 1 and element.name and not variable:
            tests = (
                () if element.path is paths.NEXT else (Member(element.name, cast(Step, element.path).token, origin),)
            )
            if element.mention:
                return element.name, [Draft(tests, mentions=(element.mention,))]
            return element.name, [Draft(tests, captures=() if element.name == TARGET else (element.name,))]
        variable = variable or self._fresh()
        return variable, _just(Member(variable, self.patterns.token(node, self.written, "inside this test"), origin))

    def _predicate(self, node: syntax.Predicate, subject: str, origin: Origin) -> Drafts:
        drafts = self._affirmed(node, subject, origin)
        return _just(_Pending(drafts, True, origin)) if node.negated else drafts

    def _affirmed(self, node: syntax.Predicate, subject: str, origin: Origin) -> Drafts:
        match node:
            case syntax.Having():
                path: Path = trees.Reversed(self._role(node.roles, ROLES))
                if node.through:
                    path = paths.Chain(self._chain(node.through), path)
                return self._linked(node, subject, path, node.dependent, node.order, origin)
            case syntax.Being():
                return self._being(node, subject, origin)
            case syntax.Ordered():
                return self._order(node.order, subject)
            case syntax.First():
                if node.unit.text not in context.UNITS:
                    raise self.statement.error(node.unit, unknown("unit", node.unit.text, context.UNITS))
                return _just(Member(subject, self.patterns.opening(node.unit.text), origin))
        pattern = cast(syntax.Previous, node).pattern
        wanted = self.patterns.path(pattern, self.written, "in the previous sentence")
        if wanted.needs:
            raise self.statement.error(
                pattern, "the previous sentence is read on words alone: use words, lists and regexes"
            )
        return _just(Member(TARGET, context.AfterSentenceWith(wanted), origin))

    def _being(self, node: syntax.Being, subject: str, origin: Origin) -> Drafts:
        what = node.what.inner if isinstance(node.what, syntax.Group) else node.what
        parts = what.parts if isinstance(what, syntax.Choice) else [what]
        names = [part for part in parts if isinstance(part, syntax.Name) and not part.text[0].isupper()]
        if [name.text for name in names] == [ANNOTATED] and len(parts) == 1 and not (node.head or node.through):
            drafts = _just(Member(subject, self.patterns.shared(trees.Annotated), origin))
            return self._all(node, drafts, self._order(node.order, subject)) if node.order else drafts
        if len(names) == len(parts) and (node.head or node.through or names[0].text not in PROPERTIES):
            path: Path = self._role(names, ROLES if node.head else ROLES + PROPERTIES)
            if node.through:
                path = paths.Chain(path, self._chain(node.through))
            return self._linked(node, subject, path, node.head, node.order, origin)
        if node.head or node.through:
            raise self.statement.error(node.what, f"expected a role here: one of {', '.join(ROLES)}")
        if len(names) == len(parts):
            drafts = _just(
                Member(subject, self.patterns.shared(trees.Origins, self._role(names, ROLES + PROPERTIES)), origin)
            )
        else:
            drafts = self._node(node.what, subject)[1]
        return self._all(node, drafts, self._order(node.order, subject)) if node.order else drafts

    def _role(self, names: Sequence[syntax.Name], known: Sequence[str]) -> Path:
        for name in names:
            if name.text not in known:
                raise self.statement.error(name, unknown("role", name.text, known))
        return self.patterns.shared(trees.Role, *[name.text for name in names])

    def _chain(self, through: syntax.Syntax) -> Path:
        """From a verb down to its complement, again and again, while it or its predicate is listed."""
        shared: Callable[..., Path] = self.patterns.shared
        listed = self.patterns.token(through, self.written, "after `through`")
        with_predicate = trees.Origins(paths.Chain(trees.Reversed(shared(trees.Role, "predicate")), paths.Stay(listed)))
        raising = paths.Stay(tokensets.Union(listed, with_predicate))
        return paths.Repeat(paths.Chain(raising, trees.Reversed(shared(trees.Role, *_CHAIN_ROLES))), 0, _LONGEST_CHAIN)

    def _linked(
        self,
        node: syntax.Syntax,
        subject: str,
        path: Path,
        other: syntax.Syntax | None,
        order: syntax.Order | None,
        origin: Origin,
    ) -> Drafts:
        variable, drafts = self._node(other)
        ordered = self._order(order, variable) if order else _just()
        return self._all(node, _just(Link(subject, path, variable, origin)), drafts, ordered)

    def _order(self, order: syntax.Order, subject: str) -> Drafts:
        other, drafts = self._node(order.other)
        earlier, later = (subject, other) if order.is_before else (other, subject)
        return self._all(order, _just(Link(earlier, paths.LATER, later, self._origin(order))), drafts)
