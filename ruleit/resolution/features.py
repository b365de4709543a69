"""The features of a pronoun and a candidate. Each template crosses a few variables, and has a weight for each cell."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ruleit.resolution.counts import FIRST_PRONOUN, Counts
from ruleit.resolution.knowledge import Agreement, Form, Gender, Number, Role
from ruleit.resolution.mentions import NO_PRONOUN, Ints
from ruleit.resolution.pairs import Floats, Pairs, are_coarguments
from ruleit.resolution.sentences import REACH

# The paper's five categories, in the order of its ablation, then what is counted in unlabelled text.
NUMBER, GENDER, DISTANCE, POSITION, FORM, COUNTS = GROUPS = ("number", "gender", "distance", "role", "form", "counts")
WITHOUT_COUNTS = GROUPS[:-1]
_YES_NO = ("no", "yes")
_BINS: dict[str, Sequence[float]] = {
    "hobbs rank": (1, 2, 3, 4, 6, 9, 14),
    "candidates between": (1, 2, 3, 4, 6, 9, 14),
    "tokens between": (2, 4, 7, 11, 16, 24, 36, 55, 80),
    "clause depth": (1, 2, 3),
    "repeats": (2, 3, 4),
    "dependents": (1, 2, 3),
    "noun draws pronoun": (-3, -2, -1.2, -0.6, -0.1, 0.1, 0.5, 1),
    "its predicate suits pronoun": (-1.5, -0.7, -0.2, 0.2, 0.7, 1.3),
    "fits pronoun's predicate": (-1, -0.4, -0.1, 0.3, 0.8, 1.5),
    "log stat": (-9, -7.5, -6, -4.5, -3),
}
_VALUES: dict[str, Sequence[str]] = {
    "pronoun is": ("he or she", "it", "they"),
    "pronoun as": ("subject", "possessor", "reflexive", "other"),
    "number": list(Number.__members__),
    "gender": [*Gender.__members__, "same pronoun"],
    "form": list(Form.__members__),
    "kind": ("noun", "name", "pronoun"),
    "role": list(Role.__members__),
    "sentences back": [str(each) for each in range(REACH + 1)],
    "sentence": ("same", "previous", "earlier"),
    "tree": (
        "other sentence",
        "unrelated",
        "contains pronoun",
        "fellow argument",
        "subject of its clause",
        "in its clause",
        "subject of clause above",
        "in clause above",
        "subject of clause beside",
    ),
    "same paragraph": _YES_NO,
    "quotation": ("neither", "candidate", "pronoun", "both"),
    "opens sentence": _YES_NO,
    "same predicate": _YES_NO,
    "like pronoun between": _YES_NO,
    "subject between": _YES_NO,
    **{
        name: [
            f"under {edges[0]}",
            *(f"{low} to under {high}" for low, high in pairwise(edges)),
            f"{edges[-1]} up",
            "-",
        ]
        for name, edges in _BINS.items()
    },
}


class Template(NamedTuple):
    group: str
    variables: tuple[str, ...]

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(len(_VALUES[name]) for name in self.variables)


def _templates(group: str, *each: str) -> list[Template]:
    return [Template(group, tuple(text.split(", "))) for text in each]


TEMPLATES = (
    *_templates(NUMBER, "pronoun is, number"),
    *_templates(GENDER, "pronoun is, number, gender", "noun draws pronoun", "pronoun is, noun draws pronoun"),
    *_templates(
        DISTANCE,
        "sentences back",
        "pronoun is, sentences back",
        "pronoun as, sentences back",
        "hobbs rank",
        "candidates between",
        "tokens between",
        "same paragraph",
        "quotation",
    ),
    *_templates(
        POSITION,
        "role",
        "pronoun as, role",
        "pronoun is, role",
        "sentence, role",
        "tree",
        "pronoun as, tree",
        "sentence, clause depth",
        "opens sentence",
        "same predicate",
        "subject between",
    ),
    *_templates(
        FORM,
        "form",
        "pronoun is, form",
        "kind, sentence",
        "kind, like pronoun between",
        "pronoun is, like pronoun between",
        "kind, repeats",
        "dependents",
    ),
    *_templates(COUNTS, "fits pronoun's predicate", "log stat", "its predicate suits pronoun"),
)
OFFSETS = (0, *accumulate(prod(template.shape) for template in TEMPLATES))
SIZE = OFFSETS[-1]


def feature_name(feature: int) -> str:
    number = int(np.searchsorted(OFFSETS, feature, side="right")) - 1
    template = TEMPLATES[number]
    values = np.unravel_index(feature - OFFSETS[number], template.shape)
    return ", ".join(
        f"{name}: {_VALUES[name][int(value)]}" for name, value in zip(template.variables, values, strict=True)
    )


class Features(NamedTuple):
    pairs: Pairs
    cells: NDArray[np.int16]  # for each template and pair, the feature that holds
    log_stat: Floats  # for the postprocessor; NaN where the counts have nothing to say


def _tree(pairs: Pairs) -> tuple[Ints, Ints]:
    """How the candidate stands to the pronoun in the tree, and how many clauses down it is."""
    mentions, columns = pairs.mentions, pairs.mentions.columns
    ancestors = mentions.ancestors
    clauses = np.cumsum(mentions.is_verb[ancestors], axis=0)
    near = np.flatnonzero(columns.sentence[pairs.pronoun] == columns.sentence[pairs.candidate])
    pronoun, candidate = pairs.pronoun[near], pairs.candidate[near]
    above = ancestors[:, pronoun]
    is_shared = (above == ancestors[0, candidate]) & (above >= 0)
    commands, crossed = is_shared.any(axis=0), clauses[is_shared.argmax(axis=0), pronoun]
    is_subject = columns.role[candidate] == Role.subject
    tests = [
        (above == columns.token[candidate]).any(axis=0),
        are_coarguments(mentions, pronoun, candidate),
        commands & (crossed <= 1) & is_subject,
        commands & (crossed <= 1),
        commands & is_subject,
        commands,
        is_subject,
    ]
    relation = np.zeros(len(pairs.pronoun), dtype=np.intp)
    relation[near] = np.select(tests, list(range(2, 2 + len(tests))), 1)
    return relation, np.maximum(clauses[-1] - 1, 0)[pairs.candidate]


def _between(pairs: Pairs, marked: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Whether one of the marked candidates is nearer to the pronoun."""
    nearest = np.minimum.reduceat(np.where(marked, pairs.recency, len(marked)), pairs.starts)
    found: NDArray[np.bool_] = nearest[pairs.group] < pairs.recency
    return found


