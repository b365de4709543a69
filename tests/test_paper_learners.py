"""Each learner against a case worked out by hand, or by a plainer program."""

from collections import Counter
from math import exp, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from ruleit.learning.predictor import Examples
from ruleit.literature import bayes, composing, fitting, memory, nada, part, weissenbacher
from ruleit.literature.attributes import Attributes

# Quinlan's fourteen days. Class 0 is "play".
DAYS = """sunny hot high calm 1, sunny hot high windy 1, overcast hot high calm 0, rainy mild high calm 0,
rainy cool normal calm 0, rainy cool normal windy 1, overcast cool normal windy 0, sunny mild high calm 1,
sunny cool normal calm 0, rainy mild normal calm 0, sunny mild normal windy 0, overcast mild high windy 0,
overcast hot normal calm 0, rainy mild high windy 1"""


def examples(*groups, folds=None):
    """Each group is a row, its class, and how many times it occurs."""
    rows = [row.split() for row, _, count in groups for _ in range(count)]
    classes = [number for _, number, count in groups for _ in range(count)]
    folds = np.arange(len(rows)) % 4 if folds is None else np.array(folds)
    return Examples(rows, np.eye(max(2, max(classes) + 1))[classes], np.ones(len(rows)), folds)


def day(words):
    return " ".join(map("=".join, zip(["outlook", "temperature", "humidity", "wind"], words.split(), strict=False)))


WEATHER = examples(*[(day(each), int(each[-1]), 1) for each in DAYS.split(",")])
facts = st.fixed_dictionaries(
    {"n#": st.integers(0, 5).map(str)}, optional={name: st.sampled_from("xyz") for name in "abc"}
).map(lambda values: " ".join(map("=".join, values.items())))
tables = st.lists(st.tuples(facts, st.integers(0, 2), st.integers(1, 4)), min_size=1, max_size=20)


def written(predictor):
    return [([predictor.attributes.describe(each) for each in path], counts) for path, counts in predictor.rules]


def first(predictor, row):
    return predictor.probabilities([row.split()])[0, 0]


def test_an_attribute_keeps_its_200_commonest_values():
    rows = [[f"word=w{number}"] for number in range(250) for _ in range(2 if number >= 50 else 1)]
    attributes = Attributes.of(rows)
    codes = attributes.encode([["word=w50"], ["word=w49"], ["word=new"], []])[:, 0]
    assert [attributes.values[0][code] for code in codes] == ["w50", "*", "*", "UNDEF"]


def test_the_pessimistic_estimate_has_its_closed_form_without_errors():
    assert part.expected_errors((6, 0)) == approx(6 * (1 - 0.25 ** (1 / 6)))


def test_part_on_the_weather():
    # Outlook has the best gain ratio, and overcast is its largest leaf. Of the other ten days, humidity has; there
    # the wind's split of the normal days (0.37 * 3 + 0.87 * 2 errors) is pruned to a leaf (0.45 * 5).
    assert written(part.fit_part(WEATHER)) == [
        (["outlook = overcast"], (4, 0)),
        (["humidity = high"], (1, 4)),
        ([], (4, 1)),
    ]


def test_a_rule_is_as_confident_as_its_share_of_right_decisions():
    predictor, row = part.fit_part(WEATHER), day("sunny hot high calm")
    assert first(predictor, row) == approx(1 / 5)
    assert predictor.reasons(row.split(), 1) == [("rule 2, right 4 times in 5: humidity = high", 0.8)]


def test_part_cuts_numbers_and_puts_a_missing_one_beyond_them():
    predictor = part.fit_part(examples(*[(f"n#={number}", int(number > 2), 3) for number in range(8)]))
    assert written(predictor) == [(["n > 2"], (0, 15)), ([], (9, 0))]
    assert [first(predictor, row) for row in ("n#=2", "n#=99", "")] == [1, 0, 0]


@pytest.mark.parametrize("learner", [part.fit_part, fitting.fit_tree])
@given(tables)
def test_a_list_s_counts_are_those_of_the_examples_that_its_rules_decide(learner, groups):
    data = examples(*groups)
    predictor = learner(data)
    decided = Counter(zip(predictor.deciding(data.rows).tolist(), data.targets.argmax(axis=1).tolist(), strict=True))
    assert decided == {(at, c): n for at, rule in enumerate(predictor.rules) for c, n in enumerate(rule.counts) if n}


