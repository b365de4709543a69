"""Learns rules with PART, for the occurrences that a rule set leaves open.

Every attribute is a line of the rule language, and the engine says where it holds. So a written rule decides
exactly the occurrences that were counted for it.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ruleit.analysis.occurrence import TAGS, Occurrence
from ruleit.cascade import Cascade, in_batches
from ruleit.confidence import wilson_interval
from ruleit.decision import UNDECIDED
from ruleit.engine.batch import Batch
from ruleit.formats.labelled import Labelled
from ruleit.language.modules import UNIVERSAL_TAGS
from ruleit.language.ruleset import Rule, RuleSet
from ruleit.language.wordlists import WordList
from ruleit.learning.predictor import Examples
from ruleit.literature.decision_list import DecisionList
from ruleit.literature.part import expected_errors, fit_part
from ruleit.literature.templates import every_binding
from ruleit.resources import RULES, table

_WORDS_IN_A_PLACE, _CLASSES_IN_A_PLACE = 40, 30
_PLAIN_WORD = re.compile(r"'?[^\W\d_]+|n't|[,.;:?!]")
_NEAR_MISSES, _COMPARED = 12, 1_000
_SLOT = "x"
Mask = NDArray[np.bool_]
# Compiles statements as part of the file that is being written.
Compile = Callable[[str], RuleSet]


class Limits(NamedTuple):
    precision: float = 0.85
    support: int = 10  # right decisions
    conditions: int = 4
    label: str | None = None  # keep only its rules


class Test(NamedTuple):
    line: str  # a `match` or a `where` line
    holds: bool

    def __str__(self) -> str:
        return self.line if self.holds else f"unless {self.line.partition(' ')[2]}"


@dataclass(frozen=True)
class Induced:
    tests: Sequence[Test]
    label: str
    right: Sequence[Labelled]
    wrong: int
    near_misses: Sequence[Labelled]  # of other labels, and failing one test


def left_open(labelled: Sequence[Labelled], cascade: Cascade) -> list[Labelled]:
    """`cascade` has no fallback."""
    present = [each for each in labelled if each.occurrence]
    verdicts = cascade.decide(_occurrences(present))
    return [each for each, verdict in zip(present, verdicts, strict=True) if verdict == UNDECIDED]


def _occurrences(labelled: Sequence[Labelled]) -> list[Occurrence]:
    return [each.occurrence for each in labelled if each.occurrence]


def _as_features(lines: Sequence[str], compiled: Compile) -> tuple[RuleSet, Sequence[Rule]]:
    rule_set = compiled("".join(f"feature candidate_{number}\n  {line}\n" for number, line in enumerate(lines)))
    by_name = {feature.name: feature for feature in rule_set.features}
    return rule_set, [by_name[f"candidate_{number}"] for number in range(len(lines))]


def _fillers(words: Counter[str], tags: Counter[str], rule_set: RuleSet, least: int) -> list[str]:
    """The commonest lists, tags and words of a place. Lists come first, so that they win a tie."""
    classes = Counter({tag: count for tag, count in tags.items() if tag in UNIVERSAL_TAGS})
    for name, listed in rule_set.names.items():
        if isinstance(listed, WordList):
            classes[name] = sum(words[form[0]] for form in listed.forms() if len(form) == 1)
    quoted = Counter({f'"{word}"': count for word, count in words.items() if _PLAIN_WORD.fullmatch(word)})
    ranked = classes.most_common(_CLASSES_IN_A_PLACE) + quoted.most_common(_WORDS_IN_A_PLACE)
    return [filler for filler, count in ranked if count >= least]


def _candidates(groups: Sequence[Sequence[Occurrence]], cascade: Cascade, compiled: Compile, least: int) -> list[str]:
    """Each label's occurrences propose their own fillers, so that a rare label's words are among them."""
    templates, target, layers = table(RULES / "induction.yaml"), cascade.rule_set.target.name, cascade.analyser.layers
    rule_set, features = _as_features([each.format(it=target, x=f"{_SLOT}:ANY") for each in templates], compiled)
    usable = {template: each for template, each in zip(templates, features, strict=True) if each.needs <= layers}
    lines = [template.format(it=target) for template in usable if f"{{{_SLOT}}}" not in template]
    for occurrences in groups:
        found = {template: (Counter[str](), Counter[str]()) for template in usable if f"{{{_SLOT}}}" in template}
        for part in in_batches(occurrences):
            with Batch(part, rule_set.lexicon) as batch:
                for template, (words, tags) in found.items():
                    feature = usable[template]
                    bound = every_binding(feature.queries[0], _SLOT, batch, feature.matches(batch, batch.targets))
                    slots = batch.members(bound).tolist()
                    words.update(batch.words[slot].lower() for slot in slots)
                    tags.update(batch.annotations[slot].pos for slot in slots if TAGS in layers)
        for template, (words, tags) in found.items():
            lines += [template.format(it=target, x=filler) for filler in _fillers(words, tags, rule_set, least)]
    return list(dict.fromkeys(lines))


def _where_they_hold(lines: Sequence[str], occurrences: Sequence[Occurrence], compiled: Compile) -> Mask:
    """For each line, the occurrences that meet it."""
    rule_set, features = _as_features(lines, compiled)
    parts = []
    for part in in_batches(occurrences):
        with Batch(part, rule_set.lexicon) as batch:
            parts.append([batch.mask(each.matches(batch, batch.targets))[batch.target_slots] for each in features])
    return np.hstack(parts)


def _simplified(met: Mask, is_right: Mask, positive: set[int], most: int) -> list[int]:
    """Of a rule's conditions, those that lower its pessimistic error rate, and at least one of `positive`."""

    def error_rate(wrong: int, right: int) -> float:
        size = right + wrong
        return expected_errors((right, wrong)) / size if right > wrong else 1 - right / (2 * size + 1)

    kept, failed = list(range(len(met))), ~met
    # Where an occurrence fails one condition only, the sum of the failed ones' numbers says which.
    failures, culprits = failed.sum(axis=0), np.arange(len(met)) @ failed
    while len(kept) > 1:
        covered, near = np.bincount(is_right[failures == 0], minlength=2), failures == 1
        freed = np.bincount(2 * culprits[near] + is_right[near], minlength=2 * len(met)).reshape(-1, 2)
        without, left = (covered + freed).tolist(), positive.intersection(kept)
        rate, spare = min((error_rate(*without[at]), at) for at in kept if left != {at})
        if len(kept) <= most and rate > error_rate(*covered.tolist()):
            break
        kept.remove(spare)
        failures -= failed[spare]
        culprits -= spare * failed[spare]
    return kept


