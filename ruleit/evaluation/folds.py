"""Cross-validation by document."""

from collections.abc import Sequence

from ruleit.cascade import Cascade
from ruleit.decision import UNDECIDED
from ruleit.errors import InputError
from ruleit.evaluation.scores import Outcome
from ruleit.formats.labelled import Labelled
from ruleit.learning.model import Model
from ruleit.learning.systems import Trainer
from ruleit.learning.training import document_folds


def _ending_with(model: Model, rules: Cascade) -> Cascade:
    model.check_fit(rules.rule_set, rules.analyser, model.learner)
    return Cascade(rules.rule_set, rules.analyser, rules.measures, lambda: model, rules.min_confidence)


def cross_validated(trainer: Trainer, rules: Cascade, labelled: Sequence[Labelled], count: int) -> list[Outcome]:
    """Decide each occurrence by the rules, then by a model that never saw its document.

    Model-labelled occurrences are trained on in every fold, and are not scored.
    """
    scored = [each for each in labelled if each.probability is None]
    if (documents := len({(each.corpus, each.doc) for each in scored})) < count:
        raise InputError(f"{count} folds need {count} documents that people labelled, and the data has {documents}")
    folds = document_folds(scored, count).tolist()
    fold_of = {(each.corpus, each.doc): fold for each, fold in zip(scored, folds, strict=True)}
    if needs := rules.needs | trainer.cascade.needs:
        bare = [each.occurrence for each in labelled if each.occurrence and not each.occurrence.parse]
        rules.analyser.annotate(bare, needs)
    seen = trainer.look_at(labelled)
    outcomes = [Outcome(each, UNDECIDED) for each in scored]
    for fold in range(count):
        trainer.report(f"fold {fold + 1} of {count}")
        model = trainer.fit([each for each in seen if fold_of.get((each.labelled.corpus, each.labelled.doc)) != fold])
        held = {at: each.occurrence for at, each in enumerate(scored) if folds[at] == fold and each.occurrence}
        for at, verdict in zip(held, _ending_with(model, rules).decide(list(held.values())), strict=True):
            outcomes[at] = Outcome(scored[at], verdict or UNDECIDED)
    return outcomes
