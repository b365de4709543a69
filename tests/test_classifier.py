"""The Python interface."""

import json
import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from pathlib import Path

import pytest
from test_english import CASES

from ruleit import Classifier, ModelError, RuleitError
from ruleit.analysis import passages, pipeline
from ruleit.classifier import passages_of

TEXTS = [marked.replace("[", "").replace("]", "") for marked, _, _ in CASES] + [
    "",
    "Nothing to find.",
    "It was a big red thing that nobody, to be frank, had asked for, and it was going nowhere.",
    "I wonder whether it would have been the same for us if it had gone the other way.",
    "Was it the key you wanted, or is it something else, like a map?",
]


def test_the_main_job(classifier):
    text = "It is raining, so take the coat and wear it."
    first, second = classifier(text)
    assert (first.start, first.end, first.text, first.label, first.kind) == (0, 2, "It", "pleonastic", "prop")
    assert (second.start, second.label, second.source, second.sentence) == (41, "referential", "rule", text)


def test_a_list_of_tokens_gives_token_numbers(classifier):
    found = classifier(["Oh", ",", "it", "'s", "raining", ";", "close", "it", "."])
    assert [(each.token, each.label) for each in found] == [(2, "pleonastic"), (7, "referential")]


def test_pipe_is_lazy(classifier):
    read = count()
    endless = (f"It is raining {next(read)}." for _ in count())
    assert len(list(islice(classifier.pipe(endless, batch_size=4), 5))) == 5
    assert next(read) == 8


@pytest.mark.parametrize("analyser", ["embedded", "words"])
def test_batch_size_changes_nothing(analyser, monkeypatch):
    classifier = Classifier(analyser=analyser)
    one_by_one = [classifier(text) for text in TEXTS]
    assert {each.source for found in one_by_one for each in found} == {"rule", "fallback"}
    for batch_size in (1, 3, 1000):
        assert list(classifier.pipe(TEXTS, batch_size)) == one_by_one
    monkeypatch.setattr("ruleit.cascade.BATCH_OCCURRENCES", 4)
    monkeypatch.setattr(passages, "BATCH_CHARACTERS", 200)
    assert list(classifier.pipe(TEXTS)) == one_by_one


def test_lazy_and_eager_analysis_agree(classifier):
    def occurrences():
        return [each for text in TEXTS for each in passages_of(text)[0].occurrences(classifier.rule_set.candidates)]

    lazy, eager = occurrences(), occurrences()
    classifier.analyser.annotate(eager, classifier.analyser.layers)
    assert classifier.verdicts(lazy) == classifier.verdicts(eager)
    assert 0 < sum(each.parse is not None for each in lazy) < len(lazy) / 2


@pytest.mark.parametrize("jobs", [2, 3])
def test_any_number_of_jobs_gives_the_same_output(cli, write, monkeypatch, jobs):
    monkeypatch.setattr(passages, "BATCH_CHARACTERS", 300)
    corpus = write("texts.jsonl", "".join(json.dumps({"text": text}) + "\n" for text in TEXTS))
    alone = cli("classify", corpus, "--format", "jsonl")
    assert alone.out.count("\n") > len(CASES)
    assert cli("classify", corpus, "--format", "jsonl", "--jobs", jobs) == alone


def test_threads_can_share_a_classifier(classifier):
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(Classifier(), TEXTS * 4)) == list(classifier.pipe(TEXTS * 4))


def test_a_pickled_classifier_needs_no_rule_file(write):
    classifier = Classifier(write("mine.rules", 'rule mine: idiom\n  match "polish" IT\n'), "words")
    Path("mine.rules").unlink()
    assert pickle.loads(pickle.dumps(classifier))("Polish it.")[0].rule == "mine"
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(classifier, TEXTS) == list(classifier.pipe(TEXTS))


def test_reloading_the_parser_to_free_its_strings_changes_nothing(classifier, monkeypatch):
    from ruleit.analysis.embedded import shared_pipeline

    expected, before = list(classifier.pipe(TEXTS)), shared_pipeline().nlp
    monkeypatch.setattr(shared_pipeline(), "_most_strings", 0)
    monkeypatch.setattr(pipeline, "BATCH_SENTENCES", 2)
    assert list(classifier.pipe(TEXTS)) == expected
    assert shared_pipeline().nlp is not before


def test_curly_quotes_and_hard_wraps_read_as_clean_text(classifier):
    def said(text):
        return [(each.label, each.kind, each.confidence, each.rule) for each in classifier(text)]

    for text in TEXTS:
        assert said(text.replace("'", "’").replace(" ", "\r\n")) == said(text)


def modules_after(code):
    program = f"import sys, ruleit; {code}; print(*sys.modules)"
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()


def test_classifying_imports_only_what_it_needs():
    assert not {"spacy", "sklearn"} & set(modules_after(f"ruleit.Classifier(analyser='words')({TEXTS[-1]!r})"))
    assert "spacy" not in modules_after("ruleit.Classifier()('It is raining.')")
    assert {"spacy", "sklearn"} & set(modules_after(f"ruleit.Classifier()({TEXTS[-1]!r})")) == {"spacy"}


def test_below_the_minimum_confidence_the_label_is_unknown(classifier):
    careful = Classifier(min_confidence=0.95)
    found = [each for decisions in careful.pipe(TEXTS) for each in decisions]
    assert {each.label for each in found} == {"pleonastic", "referential", "unknown"}
    for each in found:
        assert (each.source, each.confidence) == ("none", None) if each.label == "unknown" else each.confidence >= 0.95


def test_bad_arguments_are_named(classifier):
    with pytest.raises(ModelError, match="unknown analyser 'nonesuch'"):
        Classifier(analyser="nonesuch")
    with pytest.raises(RuleitError, match="from 0 to 1"):
        Classifier(min_confidence=95)
    with pytest.raises(TypeError, match="not bytes"):
        classifier(b"It is.")
    with pytest.raises(TypeError, match="many texts"):
        classifier.pipe("It is.")


def test_explain_prints_the_rule_and_agrees_with_the_decisions(classifier):
    text = " ".join(TEXTS[:3] + TEXTS[-2:])
    explanations = classifier.explain(text)
    assert [each.decision.to_dict() | {"doc": None} for each in explanations] == [d.to_dict() for d in classifier(text)]
    assert explanations[0].deciding.name == explanations[0].decision.rule
    assert f"rules/english.rules:{explanations[0].deciding.line}" in str(explanations)
    assert all(each.features for each in explanations if each.decision.source == "fallback")


def test_explain_reads_a_file_with_its_own_trees(cli, write):
    tree = write("a.conllu", "1\tIt\tit\tPRON\tPRP\t_\t2\tobj\t_\t_\n2\tglows\tglow\tVERB\tVBZ\t_\t0\troot\t_\t_\n")
    rules = write("mine.rules", "rule mine: nominal\n  where IT is object of VERB\n")
    assert "'It' is object of 'glows'" in cli("explain", "--file", tree, "--rules", rules).out


def test_explain_can_show_antecedents_too(cli):
    assert 'refers to "the lamp"' in cli("explain", "Ann took the lamp and broke it.", "--resolve").out
