"""The labelling loop (Evans 2001), apart from the terminal."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from ruleit.analysis.passages import Passage, text_passages
from ruleit.classifier import Classifier
from ruleit.errors import RuleitError
from ruleit.formats.running_text import own_text
from ruleit.language.ruleset import RuleSet
from ruleit.workbench.annotation_file import Document, Item, LabelFile

UNCERTAIN, RANDOM = "uncertain", "random"
SKIP, UNDO, QUIT = "s", "u", "q"
_KEYS = "1234567890" + ascii_lowercase + ascii_uppercase

log = logging.getLogger("ruleit")


class Answer(NamedTuple):
    label: str
    kind: str | None


class Question(NamedTuple):
    document: Document
    start: int
    end: int
    certainty: float  # 0 where nothing measured has decided


def answers_by_key(rule_set: RuleSet) -> dict[str, Answer]:
    """Digits for the kinds, in the order declared. A label alone has a letter of its own name, if one is free."""
    free = [key for key in _KEYS if key not in (SKIP, UNDO, QUIT)]
    kinds = [Answer(label, kind) for kind, label in rule_set.label_of_kind.items()]
    if len(kinds) + len(rule_set.labels) > len(free):
        raise RuleitError(f"{rule_set.name} has more labels and kinds than the {len(free)} keys that there are")
    answers = {}
    for label in rule_set.labels:
        free.remove(key := next(key for key in [*filter(str.isalpha, label), *reversed(free)] if key in free))
        answers[key] = Answer(label, None)
    return dict(zip(free, kinds, strict=False)) | answers


def documents_in(passages: Iterable[Passage]) -> list[Document]:
    """Whole documents. Of those with the same text, only the first."""
    found: list[tuple[str, list[str]]] = []
    for passage in passages:
        start, text = own_text(passage)
        if not start:
            found.append((str(passage.doc), []))
        found[-1][1].append(text)
    by_text: dict[str, Document] = {}
    for name, pieces in found:
        text = "".join(pieces)
        by_text.setdefault(text, Document(name, text))
    return list(by_text.values())


def questions_about(documents: Sequence[Document], classifier: Classifier, order: str) -> list[Question]:
    """The text is read afresh, as `evaluate` will read it, whatever tokens it came with."""
    passages = (passage for at, each in enumerate(documents) for passage in text_passages(str(at), [each.text]))
    candidates = classifier.rule_set.candidates or ()
    questions = [
        Question(documents[int(str(passage.doc))], each.start, each.end, each.confidence or 0.0)
        for passage, decisions in classifier.decide(passages)
        for each in decisions
        # Labelled data marks only words.
        if each.text.isalpha() or each.text.lower() in candidates
    ]
    if order == RANDOM:
        Random(0).shuffle(questions)
    return sorted(questions, key=lambda each: each.certainty) if order == UNCERTAIN else questions


def unanswered(questions: Sequence[Question], documents: Sequence[Document], file: LabelFile) -> list[Question]:
    for name in file.changed_among(documents):
        log.warning(
            "%s has labels for another text named %s; they are kept, and this is a new document", file.path, name
        )
    labelled = {document: file.labelled_starts(document) for document in documents}
    return [each for each in questions if each.start not in labelled[each.document]]


@dataclass
class Labelling:
    """One sitting. Each answer is on disk before the next question is shown."""

    questions: Sequence[Question]
    answers: dict[str, Answer]
    file: LabelFile
    earlier: int = 0  # occurrences of this input that had a label at the start
    saved: list[Item | None] = field(default_factory=list)  # for each question passed; None if nothing was saved
    message: str = ""

    @property
    def question(self) -> Question | None:
        return self.questions[len(self.saved)] if len(self.saved) < len(self.questions) else None

    @property
    def count(self) -> int:
        return sum(item is not None for item in self.saved)

    def press(self, key: str) -> None:
        if key == UNDO:
            self.message = self._undo()
        elif not self.question:
            self.message = ""
        elif key == SKIP:
            self.saved.append(None)
            self.message = "Skipped. It will come up again in the next run."
        elif key in self.answers:
            self.message = self._answer(self.question, self.answers[key])
        else:
            self.message = f"{key!r} is not one of the keys."

    def _answer(self, question: Question, answer: Answer) -> str:
        kinds = [answer.kind] if answer.kind else []
        item: Item = {"start": question.start, "end": question.end, "label": answer.label, "kinds": kinds}
        is_new = self.file.add(question.document, item)
        self.saved.append(item if is_new else None)
        if is_new:
            return f"Saved: {answer.kind or answer.label}."
        return "That one has been given a label elsewhere meanwhile, which is kept."

    def _undo(self) -> str:
        if not self.saved:
            return "There is nothing to undo."
        item, document = self.saved[-1], self.questions[len(self.saved) - 1].document
        is_undone = item is None or self.file.remove(document, item)
        self.saved.pop()
        return "Undone." if is_undone else "That label has been changed elsewhere meanwhile, and is left as it is."
