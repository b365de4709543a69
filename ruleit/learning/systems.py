"""The systems that `train` knows by name. Each is a feature set, a rule set that it reads, and a way to fit."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ruleit.analysis.analysers import Analyser
from ruleit.analysis.occurrence import Occurrence
from ruleit.analysis.passages import Passage
from ruleit.cascade import Cascade
from ruleit.errors import InputError, RuleitError, unknown
from ruleit.evaluation.schemes import Scheme
from ruleit.formats.labelled import Labelled
from ruleit.language.compiler import load_rules
from ruleit.language.ruleset import RuleSet
from ruleit.learning import training
from ruleit.learning.features import FeatureSet, RuleitFeatures
from ruleit.learning.model import Model
from ruleit.learning.predictor import Examples, Predictor
from ruleit.learning.training import Seen
from ruleit.literature import bayes, composing, fitting, memory, nada, part, unlabelled, weissenbacher, wood
from ruleit.literature.model import PaperModel
from ruleit.literature.templates import EvansFeatures

# What `--set` can change, with its least and greatest value.
LIMITS = {
    "k": (1, 1_000),
    "pruning": (0.001, 0.5),
    "threshold": (0, 1),
    "rounds": (1, 10_000),
    "added": (1, 1_000_000),
    "pool": (1, 10_000_000),
    "paragraphs": (0, 1),
    "labelled": (0, 1),
    "smoothing": (0.001, 1_000),
    "cost": (0.0001, 10_000),
}
Fit = Callable[["Trainer", Sequence[Seen]], Model]


class System(NamedTuple):
    description: str
    features: type[FeatureSet]
    fit: Fit
    rules: str | None = None  # a paper's system reads a rule set of its own; ruleit's read that in use
    parameters: Mapping[str, float] = {}
    reads_unlabelled: bool = False


@dataclass(frozen=True)
class Trainer:
    """A system, ready to be fitted. Analysing and fitting are apart, so that folds share one analysis."""

    name: str
    features: FeatureSet
    cascade: Cascade
    changes: Mapping[str, float] = field(default_factory=dict)  # to the system's parameters
    passages: Sequence[Passage] = ()  # unlabelled text
    report: Callable[[str], None] = lambda _: None

    @classmethod
    def of(
        cls,
        name: str,
        analyser: Analyser,
        rule_set: RuleSet | None = None,
        changes: Mapping[str, float] | None = None,
        passages: Sequence[Passage] = (),
    ) -> "Trainer":
        system = system_named(name)
        rule_set = rule_set or load_rules(system.rules or "english")
        if system.rules and not rule_set.is_about_it:
            raise RuleitError(f"{name} decides 'it', and {rule_set.name} has another target or other labels")
        if system.reads_unlabelled != bool(passages):
            raise RuleitError(
                f"{name} reads no unlabelled text; leave out --unlabelled"
                if passages
                else f"{name} learns from plain text too; name some with --unlabelled PATH"
            )
        checked = {key: _checked(name, key, value) for key, value in (changes or {}).items()}
        features = system.features(rule_set, analyser.layers)
        if isinstance(features, nada.NadaFeatures):
            features.count_in(passages)
        return cls(name, features, Cascade(rule_set, analyser, model_needs=features.layers), checked, passages)

    @property
    def parameters(self) -> dict[str, Any]:
        return {**SYSTEMS[self.name].parameters, **self.changes}

    def look_at(self, labelled: Sequence[Labelled]) -> list[Seen]:
        return training.look_at(labelled, self.cascade, self.features)

    def fit(self, seen: Sequence[Seen]) -> Model:
        return SYSTEMS[self.name].fit(self, seen)


def system_named(name: str) -> System:
    if name not in SYSTEMS:
        raise RuleitError(f"{unknown('learner', name, SYSTEMS)} (`ruleit train --help` lists them)")
    return SYSTEMS[name]


def _checked(name: str, key: str, value: float) -> float:
    defaults = SYSTEMS[name].parameters
    if key not in defaults:
        raise RuleitError(f"{name} has no parameter '{key}'; it has {', '.join(defaults) or 'none'}")
    (least, most), is_whole = LIMITS[key], isinstance(defaults[key], int)
    if not least <= value <= most or (is_whole and value % 1):
        raise RuleitError(f"{key} is a {'whole ' * is_whole}number from {least} to {most}, not {value:g}")
    return int(value) if is_whole else value


def _fit_own(trainer: Trainer, seen: Sequence[Seen]) -> Model:
    analyser = trainer.cascade.analyser.measured_as
    return training.fit_model(seen, trainer.name, trainer.features, analyser, trainer.report)


def _labels(labelled: Sequence[Labelled], _: RuleSet) -> list[str]:
    return [each.label for each in labelled]


def _evans_classes(labelled: Sequence[Labelled], rule_set: RuleSet) -> list[str]:
    return Scheme("evans", rule_set).likeliest(labelled)


def _anaphoric_or_not(labelled: Sequence[Labelled], rule_set: RuleSet) -> list[str]:
    scheme, (positive, negative) = Scheme("pcedt", rule_set), rule_set.labels
    return [positive if name in scheme.questions["NON-ANAPH+PLEO"] else negative for name in scheme.likeliest(labelled)]


class _Lesson(NamedTuple):
    trainer: Trainer
    examples: Examples
    classes: list[str]  # the commonest first


def _paper(
    learn: Callable[[_Lesson], Predictor], classes_of: Callable[[Sequence[Labelled], RuleSet], list[str]] = _labels
) -> Fit:
    """Fit to the labels as they stand, as the papers do: with no weights, and no rule's word on unmarked kinds."""

    def fit(trainer: Trainer, seen: Sequence[Seen]) -> Model:
        labelled, rule_set = [each.labelled for each in seen], trainer.features.rule_set
        training.require_two_labels(labelled)
        names = classes_of(labelled, rule_set)
        if len(classes := [name for name, _ in Counter(names).most_common()]) < 2:
            raise InputError(f"for {trainer.name}, all of the data is of one class")
        targets = np.eye(len(classes))[[classes.index(name) for name in names]]
        folds = training.document_folds(labelled, training.FOLDS)
        trainer.report(f"fitting {trainer.name} to {len(seen):,} occurrences")
        examples = Examples([each.row for each in seen], targets, np.ones(len(seen)), folds)
        return PaperModel(
            learner=trainer.name,
            analyser=trainer.cascade.analyser.measured_as,
            trained_on=sorted({each.corpus for each in labelled}),
            features=trainer.features,
            labels=list(rule_set.labels),
            predictor=learn(_Lesson(trainer, examples, classes)),
            calibration=np.zeros((0, 2)),
            kinds=classes,
            kind_predictor=None,
        )

    return fit


