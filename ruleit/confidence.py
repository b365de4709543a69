"""Rules' measured confidence, and the NAME.confidence.yaml files that hold it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import sqrt
from pathlib import Path

import yaml

from ruleit.analysis.analysers import EMBEDDED, SPACY_ENGLISH, WORDS, Analyser
from ruleit.errors import InputError
from ruleit.files import read_text
from ruleit.language.ruleset import RuleSet
from ruleit.language.sources import Sources, path_of
from ruleit.safe_yaml import YamlFile

FORMAT_VERSION = 1
_Z_95 = 1.959964
_COUNTS = ("correct", "decisions", "kind_correct", "kind_decisions")
_HASHES = ("rule_hash", "context_hash")


def wilson_interval(correct: int, total: int) -> tuple[float, float]:
    """The 95% interval of a proportion."""
    if not total:
        return 0.0, 1.0
    centre = correct + _Z_95**2 / 2
    reach = _Z_95 * sqrt(correct * (total - correct) / total + _Z_95**2 / 4)
    return max((centre - reach) / (total + _Z_95**2), 0.0), min((centre + reach) / (total + _Z_95**2), 1.0)


@dataclass(frozen=True)
class Measure:
    """A rule's record on the occurrences that reached it."""

    correct: int
    decisions: int
    kind_correct: int
    kind_decisions: int
    rule_hash: str
    context_hash: str
    analyser: str
    data: tuple[str, ...]
    is_stale: bool = False  # its lists or the rules before it have changed since

    @property
    def confidence(self) -> float | None:
        """Smoothed by Jeffreys's prior, so that 2 of 2 does not outrank 190 of 200."""
        return round((self.correct + 0.5) / (self.decisions + 1), 4) if self.decisions else None

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.correct, self.decisions)


Measures = dict[str, dict[str, Measure]]  # by analyser, then by rule


def confidence_path(source_name: str) -> Path:
    path = path_of(source_name)
    return path.with_name(f"{path.name.removesuffix('.rules')}.confidence.yaml")


@lru_cache(maxsize=16)
def parse_measures(file: str, text: str) -> Measures:
    document = YamlFile(file, text, InputError)
    top = document.mapping(document.root, "a version and analysers")
    document.check_version(top.get("version"), FORMAT_VERSION)
    measures: Measures = {}
    for analyser, section in document.mapping(top.get("analysers"), "analysers").items():
        parts = document.mapping(section, "data and rules")
        corpora = document.sequence(parts["data"], "corpora") if "data" in parts else []
        data = tuple(document.scalar(corpus, "a corpus") for corpus in corpora)
        measures[analyser] = {
            rule: _measure(document, node, analyser, data)
            for rule, node in document.mapping(parts.get("rules"), "rules").items()
        }
    return measures


def _measure(document: YamlFile, node: yaml.Node, analyser: str, data: tuple[str, ...]) -> Measure:
    fields = document.mapping(node, "a rule's counts")
    if missing := [name for name in (*_COUNTS, *_HASHES) if name not in fields]:
        raise document.error(node, f"'{missing[0]}' is missing; delete this file and run `ruleit calibrate`")
    correct, decisions, kind_correct, kind_decisions = (document.number(fields[name], name) for name in _COUNTS)
    rule_hash, context_hash = (document.scalar(fields[name], name) for name in _HASHES)
    if correct > decisions:
        raise document.error(node, "there are more correct decisions than decisions")
    return Measure(correct, decisions, kind_correct, kind_decisions, rule_hash, context_hash, analyser, data)


def format_measures(measures: Measures) -> str:
    def entry(measure: Measure) -> dict[str, object]:
        shown = {"confidence": measure.confidence, "interval": [round(end, 3) for end in measure.interval]}
        return shown | {name: getattr(measure, name) for name in (*_COUNTS, *_HASHES)}

    class OneLine(dict[str, object]):
        """A rule's entry, on a line of its own."""

    class Dumper(yaml.SafeDumper):
        pass

    Dumper.add_representer(OneLine, lambda dumper, data: dumper.represent_mapping("tag:yaml.org,2002:map", data, True))
    analysers = {
        analyser: {
            "data": sorted({corpus for measure in rules.values() for corpus in measure.data}),
            "rules": {rule: OneLine(entry(measure)) for rule, measure in rules.items()},
        }
        for analyser, rules in sorted(measures.items())
    }
    content = {"version": FORMAT_VERSION, "analysers": analysers}
    body = yaml.dump(content, Dumper=Dumper, sort_keys=False, width=400, default_flow_style=None, allow_unicode=True)
    return f"# Measured by `ruleit calibrate`. Confidence and interval follow from the counts.\n{body}"


@dataclass(frozen=True)
class Confidences:
    """The texts of a rule set's confidence files, by the rule file that each stands beside."""

    texts: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def beside(cls, sources: Sources) -> "Confidences":
        # A file comes after those it uses, and its own figures for their rules are the better ones.
        names = [source.name for source in reversed(sources.files) if not source.is_word_lists]
        return cls({name: read_text(path) for name in names if (path := confidence_path(name)).is_file()})

    def measures(self, rule_set: RuleSet, analyser: Analyser) -> dict[str, Measure]:
        """The figure that each measured rule has under the analyser, or under the nearest measured one."""
        files = [parse_measures(str(confidence_path(name)), text) for name, text in self.texts.items()]
        nearest: Sequence[str] = [analyser.name, analyser.measured_as, EMBEDDED, SPACY_ENGLISH, WORDS]
        ranked = dict.fromkeys([*nearest, *(name for file in files for name in file)])
        tables = [file[name] for name in ranked for file in files if name in file]
        found = {}
        for rule in rule_set.rules:
            candidates = (table[rule.name] for table in tables if rule.name in table)
            if measure := next((m for m in candidates if m.rule_hash == rule.text_hash and m.decisions), None):
                found[rule.name] = replace(measure, is_stale=measure.context_hash != rule_set.context_hashes[rule.name])
        return found
