"""The syntax tree of a rule file. Offsets count from the start of a node's own statement."""

from dataclasses import dataclass

from ruleit.errors import Place, RuleError


@dataclass(slots=True, eq=False)
class Syntax:
    start: int
    end: int


@dataclass(slots=True, eq=False)
class Name(Syntax):
    text: str


@dataclass(slots=True, eq=False)
class Literal(Syntax):
    text: str


@dataclass(slots=True, eq=False)
class Regex(Syntax):
    pattern: str
    ignores_case: bool


@dataclass(slots=True, eq=False)
class Test(Syntax):
    key: Name
    values: list[str]


@dataclass(slots=True, eq=False)
class Edge(Syntax):
    is_start: bool


@dataclass(slots=True, eq=False)
class Bounds(Syntax):
    least: int
    most: int | None


@dataclass(slots=True, eq=False)
class Gap(Syntax):
    bounds: Bounds
    excluded: Syntax | None


@dataclass(slots=True, eq=False)
class Repeat(Syntax):
    inner: Syntax
    bounds: Bounds


@dataclass(slots=True, eq=False)
class Capture(Syntax):
    name: Name
    inner: Syntax


@dataclass(slots=True, eq=False)
class Negation(Syntax):
    inner: Syntax


@dataclass(slots=True, eq=False)
class Group(Syntax):
    inner: Syntax


@dataclass(slots=True, eq=False)
class Several(Syntax):
    parts: list[Syntax]


class Both(Several):
    """`X & Y`, or `[a=b, c=d]`."""


class Sequence(Several):
    """`X Y`."""


class Choice(Several):
    """`X | Y`."""


class Conjunction(Several):
    """Conditions joined by `and`."""


class Disjunction(Several):
    """Conditions joined by `or`."""


@dataclass(slots=True, eq=False)
class Described(Syntax):
    """`X that ...`."""

    inner: Syntax
    condition: Syntax


@dataclass(slots=True, eq=False)
class Order(Syntax):
    is_before: bool
    other: Syntax


@dataclass(slots=True, eq=False)
class Predicate(Syntax):
    negated: bool


@dataclass(slots=True, eq=False)
class Being(Predicate):
    """`is ROLE of X`, `is passive`, `is LIST`."""

    what: Syntax
    head: Syntax | None
    through: Syntax | None
    order: Order | None


@dataclass(slots=True, eq=False)
class Having(Predicate):
    roles: list[Name]
    dependent: Syntax | None
    through: Syntax | None
    order: Order | None


@dataclass(slots=True, eq=False)
class Ordered(Predicate):
    order: Order


@dataclass(slots=True, eq=False)
class First(Predicate):
    unit: Name


@dataclass(slots=True, eq=False)
class Previous(Predicate):
    pattern: Syntax


@dataclass(slots=True, eq=False)
class About(Syntax):
    subject: Syntax
    predicate: Predicate


CONDITIONS = (About, Predicate, Conjunction, Disjunction)


@dataclass(slots=True, eq=False)
class Line(Syntax):
    keyword: str
    body: Syntax  # Bounds for `within`


@dataclass(slots=True, eq=False)
class Use(Syntax):
    reference: Literal
    lists_only: bool


@dataclass(slots=True, eq=False)
class Disable(Syntax):
    names: list[Name]


@dataclass(slots=True, eq=False)
class Definition(Syntax):
    name: Name


@dataclass(slots=True, eq=False)
class ListDefinition(Definition):
    inflection: Name | None
    extends: bool
    entries: list[Literal]


@dataclass(slots=True, eq=False)
class Let(Definition):
    pattern: Syntax


@dataclass(slots=True, eq=False)
class Label(Definition):
    kinds: list[Name]


@dataclass(slots=True, eq=False)
class Placement(Syntax):
    is_before: bool
    other: Name


@dataclass(slots=True, eq=False)
class Target(Definition):
    pattern: Syntax
    lines: list[Line]


@dataclass(slots=True, eq=False)
class Rule(Definition):
    """A rule, or with no outcome a feature."""

    outcome: Name | None
    placement: Placement | None
    lines: list[Line]


@dataclass(frozen=True, eq=False)
class Statement:
    """A statement's tree, and where its text stands in its file."""

    node: Syntax
    file: str
    file_text: str
    offset: int

    def text_of(self, node: Syntax) -> str:
        return self.file_text[self.offset + node.start : self.offset + node.end]

    def place(self, node: Syntax) -> Place:
        return Place.within(self.file, self.file_text, self.offset + node.start, self.offset + node.end)

    def error(self, node: Syntax, message: str) -> RuleError:
        return RuleError(message, self.place(node))
