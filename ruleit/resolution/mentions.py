"""The noun phrases and pronouns of parsed sentences, as a table with a row for each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ruleit.analysis.occurrence import Annotation
from ruleit.resolution.knowledge import (
    DETERMINERS,
    LABELS,
    NAME_GENDERS,
    NOUN_GENDERS,
    PAIRED_MARKS,
    PRONOUNS,
    QUOTATION_MARKS,
    REFLEXIVES,
    STAND_INS,
    Form,
    Gender,
    Number,
    Role,
)
from ruleit.resolution.sentences import REACH, Sentence

Ints = NDArray[np.intp]
NO_PRONOUN = -1
_DEEPEST = 8
_VERBAL = frozenset({"VERB", "AUX"})
_NOUNS = frozenset({"NOUN", "PROPN"})
_ROLES = {
    "subject": Role.subject,
    "object": Role.object,
    "predicate": Role.predicate,
    "adverbial": Role.oblique,
    "modifier": Role.of_noun,
    "conjunct": Role.conjunct,
    "root": Role.root,
}
_ROLE_OF_LABEL = dict.fromkeys(LABELS["possessor"], Role.possessor) | dict.fromkeys(
    LABELS["apposition"], Role.apposition
)
_INSIDE_PHRASE, _NAME_PART, _POSSESSOR = LABELS["inside_phrase"], LABELS["name_part"], LABELS["possessor"]
_GENDERED = {Gender.masculine: Gender.he_name, Gender.feminine: Gender.she_name}
# Looking a member up on its enum is slow enough to show in the inner loop.
_SINGULAR, _PLURAL, _COORDINATED, _EITHER = Number
_UNKNOWN, _BARE, _OTHER, _SUBJECT, _OBJECT = Gender.unknown, Form.bare, Role.other, Role.subject, Role.object


class Columns(NamedTuple):
    """Tokens and sentences are numbered through the whole table."""

    token: Ints  # the head word
    sentence: Ints
    paragraph: Ints
    quoted: Ints
    agreement: Ints  # of a third-person pronoun; else NO_PRONOUN
    form: Ints
    gender: Ints
    number: Ints
    role: Ints
    modified: Ints  # how many words depend on the head


@dataclass
class Mentions:
    columns: Columns
    nouns: list[str]  # the lemma, the name, or for a pronoun its class in angle brackets
    predicates: list[str]  # as "subject say", "object eat" or "possessor hat"; empty in any other place
    heads: Ints  # for each token. A root's is -1.
    is_verb: NDArray[np.bool_]  # for each token

    @cached_property
    def ancestors(self) -> Ints:
        """Row k has each mention's head k + 1 levels up, or -1 past the root."""
        levels = [self.heads[self.columns.token]]
        while len(levels) < _DEEPEST:
            levels.append(self.heads[levels[-1]])
        return np.stack(levels)


def _is_name_part(token: Annotation) -> bool:
    return token.pos == "PROPN" and token.dep in _NAME_PART


