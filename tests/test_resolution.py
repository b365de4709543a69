import io
import json
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ruleit
from ruleit import Classifier, ModelError, RuleitError
from ruleit.analysis.passages import PASSAGE_CHARACTERS
from ruleit.resolution.display import show_candidates
from ruleit.resolution.knowledge import PRONOUNS
from ruleit.resolution.model import SHIPPED, shipped_model

RULES = """
rule weather: prop
  match IT "is" "raining"
rule other: nominal
  match IT
"""
METHODS = ["maxent", "postprocessed", "bayes", "self-trained", "hobbs"]


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    path = tmp_path_factory.mktemp("rules") / "small.rules"
    path.write_text(RULES)
    return Classifier(path)


@pytest.fixture(scope="module")
def resolver(small):
    return ruleit.Resolver(small)


def links(pronouns):
    return [(each.text, each.antecedent and each.antecedent.text) for each in pronouns]


def conllu(*sentences):
    """Each word is "form UPOS head label"."""
    lines = []
    for sentence in sentences:
        for number, word in enumerate(sentence.split("; "), 1):
            form, pos, head, label = word.split()
            lines.append("\t".join([str(number), form, form.lower(), pos, "_", "_", head, label, "_", "_"]))
        lines.append("")
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("method", METHODS)
def test_no_method_breaks_number_or_gender(small, method):
    text = "The woman gave her brother two books. He liked them."
    assert links(ruleit.Resolver(small, method)(text))[::2] == [("her", "The woman"), ("them", "two books")]
    assert links(ruleit.Resolver(small, method)("The king was asleep. She woke. They left.")) == [
        ("She", None),
        ("They", None),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The company raised its prices.", "The company"),
        ("The girl hurt herself.", "The girl"),
        ("Mary and John said that they were tired.", "Mary and John"),
        ("The man in the hat (a red one) lost his keys.", "The man in the hat (a red one)"),
        ("Mrs. Okafor met Peter. She was late.", "Mrs. Okafor"),
    ],
)
def test_the_antecedent_is_a_whole_phrase(resolver, text, expected):
    assert resolver(text)[-1].antecedent.text == expected


def test_a_pleonastic_it_has_no_antecedent_and_is_none(small, resolver):
    text = "Take the coat. It is raining. Wear it."
    assert links(resolver(text)) == [("It", None), ("it", "the coat")]
    assert [each.is_pleonastic for each in resolver(text)] == [True, False]
    assert links(ruleit.Resolver(small, prefilter=False)(text))[0] == ("It", "the coat")


def test_the_acronym_and_other_persons_get_no_line(resolver):
    assert resolver("I asked the IT team about you and us.") == []


def test_a_pronoun_looks_back_four_sentences_and_not_into_another_text(resolver):
    near, far = ("The girl sang. " + "The bells rang. " * gap + "She left." for gap in (3, 4))
    assert [links(each) for each in resolver.pipe([near, far, "", "The girl sang.", "She left."])] == [
        [("She", "The girl")],
        [("She", None)],
        [],
        [],
        [("She", None)],
    ]


def test_a_link_crosses_the_cut_between_passages(resolver):
    opening = "The girl sang her song. "
    text = (
        "Rain fell. " * ((PASSAGE_CHARACTERS - len(opening)) // 11) + opening + "Bells rang. She left. " + "Go. " * 1500
    )
    her, she = resolver(text)
    assert her.start < PASSAGE_CHARACTERS <= she.start
    assert she.antecedent.text in ("The girl", "her")
    assert text[she.antecedent.start : she.antecedent.end] == she.antecedent.text


def test_a_sentence_without_end_is_read_in_pieces(resolver):
    text = "the girl lost her hat and " * 120
    pronouns = resolver(text)
    assert [text[each.start : each.end] for each in pronouns] == ["her"] * 120
    assert all(each.antecedent for each in pronouns)


PIECES = [*PRONOUNS, "It", "IT", "its a", "the dog", "Ann", "and", "saw", "men", ".", ",", '"', "(", "\n\n", "🙂", "’s"]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(PIECES), max_size=25), st.sampled_from([" ", "  ", " *"]))
def test_offsets_are_right_and_antecedents_come_first(small, resolver, pieces, gap):
    text = gap.join(pieces)
    pronouns = resolver(text)
    assert [each.start for each in pronouns] == sorted({each.start for each in pronouns})
    assert [each.start for each in pronouns if each.text.lower() == "it"] == [each.start for each in small(text)]
    for each in pronouns:
        assert text[each.start : each.end] == each.text
        if found := each.antecedent:
            assert found.start <= found.head < found.end <= each.start
            assert text[found.start : found.end] == found.text