def _drafts(learnt: DecisionList) -> Iterator[tuple[list[tuple[int, bool]], int]]:
    """Each rule as its tests (a line's number, and whether it holds) and its class. Every one has a line that holds.

    A rule of vetoes alone says "anything else", which is for the fallback to decide. But what an earlier such rule
    let through meets one of its lines, so a later one is tried with each of those.
    """
    let_through: list[int] = []
    for conditions, counts in learnt.rules:
        tests = [(int(learnt.attributes.names[each.attribute]), bool(each.low)) for each in conditions]
        decided = int(np.argmax(counts))
        if any(wanted for _, wanted in tests):
            yield tests, decided
        else:
            yield from (([(line, True), *tests], decided) for line in let_through)
            let_through += [line for line, _ in tests if line not in let_through]


def _most_like(holds: Mask, covered: Mask, others: Mask) -> list[int]:
    """The numbers of the few of `others` that meet the most lines typical of the covered occurrences."""
    alike, candidates = np.flatnonzero(covered)[:_COMPARED], np.flatnonzero(others)[:_COMPARED]
    typical = holds[:, alike].mean(axis=1) - holds[:, :_COMPARED].mean(axis=1)
    numbers: list[int] = candidates[np.argsort(-typical @ holds[:, candidates], kind="stable")].tolist()
    return numbers[:_NEAR_MISSES]


def induce(still_open: Sequence[Labelled], cascade: Cascade, compiled: Compile, limits: Limits) -> Iterator[Induced]:
    """PART's rules in order, simplified. One under the limits is dropped, and its occurrences stay open."""
    occurrences, labels = _occurrences(still_open), list(cascade.rule_set.labels)
    cascade.analyser.annotate(occurrences, cascade.analyser.layers)
    classes = np.array([labels.index(each.label) for each in still_open])
    groups = [_occurrences([each for each in still_open if each.label == label]) for label in labels]
    lines = _candidates(groups, cascade, compiled, limits.support)
    holds = _where_they_hold(lines, occurrences, compiled)
    names = [f"{number:06}" for number in range(len(lines))]
    rows = [[names[at] for at in np.flatnonzero(own).tolist()] for own in holds.T]
    learnt = fit_part(Examples(rows, np.eye(len(labels))[classes], np.ones(len(rows)), classes * 0))
    is_open = np.ones(len(rows), dtype=np.bool_)
    for tests, decided in _drafts(learnt):
        if limits.label not in (None, label := labels[decided]):
            continue
        met, is_right = np.array([holds[line] == wanted for line, wanted in tests]), classes == decided
        positive = {at for at, (_, wanted) in enumerate(tests) if wanted}
        kept = _simplified(met[:, is_open], is_right[is_open], positive, limits.conditions)
        failures = (~met[kept]).sum(axis=0)
        covered = is_open & (failures == 0)
        right, size = int((covered & is_right).sum()), int(covered.sum())
        # A rule has to say more than its label's share does.
        is_telling = wilson_interval(right, size)[0] > is_right.mean()
        if right >= limits.support and right >= limits.precision * size and is_telling:
            yield Induced(
                sorted((Test(lines[tests[at][0]], tests[at][1]) for at in kept), key=lambda test: not test.holds),
                label,
                [still_open[at] for at in np.flatnonzero(covered & is_right).tolist()],
                size - right,
                [still_open[at] for at in _most_like(holds, covered, (failures == 1) & ~is_right)],
            )
            is_open &= ~covered
