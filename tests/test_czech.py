import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ruleit import Classifier, InputError
from ruleit.analysis.alignment import paired_verbs
from ruleit.analysis.analysers import load_analyser
from ruleit.evaluation.examples import run_examples
from ruleit.formats.conllu import FORM, read_sentences
from ruleit.language.compiler import load_rules

THIRD = "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"


def conllu(*sentences):
    """Each word is "form lemma UPOS head label". A verb is third person singular."""
    lines = []
    for sentence in sentences:
        for number, word in enumerate(sentence.split("; "), 1):
            form, lemma, pos, head, label = word.split()
            features = THIRD if pos == "VERB" else "_"
            lines.append("\t".join([str(number), form, lemma, pos, "_", features, head, label, "_", "_"]))
        lines.append("")
    return "\n".join(lines) + "\n"


READS = "Čte číst VERB 0 root; knihu kniha NOUN 1 obj"
RAINS = "Neprší pršet VERB 0 root"
SLEEPS = "Petr Petr PROPN 2 nsubj; spí spát VERB 0 root"
MISPARSED = "Opravuje opravovat VERB 0 root; stůl stůl NOUN 1 nsubj"
HE_MENDS = "He he PRON 2 nsubj; mends mend VERB 0 root; tables table NOUN 2 obj"
PETER_SLEEPS = "Peter Peter PROPN 2 nsubj; sleeps sleep VERB 0 root"


def decided(run, field="label"):
    assert run.status == 0, run.err
    return [(each["text"], each[field]) for each in map(json.loads, run.out.splitlines())]


@pytest.fixture
def classify(cli, write):
    def run(czech, english=None, *more, rules="czech"):
        parallel = [] if english is None else ["--parallel", write("en.conllu", english)]
        return cli("classify", write("cs.conllu", czech), "--rules", rules, "--format", "jsonl", *parallel, *more)

    return run


def test_every_example_runs_and_passes():
    rule_set = load_rules("czech")
    tried = run_examples(rule_set, load_analyser("embedded"))
    assert [each.example.text for each in tried if each.missing or each.is_failure] == []
    assert all({example.should_match for example in rule.examples} == {True, False} for rule in rule_set.rules)


def test_each_verb_gets_its_label(classify):
    run = classify(conllu(READS, RAINS, SLEEPS))
    assert decided(run) == [("Čte", "dropped"), ("Neprší", "null"), ("spí", "overt")]


def test_a_dropped_subject_is_anaphoric_once_it_has_something_to_refer_to(classify):
    assert decided(classify(conllu(READS)), "kind") == [("Čte", "isolated")]
    assert decided(classify(conllu(SLEEPS, READS)), "kind")[1] == ("Čte", "anaphoric")


def test_raw_text_is_refused(cli):
    run = cli("classify", "--rules", "czech", "--text", "Čte knihu.")
    assert run.status == 2
    assert "Universal Dependencies CoNLL-U" in run.err
    with pytest.raises(InputError, match="does not read raw text"):
        Classifier("czech")("Čte knihu.")


def test_the_english_side_corrects_a_parse(classify):
    czech, english = conllu(SLEEPS, MISPARSED), conllu(PETER_SLEEPS, HE_MENDS)
    assert decided(classify(czech)) == [("spí", "overt"), ("Opravuje", "overt")]
    assert decided(classify(czech, english)) == [("spí", "overt"), ("Opravuje", "dropped")]
    assert decided(classify(czech, english, "--jobs", "2")) == [("spí", "overt"), ("Opravuje", "dropped")]


@pytest.mark.parametrize(
    ("line", "matches"),
    [
        ('where V has aligned (ANY that has subject "he")', True),
        ('where V has aligned verb:ANY\n  match "he" verb "tables"', True),
        ("where V has aligned verb:ANY\n  unless verb has object", False),
        ('match V "stůl" $', True),
        ('match V ... "he"', False),
        ('where V is before "tables"', False),
        ('where "he" is subject of ANY', False),
        ('where "stůl" is subject of ANY', True),
    ],
)
def test_only_the_aligned_role_leads_into_the_translation(classify, write, line, matches):
    rules = (
        f"target V = VERB\nlabel hit\nlabel miss\nrule one: hit\n  {line}\nrule other: miss\n  where V has aligned\n"
    )
    run = classify(conllu(MISPARSED, MISPARSED), conllu(HE_MENDS, HE_MENDS), rules=write("own.rules", rules))
    assert decided(run) == [("Opravuje", "hit" if matches else "miss")] * 2


@pytest.mark.parametrize(
    ("english", "message"),
    [
        (conllu(HE_MENDS), "ends after 1 sentences"),
        (conllu(HE_MENDS, HE_MENDS, HE_MENDS), "en.conllu:9:1: the parallel text goes on"),
        ("# parallel_id = b\n" + conllu(HE_MENDS, HE_MENDS), "parallel_id b here, but a in the input"),
        (conllu("He he PRON _ _", HE_MENDS), "has no tree"),
    ],
)
def test_parallel_text_that_does_not_fit_is_refused(classify, english, message):
    run = classify("# parallel_id = a\n" + conllu(READS, READS), english)
    assert run.status == 2
    assert message in run.err


def test_parallel_text_is_never_overwritten(classify):
    assert "overwrite its own input" in classify(conllu(READS), conllu(HE_MENDS), "-o", "en.conllu").err


def pairs(one, other):
    sentences = [next(read_sentences(conllu(each).splitlines(), "test")) for each in (one, other)]
    words = [[word[FORM] for word in sentence.words] for sentence in sentences]
    found = paired_verbs(words[0], sentences[0].parse(), words[1], sentences[1].parse())
    return [(words[0][ours], words[1][theirs]) for ours, theirs in found]


def test_verbs_are_paired_by_their_clauses_when_the_order_differs():
    czech = "Robert Robert PROPN 2 nsubj; spí spát VERB 3 ccomp; říká říkat VERB 0 root"
    english = "She she PRON 2 nsubj; says say VERB 0 root; Robert Robert PROPN 4 nsubj; sleeps sleep VERB 2 ccomp"
    assert pairs(czech, english) == [("spí", "sleeps"), ("říká", "says")]


@given(st.lists(st.sampled_from(["conj", "ccomp", "advcl", "xcomp"]), max_size=8))
def test_a_sentence_pairs_with_itself_verb_for_verb(labels):
    sentence = "; ".join(["v0 v VERB 0 root", *(f"v{n} v VERB {n} {label}" for n, label in enumerate(labels, 1))])
    assert pairs(sentence, sentence) == [(f"v{n}", f"v{n}") for n in range(len(labels) + 1)]
