"""What each construct of the rule language means."""

import pytest

from ruleit import Classifier
from ruleit.language.compiler import load_rules

DESIGN_EXAMPLE = """
use "english"

list STATADJ += "crucial", "vital"
list MURK = "foggy", "pitch dark"
let  LINK = BE HEDGE*

rule status_to: extraposition
  source "Paice & Husk 1987"
  match  IT LINK adj:STATADJ ...(0-8, no PUNCT) "to"
  unless PREP IT
  unless "too" adj
  yes    "[It] is important to rest."
  no     "[It] is too important to lose."

rule passive_cognition: extraposition
  where  IT is subject of verb:COGV
  where  verb is passive
  where  verb has clause
  yes    "[It] was never thought by the board that he would go."

rule tough_movement: nominal before status_to
  where  IT is subject of link:BE
  where  link has predicate TOUGH
  where  link has infinitive (TRANSITIVE that has no object)
  yes    "Buy the guide, as [it] is easy to read."

feature adjective_then_that
  match  IT BE adj:ADJ "that"

disable weather_verb
"""


@pytest.fixture
def matches(write):
    def run(lines, text, analyser="words", header=""):
        rules = write("one.rules", f"{header}\nrule one: prop\n  {lines}\n")
        return Classifier(rules, analyser, fallback=False)(text)[-1].rule == "one"

    return run


@pytest.mark.parametrize(
    ("lines", "yes", "no"),
    [
        ('match IT "\'s" "LATE"', "IT’S LATE", "It is late."),
        ('match IT "doesn\'t" "go"', "It doesn’t go.", "It does go."),
        ("match IT /ing$/", "Keep it ticking.", "Keep it TICKING."),
        ("match IT /ing$/i", "Keep it TICKING.", "Keep it inglorious."),
        ('match IT !"is"', "It was.", "Take it"),
        ('match IT BE & !"is"', "It was.", "It is."),
        ('match IT "very"{2,3} "good"', "it very very good", "it very good"),
        ('match IT ...(1-3, no "not" | PUNCT) "to"', "It is hard to go.", "It is not hard to go."),
        ('match "a" ... IT ... "z" within 5', "a b it c z", "a b it c d z"),
        ("match ^ IT", "• “It is.”", "And it is."),
        ("match ^ IT", "2) It is.", "2 It is."),
        ("match IT $", "“Take it!”", "Take it away."),
        ('match IT BE ASIDE "true"', "It is, I think, true.", "It is, I think true."),
        ('match IT BE ASIDE "true"', "It is (I think) true.", "It is (I think, true."),
        ("match (IT BE | BE IT) adj:STATADJ\n  unless adj $", "Is it safe here?", "Is it safe?"),
        ('match IT ... adj:STATADJ\n  unless "too" adj', "It is too hard but safe.", "It is too hard."),
        ('match IT ... STATADJ\n  unless IT ... "too"', "It is hard but safe.", "It is too hard but safe."),
        ("where IT is first in document", "“It is.”", "Yes. It is."),
        ("where IT is first in paragraph", "Yes.\n\nIt is.", "Yes.\nIt is."),
        ('where previous sentence has "a" "dog"', "I saw a dog. It ran.", "I saw a dog. Yes. It ran."),
        ('where previous sentence has no "dog"', "It ran.", "I saw a dog. It ran."),
    ],
)
def test_words_alone(matches, lines, yes, no):
    assert (matches(lines, yes), matches(lines, no)) == (True, False)


@pytest.mark.parametrize(
    ("lines", "yes", "no"),
    [
        ("match [lemma=take] IT", "She took it.", "She broke it."),
        ("match IT AUX [tag=VBN]", "It was broken by Ann.", "It was breaking."),
        ("match IT [Person=3, Number=Sing]", "It works well.", "Let it work."),
        ("match IT & [dep=obj]", "She took it.", "It works well."),
        ('match IT BE noun:NP\n  where noun is "car"', "It is the big red car.", "It is the car door."),
        ("where IT is (subject | object) of VERB", "She took it.", "She sat on it."),
        ("where IT is not subject", "She took it.", "It works well."),
        ('where IT has preposition "on"', "She sat on it.", "She sat in it."),
        ("where IT is subject of v:VERB\n  where v has object or v is passive", "It was sold.", "It works."),
        ("where IT is subject of v:ANY\n  where v is before IT", "Is it safe?", "It is safe."),
        ('where IT is subject of WV through (MV | "likely")', "It is likely to rain.", "It wants to rain."),
        ("match IT v:BE ... adj:ADJ\n  where v has predicate adj", "It is very old.", "It is an old dog."),
    ],
)
def test_annotation_and_trees(matches, lines, yes, no):
    assert (matches(lines, yes, "embedded"), matches(lines, no, "embedded")) == (True, False)


