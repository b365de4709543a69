"""The fallback's learners predict as scikit-learn does, and their files are plain data."""

import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier

from ruleit import Classifier
from ruleit.learning import fitting
from ruleit.learning.linear import Linear
from ruleit.learning.predictor import Examples
from ruleit.learning.storage import model_from_bytes, model_to_bytes
from ruleit.resources import MODELS

NOUNS = ["cup", "dog", "van", "hat", "pen", "map", "box", "key", "jar", "net"]


def random_examples(count, seed=0):
    chance = np.random.default_rng(seed)
    present = chance.random((count, 40)) < 0.3
    classes = (present[:, 0] & present[:, 1]) | (present[:, 2] & (chance.random(count) < 0.8))
    rows = [[f"f{column}" for column in np.flatnonzero(row)] for row in present]
    return Examples(rows, np.eye(2)[classes.astype(int)], np.ones(count), np.arange(count) % 4)


def test_a_forest_predicts_as_the_estimator_it_came_from():
    chance = np.random.default_rng(0)
    inputs = chance.normal(size=(600, 5)).astype(np.float32)
    classes = inputs[:, 0] * inputs[:, 1] + inputs[:, 2] > 0
    boosted = HistGradientBoostingClassifier(max_iter=15, max_depth=4).fit(inputs[:400], classes[:400])
    forest = fitting.forest_of(boosted)
    margins = forest.margins(inputs[400:])
    assert margins == pytest.approx(boosted.decision_function(inputs[400:]))
    prior = forest.baseline + forest.values[forest.roots].sum()
    assert prior + forest.contributions(inputs[400]).sum() == pytest.approx(margins[0])


def test_the_linear_model_predicts_as_the_estimator_it_came_from():
    examples, unseen = random_examples(300), random_examples(50, seed=1)
    vocabulary = fitting.vocabulary_of(examples.rows)
    fitted = LogisticRegression().fit(fitting.matrix_of(vocabulary, examples.rows), examples.targets[:, 0])
    ours = Linear(vocabulary.names, fitted.coef_, fitted.intercept_).probabilities(unseen.rows)
    assert ours[:, ::-1] == pytest.approx(fitted.predict_proba(fitting.matrix_of(vocabulary, unseen.rows)))


def test_the_neighbours_vote_as_scikit_learn_does():
    examples, unseen = random_examples(300), random_examples(50, seed=1)
    ours = fitting.fit_neighbours(examples)
    theirs = KNeighborsClassifier(ours.k, metric="cosine").fit(ours.examples, examples.targets.argmax(axis=1))
    assert ours.probabilities(unseen.rows) == pytest.approx(theirs.predict_proba(ours.vectors(unseen.rows)))


def test_the_trees_learn_a_conjunction_and_name_its_features():
    trees, unseen = fitting.fit_trees(random_examples(900)), random_examples(300, seed=1)
    assert np.mean(trees.probabilities(unseen.rows).argmax(axis=1) == unseen.targets.argmax(axis=1)) > 0.9
    reasons = sorted(trees.reasons(["f0", "f1", "f9"], 1), key=lambda reason: -reason.weight)
    assert {reason.text for reason in reasons[:2]} == {"f0", "f1"}


def test_calibration_tempers_an_overconfident_model():
    chance = np.random.default_rng(0)
    said = np.eye(2)[chance.integers(2, size=2000)]
    true = np.where(chance.random((2000, 1)) < 0.8, said, 1 - said)
    [(slope, intercept)] = fitting.fit_calibration(said * 0.98 + 0.01, true)
    assert 1 / (1 + np.exp(-slope * np.log(99) - intercept)) == pytest.approx(0.8, abs=0.03)


@pytest.fixture
def there(write):
    """A target of the user's own, and data for it."""
    rows = [(f"There is a {noun}.", "existential", "plain") for noun in NOUNS]
    rows += [(f"There came a {noun}.", "existential", "presentational") for noun in NOUNS]
    rows += [(f"Put the {noun} there.", "locative", None) for noun in NOUNS]
    lines = []
    for text, label, kind in rows:
        start = text.lower().index("there")
        item = {"start": start, "end": start + 5, "label": label, "kinds": [kind] if kind else []}
        lines.append(json.dumps({"text": text, "its": [item]}))
    write("there.jsonl", "\n".join(lines))
    return write("there.rules", 'target THERE = "there"\nlabel existential: presentational, plain\nlabel locative\n')


@pytest.mark.parametrize("learner", ["trees", "knn"])
def test_a_trained_model_decides_a_target_of_the_users_own(cli, there, learner):
    assert cli("train", "there.jsonl", "--rules", there, "--learner", learner, "-o", "there.model").status == 0
    found = Classifier(there, model="there.model")("There is a fox. There came a fox. Put the fox there.")
    assert [(each.label, each.kind, each.source) for each in found] == [
        ("existential", "plain", "fallback"),
        ("existential", "presentational", "fallback"),
        ("locative", None, "fallback"),
    ]
    wrong_rules = cli("classify", "--text", "It is.", "--model", "there.model")
    assert (wrong_rules.status, "decides THERE" in wrong_rules.err) == (2, True)


@pytest.mark.parametrize("analyser", ["embedded", "words", "en_core_web_sm"])
def test_a_shipped_model_is_json_and_arrays_and_saves_as_it_loaded(analyser):
    content = (MODELS / f"{analyser}.model").read_bytes()
    model = model_from_bytes(content, analyser)
    assert model.analyser == analyser
    before, after = (zipfile.ZipFile(io.BytesIO(each)) for each in (content, model_to_bytes(model)))
    for name in before.namelist():
        assert before.read(name) == after.read(name)
        assert name == "model.json" or np.load(before.open(name), allow_pickle=False).dtype != object


def test_the_shipped_weights_stay_under_their_limits():
    def megabytes(folder):
        return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6

    assert megabytes(MODELS / "embedded") < 10
    assert megabytes(MODELS) < 20


def rewritten(change):
    source, content = zipfile.ZipFile(MODELS / "words.model"), io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in source.namelist():
            archive.writestr(name, change(name, source.read(name)))
    return content.getvalue()


class Planted:
    def __reduce__(self):
        return Path.touch, (Path("ran"),)


def pickled_array(name, data):
    np.save(buffer := io.BytesIO(), np.array([Planted()]), allow_pickle=True)
    return buffer.getvalue() if name == "0.npy" else data


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"not a model", "not a model"),
        (lambda: (MODELS / "words.model").read_bytes()[:5000], "damaged"),
        (lambda: rewritten(lambda _, data: data.replace(b'"version":1,', b'"version":99,', 1)), "newer ruleit"),
        (lambda: rewritten(pickled_array), "damaged"),
        (lambda: (MODELS / "embedded.model").read_bytes(), "trained for the analyser 'embedded'"),
    ],
)
def test_a_model_that_does_not_fit_gets_one_message(cli, write, make, cause):
    run = cli("classify", "--text", "It is.", "--analyser", "words", "--model", write("bad.model", make()))
    assert (run.status, run.err.count("\n")) == (2, 1)
    assert "bad.model" in run.err
    assert cause in run.err
    assert not Path("ran").exists()