def _repeats(pairs: Pairs) -> Ints:
    """How many of the pronoun's candidates have the same head word."""
    numbers: dict[str, int] = {}
    words = np.array([numbers.setdefault(noun, len(numbers)) for noun in pairs.mentions.nouns])
    _, which, counts = np.unique(
        pairs.group * len(numbers) + words[pairs.candidate], return_inverse=True, return_counts=True
    )
    return counts[which]


def _counted(pairs: Pairs, counts: Counts) -> dict[str, Floats]:
    """NaN stands for no evidence."""
    columns, candidate = pairs.mentions.columns, pairs.candidate
    nouns, arguments, predicates = counts.numbered(pairs.mentions)
    agreement, is_noun = columns.agreement[pairs.pronoun], columns.agreement[candidate] == NO_PRONOUN
    predicate, argument, its_predicate = predicates[pairs.pronoun], arguments[candidate], predicates[candidate]
    is_known = is_noun & (predicate > 0) & (argument > 0)
    raw, as_pronoun = counts.raw(predicate, argument), FIRST_PRONOUN + agreement
    suits = counts.surprise(its_predicate, as_pronoun, counts.raw(its_predicate, as_pronoun))
    return {
        "noun draws pronoun": np.where(is_noun, counts.affinity[nouns[candidate], agreement], np.nan),
        "its predicate suits pronoun": np.where(is_noun & (its_predicate > 0), suits, np.nan),
        "fits pronoun's predicate": np.where(is_known, counts.surprise(predicate, argument, raw), np.nan),
        "log stat": np.where(is_known, np.log(counts.stat(predicate, argument, raw)), np.nan),
    }


def _variables(pairs: Pairs) -> dict[str, NDArray[Any]]:
    columns, pronoun, candidate = pairs.mentions.columns, pairs.pronoun, pairs.candidate
    back = columns.sentence[pronoun] - columns.sentence[candidate]
    is_pronoun = columns.agreement[candidate] != NO_PRONOUN
    cases = [columns.form == Form.reflexive, columns.role == Role.subject, columns.role == Role.possessor]
    predicates = np.array([hash(each) if each else 0 for each in pairs.mentions.predicates])
    tree, depth = _tree(pairs)
    return {
        "pronoun is": np.maximum(columns.agreement[pronoun] - Agreement.feminine, 0),
        "pronoun as": np.select(cases, [2, 0, 1], 3)[pronoun],
        "number": columns.number[candidate],
        "gender": np.where(is_pronoun, len(Gender), columns.gender[candidate]),
        "form": columns.form[candidate],
        "kind": np.where(is_pronoun, 2, columns.form[candidate] == Form.name),
        "role": columns.role[candidate],
        "sentences back": back,
        "sentence": np.minimum(back, 2),
        "tree": tree,
        "same paragraph": columns.paragraph[pronoun] == columns.paragraph[candidate],
        "quotation": 2 * columns.quoted[pronoun] + columns.quoted[candidate],
        "opens sentence": (np.diff(columns.sentence, prepend=-1) > 0)[candidate],
        "same predicate": (predicates[pronoun] == predicates[candidate]) & (predicates[pronoun] != 0),
        "like pronoun between": _between(pairs, is_pronoun),
        "subject between": _between(pairs, columns.role[candidate] == Role.subject),
        "hobbs rank": pairs.hobbs_rank,
        "candidates between": pairs.recency,
        "tokens between": columns.token[pronoun] - columns.token[candidate] - 1,
        "clause depth": depth,
        "repeats": _repeats(pairs),
        "dependents": columns.modified[candidate],
    }


def features_of(pairs: Pairs, counts: Counts) -> Features:
    cells = np.empty((len(TEMPLATES), len(pairs.pronoun)), dtype=np.int16)
    if not len(pairs.pronoun):
        return Features(pairs, cells, np.zeros(0))
    counted = _counted(pairs, counts)
    variables = _variables(pairs) | counted
    for name, edges in _BINS.items():
        # NaN sorts after infinity, into a bin of its own.
        variables[name] = np.searchsorted([*edges, np.inf], variables[name], side="right")
    for number, template in enumerate(TEMPLATES):
        cell: Any = 0
        for name, size in zip(template.variables, template.shape, strict=True):
            cell = cell * size + variables[name]
        cells[number] = cell + OFFSETS[number]
    return Features(pairs, cells, counted["log stat"])
