"""The spaCy component, and Docs as input."""

import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from ruleit import Classifier, RuleError

TEXT = "It is raining,  so take the coat\nand wear it."
TREE_RULE = 'rule by_tree: idiom\n  where IT is object of "wear"\n'


def labels(doc):
    return [(token.i, token._.ruleit_label) for token in doc if token._.ruleit_label]


def blank(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("ruleit", config=config)
    return nlp


def run_python(program):
    Path("program.py").write_text(program)
    return subprocess.run([sys.executable, "program.py"], capture_output=True, text=True, check=True).stdout.strip()


def test_on_a_blank_pipeline_it_reads_the_words():
    doc = blank()(TEXT)
    assert labels(doc) == [(0, "pleonastic"), (12, "referential")]
    assert (doc[0]._.ruleit_kind, doc[0]._.ruleit_rule) == ("prop", "weather_verb")
    assert type(doc[0]._.ruleit_confidence) is float
    assert labels(blank()("")) == []


def test_it_uses_the_parse_that_a_doc_has(write):
    nlp = blank(rules=write("tree.rules", TREE_RULE), fallback=False)

    def decided(label):
        doc = Doc(nlp.vocab, words=["wear", " ", "it"], heads=[0, 0, 0], deps=["ROOT", "dep", label])
        return nlp(doc)[2]._.ruleit_rule

    assert (decided("dobj"), decided("obj"), decided("nsubj")) == ("by_tree", "by_tree", None)


def test_behind_a_real_parser(write, spacy_english):
    nlp = spacy.load(spacy_english)
    nlp.add_pipe("ruleit", config={"rules": write("tree.rules", f'use "english"\n{TREE_RULE}')})
    doc = nlp(f"Look.\n\n{TEXT}")
    assert [token._.ruleit_rule for token in doc if token._.ruleit_label] == ["weather_verb", "by_tree"]
    assert [doc.text[each.start : each.end] for each in Classifier()(doc)] == ["It", "it"]


def test_the_config_sets_the_minimum_confidence():
    assert labels(blank(min_confidence=1.0)(TEXT)) == [(0, "unknown"), (12, "unknown")]


def test_decisions_survive_a_docbin():
    nlp = blank()
    stored = DocBin(docs=[nlp(TEXT)], store_user_data=True).to_bytes()
    [doc] = DocBin().from_bytes(stored).get_docs(nlp.vocab)
    assert labels(doc) == labels(nlp(TEXT)) != []


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_two_processes_with_no_import_of_ruleit(method):
    program = f"""
import multiprocessing, spacy
if __name__ == "__main__":
    multiprocessing.set_start_method({method!r})
    nlp = spacy.blank("en")
    nlp.add_pipe("ruleit")
    print(*[doc[0]._.ruleit_label for doc in nlp.pipe([{TEXT!r}] * 4, n_process=2, batch_size=1)])
"""
    assert run_python(program).split() == ["pleonastic"] * 4


def test_a_saved_pipeline_outlives_its_rule_file(write):
    write("words.yaml", "WEAR:\n  inflect: verb\n  words: [wear]\n")
    blank(rules=write("mine.rules", 'use "words.yaml"\nrule mine: idiom\n  match WEAR IT\n')).to_disk("saved")
    Path("mine.rules").unlink()
    Path("words.yaml").unlink()
    assert run_python("import spacy; print(spacy.load('saved')('She wore it.')[2]._.ruleit_rule)") == "mine"


def test_a_pipeline_survives_bytes(write):
    saved = blank(rules=write("mine.rules", 'rule mine: idiom\n  match "wear" IT\n')).to_bytes()
    assert blank().from_bytes(saved)(TEXT)[12]._.ruleit_rule == "mine"


def test_a_missing_rule_file_is_named():
    with pytest.raises(RuleError, match=r"gone\.rules"):
        blank(rules="gone.rules")(TEXT)
