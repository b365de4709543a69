"""The shipped rule sets, lists and figures."""

import pytest

from ruleit import Classifier
from ruleit.language.compiler import load_rules
from ruleit.language.sources import built_in_sets

# Constructions that other tools get wrong, then variations on them. Model-labelled.
CASES = [
    ("The lamps are lit, yet [it] appears that nobody is home.", "pleonastic", "impersonal"),
    ("[It] was during the interval that the painting vanished.", "pleonastic", "cleft"),
    ("[It] took three winters for the hedge to recover.", "pleonastic", "extraposition"),
    ("We had no script, so we winged [it].", "pleonastic", "idiom"),
    ("[It]'s odd nobody rang the bell.", "pleonastic", "extraposition"),
    (
        "[It] had never been suspected by anyone on the board that the figures were false.",
        "pleonastic",
        "extraposition",
    ),
    ("The fog made [it] hard for the pilot to land.", "pleonastic", "extraposition"),
    ("Is [it] safe to swim here?", "pleonastic", "extraposition"),
    ("[It] kept snowing until dawn.", "pleonastic", "prop"),
    ("Our flat is tiny. [It] is cheaper than anything my sister moved to.", "referential", "nominal"),
    ("We cloned the gene. [It] is believed to control leaf shape.", "referential", "nominal"),
    ("Leave the crate there; [it] is too heavy to lift.", "referential", "nominal"),
    ("The airline said [it] expected to cut forty routes.", "referential", "nominal"),
    ("Put the jelly in the fridge, but do not let [it] freeze.", "referential", "nominal"),
    ("[It] was past midnight when the bell rang.", "pleonastic", "prop"),
    ("By then [it] had started to drizzle.", "pleonastic", "prop"),
    ("[It] turns out that the fuse had blown.", "pleonastic", "impersonal"),
    ("[It] was not until May that the ice broke.", "pleonastic", "cleft"),
    ("[It] costs ten pounds to park here.", "pleonastic", "extraposition"),
    ("With no tent, we roughed [it].", "pleonastic", "idiom"),
    ("Try the new mower; [it] is easy to use.", "referential", "nominal"),
    ("The union says [it] plans to strike.", "referential", "nominal"),
    ("He had to apologise, so he did [it].", "referential", "proaction"),
    ("She resigned, and [it] shocked us.", "referential", "clausal"),
    ("When [it] landed, the plane skidded.", "referential", "cataphoric"),
]


@pytest.fixture(scope="module", params=["embedded", "words", "en_core_web_sm"])
def each_classifier(request):
    name = request.getfixturevalue("spacy_english") if request.param == "en_core_web_sm" else request.param
    return Classifier(analyser=name)


@pytest.mark.parametrize(("marked", "label", "kind"), CASES)
def test_hard_constructions(each_classifier, marked, label, kind):
    decisions = each_classifier(marked.replace("[", "").replace("]", ""))
    [decision] = [each for each in decisions if each.start == marked.index("[")]
    assert (decision.label, decision.kind) == (label, kind)
    assert 0 < decision.confidence <= 1


@pytest.mark.parametrize("name", built_in_sets())
def test_a_built_in_set_passes_its_examples_with_no_warning(cli, name):
    run = cli("check", "--strict", name)
    assert run.status == 0, run.out + run.err


@pytest.mark.parametrize("name", built_in_sets())
def test_every_rule_has_both_kinds_of_example(name):
    assert [
        rule.name for rule in load_rules(name).rules if len({each.should_match for each in rule.examples}) < 2
    ] == []


def test_english_passes_its_examples_under_spacy_too(cli, spacy_english):
    run = cli("check", "english", "--analyser", spacy_english)
    assert run.status == 0, run.out + run.err


def test_english_has_a_word_level_rule_for_each_of_the_ten_kinds():
    english = load_rules("english")
    assert {rule.kind for rule in english.rules if not rule.needs} == set(english.label_of_kind)
    assert len(english.label_of_kind) == 10


def test_every_english_rule_has_a_fresh_figure(each_classifier):
    cascade = each_classifier.cascade()
    for rule, _ in cascade.deciding:
        assert not cascade.measures[rule.name].is_stale, rule.name


@pytest.mark.parametrize("name", ["paice_husk", "lappin_leass"])
def test_the_papers_rule_sets_read_words_alone(name):
    assert not any(rule.needs for rule in load_rules(name).rules)


def test_the_lists_of_wood_are_there_under_his_names():
    names = load_rules("paice_husk").names
    sizes = {"BEING": 6, "COGV": 11, "MODALADJ": 16, "MV": 4, "STKADJ": 8, "STATN": 4, "WV": 27, "STATADJ": 78}
    assert {name: len(names[name].entries) for name in sizes} == sizes


def test_the_possessive_and_the_acronym_are_no_targets(each_classifier):
    assert each_classifier("The IT team lost its password.") == []
    assert [each.label for each in each_classifier("I THINK IT IS RAINING. Its hard to tell.")] == ["pleonastic"] * 2
