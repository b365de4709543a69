"""The forms of a list's entries, by the tables in wordlists/inflection.yaml."""

import re
from functools import lru_cache

from ruleit.analysis.tokeniser import words_of
from ruleit.resources import WORDLISTS, table

_TABLE = table(WORDLISTS / "inflection.yaml")
UNINFLECTED = "none"
BY_LEMMA = "lemma"  # for languages that the tables do not cover: the entries are matched against lemmas
INFLECTIONS = (*_TABLE["irregular"], UNINFLECTED, BY_LEMMA)
_IRREGULAR = {
    inflection: {line.split()[0]: line.split() for line in lines} for inflection, lines in _TABLE["irregular"].items()
}
_SPELLING = {
    inflection: [[(re.compile(pattern), spellings) for pattern, *spellings in form] for form in _TABLE[inflection]]
    for inflection in _IRREGULAR
}

Phrase = tuple[str, ...]


def head_of(phrase: Phrase, inflection: str) -> int:
    """A verb heads its phrase from the left ("turn out"); other words from the right ("pitch dark")."""
    return 0 if inflection == "verb" else len(phrase) - 1


def _word_forms(word: str, inflection: str) -> list[str]:
    if inflection in (UNINFLECTED, BY_LEMMA) or not word.isalpha():
        return [word]
    if irregular := _IRREGULAR[inflection].get(word):
        return list(irregular)
    forms = [word]
    for form in _SPELLING[inflection]:
        for pattern, spellings in form:
            if pattern.search(word):
                forms += [pattern.sub(spelling, word, count=1) for spelling in spellings]
                break
    return forms


@lru_cache(maxsize=1 << 16)
def forms_of(entry: str, inflection: str) -> tuple[Phrase, ...]:
    """Each form of an entry, as tokens in lower case."""
    phrase = tuple([word.lower() for word in words_of(entry)])
    if not phrase:
        return ()
    head = head_of(phrase, inflection)
    return tuple([(*phrase[:head], form, *phrase[head + 1 :]) for form in _word_forms(phrase[head], inflection)])
