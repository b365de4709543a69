"""Labelled occurrences in their sentences, as plain data, which the terminal, JSON and HTML all show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ruleit.decision import Verdict
from ruleit.formats.labelled import Labelled


def decider(verdict: Verdict) -> str:
    return verdict.rule or f"({verdict.source})"


def answer(label: str, kinds: Sequence[str | None]) -> str:
    """A label, with its kind if there is just one."""
    return f"{label} ({kinds[0]})" if len(kinds) == 1 and kinds[0] else label


@dataclass(frozen=True)
class Entry:
    gold: Labelled
    verdict: Verdict
    old: Verdict | None = None  # under the rules that it is compared with

    @property
    def context(self) -> tuple[str, str, str]:
        """The sentence before the occurrence, the occurrence, and the rest."""
        if not (occurrence := self.gold.occurrence):
            return "", "", ""
        sentence, at = occurrence.sentence, occurrence.sentence_start
        return sentence[:at], occurrence.text, sentence[at + len(occurrence.text) :]

    @property
    def place(self) -> str:
        return f"{self.gold.doc}@{self.gold.start}"

    @property
    def gold_answer(self) -> str:
        return answer(self.gold.label, self.gold.kinds)

    def to_json(self) -> dict[str, Any]:
        gold, context = self.gold, self.context
        return {
            "corpus": gold.corpus,
            "doc": gold.doc,
            "start": gold.start,
            "sentence": "".join(context),
            "sentence_start": len(context[0]),
            "gold": {"label": gold.label, "kinds": gold.kinds},
            "decision": self.verdict._asdict(),
        } | ({"old_decision": self.old._asdict()} if self.old else {})


@dataclass(frozen=True)
class Group:
    name: str  # its key in JSON
    title: str
    is_good: bool | None
    entries: list[Entry]


def groups_to_json(groups: Sequence[Group]) -> dict[str, Any]:
    return {group.name: [entry.to_json() for entry in group.entries] for group in groups}