def _supervised(learner: Callable[..., Predictor], *classes_of: Any) -> Fit:
    return _paper(lambda lesson: learner(lesson.examples, **lesson.trainer.parameters), *classes_of)


def _with_word_classes(learner: Callable[..., Predictor]) -> Fit:
    def learn(lesson: _Lesson) -> Predictor:
        impersonal = lesson.classes.index(next(iter(lesson.trainer.features.rule_set.labels)))
        tuned = partial(learner, **lesson.trainer.parameters)
        return weissenbacher.fit_with_word_classes(lesson.examples, impersonal, tuned)

    return _paper(learn)


def _seen_as(trainer: Trainer, guesses: Sequence[tuple[Occurrence, str]]) -> list[Seen]:
    trainer.report(f"analysing {len(guesses):,} unlabelled occurrences")
    # Copies, so that the parses are freed with them.
    guessed = [Labelled("", "unlabelled", 0, label, (), None, frozenset(), replace(each)) for each, label in guesses]
    return trainer.look_at(guessed)


def _semi_supervised(method: Callable[..., Predictor]) -> Fit:
    def learn(lesson: _Lesson) -> Predictor:
        trainer, parameters = lesson.trainer, lesson.trainer.parameters
        candidates = trainer.features.rule_set.candidates
        found = [each for passage in trainer.passages for each in passage.occurrences(candidates)]
        pool = _seen_as(trainer, [(each, "") for each in unlabelled.sample(found, parameters.pop("pool"))])
        if not pool:
            raise InputError("there is no 'it' in the unlabelled text")
        return method(lesson.examples, [each.row for each in pool], part.fit_part, **parameters)

    return _paper(learn)


def _fit_initial(trainer: Trainer, seen: Sequence[Seen]) -> Model:
    rule_set, parameters = trainer.features.rule_set, trainer.parameters
    found = list(unlabelled.by_position(trainer.passages, rule_set.candidates, bool(parameters["paragraphs"])))
    guesses = []
    for label, opens in zip(rule_set.labels, (True, False), strict=True):
        if not (own := [(each, label) for each, is_first in found if is_first == opens]):
            where = "opens a document" if opens else "stands in a document's last three sentences"
            raise InputError(f"no 'it' of the unlabelled text {where}; try --set paragraphs=1")
        trainer.report(f"{len(own):,} occurrences are taken to be {label}")
        guesses += own
    guessed = _seen_as(trainer, unlabelled.sample(guesses, parameters["pool"]))
    return _paper(lambda lesson: part.fit_part(lesson.examples))(trainer, [*seen] * parameters["labelled"] + guessed)


