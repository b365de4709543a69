import random

import pytest
from naive import HEADER, RuleMaker, random_occurrences

from ruleit import Classifier
from ruleit.analysis.occurrence import WINDOW
from ruleit.engine import solver
from ruleit.engine.batch import Batch
from ruleit.engine.query import TARGET
from ruleit.language.compiler import load_rules


def random_case(seed, write):
    chance = random.Random(seed)
    rules = [RuleMaker(chance).rule() for _ in range(25)]
    text = HEADER + "".join(f"rule r{number}: prop\n{rule.text}\n" for number, rule in enumerate(rules))
    occurrences = [each for _ in range(12) for each in random_occurrences(chance)]
    return rules, load_rules(write("random.rules", text)), occurrences


@pytest.mark.parametrize("seed", range(12))
def test_the_engine_agrees_with_a_naive_matcher(seed, write):
    rules, rule_set, occurrences = random_case(seed, write)
    batch = Batch(occurrences, rule_set.lexicon)
    outcomes = set()
    for naive, rule in zip(rules, rule_set.rules, strict=True):
        expected = [number for number, occurrence in enumerate(occurrences) if naive.run(occurrence)]
        assert batch.owners(rule.matches(batch, batch.targets)) == expected, naive.text
        outcomes.add(bool(expected))
    assert outcomes == {True, False}


def test_the_random_rules_have_cycles_among_them(write):
    queries = [query for seed in range(4) for rule in random_case(seed, write)[1].rules for query in rule.queries]
    assert sum(solver.pinnings(query) > 0 for query in queries) >= 10


@pytest.mark.parametrize("seed", range(5))
def test_a_witness_is_one_slot_for_each_variable_and_satisfies_the_rule(seed, write):
    _, rule_set, occurrences = random_case(seed, write)
    batch = Batch(occurrences, rule_set.lexicon)
    for query in (query for rule in rule_set.rules for query in rule.queries):
        if matched := solver.matches(query, batch, batch.targets):
            bound = solver.witness(query, batch, {TARGET: matched}, query.variables)
            assert all(batch.owners(slots) == batch.owners(matched) for slots in bound.values())
            assert solver.holds(query, batch, bound) == matched


def labels(write, rule, text):
    rules = write("one.rules", f"rule one: prop\n  match {rule}\n")
    return [each.label for each in Classifier(rules, "words", fallback=False)(text)]


def test_three_wide_gaps_on_a_long_sentence(write):
    rule = 'IT ...(0-25) "a" ...(0-25) "a" ...(0-25) "end"'
    assert labels(write, rule, "it " + "a " * 199) == ["unknown"]
    assert labels(write, rule, "it " + "a " * 77 + "end") == ["pleonastic"]
    assert labels(write, rule, "it " + "a " * 78 + "end") == ["unknown"]


def test_nested_stars_do_not_backtrack(write):
    assert labels(write, 'IT (("a"* "a"?)* "a"*)* "end"', "it " + "a " * 90) == ["unknown"]


def test_a_rule_sees_as_far_as_the_window_and_its_edge_is_not_the_end(write):
    assert labels(write, 'IT ... "end"', "it " + "a " * (WINDOW - 1) + "end") == ["pleonastic"]
    assert labels(write, 'IT ... "end"', "it " + "a " * WINDOW + "end") == ["unknown"]
    assert labels(write, 'IT "a"* $', "it " + "a " * (WINDOW + 1)) == ["unknown"]


def test_no_match_crosses_a_sentence_or_borrows_from_another_target(write):
    assert labels(write, 'IT ... "end"', "Take it. The end.") == ["unknown"]
    assert labels(write, '"see" IT "go"', "See it stop and watch it go.") == ["unknown", "unknown"]
