"""Runs the rules in order over occurrences, parses only what is still open, and ends with the fallback."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from ruleit.analysis.analysers import Analyser
from ruleit.analysis.occurrence import Layers, Occurrence
from ruleit.confidence import Measure
from ruleit.decision import FALLBACK, RULE, UNDECIDED, Verdict
from ruleit.engine.batch import Batch
from ruleit.language.ruleset import RuleSet

if TYPE_CHECKING:
    from ruleit.learning.model import Model

BATCH_OCCURRENCES = 2_000


def in_batches(occurrences: Sequence[Occurrence]) -> Iterator[Sequence[Occurrence]]:
    for first in range(0, len(occurrences), BATCH_OCCURRENCES):
        yield occurrences[first : first + BATCH_OCCURRENCES]


class Cascade:
    """A rule set under one analyser."""

    def __init__(
        self,
        rule_set: RuleSet,
        analyser: Analyser,
        measures: Mapping[str, Measure] | None = None,
        load_fallback: "Callable[[], Model | None]" = lambda: None,
        min_confidence: float | None = None,
        model_needs: Layers = frozenset(),
    ) -> None:
        self.rule_set = rule_set
        self.analyser = analyser
        self.measures = measures or {}
        self.min_confidence = min_confidence
        self._load_fallback = load_fallback
        runnable = [rule for rule in rule_set.rules if rule.needs <= analyser.layers]
        verdicts = [
            (rule, Verdict(rule.label or "", rule.kind, self.confidence_of(rule.name), RULE, rule.name))
            for rule in runnable
        ]
        self.deciding = [(rule, verdict) for rule, verdict in verdicts if self.is_sure_enough(verdict.confidence)]
        every = [rule_set.target, *runnable, *rule_set.features]
        self.needs: Layers = model_needs.union(*[rule.needs for rule in every]) & analyser.layers

    @cached_property
    def fallback(self) -> "Model | None":
        return self._load_fallback()

    def confidence_of(self, rule: str) -> float | None:
        return self.measures[rule].confidence if rule in self.measures else None

    def is_sure_enough(self, confidence: float | None) -> bool:
        return self.min_confidence is None or (confidence is not None and confidence >= self.min_confidence)

    def annotate(self, occurrences: Sequence[Occurrence]) -> None:
        """Parse those that have not been parsed."""
        if bare := [occurrence for occurrence in occurrences if occurrence.parse is None]:
            self.analyser.annotate(bare, self.needs)

    def decide(self, occurrences: Sequence[Occurrence]) -> list[Verdict | None]:
        """A verdict for each occurrence, or None for a candidate that is no target."""
        return [verdict for part in in_batches(occurrences) for verdict in self._decide(part)]

    def _decide(self, occurrences: Sequence[Occurrence]) -> list[Verdict | None]:
        verdicts: list[Verdict | None] = [None] * len(occurrences)
        target = self.rule_set.target
        is_parsed = bool(target.needs)
        if is_parsed:
            self.annotate(occurrences)
        numbers: Sequence[int] = range(len(occurrences))
        batch = Batch(occurrences, self.rule_set.lexicon)
        undecided = target.matches(batch, batch.targets)
        for rule, verdict in self.deciding:
            if not undecided:
                break
            if rule.needs and not is_parsed:
                with batch:
                    numbers = [numbers[owner] for owner in batch.owners(undecided)]
                self.annotate(rest := [occurrences[number] for number in numbers])
                batch, is_parsed = Batch(rest, self.rule_set.lexicon), True
                undecided = batch.targets
            # Every rule starts from the same slots, so that they share their first steps.
            if matched := rule.matches(batch, batch.targets) & undecided:
                undecided ^= matched
                for owner in batch.owners(matched):
                    verdicts[numbers[owner]] = verdict
        with batch:
            numbers = [numbers[owner] for owner in batch.owners(undecided)]
        for number, verdict in zip(numbers, self._fall_back([occurrences[n] for n in numbers]), strict=True):
            verdicts[number] = verdict
        return verdicts

    def _fall_back(self, occurrences: Sequence[Occurrence]) -> list[Verdict]:
        if not occurrences or not self.fallback:
            return [UNDECIDED] * len(occurrences)
        if self.fallback.needs:
            self.annotate(occurrences)
        return [
            Verdict(label, kind, confidence, FALLBACK, None) if self.is_sure_enough(confidence) else UNDECIDED
            for label, kind, confidence in self.fallback.predict(occurrences)
        ]
