import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleit import Classifier
from ruleit.classifier import passages_of
from ruleit.explanation.explainer import explain

STATUS_TO = """\
let TO = "to" !OBJECT_PRONOUN
rule status_to: extraposition
  match  IT BE HEDGE* adj:STATADJ ...(0-2, no PUNCT) TO
  unless "too" adj
  unless PREP IT
"""
TREE = """\
rule tough: nominal
  where  IT is subject of link:BE
  where  link has predicate STATADJ
  where  link has infinitive verb:ANY
  where  verb has no object
"""


@pytest.fixture
def explained(cli, write):
    def run(rules, text, *options, analyser="words"):
        arguments = ["--rules", write("a.rules", rules), "--analyser", analyser, "--no-fallback", "--format", "json"]
        result = cli("explain", text, *arguments, *options)
        assert result.status == 0, result.err
        return json.loads(result.out)[0]

    return run


@pytest.mark.parametrize(
    ("pattern", "text", "stopped_by", "reason"),
    [
        ('IT BE STATADJ "to"', "It is blue to me.", "STATADJ", "stopped at 'blue', where it needs STATADJ"),
        ('IT BE STATADJ "to"', "It is wise", '"to"', 'stopped at the end of the sentence, where it needs "to"'),
        ('IT ...(0-5, no PUNCT) "to"', "It is wise, to be sure.", '"to"', "stopped at ',', where it needs \"to\""),
        ('"made" HEDGE* IT', "We ate just it.", '"made"', "stopped at 'ate', where it needs \"made\""),
        ('"made" IT', "It fell.", '"made"', 'stopped at the start of the sentence, where it needs "made"'),
        ('IT ("is" "red" | "was")', "It is blue.", '("is" "red" | "was")', "stopped at 'blue', part of the way"),
        ("IT BE word:HEDGE", "It is blue indeed.", "word:HEDGE", "stopped at 'blue', where it needs word:HEDGE"),
        ('IT "rains" | BE IT "red" "too"', "Is it red now?", '"too"', "stopped at 'now'"),
        ('IT ... "to" within 3', "It is wise to go.", "within 3", "stopped by the condition `within 3`"),
        ("IT where IT is first in paragraph", "So it is.", "IT is first in paragraph", "stopped by the condition"),
        ('IT ("a" # no\n | "b")', "It is.", '("a" | "b")', "stopped at 'is'"),
    ],
)
def test_says_what_stopped_a_rule(explained, pattern, text, stopped_by, reason):
    (miss,) = explained(f"rule a: prop\n  match {pattern}", text, "--why-not", "a")["misses"]
    assert (miss["status"], miss["stopped_by"]) == ("stopped", stopped_by)
    assert miss["reason"].startswith(reason)


def test_looks_inside_a_fragment_and_shows_what_matched(explained):
    explanation = explained(STATUS_TO, "It is hard to me", "--why-not", "status_to")
    (miss,) = explanation["misses"]
    assert [each["pattern"] for each in miss["lines"][0]["elements"]][:4] == ["IT", "BE", "HEDGE*", "adj:STATADJ"]
    assert (explanation["why_not"], miss["stopped_by"]) == ("status_to", "TO")
    rules = 'let TO = "to" !OBJECT_PRONOUN\nrule a: prop match IT BE STATADJ TO'
    assert explained(rules, "It is hard to me.", "--why-not", "a")["misses"][0]["stopped_at"] == 4


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("It is easy to see.", "stopped by the condition `verb has no object`: 'whales' is object of 'see'"),
        ("It is eager to see.", "stopped at 'eager', where it needs STATADJ"),
    ],
)
def test_says_which_tree_condition_failed(explained, text, reason):
    text = text.replace("see", "see whales")
    assert explained(TREE, text, "--why-not", "tough", analyser="embedded")["misses"][0]["reason"] == reason


