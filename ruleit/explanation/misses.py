"""Why a rule did not match, and which rules came nearest."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ruleit.confidence import Measure
from ruleit.engine.batch import Batch
from ruleit.engine.query import Query
from ruleit.explanation.repairs import FAR_FETCHED, Trial, repairs_for
from ruleit.explanation.report import MatchedLine, Miss
from ruleit.explanation.stops import Stop, evidence
from ruleit.explanation.tracing import shortened, witness_of
from ruleit.language.ruleset import Rule, RuleSet

STOPPED, VETOED, MATCHED = "stopped", "vetoed", "matched"
SKIPPED, DISABLED, OUTRANKED, PASSED_OVER = "skipped", "disabled", "outranked", "passed over"
MISSES_SHOWN = 3
REPAIRS_SHOWN = 3
_LONGEST_PATTERN = 60
_AMPLE_EVIDENCE = 3  # beyond this, the rule that decides more often is the likelier one


def miss_of(rule: Rule, status: str, reason: str) -> Miss:
    return Miss(rule.name, rule.label or "", rule.kind, rule.place.file, rule.place.line, status, reason)


def veto_reason(veto: MatchedLine, words: Sequence[str]) -> str:
    covered = " ".join(words[veto.elements[0].first : veto.elements[-1].last]) if veto.elements else ""
    because = f"'{covered}'" if covered else "; ".join(veto.facts)
    return f"`{veto.text}`" + (because and f": {because}")


def _furthest(queries: Sequence[Query], batch: Batch) -> Stop:
    return max((Stop(query, batch) for query in queries), key=lambda stop: stop.progress)


def _likeliest(trials: Sequence[Trial]) -> list[Trial]:
    least = min((trial.doubt for trial in trials), default=0)
    return sorted((t for t in trials if t.doubt == least), key=lambda trial: -evidence(trial.query.constraints))


def _stopped(rule: Rule, stop: Stop, trials: Sequence[Trial]) -> Miss:
    repairs = sorted(dict.fromkeys(trial.repair for trial in trials), key=lambda repair: repair.at != stop.token)
    return replace(
        miss_of(rule, STOPPED, stop.reason(shortened(stop.stopped_by, _LONGEST_PATTERN))),
        lines=stop.witness.lines(),
        stopped_by=stop.stopped_by,
        stopped_at=stop.token,
        repairs=repairs[:REPAIRS_SHOWN],
    )


def how_far(rule: Rule, batch: Batch, rule_set: RuleSet) -> Miss:
    """What the rule by itself makes of the batch's one occurrence."""
    witness, veto = witness_of(rule, batch)
    if witness and veto:
        vetoed = miss_of(rule, VETOED, f"vetoed by {veto_reason(veto, batch.words)}")
        return replace(vetoed, lines=witness.lines(), stopped_by=veto.text)
    if witness:
        return replace(miss_of(rule, MATCHED, "matched"), lines=witness.lines())
    stop = _furthest(rule.unvetoed, batch)
    trials = repairs_for([rule], batch.occurrences[0], rule_set).get(rule, [])
    return _stopped(rule, stop, _likeliest([t for t in trials if t.doubt < FAR_FETCHED or t.repair.at == stop.token]))


def nearest_misses(
    rules: Sequence[Rule], batch: Batch, rule_set: RuleSet, measures: Mapping[str, Measure]
) -> list[Miss]:
    """Of rules that stopped short: those that one word would repair, then those that got half-way or more."""
    found = repairs_for(rules, batch.occurrences[0], rule_set)
    doubt = min([FAR_FETCHED - 1, *(trial.doubt for trials in found.values() for trial in trials)])
    repairable = {rule: best for rule, trials in found.items() if (best := _likeliest(trials))[0].doubt == doubt}

    def decisions(rule: Rule) -> int:
        return measures[rule.name].decisions if rule.name in measures else 0

    def promise(rule: Rule) -> tuple[float, int]:
        return min(evidence(repairable[rule][0].query.constraints), _AMPLE_EVIDENCE), decisions(rule)

    misses = []
    for rule in sorted([rule for rule in rules if rule in repairable], key=promise, reverse=True)[:MISSES_SHOWN]:
        repaired = rule.unvetoed[rule.queries.index(repairable[rule][0].query)]
        misses.append(_stopped(rule, Stop(repaired, batch), repairable[rule]))
    if len(misses) < MISSES_SHOWN:
        stops = {rule: _furthest(rule.unvetoed, batch) for rule in rules if rule not in repairable}
        near = [rule for rule, stop in stops.items() if stop.progress[0] > 0 and sum(stop.progress) >= 0]
        near.sort(key=lambda rule: (stops[rule].progress, decisions(rule)), reverse=True)
        misses += [_stopped(rule, stops[rule], []) for rule in near[: MISSES_SHOWN - len(misses)]]
    return misses
