"""Lines, JSON Lines and CSV, as records that know their place."""

import csv
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import StringIO
from itertools import chain, islice
from typing import Any, TextIO

from ruleit.errors import InputError, Place, unknown

LONGEST_RECORD = 50_000_000
_DELIMITERS = ",;\t|"
_LINES_ABOVE_HEADER = 20


def lines_of(stream: TextIO, file: str, first: str = "") -> Iterator[str]:
    """The lines with their ends. `first` is text already read from the stream."""
    ahead = StringIO(first + stream.readline(LONGEST_RECORD + 1), newline="") if first else ()
    for number, line in enumerate(chain(ahead, iter(lambda: stream.readline(LONGEST_RECORD + 1), "")), 1):
        if len(line) > LONGEST_RECORD:
            raise InputError(
                f"this record is longer than the limit of {LONGEST_RECORD:,} characters", Place(file, number)
            )
        yield line


@dataclass(frozen=True, slots=True)
class Record:
    fields: dict[str, Any]
    file: str
    line: int

    def error(self, message: str) -> InputError:
        return InputError(message, Place(self.file, self.line))

    @property
    def id(self) -> str:
        """Its own id, or else where it stands."""
        given = self.fields.get("id")
        return f"{self.file}:{self.line}" if given is None or given == "" else str(given)

    def text(self, field: str) -> str:
        if field not in self.fields:
            raise self.error(
                f"this record has no '{field}', only {', '.join(map(repr, self.fields)) or 'braces'}; "
                "name the text's field with --field"
            )
        if not isinstance(text := self.fields[field], str):
            raise self.error(f"'{field}' has to be a string, not {json.dumps(text)[:40]}")
        return text


def json_records(lines: Iterable[str], file: str) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if not (line := line.lstrip("\ufeff").rstrip()):
            continue
        try:
            fields = json.loads(line)
        except json.JSONDecodeError as error:
            place = Place(file, number, error.colno, line)
            raise InputError(f"this is not JSON Lines, a whole JSON object on each line: {error.msg}", place) from None
        except (RecursionError, ValueError):
            raise InputError("this JSON is nested too deeply, or has too long a number", Place(file, number)) from None
        if not isinstance(fields, dict):
            raise InputError(
                'expected a JSON object on each line, such as {"id": "1", "text": "..."}', Place(file, number)
            )
        yield Record(fields, file, number)


def _plain(heading: str) -> str:
    return heading.strip().casefold()


def _find_header(top: list[str], column: str, file: str) -> tuple[int, str]:
    """The line that names the column, which may stand under a title, and the delimiter that it uses."""
    headings: list[str] = []
    for number, line in enumerate(top):
        rows = {
            delimiter: next(csv.reader([line.rstrip()], delimiter=delimiter, skipinitialspace=True), [])
            for delimiter in _DELIMITERS
        }
        for delimiter, row in sorted(rows.items(), key=lambda pair: -len(pair[1])):
            if _plain(column) in map(_plain, row):
                # With one column, a comma or a semicolon in a line is part of its text.
                return number, delimiter if len(row) > 1 else "\x1f"
        headings = headings or max(rows.values(), key=len)
    shown = ", ".join(repr(heading[:30]) for heading in headings[:20])
    raise InputError(
        f"{unknown('column', column, headings)} (the first row has {shown}); choose one with --column", Place(file)
    )


def csv_records(lines: Iterator[str], file: str, column: str) -> Iterator[Record]:
    """Each record has the text under `column`, and the row's id if it has one."""
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_RECORD))
    top = list(islice(lines, _LINES_ABOVE_HEADER))
    if not "".join(top).strip():
        return
    line = 1
    try:
        above, delimiter = _find_header(top, column, file)
        reader = csv.reader(
            chain(top[above:], lines),
            delimiter=delimiter,
            strict=True,
            skipinitialspace=_is_padded(top[above], delimiter),
        )
        header = [_plain(heading) for heading in next(reader)]
        if header.count(_plain(column)) != 1:
            raise InputError(f"exactly one column has to be named '{column}'", Place(file, above + 1))
        line = above + reader.line_num + 1
        for row in reader:
            cells = dict(zip(header, row, strict=False))
            if any(cell.strip() for cell in row):
                if _plain(column) not in cells or any(cell.strip() for cell in row[len(header) :]):
                    raise InputError(
                        f"this row has {len(row)} cells under a header of {len(header)}; put text that holds "
                        f"{delimiter!r} or a line break in double quotes",
                        Place(file, line),
                    )
                yield Record({"id": cells.get("id", "").strip(), column: cells[_plain(column)]}, file, line)
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"this is not valid CSV ({error}); look for a stray double quote", Place(file, line)) from None


def _is_padded(header: str, delimiter: str) -> bool:
    return f"{delimiter} " in header
