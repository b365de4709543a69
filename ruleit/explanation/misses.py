"""Why a rule did not match, and which rules came nearest."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ruleit.engine.batch import Batch
from ruleit.engine.node import Node
from ruleit.engine.query import Query
from ruleit.explanation.repairs import FUNCTION_WORD, OTHER_TAG, Trial, repairs_for
from ruleit.explanation.report import MatchedLine, Miss
from ruleit.explanation.stops import Stop, evidence
from ruleit.explanation.tracing import shortened, wanted_lists, witness_of
from ruleit.language.ruleset import Rule, RuleSet

STOPPED, VETOED, MATCHED = "stopped", "vetoed", "matched"
SKIPPED, DISABLED, OUTRANKED, PASSED_OVER = "skipped", "disabled", "outranked", "passed over"
MISSES_SHOWN = 4
REPAIRS_SHOWN = 3
_LONGEST_PATTERN = 60
_AMPLE_EVIDENCE = 3
_WEIGHT_OF_DOUBT = 0.75


def miss_of(rule: Rule, status: str, reason: str) -> Miss:
    return Miss(rule.name, rule.label or "", rule.kind, rule.place.file, rule.place.line, status, reason)


def veto_reason(veto: MatchedLine, words: Sequence[str]) -> str:
    covered = " ".join(words[veto.elements[0].first : veto.elements[-1].last]) if veto.elements else ""
    because = f"'{covered}'" if covered else "; ".join(veto.facts)
    return f"`{veto.text}`" + (because and f": {because}")


def _furthest(queries: Sequence[Query], batch: Batch) -> Stop:
    return max((Stop(query, batch) for query in queries), key=lambda stop: stop.progress)


def _promise(trial: Trial) -> tuple[float, int]:
    """The rest of the match speaks for a repair. Of equals, the longer list is the likelier to lack a word."""
    return min(evidence(trial.query.constraints), _AMPLE_EVIDENCE) - _WEIGHT_OF_DOUBT * trial.doubt, trial.list_size


def _likeliest(trials: Sequence[Trial]) -> list[Trial]:
    """A tag is only a guess for a rare word, so it drops no repair."""
    allowed = max(min((trial.doubt for trial in trials), default=OTHER_TAG), OTHER_TAG)
    return sorted((trial for trial in trials if trial.doubt <= allowed), key=_promise, reverse=True)


def _stopped(rule: Rule, stop: Stop, trials: Sequence[Trial]) -> Miss:
    repairs = list(dict.fromkeys(trial.repair for trial in trials))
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
    return _stopped(rule, stop, _likeliest([t for t in trials if t.doubt < FUNCTION_WORD or t.repair.at == stop.token]))


def _half_way(rules: Sequence[Rule], batch: Batch) -> list[tuple[Rule, Stop]]:
    """The nearest first. Where a crowd of rules stops at one token, they only share their opening."""
    stops = [(rule, _furthest(rule.unvetoed, batch)) for rule in rules]
    started = [(rule, stop) for rule, stop in stops if stop.progress[0] > 0]
    crowds = Counter(stop.token for _, stop in started)
    near = [(rule, stop) for rule, stop in started if sum(stop.progress) >= 0 and crowds[stop.token] <= MISSES_SHOWN]
    return sorted(near, key=lambda pair: pair[1].progress, reverse=True)


def nearest_misses(rules: Sequence[Rule], deciding: Rule | None, batch: Batch, rule_set: RuleSet) -> list[Miss]:
    """Of rules that stopped short: those that one word would repair, then those that got half-way or more."""
    # A word that the deciding rule has in a list is no gap in the lists.
    known = {
        at
        for listed in (wanted_lists(Node(deciding.unvetoed)) if deciding else ())
        for at in batch.members(batch.sets[listed]).tolist()
    }
    repairable = {}
    for rule, trials in repairs_for(rules, batch.occurrences[0], rule_set).items():
        if plausible := [trial for trial in trials if trial.doubt < FUNCTION_WORD and trial.repair.at not in known]:
            repairable[rule] = _likeliest(plausible)
    ranked = sorted((r for r in rules if r in repairable), key=lambda r: _promise(repairable[r][0]), reverse=True)
    misses = []
    for rule in ranked[:MISSES_SHOWN]:
        repaired = rule.unvetoed[rule.queries.index(repairable[rule][0].query)]
        misses.append(_stopped(rule, Stop(repaired, batch), repairable[rule]))
    if len(misses) < MISSES_SHOWN:
        near = _half_way([rule for rule in rules if rule not in repairable], batch)
        misses += [_stopped(rule, stop, []) for rule, stop in near[: MISSES_SHOWN - len(misses)]]
    return misses