def test_a_rule_that_needs_what_the_analyser_lacks_is_skipped_whole(matches):
    assert matches("match IT BE\n  unless IT ADJ ADJ", "It is.", "embedded")
    assert not matches("match IT BE\n  unless IT ADJ ADJ", "It is.", "words")


@pytest.mark.parametrize(
    ("inflection", "entry", "forms", "other"),
    [
        ("verb", "drip", "drips dripped dripping", "driped"),
        ("verb", "freeze", "freezes froze frozen freezing", "freezed"),
        ("verb", "dry", "dries dried drying", "drys"),
        ("adjective", "foggy", "foggier foggiest", "foggies"),
        ("noun", "box", "boxes", "boxed"),
        ("none", "no", "no", "noes"),
    ],
)
def test_a_list_matches_by_its_own_inflected_forms(matches, write, inflection, entry, forms, other):
    write("mine.yaml", f"MINE:\n  description: d\n  source: s\n  inflect: {inflection}\n  words: [{entry}, on, null]\n")
    for word in [entry, "on", "null", *forms.split()]:
        assert matches("match IT MINE", f"it {word}", header='use "mine.yaml"')
    assert not matches("match IT MINE", f"it {other}", header='use "mine.yaml"')


def test_entries_of_several_words_do_not_mix(matches):
    header = 'list MURK = "pitch dark", "ice cold"'
    assert matches("match IT BE MURK", "It is ice cold.", header=header)
    assert not matches("match IT BE MURK", "It is pitch cold.", header=header)


def order(path):
    return [rule.name for rule in load_rules(path).rules]


def rules_named(*headings):
    return "".join(f"rule {heading}\n  match IT\n" for heading in headings)


def test_own_rules_come_first_unless_placed_or_replacing(write):
    write("base.rules", rules_named("a: prop", "b: prop", "c: prop", "d: prop"))
    mine = rules_named("late: prop after c", "later: prop after c", "b: idiom", "own: prop", "early: prop before b")
    path = write("sub/mine.rules", f'use "../base.rules"\ndisable d\n{mine}')
    assert order(path) == ["own", "a", "early", "b", "c", "late", "later"]
    assert load_rules(path).rules[3].kind == "idiom"


def test_two_files_that_share_a_third_keep_their_changes(write):
    write("base.rules", rules_named("a: prop", "b: prop", "c: prop"))
    write("left.rules", 'use "base"\ndisable c\n' + rules_named("left: prop"))
    write("right.rules", 'use "base"\n' + rules_named("right: prop", "b: idiom"))
    path = write("both.rules", 'use "left"\nuse "right"\n')
    assert order(path) == ["left", "right", "a", "b"]
    assert load_rules(path).rules[-1].kind == "idiom"


def test_use_lists_takes_no_rules(write):
    assert order(write("mine.rules", 'use "english" lists\nrule mine: prop\n  match IT LINK TOUGH\n')) == ["mine"]


def test_extending_a_list_reaches_the_used_rules_but_redefining_one_does_not(write):
    write("base.rules", 'list GOOD = "fine"\nrule good: prop\n  match IT BE GOOD\n')

    def decided(line):
        classifier = Classifier(write("mine.rules", f'use "base"\n{line}\n'), "words", fallback=False)
        return [each.rule for each in classifier("It is fine. It is swell.")]

    assert decided('list GOOD += "swell"') == ["good", "good"]
    assert decided('list GOOD = "swell"') == ["good", None]


def test_a_declared_target_and_labels_have_no_fallback(write):
    rules = write(
        "there.rules",
        'target THERE = "there"\nlabel existential: presentational, plain\nlabel locative\n'
        "rule is_there: plain\n  match THERE BE\nrule over: locative\n  match PREP THERE\n",
    )
    found = Classifier(rules)("There is a cat over there. Put it there.")
    assert [(each.text, each.label, each.kind, each.source) for each in found] == [
        ("There", "existential", "plain", "rule"),
        ("there", "locative", None, "rule"),
        ("there", "unknown", None, "none"),
    ]


def test_a_target_can_have_conditions_on_the_tree(write):
    rules = write("verbs.rules", "target V = VERB\n  where V has no object\nlabel bare\nrule every: bare\n  match V\n")
    assert [each.text for each in Classifier(rules)("She slept. He broke the cup.")] == ["slept"]


def test_a_file_with_a_token_rule_and_a_tree_rule_changes_the_decisions(write, classifier):
    rules = write(
        "mine.rules",
        'use "english"\nrule by_word: idiom\n  match "polish" IT\n'
        'rule by_tree: prop\n  where IT is subject of "sparkles"\n',
    )
    text = "Polish it. Then it really sparkles."
    assert [each.label for each in classifier(text)] == ["referential", "referential"]
    assert [(each.rule, each.confidence) for each in Classifier(rules)(text)] == [("by_word", None), ("by_tree", None)]


def test_the_example_of_the_whole_language_passes_its_own_examples(write, cli):
    assert cli("check", write("example.rules", DESIGN_EXAMPLE)).status == 0