@pytest.mark.parametrize(
    ("rules", "text", "options", "status", "reason"),
    [
        (STATUS_TO, "In it is hard to go.", [], "vetoed", "vetoed by `unless PREP IT`: 'In it'"),
        (STATUS_TO, "It is hard to go.", [], "matched", "matched, and decided"),
        (f"rule all: prop match IT\n{STATUS_TO}", "It is hard to go.", [], "outranked", "all comes first"),
        (STATUS_TO, "It is hard to go.", ["--min-confidence", "0.5"], "passed over", "below the minimum"),
        (f"{STATUS_TO}disable status_to", "It is hard to go.", [], "disabled", "disabled by this line"),
        ("rule status_to: prop match IT ADJ", "It is.", [], "skipped", "needs tags, which 'words' does not give"),
        ("feature status_to match IT", "It is.", [], "matched", "a feature decides nothing"),
    ],
)
def test_says_why_a_rule_that_did_not_stop_did_not_decide(explained, rules, text, options, status, reason):
    (miss,) = explained(rules, text, "--why-not", "status_to", *options)["misses"]
    assert miss["status"] == status
    assert reason in miss["reason"]


def test_an_unknown_rule_is_bad_usage(cli, write):
    run = cli("explain", "No target.", "--rules", write("a.rules", STATUS_TO), "--why-not", "status_too")
    assert (run.status, run.err) == (2, "ruleit: unknown rule 'status_too'; did you mean 'status_to'?\n")


@pytest.mark.parametrize("output", ["text", "json", "html"])
def test_every_format_has_the_repair(cli, write, output):
    options = ["--rules", write("a.rules", STATUS_TO), "--analyser", "words", "--no-fallback", "--format", output]
    out = cli("explain", "It is pivotal to rest.", *options).out
    assert "would match if 'pivotal' were in STATADJ" in out.replace("&#39;", "'")


def test_offers_no_repair_that_an_unless_would_veto(explained):
    (miss,) = explained(STATUS_TO, "In it is pivotal to rest.", "--why-not", "status_to")["misses"]
    assert miss["repairs"] == []


def test_repairs_a_list_that_matches_by_lemma(explained):
    rules = 'list FALL: lemma = "rain"\nrule a: prop match IT FALL'
    (miss,) = explained(rules, "It works.", analyser="embedded")["misses"]
    assert [repair["text"] for repair in miss["repairs"]] == ["would match if 'work' were in FALL"]


def test_nearest_misses_are_those_that_could_have_decided(explained):
    rules = f"""rule far: prop match IT "rains" "hard" "today"
        rule near: prop match IT BE "pivotal" "that"
        {STATUS_TO}
        rule otherwise: referential match IT
        rule too_late: prop match IT BE WV"""
    assert [miss["name"] for miss in explained(rules, "It is pivotal to rest.")["misses"]] == ["status_to", "near"]


ELEMENTS = ["A", "B", "A?", "B*", "!A", '"x"', "(A | B B)", "...(0-2, no B)", "A & !B", "$", "^"]
WORDS = ["a", "b", "bs", "x", "y", "ys", "z"]


@settings(max_examples=120)
@given(
    st.tuples(*[st.lists(st.sampled_from(ELEMENTS), max_size=size).map(" ".join) for size in (1, 3, 2)]),
    st.tuples(*[st.lists(st.sampled_from(WORDS), max_size=size).map(" ".join) for size in (2, 3)]),
)
def test_repairs_are_sound_and_none_is_overlooked(write, parts, words):
    veto = f'unless IT {parts[2]} "z"' if parts[2] else ""
    rules = f'list A = "a", "x y"\nlist B: noun = "b"\nrule r: prop match {parts[0]} IT {parts[1]} {veto}\n'
    text = " it ".join(words)

    def classifier(addition=""):
        return Classifier(write("a.rules", rules + addition), "words", fallback=False)

    (miss,) = explain(classifier(), passages_of(text), "r")[0].misses
    assert (miss.status == "matched") == (classifier()(text)[0].rule == "r")
    if miss.status == "stopped":
        # Only a list that the match asks a word to be in is repaired.
        asked = [name for name in "AB" if name in " ".join(parts[:2]).replace(f"!{name}", "").replace("no B", "")]
        candidates = {(word, name) for word in text.split() if word != "it" for name in asked}
        working = {pair for pair in candidates if classifier('list {1} += "{0}"'.format(*pair))(text)[0].rule}
        offered = {(repair.word, repair.list) for repair in miss.repairs}
        assert offered <= working
        assert offered or not {word for word, _ in working} - {"a"}  # "a" is a function word
