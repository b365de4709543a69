"""Writes induced rules as a rule file that uses the set which they follow."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from ruleit.analysis.analysers import Analyser
from ruleit.confidence import wilson_interval
from ruleit.evaluation.examples import run_examples
from ruleit.formats.labelled import Labelled
from ruleit.formats.terminal import harmless
from ruleit.language.compiler import load_rules
from ruleit.language.ruleset import RuleSet
from ruleit.language.sources import built_in_sets, name_of, path_of
from ruleit.workbench.findings import bracketed
from ruleit.workbench.formatting import formatted
from ruleit.workbench.induction import Induced

_EXAMPLES_TRIED = 8
_FEWEST_WORDS, _LONGEST_EXAMPLE = 5, 300
# A rule names a kind when this many of its occurrences have it as their gold kind, and few rule it out.
_KIND_SUPPORT, _KIND_AGREEMENT = 5, 0.8


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _outcome(rule: Induced) -> str:
    kinds = Counter(each.kinds[0] for each in rule.right if len(each.kinds) == 1)
    for kind, agreeing in kinds.most_common(1):
        against = sum(kind not in each.kinds for each in rule.right if each.kinds)
        if agreeing >= max(_KIND_SUPPORT, _KIND_AGREEMENT * (agreeing + against)):
            return kind
    return rule.label


def _sentences(labelled: Sequence[Labelled]) -> list[str]:
    """The shortest whole sentences, with the occurrence in brackets."""
    usable = [
        each
        for each in (one.occurrence for one in labelled if one.occurrence)
        if len(each.sentence) <= _LONGEST_EXAMPLE
        and each.sentence.isprintable()
        and set(each.sentence).isdisjoint("[]")
    ]
    usable.sort(key=lambda each: (len(each.words) < _FEWEST_WORDS, len(each.sentence)))
    return [bracketed(each) for each in usable[:_EXAMPLES_TRIED]]


class InducedFile:
    def __init__(self, path: str, base: RuleSet) -> None:
        self.name, self.base = name_of(Path(path)), base
        used = path_of(base.name)
        is_built_in = base.name == f"rules/{used.stem}.rules" and used.stem in built_in_sets()
        relative = os.path.relpath(used.resolve(), Path(path).resolve().parent)
        self._use = f"use {_quoted(used.stem if is_built_in else Path(relative).as_posix())}\n\n"

    def compiled(self, statements: str) -> RuleSet:
        return load_rules(self.name, {self.name: self._use + statements})

    def _names(self) -> Iterator[str]:
        """A used rule's name would replace that rule."""
        taken = {each.name for each in [*self.base.rules, *self.base.features]}
        return (name for number in count(1) if (name := f"induced_{number}") not in taken)

    def _statements(self, rules: Sequence[Induced], examples: Sequence[Sequence[tuple[str, str]]]) -> str:
        place = f" after {self.base.rules[-1].name}" if self.base.rules else ""
        lines = []
        for name, rule, own in zip(self._names(), rules, examples, strict=False):
            right, size = len(rule.right), len(rule.right) + rule.wrong
            low, high = wilson_interval(right, size)
            lines += [f"# Right {right:,} times in {size:,} (95% interval {low:.2f}-{high:.2f})."]
            lines += [f"rule {name}: {_outcome(rule)}{place}", *(f"  {test}" for test in rule.tests)]
            lines += [*(f"  {keyword} {_quoted(text)}" for keyword, text in own), ""]
        return "\n".join(lines)

    def _examples(self, rules: Sequence[Induced], analyser: Analyser) -> list[list[tuple[str, str]]]:
        """A sentence can read differently out of its document, so each is tried as `check` will try it."""
        offered = [
            [("yes", text) for text in _sentences(rule.right)] + [("no", text) for text in _sentences(rule.near_misses)]
            for rule in rules
        ]
        tried = run_examples(self.compiled(self._statements(rules, offered)), analyser)
        chosen = []
        for name, own in zip(self._names(), offered, strict=False):
            passing: dict[str, str] = {}
            for (keyword, text), each in zip(own, [one for one in tried if one.rule.name == name], strict=True):
                is_decider = next((rule for rule in each.matching if rule.label), None) is each.rule
                if each.occurrence and not each.is_failure and (is_decider or keyword == "no"):
                    passing.setdefault(keyword, text)
            chosen.append(list(passing.items()))
        return chosen

    def text(self, rules: Sequence[Induced], about: Sequence[str], analyser: Analyser, with_examples: bool) -> str:
        examples = self._examples(rules, analyser) if with_examples else [[] for _ in rules]
        header = "".join(f"# {' '.join(harmless(line).split())}\n" for line in about)
        return formatted(self.name, f"{header}\n{self._use}{self._statements(rules, examples)}")
