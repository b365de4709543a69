"""Checks a rule file: its errors, its examples and its lint. `check` and the language server both show the result."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from ruleit.analysis.analysers import Analyser
from ruleit.engine.batch import Batch
from ruleit.errors import RuleError, RuleitError, raise_together
from ruleit.evaluation.examples import Tried, run_examples
from ruleit.explanation.misses import how_far
from ruleit.files import read_text
from ruleit.language.compiler import compile_sources
from ruleit.language.parser import parse
from ruleit.language.ruleset import RuleSet
from ruleit.language.sources import gather, locate, path_of
from ruleit.workbench import lint
from ruleit.workbench.findings import FAILURE, Finding


@dataclass(frozen=True)
class Checked:
    tried: Sequence[Tried]
    findings: list[Finding]


def compiled(reference: str, unsaved: Mapping[str, str] | None = None) -> RuleSet:
    """As `load_rules`, but a `use` that fails does not hide the file's faults of syntax."""
    unsaved = unsaved or {}
    try:
        sources = gather(reference, unsaved)
    except RuleError as error:
        faults = []
        if error.place:
            with suppress(RuleitError):
                name = reference if reference in unsaved else locate(reference)
                faults = parse(name, unsaved[name] if name in unsaved else read_text(path_of(name)))[1]
        raise_together([error, *faults])
        raise
    return compile_sources(sources)


def _failure(tried: Tried, rule_set: RuleSet) -> Finding:
    rule, example, target = tried.rule, tried.example, rule_set.target
    verdict = "does not match its `yes` example" if example.should_match else "matches its `no` example"
    finding = Finding(FAILURE, "example", example.place(), f"{rule.name} {verdict}")
    if not tried.occurrence:
        return replace(finding, message=f"{finding.message}: the bracketed word cannot be the target {target.name}")
    is_target = target in tried.matching
    with Batch([tried.occurrence], rule_set.lexicon) as batch:
        miss = how_far(rule if is_target else target, batch, rule_set)
    cause = miss.reason if is_target else f"it is not the target {target.name}, which is {miss.reason}"
    message = f"{finding.message}: {cause}" if example.should_match else finding.message
    return replace(finding, message=message, trace=(miss, tried.occurrence))


def check(rule_set: RuleSet, analyser: Analyser, measured_with: Analyser | None = None) -> Checked:
    """The used rules' examples are run too, as an added word can break them."""
    tried = run_examples(rule_set, analyser)
    findings = [
        *(_failure(each, rule_set) for each in tried if each.is_failure),
        *lint.unused(rule_set),
        *lint.duplicate_entries(rule_set),
        *lint.without_examples(rule_set),
        *lint.idle_examples(rule_set, tried),
        *lint.shadowed(rule_set, tried),
        *lint.stale_confidence(rule_set, measured_with or analyser),
    ]
    return Checked(tried, findings)
