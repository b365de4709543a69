"""Doubtful spots in a rule file's own definitions. What it only uses is its author's business."""

from collections.abc import Iterator, Sequence
from typing import cast

from ruleit.analysis.analysers import Analyser
from ruleit.confidence import Confidences, confidence_path, parse_measures
from ruleit.errors import Place
from ruleit.evaluation.examples import Tried
from ruleit.language import syntax
from ruleit.language.inflection import UNINFLECTED, Phrase, forms_of
from ruleit.language.ruleset import Rule, RuleSet
from ruleit.language.wordlists import Entry, WordList
from ruleit.workbench.findings import WARNING, Finding, bracketed, some_of


def is_own(rule: Rule, rule_set: RuleSet) -> bool:
    return rule.statement.file == rule_set.name


def _own_files(rule_set: RuleSet) -> set[str]:
    """The file and the word lists that it names, but for a user's file not the built-in ones."""
    sources, is_built_in = rule_set.sources, rule_set.name.startswith("rules/")
    used = [name for _, name in sources[rule_set.name].uses if sources[name].is_word_lists]
    return {rule_set.name, *(name for name in used if is_built_in or not name.startswith("wordlists/"))}


def unused(rule_set: RuleSet) -> Iterator[Finding]:
    if not (rules := [*rule_set.rules, *rule_set.features]):
        return  # it is there for other files to use
    used, own = frozenset().union(*[rule.uses for rule in (rule_set.target, *rules)]), _own_files(rule_set)
    used_names = {each.name for each in used if isinstance(each, WordList)}
    for name, defined in rule_set.names.items():
        if isinstance(defined, WordList):
            if defined not in used and (place := defined.place()).file in own:
                hint = f"; the used rules keep their own {name}, which `+=` extends" if name in used_names else ""
                yield Finding(WARNING, "unused", place, f"the list {name} is unused{hint}")
        elif (statement := defined.statement) not in used and statement.file in own:
            place = statement.place(cast(syntax.Let, statement.node).name)
            yield Finding(WARNING, "unused", place, f"the fragment {name} is unused")


def duplicate_entries(rule_set: RuleSet) -> Iterator[Finding]:
    own = _own_files(rule_set)
    for words in (each for each in rule_set.names.values() if isinstance(each, WordList)):
        seen: dict[tuple[Phrase, ...], Entry] = {}
        for entry in words.entries:
            first = seen.setdefault(forms_of(entry.text, UNINFLECTED), entry)
            if first is not entry and (place := entry.place()).file in own:
                message = f"duplicate entry: '{entry.text}' is already in {words.name}, at {first.place()}"
                yield Finding(WARNING, "duplicate", place, message)


def without_examples(rule_set: RuleSet) -> Iterator[Finding]:
    for rule in rule_set.rules:
        if is_own(rule, rule_set) and not any(example.should_match for example in rule.examples):
            lack = "no `yes` example" if rule.examples else "no examples"
            yield Finding(WARNING, "no-examples", rule.place, f"{rule.name} has {lack}")


def idle_examples(rule_set: RuleSet, tried: Sequence[Tried]) -> Iterator[Finding]:
    target = rule_set.target
    for each in tried:
        is_idle = not (each.occurrence or each.missing or each.example.should_match)
        if is_idle and is_own(each.rule, rule_set) and each.rule is not target:
            message = f"this example tests nothing: the bracketed word cannot be the target {target.name}"
            yield Finding(WARNING, "idle-example", each.example.place(), message)


def decider_among(matching: Sequence[Rule]) -> Rule | None:
    return next((rule for rule in matching if rule.label), None)


def shadowed(rule_set: RuleSet, tried: Sequence[Tried]) -> Iterator[Finding]:
    """Earlier rules give one of a rule's `yes` examples another answer, or leave none to a rule of this file."""
    matched: dict[Rule, list[Tried]] = {}
    for each in tried:
        for rule in each.matching:
            matched.setdefault(rule, []).append(each)
    for rule in rule_set.rules:
        everyones = matched.get(rule, [])
        witnesses = [each for each in everyones if each.rule is rule and each.example.should_match] or everyones
        taken = [(each, first) for each in witnesses if (first := decider_among(each.matching) or rule) is not rule]
        if len(taken) < len(witnesses) or not is_own(rule, rule_set):
            taken = [(each, first) for each, first in taken if (first.label, first.kind) != (rule.label, rule.kind)]
        for each, first in taken:
            if each.occurrence and (blamed := next((r for r in (rule, first) if is_own(r, rule_set)), None)):
                message = (
                    f"{rule.name} is shadowed by {first.name}, which comes first and "
                    f'takes "{bracketed(each.occurrence)}" as {first.kind or first.label}'
                )
                yield Finding(WARNING, "shadowed", blamed.place, message)
                break


def stale_confidence(rule_set: RuleSet, analyser: Analyser) -> Iterator[Finding]:
    """One edit makes every later rule's figure stale, so they share a warning."""
    confidences = Confidences.beside(rule_set.sources)
    measures = confidences.measures(rule_set, analyser)
    stored = parse_measures(str(confidence_path(rule_set.name)), confidences.texts.get(rule_set.name, "")).values()
    stale = [rule for rule in rule_set.rules if rule.name in measures and measures[rule.name].is_stale]
    rewritten = [r for r in rule_set.rules if r.name not in measures and any(r.name in table for table in stored)]
    for rules, cause in ((stale, "a list or an earlier rule has changed"), (rewritten, "rewritten, so now unmeasured")):
        if rules:
            place = next((rule.place for rule in rules if is_own(rule, rule_set)), Place(rule_set.name))
            names = some_of([rule.name for rule in rules])
            yield Finding(WARNING, "stale", place, f"stale confidence for {names}: {cause}; run `ruleit calibrate`")
