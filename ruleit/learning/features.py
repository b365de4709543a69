"""What a learner sees of an occurrence: a row of named facts, most of them `attribute=value`.

The general facts are here. Those that take linguistic knowledge are the rule set's own `feature`s and lists.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

from ruleit.analysis.occurrence import TAGS, TREE, Layers, Occurrence, Parse
from ruleit.engine import solver
from ruleit.engine.batch import Batch
from ruleit.engine.query import TARGET
from ruleit.language.compiler import compile_sources
from ruleit.language.conditions import is_capture
from ruleit.language.ruleset import Rule, RuleSet
from ruleit.language.sources import Sources
from ruleit.language.wordlists import WordList
from ruleit.memo import Memo

Row = list[str]
ListsByWord = Mapping[str, tuple[str, ...]]  # each list as " in NAME", to end a fact with

_BEFORE, _AFTER = 3, 6
_PAD = ["^"] * _BEFORE
_DISTANCE = ["0", "1", "2", "3", "4", "5-6", "5-6", *["7-9"] * 3, *["10-14"] * 5]


def _distance(tokens: int) -> str:
    return _DISTANCE[tokens] if 0 <= tokens < len(_DISTANCE) else "15+" if tokens > 0 else "before"


class FeatureSet(ABC):
    """Carries its rule set with it, so that a saved model does not change when a rule file does."""

    name: ClassVar[str]

    def __init__(self, rule_set: RuleSet, layers: Layers) -> None:
        self.rule_set = rule_set
        self.layers = layers  # those that it reads

    @abstractmethod
    def rows(self, occurrences: Sequence[Occurrence]) -> list[Row]:
        """A row for each occurrence. They have been parsed if `layers` is not empty."""

    def state(self) -> dict[str, Any]:
        return {"rules": self.rule_set.sources.to_json(), "layers": sorted(self.layers)}

    @classmethod
    def restore(cls, state: Mapping[str, Any]) -> Self:
        return cls(compile_sources(Sources.from_json(state["rules"])), frozenset(state["layers"]))


def _lists_by_word(rule_set: RuleSet) -> ListsByWord:
    lists: dict[str, tuple[str, ...]] = {}
    for name, each in rule_set.names.items():
        listed = (f" in {name}",)
        for form in each.forms() if isinstance(each, WordList) else ():
            if len(form) == 1:
                lists[form[0]] = lists.get(form[0], ()) + listed
    return lists


def add_matches(feature: Rule, batch: Batch, rows: Sequence[Row], lists_of: ListsByWord) -> None:
    """Note where a feature matches, with each capture's word, lists, tag and distance."""
    unmatched = batch.targets
    for query in feature.queries:
        if not (matched := solver.matches(query, batch, unmatched)):
            continue
        unmatched ^= matched
        owners = batch.owners(matched)
        for owner in owners:
            rows[owner].append(feature.name)
        captures = [variable for variable in query.variables if is_capture(variable)]
        bound = solver.witness(query, batch, {TARGET: matched}, captures) if captures else {}
        for capture in captures:
            prefix = f"{feature.name}.{capture}"
            slots = batch.members(bound[capture])
            for owner, slot, steps in zip(
                owners, slots.tolist(), (slots - batch.target_slots[owners]).tolist(), strict=True
            ):
                word = batch.words[slot].lower()
                rows[owner] += [f"{prefix}={word}", f"{prefix} distance={_distance(steps)}"]
                rows[owner] += [prefix + listed for listed in lists_of.get(word, ())]