def test_a_tree_splits_by_gain_and_prunes_what_noise_made():
    data = examples(("a=x b=p", 0, 10), ("a=x b=q", 0, 9), ("a=x b=q", 1, 1), ("a=y b=p", 1, 8), ("a=y b=q", 1, 8))
    predictor = fitting.fit_tree(data)
    assert sorted(rule.counts for rule in predictor.rules) == [(0, 16), (19, 1)]
    assert first(predictor, "a=x b=q") == approx(19 / 20)


def test_logitboost_takes_newton_steps():
    data = examples(("a", 0, 3), ("a", 1, 1), ("", 0, 1), ("", 1, 3))
    # At p = 1/2 the responses are +2 and -2, so the first stump gives their mean: (3 * 2 - 2) / 4 = 1.
    assert first(fitting.fit_logitboost(data, 1), "a") == approx(p := 1 / (1 + exp(-1)))
    # The second has 1/p three times, and once -1/(1 - p) = -3.7, which is held at -3.
    assert first(fitting.fit_logitboost(data, 2), "a") == approx(1 / (1 + exp(-1 - (3 / p - 3) / 4)))


@pytest.mark.parametrize(
    ("voting", "share"),
    [(memory.EQUAL, 1 / 3), (memory.INVERSE, 1000 / (1000 + 2 / 0.501)), (memory.SIMILARITY, 1 / (1 + 2 * 0.5))],
)
def test_the_three_votings(voting, share):
    # One neighbour is identical, and two differ in one attribute of four: at a distance of sqrt(1/4).
    data = examples(("a=1 b=1 c=1 d=1", 0, 1), ("a=2 b=1 c=1 d=1", 1, 2), ("a=2 b=2 c=2 d=2", 0, 5))
    assert first(memory.fit_neighbours(data, 3, voting), "a=1 b=1 c=1 d=1") == approx(share)


@given(tables, facts, st.integers(1, 5))
def test_neighbours_are_those_of_a_plain_search(groups, query, k):
    data = examples(*groups)
    *known, asked = [dict(fact.split("=") for fact in row) for row in [*data.rows, query.split()]]
    names, largest = {name for row in known for name in row}, max(int(row["n#"]) for row in known)

    def distance(row):
        number = (min(int(asked["n#"]), largest) - int(row["n#"])) / (largest + 1)
        return round(sqrt(number**2 + sum(row.get(name) != asked.get(name) for name in names - {"n#"})), 9)

    distances = np.array(list(map(distance, known)))
    near = distances <= sorted(distances)[:k][-1]
    assert memory.fit_neighbours(data, k).probabilities([query.split()])[0] == approx(data.targets[near].mean(axis=0))


def test_gain_ratios_are_the_textbook_s():
    attributes = Attributes.of(WEATHER.rows)
    ratios = dict(
        zip(attributes.names, memory.gain_ratios(attributes.encode(WEATHER.rows), WEATHER.targets), strict=True)
    )
    assert ratios == approx({"outlook": 0.156, "temperature": 0.019, "humidity": 0.152, "wind": 0.049}, abs=0.001)


def test_gain_ratio_lets_one_telling_attribute_outweigh_two_idle_ones():
    data = examples(
        ("key=x a=1 b=1", 0, 1), ("key=x a=2 b=2", 0, 1), ("key=y a=1 b=1", 1, 1), ("key=y a=2 b=2", 1, 1),
        ("key=y a=3 b=3", 1, 1),
    )  # fmt: skip
    assert first(memory.fit_neighbours(data, 1), "key=x a=3 b=3") == 0
    assert first(memory.fit_weighted_overlap(data, 1), "key=x a=3 b=3") == 1


def test_naive_bayes_on_the_weather():
    # Each attribute has two values more than the data shows: UNDEF and *.
    play = 9 / 14 * (2 + 1) / (9 + 5) * (3 + 1) / (9 + 5) * (3 + 1) / (9 + 4) * (3 + 1) / (9 + 4)
    stay = 5 / 14 * (3 + 1) / (5 + 5) * (1 + 1) / (5 + 5) * (4 + 1) / (5 + 4) * (3 + 1) / (5 + 4)
    for predictor in (fitting.fit_naive_bayes(WEATHER), bayes.fit_network(WEATHER, {})):
        assert first(predictor, day("sunny cool high windy")) == approx(play / (play + stay))


