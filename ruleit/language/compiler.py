"""From a rule set's sources to a RuleSet, with every fault reported in one go."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import cast

from ruleit.engine.query import TARGET, Member, Origin, Query
from ruleit.engine.tokensets import TokenSet
from ruleit.errors import RuleError, raise_together, unknown
from ruleit.language import syntax
from ruleit.language.conditions import Conditions
from ruleit.language.modules import Linker, Written
from ruleit.language.patterns import AlreadyReported, Patterns
from ruleit.language.ruleset import Example, Rule, RuleSet
from ruleit.language.sources import Sources, gather

_BRACKETED = re.compile(r"\[([^\[\]]+)\]")


def load_rules(reference: str | Path, unsaved: Mapping[str, str] | None = None) -> RuleSet:
    """Compile a built-in set or a rule file. A RuleError holds every fault."""
    return compile_sources(gather(reference, unsaved))


@lru_cache(maxsize=8)
def compile_sources(sources: Sources) -> RuleSet:
    return _Compiler(sources).rule_set()


class _Compiler:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.linker = linker = Linker(sources)
        self.module = linker.module(sources.entry)
        self.labels = self.module.labels or linker.prelude.labels
        target = self.module.target or linker.prelude.target
        if target is None:
            raise_together(linker.errors)
            raise RuleError("the prelude declares no target")
        self.target = target
        self.target_node = cast(syntax.Target, target.statement.node)
        self.patterns = Patterns(linker, self.target_node.name.text, self._describe)

    def _describe(self, node: syntax.Described, written: Written) -> TokenSet:
        return Conditions(self.patterns, written).described(node)

    @contextmanager
    def _reporting(self, written: Written) -> Iterator[None]:
        self.patterns.used = set()
        try:
            yield
        except RuleError as error:
            self.linker.errors.append(error)
        except RecursionError:
            statement = written.statement
            self.linker.errors.append(
                statement.error(statement.node, "this is nested too deeply; name its parts with `let`")
            )
        except AlreadyReported:
            pass

    def rule_set(self) -> RuleSet:
        module, names = self.module, self.linker.scopes[self.sources.entry]
        compiled = []
        with self._reporting(self.target):
            words = self.patterns.token(self.target_node.pattern, self.target, "in the target's own pattern")
            target = self._rule(self.target)
            test = Member(TARGET, words, Origin(target.name, self.target.statement.text_of(self.target_node.pattern)))
            target.queries = [Query([test, *query.constraints]) for query in target.queries]
        for name, written in module.rules.items():
            if name not in module.disabled:
                with self._reporting(written):
                    compiled.append(self._rule(written))
        for fragment in names.values():
            if isinstance(fragment, Written) and fragment.statement.file == self.sources.entry:
                with self._reporting(fragment):
                    self.patterns.fragment(fragment)
        raise_together(sorted(self.linker.errors, key=lambda e: (e.place.file, e.place.line) if e.place else ("", 0)))
        return RuleSet(
            self.sources,
            target,
            words.forms(),
            self.labels,
            [rule for rule in compiled if rule.label],
            [rule for rule in compiled if not rule.label],
            names,
            self.patterns.lexicon,
            self.target is self.linker.prelude.target and self.labels == self.linker.prelude.labels,
        )

    def _rule(self, written: Written) -> Rule:
        statement = written.statement
        node = cast(syntax.Rule | syntax.Target, statement.node)
        label = kind = None
        if isinstance(node, syntax.Rule):
            if not any(line.keyword in ("match", "where", "unless") for line in node.lines):
                raise statement.error(node.name, "this needs a `match` or a `where` line")
            if node.outcome:
                label, kind = self._outcome(statement, node.outcome)
        queries = Conditions(self.patterns, written).queries(node.lines)
        examples = [_example(statement, line) for line in node.lines if line.keyword in ("yes", "no")]
        return Rule(
            node.name.text, label, kind, queries, statement, node.lines, examples, frozenset(self.patterns.used)
        )

    def _outcome(self, statement: syntax.Statement, outcome: syntax.Name) -> tuple[str, str | None]:
        for label, kinds in self.labels.items():
            if outcome.text == label or outcome.text in kinds:
                return label, None if outcome.text == label else outcome.text
        known = [name for label, kinds in self.labels.items() for name in (label, *kinds)]
        raise statement.error(outcome, unknown("label or kind", outcome.text, known))


def _example(statement: syntax.Statement, line: syntax.Line) -> Example:
    text = cast(syntax.Literal, line.body).text
    marked = list(_BRACKETED.finditer(text))
    if len(marked) != 1:
        raise statement.error(line.body, 'an example marks one occurrence with brackets, as in "[It] is late."')
    bare = text[: marked[0].start()] + marked[0][1] + text[marked[0].end() :]
    return Example(line.keyword == "yes", bare, marked[0].start(), partial(statement.place, line.body))