class RuleitFeatures(FeatureSet):
    """Nearby words, their lists and tags, the tree around the target, features, and rules' near misses."""

    name = "ruleit"

    def __init__(self, rule_set: RuleSet, layers: Layers) -> None:
        self._features = [each for each in rule_set.features if each.needs <= layers]
        self._rules = [each for each in rule_set.rules if each.needs <= layers]
        read = frozenset({TAGS, TREE}).union(*[each.needs for each in [*self._features, *self._rules]])
        super().__init__(rule_set, layers & read)
        self._lists_of = _lists_by_word(rule_set)
        self._near = [self._word_facts(offset) for offset in range(-_BEFORE, _AFTER + 1) if offset]

    def _word_facts(self, offset: int) -> Memo[tuple[str, ...]]:
        name = f"word{offset:+}"

        def facts(word: str) -> tuple[str, ...]:
            ending = [f"{name} ends={word[-3:]}"] if 0 < offset <= 3 and len(word) > 4 else []
            lists = self._lists_of.get(word, ()) if -2 <= offset <= 5 else ()
            return (f"{name}={word}", *ending, *[name + listed for listed in lists])

        return Memo(facts, 20_000)

    def rows(self, occurrences: Sequence[Occurrence]) -> list[Row]:
        rows = [self._surface(occurrence) for occurrence in occurrences]
        for occurrence, row in zip(occurrences, rows, strict=True):
            if self.layers and occurrence.parse:
                row += self._annotation(occurrence, occurrence.parse)
        with Batch(occurrences, self.rule_set.lexicon) as batch:
            for feature in self._features:
                add_matches(feature, batch, rows, self._lists_of)
            for rule in self._rules:
                self._add_rule(rule, batch, rows)
        return rows

    def _add_rule(self, rule: Rule, batch: Batch, rows: Sequence[Row]) -> None:
        near = 0
        for query in rule.unvetoed:
            near |= solver.matches(query, batch, batch.targets)
        if near:
            matched = rule.matches(batch, near)
            for fact, targets in (
                (f"rule {rule.name} matches", matched),
                (f"rule {rule.name} is vetoed", near ^ matched),
            ):
                for owner in batch.owners(targets) if targets else ():
                    rows[owner].append(fact)

    def _surface(self, occurrence: Occurrence) -> Row:
        index, words = occurrence.index, occurrence.words
        before = " ".join(words[max(index - 8, 0) : index]).lower().split()
        # A sentence reads the same with or without its full stop.
        last = len(words) - (words[-1] == "." and len(words) > index + 1)
        after = " ".join(words[index + 1 : min(index + 13, last)]).lower().split()
        near = (_PAD + before)[-_BEFORE:] + (after + ["$"] * _AFTER)[:_AFTER]
        l3, l2, l1, r1, r2, r3, r4, r5, _ = near
        row = [
            f"words={l2} {l1} _",
            f"words={l3} {l2} {l1} _",
            f"words={l1} _ {r1}",
            f"words={l1} _ {r1} {r2}",
            f"words={l2} {l1} _ {r1}",
            f"words=_ {r1} {r2}",
            f"words=_ {r1} {r2} {r3}",
            f"words=_ * {r2} {r3}",
            f"words=_ * * {r3} {r4}",
            f"words=_ * * * {r4} {r5}",
            f"words=_ {r1} * {r3}",
            f"words=_ {r1} * * {r4}",
            f"tokens before={_distance(index)}",
            f"tokens after={_distance(last - index - 1)}",
        ]
        for facts, word in zip(self._near, near, strict=True):
            row += facts[word]
        row += ["soon after=" + word for word in after[:5]]
        row += ["later=" + word for word in after[5:]]
        row += ["earlier=" + word for word in before[:-1]]
        return row

    def _annotation(self, occurrence: Occurrence, parse: Parse) -> Row:
        index, words, tokens = occurrence.index, occurrence.words, parse.tokens
        tags = ["^", "^", *[token.tag or token.pos for token in tokens[max(index - 2, 0) : index]]][-2:]
        tags += [*[token.tag or token.pos for token in tokens[index + 1 : index + 6]], *["."] * 5][:5]
        row = [f"tag{offset:+}={tag}" for offset, tag in zip((-2, -1, 1, 2, 3, 4, 5), tags, strict=True)]
        row += ["tags=_ " + " ".join(tags[2:end]) for end in (4, 5, 6)]
        row += [f"tags={tags[0]} {tags[1]} _", f"tags={tags[1]} _ {tags[2]}", f"dep={tokens[index].dep}"]
        below: dict[int, list[tuple[str, int]]] = {}
        above: dict[int, tuple[str, int]] = {}
        for dependent, role, head in parse.edges:
            below.setdefault(head, []).append((role, dependent))
            if dependent != head:
                above.setdefault(dependent, (role, head))
        if index not in above:
            return row
        role, verb = above[index]
        shape = " ".join(sorted({each for each, _ in below[verb]} - {"auxiliary", "marker", "root", "adverbial"}))
        row += [
            f"role={role}",
            f"{role} of={words[verb].lower()}",
            f"{role} of tag={tokens[verb].tag}",
            f"{role} of a head with={shape}",
        ]
        row += [f"{role} of a word{listed}" for listed in self._lists_of.get(words[verb].lower(), ())]
        row.append(f"head's role={above[verb][0] if verb in above else 'root'}")
        for sibling_role, sibling in below[verb]:
            if sibling in (index, verb):
                continue
            word, name = words[sibling].lower(), f"{role}'s {sibling_role}"
            name += " before" if sibling < index else ""
            row += [name, f"{name}={word}", f"{name} tag={tokens[sibling].tag}"]
            if sibling_role in ("predicate", "object", "infinitive"):
                row += [name + listed for listed in self._lists_of.get(word, ())]
            if sibling > index:
                row.append(f"{name} dep={tokens[sibling].dep}")
                for inner_role, inner in below.get(sibling, ()):
                    is_function_word = inner_role in ("marker", "preposition", "particle")
                    row.append(f"{name}'s {inner_role}" + (f"={words[inner].lower()}" if is_function_word else ""))
        return row
