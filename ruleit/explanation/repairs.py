"""Finds the one word that, added to a list, would make a rule match. The engine itself tries each."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ruleit.analysis.occurrence import Occurrence
from ruleit.engine import solver
from ruleit.engine.batch import Batch
from ruleit.engine.node import Node
from ruleit.engine.query import Query
from ruleit.engine.tokensets import Attribute, Listed, WordClass
from ruleit.explanation.report import Repair
from ruleit.explanation.tracing import wanted_lists
from ruleit.language.inflection import BY_LEMMA, forms_of
from ruleit.language.ruleset import Rule, RuleSet
from ruleit.language.wordlists import WordList

WORDS_TRIED = 30  # the nearest to the target
# What speaks against a repair, from least to most.
NO_DOUBT, OTHER_TAG, CLOSED_LIST, FUNCTION_WORD = range(4)
_CLOSED_CLASSES = "wordlists/english/function_words.yaml"
_CLOSED_TAGS = ("ADP", "CCONJ", "DET", "PART", "PRON", "SCONJ")
_TAGS_BY_INFLECTION = {"verb": ("VERB", "AUX"), "adjective": ("ADJ",), "noun": ("NOUN", "PROPN")}


class Trial(NamedTuple):
    """A repair that works, and the alternative of the rule that then holds."""

    repair: Repair
    query: Query
    doubt: int
    list_size: int


@lru_cache(maxsize=1024)
def _open_to_repair(rule: Rule) -> list[tuple[Listed, WordList]]:
    """The rule's lists, each by the node for its entries of one word."""
    by_name = {used.name: used for used in rule.uses if isinstance(used, WordList)}
    wanted = wanted_lists(Node(rule.unvetoed))
    return [(each, by_name[each.name]) for each in wanted if isinstance(each.members, WordClass | Attribute)]


@lru_cache(maxsize=8)
def _closed_classes(rule_set: RuleSet) -> tuple[set[WordList], set[str]]:
    lists = {
        each for each in rule_set.names.values() if isinstance(each, WordList) and each.place().file == _CLOSED_CLASSES
    }
    return lists, {form[0] for each in lists for form in each.forms() if len(form) == 1}


def _doubt(occurrence: Occurrence, at: int, words: WordList, rule_set: RuleSet) -> int:
    closed_lists, closed_words = _closed_classes(rule_set)
    tag = occurrence.parse.tokens[at].pos if occurrence.parse else ""
    if occurrence.words[at].lower() in closed_words or tag in _CLOSED_TAGS:
        return FUNCTION_WORD
    if words in closed_lists:
        return CLOSED_LIST
    return OTHER_TAG if tag and tag not in _TAGS_BY_INFLECTION.get(words.inflection, (tag,)) else NO_DOUBT


def _candidates(occurrence: Occurrence) -> list[int]:
    nearest_first = sorted(range(len(occurrence.words)), key=lambda at: abs(at - occurrence.index))
    distinct: dict[str, int] = {}
    for at in nearest_first:
        if any(map(str.isalpha, word := occurrence.words[at])):
            distinct.setdefault(word.lower(), at)
    return [at for at in distinct.values() if at != occurrence.index][:WORDS_TRIED]


def _spellings(occurrence: Occurrence, inflection: str) -> list[str]:
    """What a list with this inflection is matched against."""
    if inflection == BY_LEMMA and occurrence.parse:
        return [token.lemma for token in occurrence.parse.tokens]
    return occurrence.words


def _added(occurrence: Occurrence, at: int, inflection: str) -> Iterator[int]:
    """The tokens that a new entry would bring into its list."""
    spellings = _spellings(occurrence, inflection)
    forms = {form[0] for form in forms_of(spellings[at], inflection) if len(form) == 1}
    return (token for token, word in enumerate(spellings) if word.lower() in forms)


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
                    word = _spellings(occurrence, words.inflection)[at]
                    repair = Repair(word, at, words.name, f"would match if '{word}' were in {words.name}")
                    doubt = _doubt(occurrence, at, words, rule_set)
                    trials.setdefault(rule, []).append(Trial(repair, query, doubt, len(words.entries)))
    return trials
