"""The categories of mentions, and the words in wordlists/resolution.yaml that tell them."""

from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import TypeVar

from ruleit.resources import WORDLISTS, table

Agreement = IntEnum("Agreement", "masculine feminine neuter plural", start=0)
Gender = IntEnum("Gender", "unknown masculine feminine person group time thing he_name she_name", start=0)
Number = IntEnum("Number", "singular plural coordinated either", start=0)
Form = IntEnum(
    "Form", "pronoun reflexive name definite indefinite demonstrative quantified possessed bare stand_in", start=0
)
Role = IntEnum("Role", "subject object predicate oblique of_noun possessor apposition conjunct root other", start=0)

Category = TypeVar("Category", bound=IntEnum)
_TABLE = table(WORDLISTS / "resolution.yaml")


def _by_word(lists: Mapping[str, Iterable[str]], category: type[Category]) -> dict[str, Category]:
    return {word: category[name] for name, words in lists.items() for word in words}


PRONOUNS = _by_word(_TABLE["pronouns"], Agreement)
REFLEXIVES = frozenset(_TABLE["reflexive"])
DETERMINERS = _by_word(_TABLE["determiners"], Form)
NOUN_GENDERS = _by_word(_TABLE["nouns"], Gender)
NAME_GENDERS = _by_word(_TABLE["first_names"], Gender)
QUOTATION_MARKS = frozenset(_TABLE["quotation_marks"])
PAIRED_MARKS: list[list[str]] = _TABLE["paired_marks"]
LABELS = {name: frozenset(labels) for name, labels in _TABLE["labels"].items()}

_STAND_IN_KINDS = {
    "person": (Gender.person, Number.singular),
    "thing": (Gender.thing, Number.singular),
    "plural": (Gender.unknown, Number.plural),
    "either": (Gender.unknown, Number.either),
}
STAND_INS = {word: _STAND_IN_KINDS[kind] for kind, words in _TABLE["stand_ins"].items() for word in words}
