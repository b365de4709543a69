"""Writes decisions as they come, in constant memory."""

import json
import os
from collections.abc import Callable, Iterable
from itertools import chain, islice
from typing import TextIO

from ruleit.analysis.passages import Passage
from ruleit.decision import FIELDS, UNKNOWN, Decision
from ruleit.errors import RuleitError
from ruleit.formats.conllu import MISC, ConlluPassage
from ruleit.formats.terminal import harmless

Results = Iterable[tuple[Passage, list[Decision]]]
Writer = Callable[[Results, TextIO], None]

_MISC_KEYS = {"RuleitLabel": "label", "RuleitKind": "kind", "RuleitConfidence": "confidence", "RuleitRule": "rule"}
_FORMULA_STARTS = ("=", "+", "-", "@")
_CONTEXT_WIDTH = 72


def write_jsonl(results: Results, out: TextIO) -> None:
    # ASCII escapes keep control characters from a terminal, and every record on one line for any reader.
    encode = json.JSONEncoder(check_circular=False).encode
    for _, decisions in results:
        out.write("".join([encode(decision.to_dict()) + "\n" for decision in decisions]))


def tsv_cell(value: object) -> str:
    """One line with no tab, which a spreadsheet shows as text and never runs."""
    if not isinstance(value, str):
        return "" if value is None else str(value)
    text = harmless(" ".join(value.split()))
    if text.lstrip('"').startswith(_FORMULA_STARTS):
        text = f"'{text}"
    return '"' + text.replace('"', '""') + '"' if '"' in text else text


def write_tsv(results: Results, out: TextIO) -> None:
    out.write("\t".join(FIELDS) + "\n")
    for _, decisions in results:
        for decision in decisions:
            out.write("\t".join(map(tsv_cell, decision.to_dict().values())) + "\n")


def _in_context(decision: Decision) -> str:
    at = decision.sentence_start
    before, after = decision.sentence[:at], decision.sentence[at + len(decision.text) :]
    room_before = max(_CONTEXT_WIDTH // 3, _CONTEXT_WIDTH - len(after))
    before = before if len(before) <= room_before else "…" + before[1 - room_before :]
    room_after = _CONTEXT_WIDTH - len(before)
    after = after if len(after) <= room_after else after[: room_after - 1] + "…"
    return harmless(f"{before}[{decision.text}]{after}")


def write_table(results: Results, out: TextIO) -> None:
    # Columns have fixed widths, as rows are written before the last is known.
    is_coloured = out.isatty() and not os.environ.get("NO_COLOR")

    def styled(text: str, code: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if is_coloured else text

    def row(start: object, label: str, kind: str, confidence: str, decider: str, context: str, colour: str) -> str:
        return f"{start:>7}  {styled(f'{label:<12}', colour)} {kind:<14} {confidence:>5}  {decider:<26} {context}\n"

    results = iter(results)
    first = list(islice(results, 1))  # bad input is reported before there is a header
    out.write(row("start", "label", "kind", "conf.", "decided by", "sentence", "0"))
    doc: object = ...
    for _, decisions in chain(first, results):
        for decision in decisions:
            if decision.doc != doc:
                doc = decision.doc
                out.write(styled(harmless(" ".join(str(doc).split())), "1") + "\n")
            confidence = "-" if decision.confidence is None else f"{decision.confidence:.2f}"
            colour = {"pleonastic": "35", UNKNOWN: "2"}.get(decision.label, "36")
            decider = decision.rule or f"({decision.source})"
            out.write(
                row(
                    decision.start,
                    decision.label,
                    decision.kind or "-",
                    confidence,
                    decider,
                    _in_context(decision),
                    colour,
                )
            )


def _with_decision(line: str, decision: Decision | None) -> str:
    body = line.rstrip()
    if decision is None and "Ruleit" not in body:
        return line
    columns = body.split("\t")
    kept = [item for item in columns[MISC].split("|") if item != "_" and item.partition("=")[0] not in _MISC_KEYS]
    values = {key: getattr(decision, field, None) for key, field in _MISC_KEYS.items()}
    columns[MISC] = "|".join(kept + [f"{key}={value}" for key, value in values.items() if value is not None]) or "_"
    return "\t".join(columns) + line[len(body) :]


def write_conllu(results: Results, out: TextIO) -> None:
    """The input's own lines, with the decisions in MISC in place of any earlier ones."""
    unfinished = ""
    for passage, decisions in results:
        if not isinstance(passage, ConlluPassage):
            raise RuleitError(f"{passage.doc}: --format conllu writes its input back, so the input has to be CoNLL-U")
        by_token = {decision.token: decision for decision in decisions}
        token = passage.first_token
        for sentence in passage.sentences:
            lines = list(sentence.lines)
            for at in sentence.word_lines:
                lines[at] = _with_decision(lines[at], by_token.get(token))
                token += 1
            # A file may end with no blank line, and the next file's sentence must not run into its last.
            out.write(unfinished + "".join(lines))
            unfinished = "" if not lines[-1].strip() else "\n" if lines[-1].endswith("\n") else "\n\n"


WRITERS: dict[str, Writer] = {"table": write_table, "jsonl": write_jsonl, "tsv": write_tsv, "conllu": write_conllu}
