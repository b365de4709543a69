"""Puts a rule set's files together: which names each one sees, and the order of the rules."""

import re
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from ruleit.decision import UNKNOWN
from ruleit.errors import RuleError, unknown
from ruleit.language import syntax
from ruleit.language.inflection import UNINFLECTED
from ruleit.language.parser import parse, statement_spans
from ruleit.language.sources import PRELUDE, Sources
from ruleit.language.wordlists import WordList, checked_entry, checked_inflection, read_word_lists

UNIVERSAL_TAGS = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()  # noqa: SIM905
)
_DEFINED_NAME = re.compile(r"\w+\s+(\w+)")


class Written(NamedTuple):
    """A statement, with the names that its file sees."""

    statement: syntax.Statement
    scope: "Scope"


Scope = dict[str, WordList | Written]  # a Written is a fragment


@dataclass
class Module:
    """What a file gives to the files that use it."""

    names: Scope = field(default_factory=dict)
    rules: dict[str, Written] = field(default_factory=dict)  # features too, in order
    target: Written | None = None
    labels: dict[str, tuple[str, ...]] = field(default_factory=dict)
    disabled: set[str] = field(default_factory=set)
    overrides: set[str] = field(default_factory=set)  # rules that took a used rule's place


class Linker:
    """Reads each file once. `errors` gathers the faults, and `broken` the names of what did not parse."""

    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.errors: list[RuleError] = []
        self.broken: set[str] = set()
        self.scopes: dict[str, Scope] = {}
        self._modules: dict[str, Module] = {}
        self.prelude = Module()
        self.prelude = self.module(PRELUDE)

    def module(self, name: str) -> Module:
        if name not in self._modules:
            self._modules[name] = self._read_rules(name)
        return self._modules[name]

    def _read_rules(self, name: str) -> Module:
        source = self.sources[name]
        statements, faults = parse(name, source.text)
        self.errors += faults
        if faults:
            parsed = {statement.offset for statement in statements}
            starts = (start for start, _ in statement_spans(source.text) if start not in parsed)
            self.broken |= {found[1] for start in starts if (found := _DEFINED_NAME.match(source.text, start))}
        file = _File(self, dict(source.uses))
        self.scopes[name] = file.scope
        # Uses come first, and extensions after what they extend, wherever they are written.
        for statement in sorted(statements, key=_phase):
            try:
                file.read(statement)
            except RuleError as error:
                self.errors.append(error)
        file.order_rules()
        return file.module


def _phase(statement: syntax.Statement) -> int:
    node = statement.node
    if isinstance(node, syntax.Use):
        return 0
    return 2 if isinstance(node, syntax.ListDefinition) and node.extends else 1


