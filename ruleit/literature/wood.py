"""Wood 2008: the features of appendix B, which rules/wood.rules defines, and their two views."""

from typing import ClassVar

from ruleit.analysis.occurrence import WINDOW, Occurrence
from ruleit.analysis.tokeniser import words_of
from ruleit.learning.features import Row
from ruleit.literature.attributes import NUMERIC
from ruleit.literature.templates import TemplateFeatures, word_number

_POSITION, _VERB = "position_", "verb"
_SUBJECT, _PASSIVE = "relation=ncsubj", "verb_is_passive"


def is_position(fact: str) -> bool:
    return fact.startswith(_POSITION)


def is_grammar(fact: str) -> bool:
    return not is_position(fact)


class WoodFeatures(TemplateFeatures):
    """What is said of the verb has two sets of attributes: for a subject "it", and for any other."""

    name = "wood"
    inverts_passives: ClassVar[bool] = False

    def finished(self, occurrence: Occurrence, row: Row) -> Row:
        is_subject = (_SUBJECT in row) != (self.inverts_passives and _PASSIVE in row)
        side = "subj_" if is_subject else "non_subj_"
        number = min(word_number(occurrence), WINDOW)
        # An occurrence sees one sentence back, so that is as far as the paragraph is counted.
        earlier = 0 if occurrence.opens_paragraph else min(len(words_of(occurrence.previous)), WINDOW)
        return [
            f"{_POSITION}word_number{NUMERIC}={number}",
            f"{_POSITION}in_paragraph{NUMERIC}={earlier + number}",
            *[side + fact if fact.startswith(_VERB) else fact for fact in row],
        ]


class InvertedWoodFeatures(WoodFeatures):
    """The subject of a passive counts as an object, and its object as a subject."""

    name = "wood, passives inverted"
    inverts_passives = True
