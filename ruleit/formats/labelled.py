"""Labelled data: JSON Lines documents whose `its` hold the right answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ruleit.analysis.occurrence import Occurrence
from ruleit.analysis.passages import text_passages
from ruleit.errors import InputError, unknown
from ruleit.files import display_name, open_text
from ruleit.formats.inputs import JSONL, input_files
from ruleit.formats.records import Record, json_records, lines_of
from ruleit.language.ruleset import RuleSet
from ruleit.resources import RULES, table

FORMAT_VERSION = 1


@dataclass(frozen=True, slots=True)
class Labelled:
    """One occurrence with its right answer."""

    doc: str
    corpus: str
    start: int
    label: str
    kinds: tuple[str, ...]  # every kind that the annotation allows
    probability: float | None  # of the first label, where a model did the labelling
    unmarked: frozenset[str]  # kinds that its corpus does not mark
    occurrence: Occurrence | None  # None where the tokeniser finds no candidate there


def labelled_files(paths: Sequence[str | Path]) -> list[str]:
    if files := input_files([str(path) for path in paths], only=JSONL):
        return files
    raise InputError(f"there is no labelled data (*.jsonl) in {', '.join(map(str, paths))}")


def labelled_records(paths: Sequence[str | Path]) -> Iterator[Record]:
    for path in labelled_files(paths):
        with open_text(path) as stream:
            yield from json_records(lines_of(stream, display_name(path)), display_name(path))


def read_labelled(paths: Sequence[str | Path], rule_set: RuleSet) -> list[Labelled]:
    """The labelled occurrences of files, and of the JSON Lines files in folders."""
    labelled = [each for record in labelled_records(paths) for each in labelled_in(record, rule_set)]
    if not labelled:
        raise InputError(f"there is no labelled occurrence in {', '.join(map(str, paths))}")
    return labelled


def _optional(record: Record, field: str, default: Any) -> Any:
    """Tables exported as JSON have null for what is absent."""
    return default if record.fields.get(field) is None else record.fields[field]


def _whole(value: Any) -> int | None:
    """Tables exported as JSON may have 12.0 for 12."""
    return int(value) if type(value) is int or (type(value) is float and value.is_integer()) else None


def _names(record: Record, value: Any, field: str) -> tuple[str, ...]:
    if not (isinstance(value, list) and all(isinstance(name, str) for name in value)):
        raise record.error(f"'{field}' has to be a list of kinds")
    return tuple(value)


def labelled_in(record: Record, rule_set: RuleSet) -> Iterator[Labelled]:
    fields, text = record.fields, record.text("text", "labelled data needs 'text' and 'its'")
    if (version := _whole(_optional(record, "version", FORMAT_VERSION))) is None:
        raise record.error("'version' has to be a whole number")
    if version > FORMAT_VERSION:
        raise record.error(f"format version {version} is from a newer ruleit, which you need to read it")
    if not isinstance(items := fields.get("its"), list):
        raise record.error("labelled data needs 'its', a list of objects with 'start', 'end' and 'label'")
    corpus = str(fields.get("corpus") or Path(record.file).name.partition(".")[0]).strip()
    unmarked = _optional(record, "unmarked", table(RULES / "corpora.yaml").get(corpus, []))
    unmarked = frozenset(_names(record, unmarked, "unmarked"))
    passages = text_passages(record.id, [text] if items else [])
    by_start = {each.start: each for passage in passages for each in passage.occurrences(rule_set.candidates)}
    seen = set()
    for item in items:
        start, label = _checked(record, item, text, rule_set, by_start)
        if start in seen:
            raise record.error(f"the occurrence at {start} is listed twice")
        seen.add(start)
        kinds = _names(record, item.get("kinds") or [], "kinds")
        for kind in kinds:
            if kind not in rule_set.labels[label]:
                raise record.error(unknown(f"{label} kind", kind, rule_set.labels[label]))
        probability = item.get("probability")
        if probability is not None and not (type(probability) in (int, float) and 0 <= probability <= 1):
            raise record.error(f"'probability' has to be a number from 0 to 1, not {probability!r}")
        yield Labelled(record.id, corpus, start, label, kinds, probability, unmarked, by_start.get(start))


def _checked(
    record: Record, item: Any, text: str, rule_set: RuleSet, by_start: dict[int, Occurrence]
) -> tuple[int, str]:
    start, end = (_whole(item.get(field)) if isinstance(item, dict) else None for field in ("start", "end"))
    if start is None or end is None:
        raise record.error("each of 'its' needs whole numbers as 'start' and 'end'")
    label = str(item.get("label"))
    word = text[start:end] if 0 <= start < end <= len(text) else ""
    # A misspelt "its" may be marked whole. An "it" in an address or run into a word is gold, though it is no token.
    is_token = start in by_start and word.isalpha() and end >= by_start[start].end
    if not (is_token or word.lower() in (rule_set.candidates or ())):
        raise record.error(
            f"the offsets {start}-{end} are on {word[:30]!r}, not on the target {rule_set.target.name}; "
            "they count characters, from 0"
        )
    if label not in rule_set.labels:
        raise record.error(f"{unknown('label', label, rule_set.labels)} (the labels are {', '.join(rule_set.labels)})")
    return start, label
