"""The papers' systems as a user meets them: trained by name, saved, and run."""

import io
import json
import subprocess
import sys
import zipfile
from functools import cache

import pytest
from paper_data import corpus, document

from ruleit import Classifier
from ruleit.analysis.analysers import load_analyser
from ruleit.analysis.passages import text_passages
from ruleit.errors import ModelError
from ruleit.evaluation.examples import run_examples
from ruleit.formats.labelled import read_labelled
from ruleit.language.compiler import load_rules
from ruleit.learning.storage import FORMAT_VERSION, model_from_bytes, model_to_bytes
from ruleit.learning.systems import SYSTEMS, Trainer
from ruleit.literature.unlabelled import by_position

PAPERS = [name for name, system in SYSTEMS.items() if system.rules]
RULE_SETS = ["wood", "evans", "weissenbacher", "veselovska", "veselovska_gold", "paice_husk", "lappin_leass"]
PLAIN = [
    text
    for word in ("hard", "wise", "fine", "good")
    for text in (f"It is {word} to go. We ran. We sat. We left.", f"We found a {word} pen. Then we lost it.")
]
NEW = "It is useful to sleep. He took the vase and sold it."


def passages(texts):
    return [passage for text in texts for passage in text_passages(None, [text])]


@cache
def trainer_of(name, *texts):
    unlabelled = passages(texts or PLAIN) if SYSTEMS[name].reads_unlabelled else []
    return Trainer.of(name, load_analyser("embedded"), passages=unlabelled)


def occurrences_in(text):
    found = [each for passage in passages([text]) for each in passage.occurrences(frozenset({"it"}))]
    load_analyser("embedded").annotate(found, load_analyser("embedded").layers)
    return found


def row_of(name, text, *texts):
    return set(trainer_of(name, *texts).features.rows(occurrences_in(text))[0])


@pytest.fixture
def data(write):
    return write("data.jsonl", corpus())


@pytest.mark.parametrize("name", PAPERS)
def test_a_system_learns_and_decides_the_same_after_loading(name, data, write):
    trainer = trainer_of(name)
    labelled = read_labelled([data], trainer.features.rule_set)
    model = trainer.fit(trainer.look_at(labelled))
    content = model_to_bytes(model)
    occurrences = [*occurrences_in(NEW + " Is it? It seems that we won."), *(each.occurrence for each in labelled)]
    assert model_from_bytes(content, name).predict(occurrences) == model.predict(occurrences)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        assert json.loads(archive.read("model.json"))["version"] == FORMAT_VERSION
    alone = Classifier("none", model=write("saved.model", content))
    assert [(each.label, each.source) for each in alone(NEW)] == [
        ("pleonastic", "fallback"),
        ("referential", "fallback"),
    ]
    assert all(each.learner == name and each.features for each in alone.explain(NEW))


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_paper_s_rules_and_features_pass_their_examples(name):
    rule_set = load_rules(name)
    assert [each.example.text for each in run_examples(rule_set, load_analyser("embedded")) if each.is_failure] == []
    for each in [*rule_set.rules, *rule_set.features]:
        assert {example.should_match for example in each.examples} == {True, False}


@pytest.mark.parametrize("name", ["paice_husk", "lappin_leass"])
def test_the_oldest_rule_sets_read_words_alone(name):
    assert not any(rule.needs for rule in load_rules(name).rules)


@pytest.mark.parametrize(("between", "label"), [(25, "pleonastic"), (26, "referential")])
def test_paice_and_husk_allow_25_words_before_the_delimiter(between, label):
    assert Classifier("paice_husk", "words")(f"It is {'very ' * (between - 2)}odd that he left.")[0].label == label


def test_wood_s_features():
    assert row_of("wood-part", "We sat down. Now it is clear that we have lost.") >= {
        "position_word_number#=1",
        "position_in_paragraph#=5",
        "position_previous_word=now",
        "relation=ncsubj",
        "subj_verb=be",
        "subj_verb.infl=VBZ",
        "subj_verb_xcomp=clear",
        "it_is_adj_that_s",
        "it_is_adj_that_s.adj=clear",
        "it_is_stkadj_that_s",
    }


def test_passive_inversion_swaps_only_a_passive_s_side():
    assert "subj_verb=sell" in row_of("wood-part", "It was sold.")
    assert "non_subj_verb=sell" in row_of("wood-part-inverted", "It was sold.")
    assert row_of("wood-part-inverted", "We sold it.") == row_of("wood-part", "We sold it.")


def test_evans_has_35_features():
    row = row_of(
        "evans",
        "I saw a cup. When the cup fell on the floor, it was clear the man who is trying to sit on the mat knew "
        "that we left.",
    )
    assert len({fact.partition("=")[0] for fact in row} | {"after_preposition"}) == 35
    assert row >= {"word_number#=8", "nouns_before#=2", "previous_verb=fall", "to_adjective#=2", "tag_1_after=VBD"}


def test_evans_decides_among_seven_classes(cli, write):
    extra = "".join(document(f"i{n}", "We made [it] to the top.", "pleonastic", ["idiom"]) for n in range(3))
    cli("train", write("data.jsonl", corpus() + extra), "--learner", "evans", "--set", "k=1", "-o", "evans.model")
    decisions = Classifier("none", model="evans.model")(NEW + " We made it to the top.")
    assert [(each.label, each.kind) for each in decisions] == [
        ("pleonastic", None),
        ("referential", "nominal"),
        ("pleonastic", "idiom"),
    ]