class Collector:
    """Gathers the mentions of runs of sentences. No pronoun reaches from one run into another."""

    def __init__(self) -> None:
        self.rows: list[tuple[int, ...]] = []
        self.nouns: list[str] = []
        self.predicates: list[str] = []
        self.heads: list[int] = []
        self.is_verb: list[bool] = []
        self.sentences: dict[int, tuple[Sentence, int]] = {}  # by number, with the number of its first token
        self._sentence = self._paragraph = self._quoted = 0
        self._names: dict[str, Gender] = {}

    def add(self, run: Iterable[Sentence]) -> None:
        self._sentence += REACH + 1
        self._quoted, self._names = 0, {}
        for sentence in run:
            self._sentence += 1
            if sentence.opens_paragraph:
                self._paragraph, self._quoted = self._paragraph + 1, 0
            self.sentences[self._sentence] = sentence, len(self.heads)
            self._add(sentence)

    def mentions(self) -> Mentions:
        table = np.array(self.rows, dtype=np.intp).reshape(len(self.rows), len(Columns._fields))
        # The last token stands for "no head", and is its own.
        heads, is_verb = np.array([*self.heads, -1], dtype=np.intp), np.array([*self.is_verb, False])
        return Mentions(Columns(*np.ascontiguousarray(table.T)), self.nouns, self.predicates, heads, is_verb)

    def _add(self, sentence: Sentence) -> None:
        assert sentence.parse
        tokens, words, base = sentence.parse.tokens, [word.lower() for word in sentence.words], len(self.heads)
        heads, roles, passive = [-1] * len(words), [""] * len(words), set()
        children: dict[int, list[int]] = {}
        for dependent, role, head in sentence.parse.edges:
            if role == "passive":
                passive.add(head)
            elif not roles[dependent]:  # a second edge is one that it shares
                roles[dependent] = role
                if dependent != head:
                    heads[dependent] = base + head
                    children.setdefault(head, []).append(dependent)
        self.heads += heads
        self.is_verb += [token.pos in _VERBAL for token in tokens]
        for at, (word, token) in enumerate(zip(words, tokens, strict=True)):
            agreement, under = NO_PRONOUN, children.get(at, ())
            if word in PRONOUNS:
                if at in sentence.no_pronouns:
                    continue
                agreement = PRONOUNS[word]
                noun, gender, number = f"<{agreement.name}>", _UNKNOWN, _EITHER
                form = Form.reflexive if word in REFLEXIVES else Form.pronoun
            elif word in QUOTATION_MARKS:
                self._quoted ^= 1
                continue
            elif token.dep in _INSIDE_PHRASE:
                continue
            elif word in STAND_INS and roles[at] in _ROLES and token.pos != "ADV" and "Rel" not in token.features:
                noun, form, (gender, number) = word, Form.stand_in, STAND_INS[word]
            elif token.pos == "NUM":
                noun, form, gender, number = "<number>", Form.stand_in, Gender.time, _EITHER
            # What a title or a first name hangs on is a name, whatever the tagger made of it.
            elif token.pos in _NOUNS or (at and at - 1 in under and _is_name_part(tokens[at - 1])):
                noun, form, gender, number = self._noun(at, words, tokens, under)
            else:
                continue
            part = _ROLE_OF_LABEL.get(token.dep) or _ROLES.get(roles[at], _OTHER)
            predicate = ""
            if heads[at] >= 0 and (part is _SUBJECT or part is _OBJECT or token.dep in _POSSESSOR):
                head = heads[at] - base
                relation = "object" if part is _SUBJECT and head in passive else part.name
                if part is _SUBJECT:  # of a copula, what is said of the subject
                    head = next((each for each in children[head] if roles[each] == "predicate"), head)
                predicate = f"{relation} {tokens[head].lemma.lower() or words[head]}"
            place = (base + at, self._sentence, self._paragraph, self._quoted)
            self.rows.append((*place, agreement, form, gender, number, part, len(under)))
            self.nouns.append(noun)
            self.predicates.append(predicate)
            if under and any(roles[each] == "conjunct" and tokens[each].pos not in _VERBAL for each in under):
                self.rows.append((*place, NO_PRONOUN, max(form, Form.name), _UNKNOWN, _COORDINATED, part, len(under)))
                self.nouns.append("<and>" if agreement != NO_PRONOUN else noun)
                self.predicates.append(predicate)

    def _noun(
        self, at: int, words: Sequence[str], tokens: Sequence[Annotation], under: Sequence[int]
    ) -> tuple[str, Form, Gender, Number]:
        token = tokens[at]
        lemma = token.lemma.lower() or words[at]
        is_plural = "Number=P" in token.features or token.tag.endswith("S")
        form = _BARE
        for each in under:
            form = Form.possessed if tokens[each].dep in _POSSESSOR else DETERMINERS.get(words[each], form)
        if token.pos == "NOUN":
            return lemma, form, NOUN_GENDERS.get(lemma, _UNKNOWN), _PLURAL if is_plural else _SINGULAR
        parts = [words[each] for each in sorted([at, *(each for each in under if tokens[each].dep in _NAME_PART)])]
        gender = NOUN_GENDERS.get(lemma, _UNKNOWN)
        if form is _BARE:
            # "Mrs. Hill", "Ann Hill", and "Hill" after either.
            titled = NOUN_GENDERS.get(parts[0], _UNKNOWN)
            named = next((_GENDERED[NAME_GENDERS[part]] for part in parts[:2] if part in NAME_GENDERS), _UNKNOWN)
            gender = titled if titled in _GENDERED else named or self._names.get(words[at]) or titled or gender
            if gender in _GENDERED or named:
                self._names[parts[-1]] = _GENDERED.get(gender, gender)
        return words[at].capitalize(), Form.name, gender, _EITHER if is_plural else _SINGULAR


def phrase_of(sentence: Sentence, head: int, with_conjuncts: bool, before: int | None) -> tuple[int, int]:
    """The first and last token of the phrase under a head, without a branch that holds the token `before`."""
    assert sentence.parse
    if sentence.words[head].lower() in PRONOUNS and not with_conjuncts:
        return head, head
    children: dict[int, list[int]] = {}
    seen = set()
    for dependent, role, above in sentence.parse.edges:
        if dependent != above and dependent not in seen:
            seen.add(dependent)
            is_outside = role in ("preposition", "marker", "subject", "auxiliary") or (
                role == "conjunct" and not with_conjuncts
            )
            if above != head or not is_outside:
                children.setdefault(above, []).append(dependent)
    first = last = head
    for child in children.get(head, ()):
        branch = [child]
        for token in branch:
            branch += children.get(token, ())
        if before is None or max(branch) < before:
            first, last = min(first, *branch), max(last, *branch)
    # Punctuation has no role, so the mark that closes or opens a pair inside the phrase is not in it yet.
    words = sentence.words
    for opening, closing in PAIRED_MARKS:
        inside = words[first : last + 1]
        if (inside.count(opening) % 2) if opening == closing else inside.count(opening) != inside.count(closing):
            if words[last + 1 : last + 2] == [closing]:
                last += 1
            elif first and words[first - 1] == opening:
                first -= 1
    return first, last
