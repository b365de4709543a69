"""Gathers all that bears on a decision."""

from collections.abc import Iterable
from dataclasses import fields, replace
from itertools import takewhile

from ruleit.analysis.occurrence import Occurrence
from ruleit.analysis.passages import Passage
from ruleit.cascade import Cascade
from ruleit.classifier import Classifier, decision_for
from ruleit.confidence import Measure
from ruleit.decision import FALLBACK, Decision
from ruleit.engine.batch import Batch
from ruleit.errors import RuleitError, unknown
from ruleit.explanation import misses
from ruleit.explanation.report import Arc, Explanation, Explanations, Figure, Miss, RuleTrace, Weighed
from ruleit.explanation.tracing import witness_of
from ruleit.language import syntax
from ruleit.language.parser import parse
from ruleit.language.ruleset import Rule, RuleSet

FEATURES_SHOWN = 8


def explain(classifier: Classifier, passages: Iterable[Passage], why_not: str | None = None) -> Explanations:
    """With `why_not`, each explanation says how far that rule got, in place of the nearest misses."""
    asked = None if why_not is None else _named(why_not, classifier.rule_set)
    explanations = Explanations()
    for passage in passages:
        occurrences = passage.occurrences(classifier.rule_set.candidates)
        for occurrence, verdict in zip(occurrences, classifier.verdicts(occurrences), strict=True):
            if verdict:
                cascade = classifier.cascade(classifier.analyser_of(occurrence))
                decision = decision_for(passage.doc, occurrence, verdict)
                explanations.append(_explained(cascade, occurrence, decision, asked))
    return explanations


def _named(name: str, rule_set: RuleSet) -> Rule | Miss:
    """The rule or feature of that name; or if it is disabled, the answer itself."""
    known = {rule.name: rule for rule in (*rule_set.rules, *rule_set.features)}
    if name in known:
        return known[name]
    rule_files = [source for source in reversed(rule_set.sources.files) if not source.is_word_lists]
    for statement in (each for source in rule_files for each in parse(source.name, source.text)[0]):
        if isinstance(statement.node, syntax.Disable) and any(each.text == name for each in statement.node.names):
            place = statement.place(statement.node)
            return Miss(name, "", None, place.file, place.line, misses.DISABLED, "disabled by this line")
    raise RuleitError(unknown("rule", name, known))


def _why_not(rule: Rule, batch: Batch, cascade: Cascade, decision: Decision) -> Miss:
    if missing := rule.needs - cascade.analyser.layers:
        reason = f"skipped, as it needs {' and '.join(sorted(missing))}, which '{cascade.analyser.name}' does not give"
        return misses.miss_of(rule, misses.SKIPPED, reason)
    miss = misses.how_far(rule, batch, cascade.rule_set)
    if miss.status != misses.MATCHED:
        return miss
    if not rule.label:
        return replace(miss, reason="matched, but a feature decides nothing")
    if rule.name == decision.rule:
        return replace(miss, reason="matched, and decided")
    if not cascade.is_sure_enough(cascade.confidence_of(rule.name)):
        reason = "matched, but it is unmeasured or below the minimum confidence"
        return replace(miss, status=misses.PASSED_OVER, reason=reason)
    return replace(miss, status=misses.OUTRANKED, reason=f"matched, but {decision.rule} comes first")


def figure_of(measure: Measure | None) -> Figure | None:
    return Figure(*[getattr(measure, field.name) for field in fields(Figure)]) if measure else None


def trace_of(rule: Rule, batch: Batch, cascade: Cascade) -> RuleTrace | None:
    """How the rule matched the batch's one occurrence, or was vetoed; None if it did neither."""
    witness, veto = witness_of(rule, batch)
    if not witness:
        return None
    where = rule.place.file, rule.place.line
    return RuleTrace(
        rule.name,
        rule.label or "",
        rule.kind,
        *where,
        rule.source,
        figure_of(cascade.measures.get(rule.name)),
        witness.lines(),
        witness.captures,
        witness.arcs(),
        veto,
    )


def _explained(cascade: Cascade, occurrence: Occurrence, decision: Decision, asked: Rule | Miss | None) -> Explanation:
    cascade.annotate([occurrence])
    rules, layers, parsed = cascade.rule_set.rules, cascade.analyser.layers, occurrence.parse
    with Batch([occurrence], cascade.rule_set.lexicon) as batch:
        tried = {rule: trace_of(rule, batch, cascade) for rule in rules if rule.needs <= layers}
        if asked:
            nearest = [asked if isinstance(asked, Miss) else _why_not(asked, batch, cascade, decision)]
        else:
            # A rule after the deciding one would change nothing by matching.
            stopped = [rule for rule in takewhile(lambda rule: rule.name != decision.rule, tried) if not tried[rule]]
            deciding = next((rule for rule in tried if rule.name == decision.rule), None)
            nearest = misses.nearest_misses(stopped, deciding, batch, cascade.rule_set)
    traces = [trace for trace in tried.values() if trace]
    matched = [trace for trace in traces if not trace.veto]
    at = next((at for at, trace in enumerate(matched) if trace.name == decision.rule), len(matched))
    model = cascade.fallback if decision.source == FALLBACK else None
    reasons = model.reasons(occurrence)[:FEATURES_SHOWN] if model else []
    return Explanation(
        decision,
        cascade.analyser.name,
        occurrence.words,
        occurrence.index,
        [token.pos for token in parsed.tokens] if parsed else [],
        [Arc(*edge) for edge in parsed.edges if edge.dependent != edge.head] if parsed else [],
        matched[at] if at < len(matched) else None,
        matched[:at],
        matched[at + 1 :],
        [trace for trace in traces if trace.veto],
        [rule.name for rule in rules if not rule.needs <= layers],
        model.learner if model else None,
        [Weighed(text, round(weight, 3)) for text, weight in reasons],
        nearest,
        asked.name if asked else None,
    )