@pytest.mark.parametrize(
    ("text", "present", "absent"),
    [
        ("It is believed that he left.", {"lappin_rules", "unknown_words=0", "start_abstract", "length#=3"}, set()),
        ("It is now widely believed that he left.", {"lappin_rules", "paice_rules", "delimiter=that"}, set()),
        (
            "It is believed by all the other staff that he left.",
            {"paice_rules", "unknown_words=more"},
            {"lappin_rules"},
        ),
        ("We all looked at it so that he left.", {"previous_word_is_preposition"}, {"paice_rules", "start_sentence"}),
    ],
)
def test_weissenbacher_s_attributes(text, present, absent):
    row = row_of("weissenbacher-network", text)
    assert row >= present
    assert row.isdisjoint(absent)


def test_substitution_counts_see_through_agreement():
    text = "It seems so. They seem odd. They seem so. It is late. They are late. They were late."
    counts = trainer_of("nada", text).features.counts
    assert (counts["_ seem"], counts["_ seem so"], counts["_ be late"]) == ((1, 2), (1, 1), (1, 2))
    assert {"log it 0_1=1", "log they 0_1=2", "log it/they 0_1=-1"} <= row_of("nada", "It was red.", text)


def test_the_binarisations_differ_on_topic(cli, write):
    extra = "".join(document(f"t{n}", "Stop if [it] hurts.", "referential", ["topic"]) for n in range(12))
    common = write("data.jsonl", corpus() + extra), "--unlabelled", write("plain.txt", NEW), "--analyser", "words"
    for learner, label in (("nada", "referential"), ("nada-nonanaphoric", "pleonastic")):
        assert cli("train", *common, "--learner", learner, "-o", "m.model").status == 0
        assert Classifier("none", "words", model="m.model")("Stop if it hurts.")[0].label == label


def test_the_initial_heuristic_labels_only_a_document_s_ends():
    text = '"It is late." So it goes. We ran.\n\nIt fell. We saw it. We sat. We left it.'

    def labels(in_paragraphs):
        found = by_position(passages([text]), frozenset({"it"}), in_paragraphs)
        return [(each.sentence[:7], is_first) for each, is_first in found]

    assert labels(False) == [('"It is ', True), ("We saw ", False), ("We left", False)]
    assert labels(True)[1:3] == [("So it g", False), ("It fell", True)]


def test_a_model_keeps_its_own_rules_and_runs_behind_others(cli, data, write, tmp_path):
    write("mine.rules", 'use "wood"\nfeature says_rest\n  match IT ... "rest"\n')
    assert cli("train", data, "--learner", "wood-part", "--rules", "mine.rules", "-o", "m.model").status == 0
    (tmp_path / "mine.rules").unlink()
    write("front.rules", 'rule sold: idiom\n  match "sold" IT\n')
    behind = Classifier("front.rules", model="m.model")
    assert "says_rest" in [each.name for each in behind.model.features.rule_set.features]
    assert [(each.label, each.source) for each in behind(NEW)] == [("pleonastic", "fallback"), ("pleonastic", "rule")]


def test_a_saved_model_runs_without_scikit_learn(cli, data):
    cli("train", data, "--learner", "wood-cascade", "-o", "m.model")
    code = (
        "import sys, ruleit; ruleit.Classifier('none', model='m.model')('It is.'); sys.exit('sklearn' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": FORMAT_VERSION + 1}, "newer ruleit"),
        ({"predictor": {"name": "os.system", "state": {}}}, "damaged"),
        ({"class": "Popen"}, "damaged"),
        ({"kinds": ["unheard of", "nor this"]}, "damaged"),
    ],
)
def test_a_changed_model_is_refused(change, message, data):
    trainer = trainer_of("wood-part")
    content = model_to_bytes(trainer.fit(trainer.look_at(read_labelled([data], trainer.features.rule_set))))
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(changed := io.BytesIO(), "w") as new:
        for name in old.namelist():
            member = old.read(name)
            new.writestr(name, json.dumps(json.loads(member) | change) if name == "model.json" else member)
    with pytest.raises(ModelError, match=message):
        model_from_bytes(changed.getvalue(), "m.model")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--learner wood-prt", "did you mean 'wood-part'"),
        ("--learner nada", "--unlabelled PATH"),
        ("--learner evans --unlabelled plain.txt", "leave out --unlabelled"),
        ("--learner evans --analyser words", "choose an analyser that parses"),
        ("--learner evans --set k=0", "whole number from 1"),
        ("--learner evans --set k=nan", "whole number from 1"),
        ("--learner evans --set depth=3", "it has k"),
        ("--learner evans --set k", "as in k=3"),
        ("--learner wood-initial --unlabelled plain.txt", "opens a document"),
        ("--learner wood-bootstrap --unlabelled plain.txt", "no 'it'"),
        ("--learner nada --unlabelled plain.txt -o plain.txt", "overwrite its own input"),
    ],
)
def test_bad_usage_of_train_writes_nothing(words, message, cli, data, write, tmp_path):
    write("plain.txt", "Nothing here.")
    run = cli("train", data, "-o", "m.model", *words.split())
    assert (run.status, message in run.err) == (2, True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data.jsonl", "plain.txt"]