def _part_on(is_seen: Callable[[str], bool]) -> Fit:
    return _supervised(lambda examples, **tuned: composing.on_view(partial(part.fit_part, **tuned), is_seen)(examples))


def _fit_lexical(examples: Examples, cost: float) -> Predictor:
    return composing.on_view(partial(fitting.fit_maximum_entropy, cost=cost), nada.is_lexical)(examples)


def _fit_combined(examples: Examples, cost: float) -> Predictor:
    return nada.fit_combination(examples, partial(_fit_lexical, cost=cost), fitting.fit_maximum_entropy)


def _wood(description: str, fit: Fit, **parameters: float) -> System:
    return System(description, wood.WoodFeatures, fit, "wood", parameters, "pool" in parameters)


def _wood_neighbours(description: str, voting: str) -> System:
    return _wood(f"nearest neighbours, {description}", _supervised(partial(memory.fit_neighbours, voting=voting)), k=5)


def _weissenbacher(description: str, learner: Callable[..., Predictor], **parameters: float) -> System:
    features = weissenbacher.WeissenbacherFeatures
    return System(description, features, _with_word_classes(learner), "weissenbacher", parameters)


def _veselovska(description: str, rules: str, fit: Fit) -> System:
    return System(description, nada.NadaFeatures, fit, rules, {"cost": 0.1}, reads_unlabelled=True)


_PRUNING = part.PRUNING_CONFIDENCE
_PART = _wood("a PART decision list", _supervised(part.fit_part), pruning=_PRUNING)
_CO_TRAIN = partial(composing.co_train, views=(wood.is_position, wood.is_grammar))
SYSTEMS = {
    "trees": System("boosted trees over a linear score", RuleitFeatures, _fit_own),
    "knn": System("k nearest neighbours, with learnt feature weights", RuleitFeatures, _fit_own),
    "wood-tree": _wood("a pruned decision tree", _supervised(fitting.fit_tree), pruning=_PRUNING),
    "wood-part": _PART,
    "wood-part-position": _wood("PART on the position features", _part_on(wood.is_position), pruning=_PRUNING),
    "wood-part-grammar": _wood("PART on the grammar features", _part_on(wood.is_grammar), pruning=_PRUNING),
    "wood-part-inverted": _PART._replace(description="PART, passives inverted", features=wood.InvertedWoodFeatures),
    "wood-logitboost": _wood("LogitBoost over stumps", _supervised(fitting.fit_logitboost), rounds=100),
    "wood-knn": _wood_neighbours("equal votes", memory.EQUAL),
    "wood-knn-inverse": _wood_neighbours("votes of 1/distance", memory.INVERSE),
    "wood-knn-similarity": _wood_neighbours("votes of 1-distance", memory.SIMILARITY),
    "wood-cascade": _wood("two pruned lists, then neighbours", _supervised(composing.fit_cascade), threshold=0.9, k=2),
    "wood-initial": _wood("PART on labels from position", _fit_initial, pool=5_000, paragraphs=0, labelled=0),
    "wood-bootstrap": _wood(
        "PART, self-trained", _semi_supervised(composing.bootstrap), rounds=7, added=100, pool=5_000
    ),
    "wood-cotraining": _wood("PART, co-trained", _semi_supervised(_CO_TRAIN), rounds=7, added=100, pool=5_000),
    "evans": System(
        "memory-based learning of seven classes",
        EvansFeatures,
        _supervised(memory.fit_weighted_overlap, _evans_classes),
        "evans",
        {"k": 15},
    ),
    "weissenbacher-network": _weissenbacher(
        "a Bayesian network", partial(bayes.fit_network, arcs=weissenbacher.ARCS), smoothing=1.0
    ),
    "weissenbacher-naive": _weissenbacher("naive Bayes", fitting.fit_naive_bayes, smoothing=1.0),
    "weissenbacher-svm": _weissenbacher("a linear SVM", fitting.fit_svm, cost=1.0),
    "nada": _veselovska("words and it/they counts", "none", _supervised(_fit_lexical)),
    "nada-rules": _veselovska("nada and tree rules, by maximum entropy", "veselovska", _supervised(_fit_combined)),
    "nada-nonanaphoric": _veselovska("nada, for NON-ANAPH+PLEO", "none", _supervised(_fit_lexical, _anaphoric_or_not)),
    "nada-rules-nonanaphoric": _veselovska(
        "nada-rules, for NON-ANAPH+PLEO", "veselovska", _supervised(_fit_combined, _anaphoric_or_not)
    ),
}
