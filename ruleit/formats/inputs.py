"""Finds the input files, tells their formats, and reads them as passages."""

import logging
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from ruleit.analysis.passages import PASSAGE_CHARACTERS, Passage, text_passages
from ruleit.errors import InputError
from ruleit.files import STDIN, display_name, open_text
from ruleit.formats.conllu import conllu_passages
from ruleit.formats.records import json_records, lines_of
from ruleit.formats.tables import csv_records

TEXT, JSONL, CONLLU, CSV, UNQUOTED_TSV = INPUT_FORMATS = ("text", "jsonl", "conllu", "csv", "unquoted-tsv")
_BY_SUFFIX = {
    ".jsonl": JSONL,
    ".ndjson": JSONL,
    ".json": JSONL,
    ".conllu": CONLLU,
    ".conll": CONLLU,
    ".csv": CSV,
    ".tsv": CSV,
}
_TEXT_SUFFIXES = ("", ".txt", ".text", ".md", ".markdown", ".rst")
_JSON_START = re.compile(r'\s*\{\s*"(?:[^"\\]|\\.)*+"\s*:')
_CONLLU_START = re.compile(r"(?:\s*+#[^\r\n]*+)*+\s*+[0-9][0-9.-]*(?:\t[^\t\r\n]*){9}")

log = logging.getLogger("ruleit")


def _suffix(path: str) -> str:
    return Path(path.lower().removesuffix(".gz")).suffix


def _raise_unreadable(error: OSError) -> None:
    raise InputError(f"{error.filename}: cannot read it: {error.strerror}")


def files_in(folder: str) -> Iterator[str]:
    """The files under a folder, in order of name, without hidden ones."""
    for root, folders, names in os.walk(folder, onerror=_raise_unreadable):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (os.path.join(root, name) for name in sorted(names) if not name.startswith("."))


def input_files(paths: Sequence[str], only: str | None = None) -> list[str]:
    """The files that the paths name. In a folder, those that ruleit reads, or `only` those of one format."""
    files = []
    for path in paths:
        if path != STDIN and not os.path.exists(path):
            raise InputError(f"{path}: there is no such file or folder")
        if path == STDIN or not os.path.isdir(path):
            files.append(path)
            continue
        for file in files_in(path):
            suffix = _suffix(file)
            if _BY_SUFFIX.get(suffix) == only if only else suffix in _BY_SUFFIX or suffix in _TEXT_SUFFIXES:
                files.append(file)
            elif not only:
                log.warning("%s is skipped for its ending; name it on the command line to read it", file)
    return files


def _format_of(path: str, start: str, has_column: bool) -> str:
    if known := _BY_SUFFIX.get(_suffix(path)):
        return known
    if _JSON_START.match(start):
        return JSONL
    return CONLLU if _CONLLU_START.match(start) else CSV if has_column else TEXT


def read_passages(
    files: Iterable[str], input_format: str | None = None, field: str = "text", column: str | None = None
) -> Iterator[Passage]:
    """Without `input_format`, a file's ending tells its format, or else its first lines do."""
    for path in files:
        name = display_name(path)
        with open_text(path) as stream:
            start = stream.read(PASSAGE_CHARACTERS)
            chosen = input_format or _format_of(path, start, column is not None)
            lines = lines_of(stream, name, start)
            if chosen == TEXT:
                yield from text_passages(name, chain([start], iter(lambda: stream.read(PASSAGE_CHARACTERS), "")))
            elif chosen == CONLLU:
                yield from conllu_passages(lines, name)
            else:
                key = field if chosen == JSONL else column or field
                records = json_records(lines, name) if chosen == JSONL else csv_records(lines, name, key, chosen == CSV)
                for record in records:
                    yield from text_passages(record.id, [record.text(key)])
