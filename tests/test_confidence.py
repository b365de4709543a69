"""Measuring rules: `calibrate`, staleness, and the figures of `evaluate`."""

import json
from pathlib import Path

import pytest
import yaml

from ruleit import Classifier
from ruleit.confidence import Measure, wilson_interval

RULES = 'list WET = "wet"\nrule wet: prop\n  match IT BE WET\nrule any_be: nominal\n  match IT BE\n'


def labelled(rows, **fields):
    records = ({"text": text, "its": [{"start": 0, "end": 2, "label": label}]} | fields for text, label in rows)
    return "".join(json.dumps(record) + "\n" for record in records)


ROWS = [("It is wet.", "pleonastic")] * 3 + [("It is wet.", "referential"), ("It is red.", "referential")]


@pytest.fixture
def calibrated(cli, write):
    write("data.jsonl", labelled(ROWS))
    assert cli("calibrate", "data.jsonl", "--rules", write("mine.rules", RULES), "--analyser", "words").status == 0


def measures(analyser="words"):
    return Classifier("mine.rules", analyser).cascade().measures


def test_the_wilson_interval_matches_published_values():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_two_of_two_does_not_outrank_190_of_200():
    few, many = (Measure(correct, total, 0, 0, "", "", "", ()).confidence for correct, total in [(2, 2), (190, 200)])
    assert few < many


def test_a_rule_is_counted_on_what_reaches_it(calibrated):
    stored = yaml.safe_load(Path("mine.confidence.yaml").read_text())["analysers"]["words"]
    assert {name: (each["correct"], each["decisions"]) for name, each in stored["rules"].items()} == {
        "wet": (3, 4),
        "any_be": (1, 1),
    }
    assert Classifier("mine.rules", "words")("It is wet.")[0].confidence == 3.5 / 5


def test_another_analyser_borrows_figures_until_it_has_its_own(calibrated, cli, write):
    assert measures("embedded")["wet"].analyser == "words"
    cli("calibrate", write("more.jsonl", labelled(ROWS * 2)), "--rules", "mine.rules")
    assert (measures("embedded")["wet"].decisions, measures("words")["wet"].decisions) == (8, 4)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("  match IT BE WET", '  match  IT  BE WET  # tidied\n  yes "[It] is wet."', {"wet": False, "any_be": False}),
        ('"wet"', '"wet", "damp"', {"wet": True, "any_be": True}),
        ("IT BE WET", "IT BE HEDGE? WET", {"any_be": True}),
        ("any_be: nominal", "any_be: clausal", {"wet": False}),
    ],
)
def test_an_edit_leaves_a_figure_fresh_or_stale_or_gone(calibrated, write, old, new, expected):
    write("mine.rules", RULES.replace(old, new))
    assert {name: measure.is_stale for name, measure in measures().items()} == expected


def test_a_rule_below_the_minimum_passes_the_occurrence_on(calibrated):
    [decision] = Classifier("mine.rules", "words", 0.72)("It is wet.")
    assert (decision.rule, decision.confidence) == ("any_be", 0.75)


def test_a_kind_is_not_counted_where_the_corpus_does_not_mark_it(cli, write):
    data = write("data.jsonl", labelled(ROWS) + labelled([("It is wet.", "referential")] * 9, unmarked=["prop"]))
    cli("calibrate", data, "--rules", write("mine.rules", RULES), "--analyser", "words")
    assert measures()["wet"].decisions == 4


def test_a_users_file_inherits_the_figures_of_the_rules_it_uses(write, classifier):
    rules = write("mine.rules", 'use "english"\n')
    assert Classifier(rules)("It is raining.") == classifier("It is raining.")


def test_evaluate_gives_figures_worked_out_by_hand(calibrated, cli, write):
    other = write("other.jsonl", labelled([("It rains.", "pleonastic"), ("It is late.", "pleonastic")]))
    words = ["evaluate", "data.jsonl", other, "--rules", "mine.rules", "--analyser", "words", "--no-fallback"]
    report = json.loads(cli(*words, "--format", "json").out)
    assert list(report["by_corpus"]) == ["data", "other", "pooled"]
    assert report["by_corpus"]["pooled"] == pytest.approx(
        {"occurrences": 7, "positives": 5, "precision": 3 / 4, "recall": 3 / 5, "f1": 6 / 9, "accuracy": 4 / 7}
    )
    assert report["calibration_error"] == pytest.approx(abs(4 * 0.7 + 2 * 0.75 - 4) / 6)
    assert "66.7" in cli(*words).out