def test_explain_ranks_the_candidates(small, resolver):
    text = "The teacher met the doctor. He smiled. It is raining."
    he, it = resolver.explain(text)
    assert he.resolution == resolver(text)[0]
    assert he.candidates[0].antecedent == he.resolution.antecedent
    assert [each.antecedent.text for each in sorted(he.candidates, key=lambda each: each.hobbs_rank)] == [
        "The teacher",
        "the doctor",
    ]
    assert sum(each.probability for each in he.candidates) == pytest.approx(1, abs=0.01)
    assert it.candidates == []
    show_candidates(text, small, shown := io.StringIO())
    assert str(he) in shown.getvalue()
    assert "it is pleonastic" in shown.getvalue()


def test_a_parsed_doc_gives_its_own_tree(resolver):
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

    words, pos = ["Blorp", "lost", "his", "hat"], ["PROPN", "VERB", "PRON", "NOUN"]
    doc = Doc(Vocab(), words, pos=pos, heads=[1, 1, 3, 1], deps=["nsubj", "ROOT", "poss", "dobj"])
    assert links(resolver(doc)) == [("his", "Blorp")]


def test_a_resolver_can_be_pickled(resolver):
    assert links(pickle.loads(pickle.dumps(resolver))("Ann said she won.")) == [("she", "Ann")]


def test_the_command_writes_a_line_for_each_pronoun(cli, write):
    run = cli("resolve", "--rules", write("small.rules", RULES), "--text", "The old man lost his hat. It is raining.")
    antecedent = {"start": 0, "end": 11, "head": 8, "text": "The old man"}
    assert [json.loads(line) for line in run.out.splitlines()] == [
        {"doc": "text", "start": 17, "end": 20, "text": "his", "antecedent": antecedent},
        {"doc": "text", "start": 26, "end": 28, "text": "It", "antecedent": None},
    ]


def test_the_command_reads_trees_and_writes_tables(cli, write):
    trees = conllu("Quickly NOUN 2 nsubj; slept VERB 0 root", "It PRON 2 nsubj; woke VERB 0 root")
    run = cli("resolve", write("a.conllu", trees), "--rules", write("small.rules", RULES), "--format", "tsv")
    assert run.out.splitlines()[1].split("\t") == ["a.conllu", "14", "16", "It", "0", "7", "0", "Quickly"]


def test_the_command_explains(cli):
    assert '"she" (text:9) refers to "Ann"' in cli("resolve", "--explain", "--text", "Ann said she won.").out
    record = json.loads(cli("resolve", "--explain", "--format", "jsonl", "--text", "Ann said she won.").out)
    assert record["candidates"][0]["antecedent"] == record["antecedent"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--analyser", "words"], "needs tags and a tree"),
        (["--method", "hobs"], "did you mean 'hobbs'"),
        (["--rules", "czech"], "rules for 'it'"),
        (["--resolver", "absent.npz"], "cannot read the resolver"),
        (["--resolver", "a.txt"], "not a resolver's file"),
        (["-o", "a.txt"], "overwrite its own input"),
    ],
)
def test_bad_usage_gets_one_message(cli, write, options, message):
    run = cli("resolve", write("a.txt", "Ann said she won."), *options)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


def test_python_raises_the_same_errors(small, write):
    with pytest.raises(ModelError, match="damaged"):
        ruleit.Resolver(small, model=write("cut.npz", SHIPPED.read_bytes()[:5000]))
    with pytest.raises(RuleitError, match="unknown method"):
        ruleit.Resolver(small, "best")


def test_the_shipped_file_is_small_and_has_each_method():
    assert SHIPPED.stat().st_size < 3_000_000
    assert next(iter(shipped_model().scorers)) == METHODS[0]
    assert {*shipped_model().scorers, "hobbs"} == set(METHODS)
