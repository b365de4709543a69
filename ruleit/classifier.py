"""The Python interface."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from ruleit.analysis.analysers import EMBEDDED, Analyser, analyser_for_input, load_analyser
from ruleit.analysis.occurrence import SUPPLIED, Occurrence
from ruleit.analysis.passages import Passage, batches_of, text_passages
from ruleit.cascade import Cascade, in_batches
from ruleit.decision import Decision, Verdict
from ruleit.errors import InputError, ModelError
from ruleit.language.compiler import compile_sources
from ruleit.learning.storage import model_from_bytes, shipped_model
from ruleit.settings import Settings

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from ruleit.explanation.report import Explanations
    from ruleit.learning.model import Model

Text: TypeAlias = "str | Sequence[str] | Doc"
# Occurrences in a batch. Only text that is dense with them has more, and it would take gigabytes.
_MOST_AT_ONCE = 4_000


class Classifier:
    """Decides each target in a text. One classifier can be shared by threads, and pickled.

    `rules` is a built-in set or a rule file. `analyser` is "embedded", "words" or a spaCy pipeline.
    Below `min_confidence` the label is "unknown". `model` is a file from `ruleit train`, which replaces the
    shipped fallback; with `fallback=False` only rules decide.
    """

    def __init__(
        self,
        rules: str | Path = "english",
        analyser: str | Path = EMBEDDED,
        min_confidence: float | None = None,
        *,
        model: str | Path | None = None,
        fallback: bool = True,
    ) -> None:
        self.__setstate__(Settings.read(rules, analyser, min_confidence, model, fallback))

    @classmethod
    def from_settings(cls, settings: Settings) -> "Classifier":
        classifier = cls.__new__(cls)
        classifier.__setstate__(settings)
        return classifier

    def __getstate__(self) -> Settings:
        return self.settings

    def __setstate__(self, settings: Settings) -> None:
        self.settings = settings
        self.rule_set = compile_sources(settings.sources)
        self.analyser = load_analyser(settings.analyser)
        self.model = (
            None if settings.model is None else model_from_bytes(settings.model, settings.model_name or "model")
        )
        self._cascades: dict[Analyser, Cascade] = {}
        # Figures are read now, so that a broken confidence file is reported now.
        settings.confidences.measures(self.rule_set, self.analyser)

    def __call__(self, text: Text) -> list[Decision]:
        """The decisions for a string, a list of tokens or a spaCy Doc."""
        return next(self.pipe([text]))

    def pipe(self, texts: Iterable[Text], batch_size: int = 256) -> Iterator[list[Decision]]:
        """One list for each text, in order. It reads at most `batch_size` texts ahead."""
        if isinstance(texts, str):
            raise TypeError("pipe takes many texts; for one, call the classifier itself")
        if batch_size < 1:
            raise ValueError(f"batch_size is 1 or more, not {batch_size}")
        return self._pipe(iter(texts), batch_size)

    def _pipe(self, texts: Iterator[Text], batch_size: int) -> Iterator[list[Decision]]:
        while batch := list(islice(texts, batch_size)):
            each = [passages_of(text) for text in batch]
            decided = (decisions for _, decisions in self.decide(p for passages in each for p in passages))
            for text, passages in zip(batch, each, strict=True):
                decisions = [decision for part in islice(decided, len(passages)) for decision in part]
                if decisions and not isinstance(text, str):
                    _number_tokens(text, decisions)
                yield decisions

    def explain(self, text: Text) -> "Explanations":
        """Why each occurrence got its decision. Print the result, or read its fields."""
        from ruleit.explanation.explainer import explain

        return explain(self, passages_of(text))

    def decide(self, passages: Iterable[Passage]) -> Iterator[tuple[Passage, list[Decision]]]:
        """Each passage with its decisions, in order and in constant memory."""
        for batch in batches_of(passages):
            held: list[tuple[Passage, list[Occurrence]]] = []
            count = 0
            for number, passage in enumerate(batch, 1):
                held.append((passage, passage.occurrences(self.rule_set.candidates)))
                count += len(held[-1][1])
                if count >= _MOST_AT_ONCE or number == len(batch):
                    yield from self._decided(held)
                    held, count = [], 0

    def _decided(self, held: Sequence[tuple[Passage, list[Occurrence]]]) -> Iterator[tuple[Passage, list[Decision]]]:
        found = [occurrence for _, occurrences in held for occurrence in occurrences]
        verdicts = (verdict for part in in_batches(found) for verdict in self.verdicts(part))
        for passage, occurrences in held:
            pairs = zip(occurrences, verdicts, strict=False)
            yield passage, [decision_for(passage.doc, each, verdict) for each, verdict in pairs if verdict]

    def verdicts(self, occurrences: Sequence[Occurrence]) -> list[Verdict | None]:
        verdicts: list[Verdict | None] = [None] * len(occurrences)
        analysers = [self.analyser_of(occurrence) for occurrence in occurrences]
        by_analyser = sorted(range(len(occurrences)), key=lambda number: id(analysers[number]))
        for analyser, group in groupby(by_analyser, analysers.__getitem__):
            numbers = list(group)
            decided = self.cascade(analyser).decide([occurrences[number] for number in numbers])
            for number, verdict in zip(numbers, decided, strict=True):
                verdicts[number] = verdict
        return verdicts

    def analyser_of(self, occurrence: Occurrence) -> Analyser:
        """Input that came with annotation is not parsed again."""
        given = occurrence.given
        return analyser_for_input(given.layers, given.measured_as) if given else self.analyser

    def cascade(self, analyser: Analyser | None = None) -> Cascade:
        analyser = analyser or self.analyser
        if analyser not in self._cascades:
            target, settings = self.rule_set.target, self.settings
            if SUPPLIED in target.needs - analyser.layers:
                raise InputError(
                    f"{self.rule_set.name} does not read raw text: it needs Universal Dependencies CoNLL-U, with "
                    "lemmas, features and trees; parse the text first, with UDPipe or Stanza for instance"
                )
            if missing := target.needs - analyser.layers:
                raise ModelError(
                    f"the target {target.name} needs {' and '.join(sorted(missing))}, "
                    f"which '{analyser.name}' does not give",
                    target.place,
                )
            if self.model:
                self.model.check_fit(self.rule_set, analyser, settings.model_name or "model")
            self._cascades[analyser] = Cascade(
                self.rule_set,
                analyser,
                settings.confidences.measures(self.rule_set, analyser),
                lambda: self._fallback(analyser),
                settings.min_confidence,
                self.model.needs if self.model else frozenset(),
            )
        return self._cascades[analyser]

    def _fallback(self, analyser: Analyser) -> "Model | None":
        if self.model or not (self.settings.uses_fallback and self.rule_set.is_about_it):
            return self.model
        return shipped_model(analyser.measured_as)


def decision_for(doc: str | None, occurrence: Occurrence, verdict: Verdict) -> Decision:
    start, text = occurrence.start, occurrence.text
    return Decision(
        doc, start, start + len(text), text, *verdict, occurrence.sentence, occurrence.sentence_start, occurrence.token
    )


def _is_doc(text: Any) -> bool:
    return hasattr(text, "has_annotation")


def passages_of(text: Text) -> list[Passage]:
    """A list of tokens is read as those tokens with a space between each two."""
    if isinstance(text, str):
        return list(text_passages(None, [text]))
    if _is_doc(text):
        from ruleit.analysis.docs import doc_passages

        return doc_passages(text)  # type: ignore[arg-type]
    if isinstance(text, Sequence) and all(isinstance(token, str) for token in text):
        return passages_of(" ".join(text))
    raise TypeError(f"expected a string, a list of strings or a spaCy Doc, not {type(text).__name__}")


def _number_tokens(tokens: Any, decisions: Sequence[Decision]) -> None:
    if decisions[0].token is None:
        starts = [token.idx for token in tokens] if _is_doc(tokens) else [0, *accumulate(len(t) + 1 for t in tokens)]
        for decision in decisions:
            decision.token = bisect_right(starts, decision.start) - 1
