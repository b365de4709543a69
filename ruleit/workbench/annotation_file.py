"""The file of labels that `annotate` adds to. It is read again whenever something else has changed it."""

import fcntl
import gzip
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

from ruleit.errors import RuleitError
from ruleit.files import open_text, replacing
from ruleit.formats.labelled import FORMAT_VERSION, labelled_in
from ruleit.formats.records import json_records, lines_of
from ruleit.language.ruleset import RuleSet

Item = dict[str, Any]  # one of `its`


@dataclass(frozen=True)
class Document:
    name: str
    text: str


class LabelFile:
    """Documents are known by their text: names change with the working folder, and offsets with an edit."""

    def __init__(self, path: str, rule_set: RuleSet) -> None:
        self.path = path
        self._rule_set = rule_set
        self._folder = os.path.dirname(os.path.realpath(path))
        self._added: set[str] = set()  # the texts of the documents that this run has added
        if os.path.exists(path) and not os.path.isfile(path):
            raise RuleitError(f"{path}: labels are saved to a file, and this is not one")
        if not os.path.isdir(self._folder):
            raise RuleitError(f"{path}: cannot write it: there is no such folder")
        if not os.access(self._folder, os.W_OK) or (os.path.exists(path) and not os.access(path, os.W_OK)):
            raise RuleitError(f"{path}: cannot write it: Permission denied")
        self._read()

    def _stamp(self) -> tuple[int, ...]:
        with suppress(FileNotFoundError):
            status = os.stat(self.path)
            return status.st_ino, status.st_mtime_ns, status.st_size
        return ()

    def _read(self) -> None:
        self._seen: tuple[int, ...] | None = self._stamp()
        self._lines: list[str] = []  # as they came, so that those with no new label are written back the same
        self._records: dict[str, dict[int, dict[str, Any]]] = {}  # by text, then by place in `_lines`
        if self._seen:
            with open_text(self.path) as stream:
                self._lines = list(lines_of(stream, self.path))
        for record in json_records(self._lines, self.path):
            list(labelled_in(record, self._rule_set))  # anything but labelled data is refused, and left alone
            self._records.setdefault(record.text("text"), {})[record.line - 1] = record.fields

    def labelled_starts(self, document: Document) -> set[int]:
        return {item["start"] for fields in self._records.get(document.text, {}).values() for item in fields["its"]}

    def _names_taken(self) -> set[str]:
        return {str(fields.get("id")) for records in self._records.values() for fields in records.values()}

    def changed_among(self, documents: Iterable[Document]) -> list[str]:
        """The names of those that the file has under another text."""
        taken = self._names_taken()
        return [each.name for each in documents if each.text not in self._records and each.name in taken]

    @contextmanager
    def _up_to_date(self) -> Iterator[None]:
        # The file is replaced at each answer, so it is its folder that runs take turns at.
        folder = os.open(self._folder, os.O_RDONLY)
        try:
            with suppress(OSError):  # some network file systems have no locks
                fcntl.flock(folder, fcntl.LOCK_EX)
            if self._stamp() != self._seen:
                self._read()
            yield
        finally:
            os.close(folder)

    def _new_record(self, document: Document) -> dict[int, dict[str, Any]]:
        taken, name, copy = self._names_taken(), document.name, 1
        while name in taken:
            name = f"{document.name}#{(copy := copy + 1)}"
        if self._lines and not self._lines[-1].endswith(("\n", "\r")):
            self._lines[-1] += "\n"
        self._lines.append("")
        self._added.add(document.text)
        return {len(self._lines) - 1: {"version": FORMAT_VERSION, "id": name, "text": document.text, "its": []}}

    def _save(self, at: int, fields: dict[str, Any] | None) -> None:
        self._seen = None  # if the write fails, what is held here is not what is on disk
        line = json.dumps(fields, ensure_ascii=False) + "\n" if fields else ""
        # Some readers of JSON Lines would end the line at these.
        self._lines[at] = line.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085")
        content = "".join(self._lines).encode("utf-8", "backslashreplace")
        with replacing(self.path) as stream:
            stream.write(gzip.compress(content, 1) if self.path.lower().endswith(".gz") else content)
        self._seen = self._stamp()

    def add(self, document: Document, item: Item) -> bool:
        """Save a label, unless the occurrence has been given one meanwhile."""
        with self._up_to_date():
            if item["start"] in self.labelled_starts(document):
                return False
            if document.text not in self._records:
                self._records[document.text] = self._new_record(document)
            at, fields = next(iter(self._records[document.text].items()))
            fields["its"] = sorted([*fields["its"], item], key=itemgetter("start"))
            self._save(at, fields)
            return True

    def remove(self, document: Document, item: Item) -> bool:
        """Take back a label that `add` saved, unless it has been changed meanwhile."""
        with self._up_to_date():
            for at, fields in self._records.get(document.text, {}).items():
                if item in fields["its"]:
                    fields["its"].remove(item)
                    is_spare = not fields["its"] and document.text in self._added
                    self._save(at, None if is_spare else fields)
                    if is_spare:
                        self._seen = None
                    return True
            return False