class _File:
    def __init__(self, linker: Linker, uses: dict[str, str]) -> None:
        self.linker = linker
        self.uses = uses
        self.module = Module()
        self.scope: Scope = dict(linker.prelude.names)
        self.own_names: set[str] = set()
        self.own_rules: dict[str, Written] = {}
        self.own_labels: dict[str, tuple[str, ...]] = {}
        self.disables: list[tuple[syntax.Statement, syntax.Name]] = []

    def read(self, statement: syntax.Statement) -> None:
        match node := statement.node:
            case syntax.Use():
                self._use(self.uses[node.reference.text], node.lists_only)
            case syntax.ListDefinition():
                if not node.extends:
                    self._claim(statement, node.name)
                self._add_list(_word_list(statement, node))
            case syntax.Let():
                self._claim(statement, node.name)
                self._define({node.name.text: Written(statement, self.scope)})
            case syntax.Target():
                if self.module.target and self.module.target.scope is self.scope:
                    raise statement.error(node.name, "a rule set has one target, and this is its second")
                self._claim(statement, node.name)
                self.module.target = Written(statement, self.scope)
            case syntax.Label():
                self._label(statement, node)
            case syntax.Rule():
                if node.name.text in self.own_rules:
                    raise statement.error(node.name, f"'{node.name.text}' is defined twice in this file")
                self.own_rules[node.name.text] = Written(statement, self.scope)
            case syntax.Disable():
                self.disables += [(statement, name) for name in node.names]

    def _claim(self, statement: syntax.Statement, name: syntax.Name) -> None:
        if name.text in UNIVERSAL_TAGS:
            raise statement.error(name, f"'{name.text}' is a reserved tag; choose another name")
        if name.text in self.own_names:
            raise statement.error(name, f"'{name.text}' is defined twice in this file; `+=` extends a list")
        self.own_names.add(name.text)

    def _define(self, names: Scope) -> None:
        self.scope |= names
        self.module.names |= names

    def _add_list(self, words: WordList) -> None:
        if not words.extends:
            self._define({words.name: replace(words, entries=list(words.entries))})
        elif isinstance(extended := self.scope.get(words.name), WordList):
            extended.entries += words.entries
        elif extended:
            raise RuleError(f"'{words.name}' is a fragment, and only a list can be extended", words.place())
        elif words.name not in self.linker.broken:
            lists = [name for name, each in self.scope.items() if isinstance(each, WordList)]
            raise RuleError(unknown("list", words.name, lists), words.place())

    def _use_word_lists(self, name: str) -> None:
        if (known := self.linker.scopes.get(name)) is not None:
            return self._define(known)
        self.linker.scopes[name] = defined = {}
        for words in read_word_lists(name, self.linker.sources[name].text):
            if words.name in UNIVERSAL_TAGS:
                raise RuleError(f"'{words.name}' is a reserved tag; choose another name", words.place())
            self._add_list(words)
            defined[words.name] = self.scope[words.name]

    def _use(self, name: str, lists_only: bool) -> None:
        if self.linker.sources[name].is_word_lists:
            return self._use_word_lists(name)
        used, mine = self.linker.module(name), self.module
        self._define(used.names)
        if not lists_only:
            # Two used files may share a third: what either replaced or disabled in it stays so.
            for rule, written in used.rules.items():
                if rule not in mine.rules or (rule in used.overrides and rule not in mine.overrides):
                    mine.rules[rule] = written
            mine.rules = _merged(mine.rules, used.rules)
            mine.overrides |= used.overrides
            mine.disabled |= used.disabled
            mine.target = mine.target or used.target
            mine.labels = used.labels | mine.labels

    def _label(self, statement: syntax.Statement, node: syntax.Label) -> None:
        taken = {UNKNOWN, *self.own_labels, *(kind for kinds in self.own_labels.values() for kind in kinds)}
        for name in (node.name, *node.kinds):
            if name.text in taken:
                raise statement.error(name, f"'{name.text}' is already a label or a kind")
            taken.add(name.text)
        self.own_labels[node.name.text] = tuple(kind.text for kind in node.kinds)
        self.module.labels = self.module.labels | self.own_labels

    def order_rules(self) -> None:
        """Own rules come first, unless they are placed or replace a used rule."""
        module = self.module
        placements = {}
        for name, written in self.own_rules.items():
            if isinstance(node := written.statement.node, syntax.Rule) and node.placement:
                placements[name] = node.placement
        module.overrides |= self.own_rules.keys() & module.rules.keys()
        order = [name for name in self.own_rules if name not in module.rules] + list(module.rules)
        order = [name for name in order if name not in placements]
        rules = module.rules | self.own_rules
        last_after: dict[str, str] = {}
        placed = set(order)
        while ready := next((name for name, at in placements.items() if at.other.text in placed), None):
            placed.add(ready)
            placement = placements.pop(ready)
            other = placement.other.text
            if placement.is_before:
                order.insert(order.index(other), ready)
            else:
                order.insert(order.index(last_after.get(other, other)) + 1, ready)
                last_after[other] = ready
        for name, placement in placements.items():
            order.append(name)
            if placement.other.text in rules:
                message = "these rules are placed by each other, in a circle"
                self.linker.errors.append(rules[name].statement.error(placement.other, message))
            else:
                self._unknown_rule(rules[name].statement, placement.other, rules)
        module.disabled -= self.own_rules.keys()
        for statement, disabled in self.disables:
            if disabled.text not in rules:
                self._unknown_rule(statement, disabled, rules)
            module.disabled.add(disabled.text)
        module.rules = {name: rules[name] for name in order}

    def _unknown_rule(self, statement: syntax.Statement, name: syntax.Name, known: dict[str, Written]) -> None:
        if name.text not in self.linker.broken:
            self.linker.errors.append(statement.error(name, unknown("rule", name.text, known)))


def _merged(rules: dict[str, Written], later: dict[str, Written]) -> dict[str, Written]:
    """Keep each rule that `later` added ahead of the shared rule that it stood before."""
    order = list(rules)
    following = None
    for name in reversed(later):
        if following and order.index(name) > order.index(following):
            order.remove(name)
            order.insert(order.index(following), name)
        following = name
    return {name: rules[name] for name in order}


def _word_list(statement: syntax.Statement, node: syntax.ListDefinition) -> WordList:
    inflection = UNINFLECTED
    if node.inflection:
        if node.extends:
            raise statement.error(node.inflection, "added entries inflect as their list does")
        inflection = checked_inflection(node.inflection.text, partial(statement.place, node.inflection))
    entries = [checked_entry(entry.text, partial(statement.place, entry)) for entry in node.entries]
    return WordList(node.name.text, partial(statement.place, node.name), entries, inflection, extends=node.extends)
