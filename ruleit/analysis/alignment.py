"""Pairs the verbs of a sentence with those of its translation. It needs no dictionary: it compares their clauses."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from ruleit.analysis.occurrence import Parse
from ruleit.resources import RULES, table

_SPEC = table(RULES / "alignment.yaml")
_WEIGHTS = {name: float(weight) for name, weight in _SPEC["weights"].items()}
_STEM = int(_SPEC["stem_letters"])
MOST_VERBS = 100


class _Clause(NamedTuple):
    verb: int
    position: float  # in the sentence, from 0 to 1
    facts: dict[str, str]
    stems: frozenset[str]  # of the words in the clause itself, without those of the clauses under it


def _stem(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word.lower()) if c.isalnum())[:_STEM]


def _feature(name: str, parse: Parse, tokens: Sequence[int]) -> str:
    """From the first of the tokens that has it."""
    values = (f"|{parse.tokens[token].features}".partition(f"|{name}=")[2].partition("|")[0] for token in tokens)
    return next(filter(None, values), "")


def _clauses(words: Sequence[str], parse: Parse) -> list[_Clause]:
    tokens = parse.tokens
    heads: dict[int, int] = {}
    under: dict[tuple[int, str], list[int]] = {}
    for dependent, role, head in parse.edges:
        under.setdefault((head, role), []).append(dependent)
        if dependent != head:
            heads.setdefault(dependent, head)
    auxiliaries = {token for (_, role), each in under.items() if role == "auxiliary" for token in each}
    verbs = [
        at
        for at, token in enumerate(tokens)
        if (token.pos in _SPEC["verbal"] and at not in auxiliaries) or (at, "auxiliary") in under
    ][:MOST_VERBS]
    stems: dict[int, set[str]] = {verb: set() for verb in verbs}
    for at, word in enumerate(words):
        verb: int | None = at
        while verb is not None and verb not in stems:
            verb = heads.get(verb)
        if verb is not None and (len(word) >= _STEM or word.isdigit()):
            stems[verb].add(_stem(word))
    clauses = []
    for verb in verbs:
        group = [*under.get((verb, "auxiliary"), []), verb]
        # A copula took the place of its predicate, which still has the clause's label.
        labelled = under.get((verb, "predicate"), [verb])[0] if tokens[verb].dep == "cop" else verb
        facts = {
            "relation": tokens[labelled].dep.partition(":")[0].lower(),
            "tense": _feature("Tense", parse, group),
            "finite": str(len(group) > 1 or _feature("Mood", parse, group) != "" or (verb, "subject") in under
                          or (_feature("Gender", parse, group) != "")),
            "copula": str(labelled != verb),
            "passive": str((verb, "passive") in under),
            "object": str((verb, "object") in under),
            "complement": str((verb, "clause") in under),
        }  # fmt: skip
        clauses.append(_Clause(verb, verb / len(words), facts, frozenset(stems[verb])))
    return clauses


def _likeness(one: _Clause, other: _Clause) -> float:
    agreement = sum(_WEIGHTS[name] * (1 if value == other.facts[name] else -1) for name, value in one.facts.items())
    shared = min(len(one.stems & other.stems), 3)
    return agreement + _WEIGHTS["shared_stem"] * shared - _WEIGHTS["distance"] * abs(one.position - other.position)


def paired_verbs(
    words: Sequence[str], parse: Parse, other_words: Sequence[str], other_parse: Parse
) -> list[tuple[int, int]]:
    """The one-to-one pairing with the greatest total likeness. A verb with nothing like it stays single."""
    from scipy.optimize import linear_sum_assignment

    ours, theirs = _clauses(words, parse), _clauses(other_words, other_parse)
    if not ours or not theirs:
        return []
    gains = [[max(_likeness(one, other) - float(_SPEC["least_likeness"]), 0) for other in theirs] for one in ours]
    rows, columns = linear_sum_assignment(gains, maximize=True)
    return [(ours[i].verb, theirs[j].verb) for i, j in zip(rows, columns, strict=True) if gains[i][j]]
