"""Finds the one word that, added to a list, would make a rule match. The engine itself tries each."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ruleit.analysis.occurrence import Occurrence
from ruleit.engine import solver
from ruleit.engine.batch import Batch
from ruleit.engine.node import Node
from ruleit.engine.query import Query
from ruleit.engine.tokensets import Listed, WordClass
from ruleit.explanation.report import Repair
from ruleit.explanation.tracing import wanted_lists
from ruleit.language.inflection import forms_of
from ruleit.language.ruleset import Rule, RuleSet
from ruleit.language.wordlists import WordList

WORDS_TRIED = 30  # the nearest to the target
FAR_FETCHED = 2
_CLOSED_CLASSES = "wordlists/english/function_words.yaml"
_TAGS_BY_INFLECTION = {"verb": ("VERB", "AUX"), "adjective": ("ADJ",), "noun": ("NOUN", "PROPN")}


class Trial(NamedTuple):
    """A repair that works, and the alternative of the rule that then holds."""

    repair: Repair
    query: Query
    doubt: int  # 0 if nothing speaks against it


@lru_cache(maxsize=1024)
def _open_to_repair(rule: Rule) -> list[tuple[Listed, WordList]]:
    """The rule's lists, each by the node for its entries of one word."""
    by_name = {used.name: used for used in rule.uses if isinstance(used, WordList)}
    wanted = wanted_lists(Node(rule.unvetoed))
    return [(each, by_name[each.name]) for each in wanted if isinstance(each.members, WordClass)]


@lru_cache(maxsize=8)
def _closed_classes(rule_set: RuleSet) -> tuple[set[WordList], set[str]]:
    lists = {
        each for each in rule_set.names.values() if isinstance(each, WordList) and each.place().file == _CLOSED_CLASSES
    }
    return lists, {form[0] for each in lists for form in each.forms() if len(form) == 1}


def _doubt(occurrence: Occurrence, at: int, words: WordList, rule_set: RuleSet) -> int:
    closed_lists, closed_words = _closed_classes(rule_set)
    tag = occurrence.parse.tokens[at].pos if occurrence.parse else ""
    if occurrence.words[at].lower() in closed_words:
        return FAR_FETCHED
    is_other_class = bool(tag) and tag not in _TAGS_BY_INFLECTION.get(words.inflection, (tag,))
    return int(is_other_class or words in closed_lists)


def _candidates(occurrence: Occurrence) -> list[int]:
    nearest_first = sorted(range(len(occurrence.words)), key=lambda at: abs(at - occurrence.index))
    distinct: dict[str, int] = {}
    for at in nearest_first:
        if any(map(str.isalpha, word := occurrence.words[at])):
            distinct.setdefault(word.lower(), at)
    return [at for at in distinct.values() if at != occurrence.index][:WORDS_TRIED]


def _added(occurrence: Occurrence, at: int, inflection: str) -> Iterator[int]:
    """The tokens that a new entry would bring into its list."""
    forms = {form[0] for form in forms_of(occurrence.words[at], inflection) if len(form) == 1}
    return (token for token, word in enumerate(occurrence.words) if word.lower() in forms)


def repairs_for(rules: Sequence[Rule], occurrence: Occurrence, rule_set: RuleSet) -> dict[Rule, list[Trial]]:
    """For rules that do not match the occurrence."""
    users: dict[tuple[Listed, WordList], list[Rule]] = {}
    for rule in rules:
        for pair in _open_to_repair(rule):
            users.setdefault(pair, []).append(rule)
    candidates, stride = _candidates(occurrence), len(occurrence.words) + 1
    if not candidates:
        return {}
    # A batch has a copy of the occurrence for each candidate, and in each copy that one word is listed.
    added = {
        inflection: [
            copy * stride + token for copy, at in enumerate(candidates) for token in _added(occurrence, at, inflection)
        ]
        for inflection in {words.inflection for _, words in users}
    }
    trials: dict[Rule, list[Trial]] = {}
    for (listed, words), wanting in users.items():
        with Batch([occurrence] * len(candidates), rule_set.lexicon) as batch:
            batch.sets[listed] |= batch.at(added[words.inflection])
            for rule, query in [(each, query) for each in wanting for query in each.queries]:
                matched = solver.matches(query, batch, batch.targets)
                for at in (candidates[copy] for copy in (batch.owners(matched) if matched else ())):
                    word = occurrence.words[at]
                    repair = Repair(word, at, words.name, f"would match if '{word}' were in {words.name}")
                    trials.setdefault(rule, []).append(Trial(repair, query, _doubt(occurrence, at, words, rule_set)))
    return trials
