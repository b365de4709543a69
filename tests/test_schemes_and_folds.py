import json

import pytest
from paper_data import corpus, document

from ruleit.learning.systems import Trainer

RULES = """
rule a: cleft
  match IT "a"
rule b: idiom
  match IT "b"
rule c: topic
  match IT "c"
rule d: referential
  match IT "d"
"""
CASES = [
    ("[It] a", "pleonastic", ["extraposition"]),
    ("[It] b", "pleonastic", ["prop"]),
    ("[It] c", "referential", ["topic"]),
    ("[It] d", "referential", ["nominal"]),
    ("[It] d", "referential", ["clausal"]),
    ("[It] a", "referential", []),
    ("[It] e", "pleonastic", ["cleft"]),
]


@pytest.fixture
def evaluate(cli, write):
    data = write("cases.jsonl", "".join(document(str(number), *case) for number, case in enumerate(CASES)))
    options = "--rules", write("my.rules", RULES), "--no-fallback", "--analyser", "words"
    return lambda *words: cli("evaluate", data, *options, *words)


@pytest.mark.parametrize(
    ("scheme", "right", "sure"), [("binary", 5, 7), ("evans", 3, 6), ("wood", 4, 7), ("pcedt", 5, 6)]
)
def test_a_scheme_scores_the_occurrences_that_have_one_class(scheme, right, sure, evaluate):
    scores = json.loads(evaluate("--scheme", scheme, "--format", "json").out)["scheme"]
    assert (scores["occurrences"], scores["accuracy"]) == (sure, right / sure)


def test_a_two_way_question_counts_every_occurrence_that_settles_it(evaluate):
    rows = json.loads(evaluate("--scheme", "pcedt", "--format", "json").out)["scheme"]["by_class"]
    figures = {name: (row["occurrences"], row["precision"], row["recall"]) for name, row in rows.items()}
    assert figures["PLEO"] == (7, 2 / 3, 2 / 3)
    assert figures["NON-ANAPH+PLEO"] == (6, 1, 3 / 4)


def test_a_scheme_regroups_the_confusion_table(evaluate):
    confusion = json.loads(evaluate("--scheme", "wood", "--format", "json").out)["kind_confusion"]
    assert confusion == {"ii+iii": {"ii+iii": 1, "none": 1}, "iv": {"v": 1}, "Y": {"Y": 3, "ii+iii": 1}}
    assert "Class right: 57.1 of the 7" in evaluate("--scheme", "wood").out


def test_a_scheme_needs_the_kinds_of_it(cli, write):
    rules = write("there.rules", 'target THERE = "there"\nlabel existential\nlabel locative\n')
    data = write("there.jsonl", document("a", "[There] is.", "existential"))
    run = cli("evaluate", data, "--rules", rules, "--scheme", "evans")
    assert (run.status, "declares other kinds" in run.err) == (2, True)


def test_folds_keep_documents_whole_and_score_no_model_s_label(cli, write, monkeypatch):
    text = "It is odd to go. We sold it."
    both = [{"start": 0, "end": 2, "label": "pleonastic"}, {"start": 25, "end": 27, "label": "referential"}]
    lines = "".join(json.dumps({"id": f"d{n}", "text": text, "its": both}) + "\n" for n in range(6))
    data = write("data.jsonl", lines + document("silver", "We sold [it].", "referential", probability=0.1))
    trained_on, fit = [], Trainer.fit
    monkeypatch.setattr(
        Trainer, "fit", lambda self, seen: trained_on.append([each.labelled.doc for each in seen]) or fit(self, seen)
    )
    run = cli("evaluate", data, "--rules", "none", "--folds", 3, "--learner", "wood-part", "--format", "json")
    pooled = json.loads(run.out)["by_corpus"]["pooled"]
    assert (pooled["occurrences"], pooled["accuracy"]) == (12, 1)
    assert [(len(docs), len(set(docs)), "silver" in docs) for docs in trained_on] == [(9, 5, True)] * 3
    assert [sum(f"d{n}" not in docs for docs in trained_on) for n in range(6)] == [1] * 6


def test_folds_cannot_recall_a_held_out_answer(cli, write):
    labels = ["pleonastic", "referential"]
    data = write("data.jsonl", "".join(document(f"d{n}", f"[It] w{n}.", labels[n // 2 % 2]) for n in range(16)))
    learner = "--learner", "wood-knn", "--set", "k=1"
    cli("train", data, *learner, "-o", "m.model")

    def accuracy(*words):
        report = json.loads(cli("evaluate", data, "--rules", "none", "--format", "json", *words).out)
        return report["by_corpus"]["pooled"]["accuracy"]

    assert accuracy("--model", "m.model") == 1
    assert accuracy("--folds", 2, *learner) < 0.8


def test_in_folds_the_rules_still_come_first(cli, write):
    rules = write("my.rules", 'rule sold: nominal\n  match "sold" IT\n')
    words = "--rules", rules, "--analyser", "words", "--folds", 2, "--format", "json"
    report = json.loads(cli("evaluate", write("data.jsonl", corpus()), *words).out)
    assert [(row["name"], row["decisions"]) for row in report["rules"]] == [("sold", 6), ("(fallback)", 36)]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--folds 1", "2 or more"),
        ("--folds 50", "the data has 42"),
        ("--folds 2 --no-fallback", "name it with --learner"),
        ("--learner evans", "go with --folds"),
    ],
)
def test_bad_usage_of_folds(words, message, cli, write):
    run = cli("evaluate", write("data.jsonl", corpus()), "--rules", "none", "--analyser", "words", *words.split())
    assert (run.status, message in run.err) == (2, True)
