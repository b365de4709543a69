import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ruleit.decision import Verdict
from ruleit.evaluation.changes import changes_between
from ruleit.evaluation.scores import Outcome
from ruleit.formats.labelled import Labelled

GOLD = [
    ("It is foggy.", "pleonastic", "prop"),
    ("The mirror is warm, so it is foggy.", "referential", "nominal"),
    ("It seems so.", "pleonastic", "impersonal"),
    ("Then \x1b[31m it is late.", "pleonastic", "prop"),
    ("Rinse it.", "referential", "nominal"),
]
OLD = """
rule seems: cleft
  match IT "seems"
rule rest: nominal
  match IT
"""
NEW = """
rule weather: prop
  match IT "is" ("foggy" | "late")
rule seems: impersonal
  match IT "seems"
rule rinse: nominal
  match "rinse" IT
rule rest: nominal
  match IT
rule tree: nominal
  where IT is object of verb:VERB
"""


@pytest.fixture
def evaluate(cli, write):
    def line(number, text, label, kind):
        start = text.lower().index("it")
        its = [{"start": start, "end": start + 2, "label": label, "kinds": [kind]}]
        return json.dumps({"id": f"d{number}", "text": text, "its": its}) + "\n"

    write("data.jsonl", "".join(line(number, *each) for number, each in enumerate(GOLD)))
    write("old.rules", OLD)
    write("new.rules", NEW)
    return lambda *words: cli(
        "evaluate", "data.jsonl", "--rules", "new.rules", "--analyser", "words", "--no-fallback", *words
    )


def docs(found, *groups):
    return [[each["doc"] for each in found[group]] for group in groups]


def test_against_sorts_the_changes(evaluate):
    found = json.loads(evaluate("--against", "old.rules", "--format", "json").out)["against"]
    assert docs(found, "fixed", "broken", "kind_fixed", "kind_broken") == [["d0", "d3"], ["d1"], ["d2"], []]
    [broken] = found["broken"]
    assert (broken["old_decision"]["rule"], broken["decision"]["rule"]) == ("rest", "weather")
    assert (found["old_scores"]["accuracy"], found["new_scores"]["accuracy"]) == (0.6, 0.8)
    assert found["otherwise_decided"] == 1


def test_against_in_the_terminal(evaluate):
    run = evaluate("--against", "old.rules")
    broken = run.out.partition("Broken (1)")[2]
    assert "so [it] is foggy." in broken
    assert "was  referential (nominal) by rest" in broken
    assert "now  pleonastic (prop) by weather" in broken
    assert "Against old.rules: 2 fixed, 1 broken." in run.out
    assert "\x1b" not in run.out
    assert run.status == 0


def test_a_copy_with_no_confidence_file_borrows_the_current_one(evaluate, cli, write):
    assert cli("calibrate", "data.jsonl", "--rules", "new.rules", "--analyser", "words").status == 0
    write("copy.rules", NEW)
    found = json.loads(evaluate("--against", "copy.rules", "--min-confidence", "0.6", "--format", "json").out)
    assert found["against"]["old_scores"] == found["against"]["new_scores"]
    assert found["against"]["old_scores"]["recall"] == 1


def test_rules_about_something_else_are_refused(evaluate, write):
    write("there.rules", 'target THERE = "there"\nlabel existential\nlabel locative\n')
    run = evaluate("--against", "there.rules")
    assert (run.status, run.out) == (2, "")
    assert "same target words and labels" in run.err


def test_the_old_rules_are_not_overwritten(evaluate):
    assert evaluate("--against", "old.rules", "-o", "old.rules").status == 2
    assert Path("old.rules").read_text() == OLD


def test_a_rules_matches(evaluate):
    found = json.loads(evaluate("--rule", "weather", "--format", "json").out)["rule"]
    assert docs(found, "right", "wrong", "not_reached") == [["d0", "d3"], ["d1"], []]
    found = json.loads(evaluate("--rule", "rest", "--format", "json").out)["rule"]
    assert [len(each) for each in docs(found, "right", "wrong", "not_reached")] == [0, 0, 5]


def test_a_concordance_lines_the_occurrences_up(evaluate):
    out = evaluate("--rule", "weather").out
    columns = [line.lower().index("[it]") for line in out.splitlines() if "[it]" in line.lower()]
    assert len(columns) == 3
    assert max(columns) - min(columns) <= 5  # each group has its own width
    assert columns[0] == columns[1]
    assert "weather: right in 2 of 3" in out
    assert "\x1b" not in out


def test_the_fallback_has_a_concordance(evaluate, cli):
    words = ["data.jsonl", "--rules", "few.rules", "--analyser", "words", "--rule", "fallback", "--format", "json"]
    Path("few.rules").write_text('rule copula: prop\n  match IT "is"\n')
    found = json.loads(cli("evaluate", *words).out)["rule"]
    assert {each["doc"] for each in found["right"] + found["wrong"]} == {"d2", "d4"}


@pytest.mark.parametrize(("name", "message"), [("wether", "did you mean 'weather'"), ("tree", "new.rules:10:6: ")])
def test_a_rule_that_cannot_be_listed(evaluate, name, message):
    run = evaluate("--rule", name)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


SAID = st.sampled_from(["pleonastic", "referential", "unknown"])


@given(st.lists(st.tuples(st.sampled_from(["pleonastic", "referential"]), SAID, SAID)))
def test_fixed_less_broken_is_the_gain_and_swapping_the_sides_swaps_them(rows):
    golds = [Labelled("d", "c", at, row[0], (), None, frozenset(), None) for at, row in enumerate(rows)]
    old, new = (
        [Outcome(gold, Verdict(row[side], None, None, "rule", "r")) for gold, row in zip(golds, rows, strict=True)]
        for side in (1, 2)
    )
    forth, back = (
        {group.name: [each.gold for each in group.entries] for group in changes_between(*sides, "", "").groups}
        for sides in ((old, new), (new, old))
    )
    assert len(forth["fixed"]) - len(forth["broken"]) == sum((g == n) - (g == o) for g, o, n in rows)
    assert (forth["fixed"], forth["broken"]) == (back["broken"], back["fixed"])