def test_an_arc_lets_the_network_learn_what_naive_bayes_cannot():
    data = examples(("a b", 0, 6), ("", 0, 6), ("a", 1, 6), ("b", 1, 6))
    assert first(fitting.fit_naive_bayes(data), "a b") == approx(0.5)
    # P(b | a, class) is (6 + 1) / (6 + 3) against (0 + 1) / (6 + 3), and all else is even.
    assert first(bayes.fit_network(data, {"b": ["a"]}), "a b") == approx(7 / 8)


def test_the_svm_finds_the_widest_margin_whatever_the_classes_sizes():
    predictor = fitting.fit_svm(examples(("a", 0, 20), ("b", 1, 3)), cost=100)
    assert predictor.weights[0, 0] == approx(-predictor.weights[0, 1], rel=0.01)
    assert first(predictor, "a") == approx(1 - first(predictor, "b"), abs=0.01)
    assert first(predictor, "a") > 0.9


def test_maximum_entropy_matches_the_observed_shares():
    predictor = fitting.fit_maximum_entropy(examples(("a", 0, 3), ("a", 1, 1), ("b", 0, 1), ("b", 1, 4)), cost=1e4)
    assert [first(predictor, "a"), first(predictor, "b")] == approx([3 / 4, 1 / 5], abs=0.001)


def test_the_cascade_passes_on_what_its_pruned_rules_would_decide():
    small = [("w=sure", 0, 10), ("w=later", 1, 8), ("w=later", 0, 1), ("w=mixed", 0, 2), ("w=mixed", 1, 2)]
    large = [("w=sure", 0, 10), ("w=later", 1, 20), ("w=mixed", 0, 10), ("w=new", 1, 30)]
    data = examples(*small, *large, folds=[0] * 23 + [1] * 70)
    rows = [["w=sure"], ["w=later"], ["w=new"]]
    # In the small corpus "later" is right 8 times in 9, which fails both lists at 0.9. No rule there tries "new".
    assert composing.fit_cascade(data, 0.9, 2).stages_of(rows).tolist() == [0, 2, 1]
    assert first(composing.fit_cascade(data, 0.9, 2), "w=later") == approx(1 / 29)


def test_bootstrapping_adds_the_surest_rows_and_no_more():
    data = examples(("w=sure", 0, 10), ("w=shaky", 1, 8), ("w=shaky", 0, 2))
    pool = [["w=shaky"]] * 5 + [["w=sure"]] * 7
    predictor = composing.bootstrap(data, pool, part.fit_part, rounds=2, added=4)
    assert sorted(rule.counts for rule in predictor.rules) == [(2, 8 + 1), (10 + 7, 0)]


def test_co_training_carries_a_label_from_one_view_to_the_other():
    data = examples(("left=a right=p", 0, 6), ("left=b right=q", 1, 8))
    pool = [["left=a", "right=new"]] * 4
    views = (lambda fact: fact.startswith("left"), lambda fact: fact.startswith("right"))
    taught = []

    def learner(seen):
        taught.append(Counter((" ".join(row), int(t.argmax())) for row, t in zip(seen.rows, seen.targets, strict=True)))
        return part.fit_part(seen)

    composing.co_train(data, pool, learner, views, rounds=2, added=4)
    left, right, both = taught[2:]
    assert left == {("left=a", 0): 6, ("left=b", 1): 8}
    assert right == {("right=p", 0): 6, ("right=q", 1): 8, ("right=new", 0): 4}
    assert both["left=a right=new", 0] == 4


def test_an_example_does_not_vouch_for_its_own_words():
    data = examples(("contains_verb=show", 0, 2), ("contains_verb=hint", 0, 1), ("contains_verb=send", 1, 1))
    rows = []
    predictor = weissenbacher.fit_with_word_classes(data, 0, lambda seen: rows.extend(seen.rows))
    assert rows == [["contains_verb"], ["contains_verb"], [], []]
    assert predictor.known == {"contains_verb=show", "contains_verb=hint"}


def test_the_combination_learns_from_held_out_probabilities():
    # Each word occurs once, so the lexical model is perfect on what it has seen, and of no use on the rest.
    data = examples(*[(f"word=w{n}", n // 4 % 2, 1) for n in range(40)])
    for row, target in zip(data.rows, data.targets, strict=True):
        row += ["rule one"] * int(target[0])
    lexical = composing.on_view(lambda seen: fitting.fit_maximum_entropy(seen, 1e3), nada.is_lexical)
    predictor = nada.fit_combination(data, lexical, fitting.fit_maximum_entropy)
    assert first(predictor.lexical, "word=w4") < 0.1
    assert predictor.probabilities([["word=w4", "rule one"]])[0, 0] > 0.8
