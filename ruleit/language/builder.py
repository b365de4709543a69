"""Builds the syntax tree as Lark reduces. Each method is named for a rule of grammar/rules.lark."""

import re
from collections.abc import Callable
from typing import Any

from lark import Token, Transformer

from ruleit.language import syntax

Children = list[Any]
_QUANTIFIERS = {"?": (0, 1), "*": (0, None), "+": (1, None)}


def _span(children: Children) -> tuple[int, int]:
    present = [child for child in children if child is not None]
    first: Any = present[0]
    last: Any = present[-1]
    return (first.start_pos if type(first) is Token else first.start) or 0, (
        last.end_pos if type(last) is Token else last.end
    ) or 0


def _tokens(children: Children, *kinds: str) -> list[Token]:
    return [child for child in children if isinstance(child, Token) and child.type in kinds]


def _nodes(children: Children) -> list[Any]:
    return [child for child in children if isinstance(child, syntax.Syntax)]


def _after(children: Children, keyword: str) -> Any:
    """What follows a keyword, or None if the keyword is absent."""
    found = (at for at, child in enumerate(children) if isinstance(child, Token) and child.type == keyword)
    return next((children[at + 1] for at in found), None)


def _name(token: Any) -> syntax.Name:
    return syntax.Name(token.start_pos, token.end_pos, str(token))


def _literal(token: Any) -> syntax.Literal:
    text = token[1:-1]
    return syntax.Literal(token.start_pos, token.end_pos, re.sub(r"\\(.)", r"\1", text) if "\\" in text else text)


def _order(children: Children) -> syntax.Order | None:
    return children[-1] if isinstance(children[-1], syntax.Order) else None


def _several(kind: type[syntax.Several]) -> Callable[[Any, Children], syntax.Syntax]:
    return lambda self, children: kind(*_span(children), _nodes(children))


class SyntaxBuilder(Transformer[Token, syntax.Syntax]):
    choice = _several(syntax.Choice)
    sequence = _several(syntax.Sequence)
    both = tests = _several(syntax.Both)
    condition = _several(syntax.Disjunction)
    conjunction = _several(syntax.Conjunction)

    def use(self, children: Children) -> syntax.Syntax:
        return syntax.Use(*_span(children), _literal(children[1]), bool(_tokens(children, "LISTS")))

    def word_list(self, children: Children) -> syntax.Syntax:
        inflection = next(map(_name, _tokens(children, "NAME")), None)
        entries = [_literal(token) for token in _tokens(children, "STRING")]
        extends = bool(_tokens(children, "EXTENDS"))
        return syntax.ListDefinition(*_span(children), _name(children[1]), inflection, extends, entries)

    def let(self, children: Children) -> syntax.Syntax:
        return syntax.Let(*_span(children), _name(children[1]), children[3])

    def target(self, children: Children) -> syntax.Syntax:
        return syntax.Target(*_span(children), _name(children[1]), children[3], children[4:])

    def label(self, children: Children) -> syntax.Syntax:
        name, *kinds = map(_name, _tokens(children, "NAME"))
        return syntax.Label(*_span(children), name, kinds)

    def rule(self, children: Children) -> syntax.Syntax:
        placement = next((node for node in _nodes(children) if isinstance(node, syntax.Placement)), None)
        lines = [node for node in _nodes(children) if node is not placement]
        return syntax.Rule(*_span(children), _name(children[1]), _name(children[3]), placement, lines)

    def feature(self, children: Children) -> syntax.Syntax:
        return syntax.Rule(*_span(children), _name(children[1]), None, None, children[2:])

    def disable(self, children: Children) -> syntax.Syntax:
        return syntax.Disable(*_span(children), [_name(token) for token in _tokens(children, "NAME")])

    def placement(self, children: Children) -> syntax.Syntax:
        return syntax.Placement(*_span(children), children[0] == "before", _name(children[1]))

    def line(self, children: Children) -> syntax.Syntax:
        keyword, body = children
        return syntax.Line(*_span(children), str(keyword), _literal(body) if isinstance(body, Token) else body)

    def within(self, children: Children) -> syntax.Syntax:
        return syntax.Line(*_span(children), "within", syntax.Bounds(*_span(children[1:]), 0, int(children[1])))

    def repeat(self, children: Children) -> syntax.Syntax:
        inner, mark = children[:2]
        bounds = children[2] if mark == "{" else syntax.Bounds(*_span([mark]), *_QUANTIFIERS[mark])
        return syntax.Repeat(*_span(children), inner, bounds)

    def bounds(self, children: Children) -> syntax.Syntax:
        most = None if children[-1] == "," else int(children[-1])
        return syntax.Bounds(*_span(children), int(children[0]), most)

    gap_bounds = bounds

    def gap(self, children: Children) -> syntax.Syntax:
        bounds = children[1] if len(children) > 1 else syntax.Bounds(*_span(children), 0, None)
        return syntax.Gap(*_span(children), bounds, _after(children, "NO"))

    def capture(self, children: Children) -> syntax.Syntax:
        return syntax.Capture(*_span(children), _name(children[0]), children[2])

    def negation(self, children: Children) -> syntax.Syntax:
        return syntax.Negation(*_span(children), children[1])

    def literal(self, children: Children) -> syntax.Syntax:
        return _literal(children[0])

    def name(self, children: Children) -> syntax.Syntax:
        return _name(children[0])

    def regex(self, children: Children) -> syntax.Syntax:
        pattern, _, flags = children[0][1:].rpartition("/")
        return syntax.Regex(*_span(children), pattern, bool(flags))

    def test(self, children: Children) -> syntax.Syntax:
        values = [_literal(t).text if t.type == "STRING" else str(t) for t in _tokens(children, "VALUE", "STRING")]
        return syntax.Test(*_span(children), _name(children[0]), values)

    def group(self, children: Children) -> syntax.Syntax:
        return syntax.Group(*_span(children), children[1])

    def described(self, children: Children) -> syntax.Syntax:
        return syntax.Described(*_span(children), *_nodes(children))

    def edge(self, children: Children) -> syntax.Syntax:
        return syntax.Edge(*_span(children), children[0] == "^")

    def about(self, children: Children) -> syntax.Syntax:
        return syntax.About(*_span(children), *children)

    def previous(self, children: Children) -> syntax.Syntax:
        return syntax.Previous(*_span(children), bool(_tokens(children, "NO")), children[-1])

    def being(self, children: Children) -> syntax.Syntax:
        negated = bool(_tokens(children, "NOT"))
        head, through = _after(children, "OF"), _after(children, "THROUGH")
        return syntax.Being(*_span(children), negated, _nodes(children)[0], head, through, _order(children))

    def having(self, children: Children) -> syntax.Syntax:
        through, order = _after(children, "THROUGH"), _order(children)
        roles, *rest = _nodes(children)
        dependent = next((node for node in rest if node is not through and node is not order), None)
        return syntax.Having(*_span(children), bool(_tokens(children, "NO")), roles.parts, dependent, through, order)

    def roles(self, children: Children) -> syntax.Syntax:
        return syntax.Choice(*_span(children), [_name(token) for token in _tokens(children, "NAME")])

    def ordered(self, children: Children) -> syntax.Syntax:
        return syntax.Ordered(*_span(children), bool(_tokens(children, "NOT")), children[-1])

    def first(self, children: Children) -> syntax.Syntax:
        return syntax.First(*_span(children), bool(_tokens(children, "NOT")), _name(children[-1]))

    def order(self, children: Children) -> syntax.Syntax:
        return syntax.Order(*_span(children), children[0] == "before", children[1])
