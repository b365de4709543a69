import json
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ruleit import Classifier, InputError, ModelError, Resolver
from ruleit.resolution import model as storage
from ruleit.resolution.corpora import counted, marked_pairs, read_gold, unlabelled_pairs
from ruleit.resolution.counts import good_turing
from ruleit.resolution.features import GROUPS, SIZE, feature_name
from ruleit.resolution.fitting import cross_validated, fit_bayes, fit_classifier, fit_ranker, self_train
from ruleit.resolution.model import HOBBS, ResolverModel, Scorer, load_model

MEN = ["king", "boy", "uncle", "priest", "waiter"]


def document(one, other):
    """The pronoun is the object's, which is not Hobbs's choice."""
    text = f"The {one} met the {other}. He smiled."
    head, pronoun = text.rindex(other), text.index("He")
    return {"text": text, "chains": [[[head - 4, head + len(other), head], [pronoun, pronoun + 2, pronoun]]]}


@pytest.fixture(scope="module")
def rules():
    return Classifier("paice_husk", fallback=False)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    pairs = [pair for pair in product(MEN, MEN) if pair[0] != pair[1]]
    (folder / "gold.jsonl").write_text("\n".join(json.dumps(document(*pair)) for pair in pairs))
    sentences = ["The farmer baked the bread.", "The farmer lost his hat.", "The engine lost its power."] * 9
    (folder / "plain.txt").write_text(" ".join([*sentences, *["The farmer moved the stone."] * 9]))
    return folder


@pytest.fixture(scope="module")
def counts(folder, rules):
    return counted([folder / "plain.txt"], rules)


@pytest.fixture(scope="module")
def marked(folder, rules, counts):
    return marked_pairs(read_gold([folder]), rules, counts)


def test_the_three_relations_are_counted(counts):
    def seen(predicate, noun):
        return counts.raw(np.array([counts.predicates.index(predicate)]), np.array([counts.nouns.index(noun)]))[0]

    assert seen("subject bake", "farmer") == seen("object bake", "bread") == seen("possessor hat", "<masculine>") == 9
    assert seen("object bake", "stone") == 0


def test_nouns_learn_which_pronouns_they_draw(counts):
    masculine, _, neuter, _ = counts.affinity[counts.nouns.index("engine")]
    assert neuter > 0 > masculine


def test_good_turing_follows_its_formula():
    smoothed = good_turing(np.array([1] * 100 + [2] * 30 + [3] * 15 + [4] * 9 + [5] * 6 + [6] * 4), 10_164)
    assert smoothed == pytest.approx([100 / 10_000, 2 * 30 / 100, 3 * 15 / 30, 4 * 9 / 15, 5 * 6 / 9, 6 * 4 / 6])


@given(st.lists(st.integers(1, 12), max_size=40), st.integers(0, 1000))
def test_smoothed_counts_are_positive_and_never_fall(seen, unseen):
    smoothed = good_turing(np.array(seen, dtype=np.intp), len(seen) + unseen)
    assert smoothed[0] > 0
    assert (np.diff(smoothed) >= 0).all()


@pytest.mark.parametrize("learner", [fit_ranker, fit_classifier, fit_bayes])
def test_each_learner_finds_what_hobbs_misses(marked, learner):
    assert marked.hits(HOBBS) == 0
    assert cross_validated(learner, marked, GROUPS, postprocess=False)[1] == 20


def test_an_ablation_leaves_other_features_at_zero(marked):
    weights = fit_ranker(marked.features, marked.right, ["distance"]).weights
    names = [feature_name(feature) for feature in np.flatnonzero(weights)]
    assert any("hobbs rank" in name for name in names)
    assert not any("role" in name for name in names)


def test_self_training_needs_no_labels(rules, counts, write):
    text = "".join(
        f"The {man} slept. Rain fell. Rain fell. The {other} woke. He ran. " for man, other in product(MEN, MEN)
    )
    features = unlabelled_pairs([write("plain.txt", text)], rules, counts)
    scorer, pairs = self_train(features), features.pairs
    sentence = pairs.mentions.columns.sentence
    assert scorer.weights.any()
    assert set((sentence[pairs.pronoun] - sentence[pairs.candidate])[scorer.choose(features)]) == {1}


def test_the_postprocessor_lets_counts_overrule_a_close_call(rules, counts):
    scorers = {"plain": HOBBS, "postprocessed": Scorer(np.zeros(SIZE), 4.0)}
    ResolverModel(counts, scorers).save("own.npz")
    text = "The stone hit the bread. The farmer baked it."
    found = [Resolver(rules, method, model="own.npz")(text)[0].antecedent.text for method in scorers]
    assert found == ["The stone", "the bread"]


def test_a_saved_resolver_is_the_same_and_has_a_version(marked, counts, monkeypatch):
    scorer = fit_ranker(marked.features, marked.right)
    ResolverModel(counts, {"maxent": scorer}).save("own.npz")
    loaded = load_model("own.npz")
    assert loaded.scorers["maxent"].weights == pytest.approx(scorer.weights, abs=1e-6)
    assert loaded.counts.affinity == pytest.approx(counts.affinity, abs=1e-5)
    assert (loaded.counts.keys == counts.keys).all()
    monkeypatch.setattr(storage, "FORMAT_VERSION", 0)
    with pytest.raises(ModelError, match="newer ruleit"):
        load_model("own.npz")


def test_broken_chains_are_reported_with_their_line(write):
    with pytest.raises(InputError, match=r"bad\.jsonl:1:1: 'chains'"):
        read_gold([write("bad.jsonl", '{"text": "He left.", "chains": [[[0, 2]]]}')])
