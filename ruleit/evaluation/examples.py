"""Runs the rules' own `yes` and `no` examples."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from ruleit.analysis.analysers import EMBEDDED, WORDS, Analyser, analyser_for_input, load_analyser
from ruleit.analysis.occurrence import Layers, Occurrence
from ruleit.analysis.passages import text_passages
from ruleit.cascade import Cascade, in_batches
from ruleit.engine.batch import Batch
from ruleit.files import read_text
from ruleit.formats.conllu import conllu_passages
from ruleit.formats.parallel_text import with_marked_translations
from ruleit.language.ruleset import Example, Rule, RuleSet
from ruleit.language.sources import path_of

# For each sentence's text, its occurrences by where they stand in it.
Trees = dict[str, dict[int, Occurrence]]


@dataclass
class Tried:
    """An example of a rule, a feature or the target, and what the whole set makes of it."""

    rule: Rule
    example: Example
    occurrence: Occurrence | None  # None if the bracketed word is not one that the target can be
    analyser: Analyser
    missing: Layers  # what it needs and the analyser does not give; with any, it is skipped
    matching: list[Rule] = field(default_factory=list)  # in the set's order

    @property
    def is_failure(self) -> bool:
        """The rule is tried by itself, whatever the rules before it do."""
        return not self.missing and (self.rule in self.matching) != self.example.should_match


def marked_occurrence(example: Example, rule_set: RuleSet) -> Occurrence | None:
    """The bracketed word, if it is one that the target can be."""
    found = (
        each for passage in text_passages(None, [example.text]) for each in passage.occurrences(rule_set.candidates)
    )
    return next((each for each in found if each.start == example.start), None)


def trees_path(source_name: str) -> Path:
    path = path_of(source_name)
    return path.with_name(f"{path.name.removesuffix('.rules')}.examples.conllu")


def _read_trees(source_name: str, rule_set: RuleSet) -> Trees | None:
    if not (path := trees_path(source_name)).is_file():
        return None
    return {
        sentence.text: {each.start - sentence.start: each for each in tokenised.occurrences(rule_set.candidates)}
        for passage in with_marked_translations(conllu_passages(read_text(path).split("\n"), str(path)))
        for sentence, tokenised in passage.tokenised()
    }


def _with_tree(example: Example, trees: Trees) -> Occurrence | None:
    """The bracketed word in the longest given sentence that the example has around it."""
    found = (
        (len(text), occurrence)
        for text, occurrences in trees.items()
        if text in example.text
        for at, occurrence in occurrences.items()
        if at <= example.start and example.text.startswith(text, example.start - at)
    )
    return max(found, key=lambda pair: pair[0], default=(0, None))[1]


def _prepared(rule: Rule, example: Example, rule_set: RuleSet, analyser: Analyser, trees: Trees | None) -> Tried:
    occurrence = _with_tree(example, trees or {})
    if occurrence and occurrence.given:
        analyser = analyser_for_input(occurrence.given.layers, occurrence.given.measured_as)
    elif trees is not None and analyser.name == EMBEDDED:
        analyser = load_analyser(WORDS)  # a file that brings trees need not be in the embedded parser's language
    missing = (rule.needs | rule_set.target.needs) - analyser.layers
    return Tried(rule, example, occurrence or marked_occurrence(example, rule_set), analyser, missing)


def rules_matching(occurrences: Sequence[Occurrence], cascade: Cascade) -> Iterator[list[Rule]]:
    """For each occurrence, the target if it is one, then every rule and feature that matches."""
    rule_set = cascade.rule_set
    runnable = [rule for rule in (*rule_set.rules, *rule_set.features) if rule.needs <= cascade.analyser.layers]
    if cascade.needs:
        cascade.annotate(occurrences)
    for part in in_batches(occurrences):
        matching: list[list[Rule]] = [[] for _ in part]
        with Batch(part, rule_set.lexicon) as batch:
            targets = rule_set.target.matches(batch, batch.targets)
            for rule in (rule_set.target, *runnable):
                for owner in batch.owners(rule.matches(batch, targets)):
                    matching[owner].append(rule)
        yield from matching


def run_examples(rule_set: RuleSet, analyser: Analyser) -> list[Tried]:
    """Every example in the set, those of the files that it uses too."""
    trees_of = cache(lambda file: _read_trees(file, rule_set))
    tried = [
        _prepared(rule, example, rule_set, analyser, trees_of(rule.statement.file))
        for rule in (rule_set.target, *rule_set.rules, *rule_set.features)
        for example in rule.examples
    ]
    for used in dict.fromkeys(each.analyser for each in tried):
        group = [each for each in tried if each.analyser is used and each.occurrence and not each.missing]
        occurrences = [each.occurrence for each in group if each.occurrence]
        for each, matching in zip(group, rules_matching(occurrences, Cascade(rule_set, used)), strict=True):
            each.matching = matching
    return tried
