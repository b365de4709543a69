"""Gathers all that bears on a decision."""

from collections.abc import Iterable
from dataclasses import fields

from ruleit.analysis.occurrence import Occurrence
from ruleit.analysis.passages import Passage
from ruleit.cascade import Cascade
from ruleit.classifier import Classifier, decision_for
from ruleit.decision import FALLBACK, Decision
from ruleit.engine.batch import Batch
from ruleit.explanation.report import Arc, Explanation, Explanations, Figure, RuleTrace, Weighed
from ruleit.explanation.tracing import Witness
from ruleit.language.ruleset import Rule

FEATURES_SHOWN = 8


def explain(classifier: Classifier, passages: Iterable[Passage]) -> Explanations:
    explanations = Explanations()
    for passage in passages:
        occurrences = passage.occurrences(classifier.rule_set.candidates)
        for occurrence, verdict in zip(occurrences, classifier.verdicts(occurrences), strict=True):
            if verdict:
                cascade = classifier.cascade(classifier.analyser_of(occurrence))
                explanations.append(_explained(cascade, occurrence, decision_for(passage.doc, occurrence, verdict)))
    return explanations


def trace_of(rule: Rule, batch: Batch, cascade: Cascade) -> RuleTrace | None:
    """How the rule matched the batch's one occurrence, or was vetoed; None if it did neither."""
    veto = None
    if not (witness := Witness.nearest(rule.queries, batch)):
        if not (witness := Witness.nearest(rule.unvetoed, batch)):
            return None
        veto = witness.veto(rule.queries[rule.unvetoed.index(witness.query)])
    measure = cascade.measures.get(rule.name)
    figure = Figure(*[getattr(measure, field.name) for field in fields(Figure)]) if measure else None
    where = rule.place.file, rule.place.line
    return RuleTrace(
        rule.name,
        rule.label or "",
        rule.kind,
        *where,
        rule.source,
        figure,
        witness.lines(),
        witness.captures,
        witness.arcs(),
        veto,
    )


def _explained(cascade: Cascade, occurrence: Occurrence, decision: Decision) -> Explanation:
    cascade.annotate([occurrence])
    rules, layers, parse = cascade.rule_set.rules, cascade.analyser.layers, occurrence.parse
    with Batch([occurrence], cascade.rule_set.lexicon) as batch:
        traces = [trace for rule in rules if rule.needs <= layers and (trace := trace_of(rule, batch, cascade))]
    matched = [trace for trace in traces if not trace.veto]
    at = next((at for at, trace in enumerate(matched) if trace.name == decision.rule), len(matched))
    model = cascade.fallback if decision.source == FALLBACK else None
    reasons = model.reasons(occurrence)[:FEATURES_SHOWN] if model else []
    return Explanation(
        decision,
        cascade.analyser.name,
        occurrence.words,
        occurrence.index,
        [token.pos for token in parse.tokens] if parse else [],
        [Arc(*edge) for edge in parse.edges if edge.dependent != edge.head] if parse else [],
        matched[at] if at < len(matched) else None,
        matched[:at],
        matched[at + 1 :],
        [trace for trace in traces if trace.veto],
        [rule.name for rule in rules if not rule.needs <= layers],
        model.learner if model else None,
        [Weighed(text, round(weight, 3)) for text, weight in reasons],
    )
