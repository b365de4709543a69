"""CSV and TSV, as spreadsheets and scripts save them."""

import csv
import logging
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from ruleit.errors import InputError, Place, unknown
from ruleit.formats.records import LONGEST_RECORD, Record, too_long

LINES_ABOVE_HEADER = 20
_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\0"  # text has none
_LONGEST_HEADER = 100_000
_UNQUOTED_HINT = "if quotes are plain text in this file, pass --input-format unquoted-tsv"

log = logging.getLogger("ruleit")


class _Header(NamedTuple):
    line: str
    number: int
    delimiter: str


def _plain(heading: str) -> str:
    return heading.strip().casefold()


def _filled(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line.rstrip()], delimiter=delimiter, skipinitialspace=True), [])


def _find_header(lines: Iterator[str], column: str, file: str, delimiters: str) -> _Header | None:
    """Read up to the line that names the column, which may stand under a title. None if there are only blank lines."""
    above: list[dict[str, list[str]]] = []
    for number, line in islice((each for each in enumerate(lines, 1) if each[1].strip()), LINES_ABOVE_HEADER + 1):
        rows = {delimiter: _cells(line[:_LONGEST_HEADER], delimiter) for delimiter in delimiters}
        for delimiter, row in sorted(rows.items(), key=lambda pair: -len(pair[1])):
            # Under a row as full as itself, it is data that happens to hold the column's name.
            is_data = any(_filled(title[delimiter]) >= max(_filled(row), 2) for title in above)
            if _plain(column) in map(_plain, row) and not is_data:
                if above:
                    log.warning("%s:%d: this is taken as the header, so the lines above are not read", file, number)
                # With one column, a comma or a semicolon in a line is part of its text.
                return _Header(line, number, delimiter if len(row) > 1 else _NO_DELIMITER)
        above.append(rows)
    if not above:
        return None
    headings = max(above[0].values(), key=len)
    shown = ", ".join(repr(heading[:30]) for heading in headings[:20])
    raise InputError(
        f"{unknown('column', column, headings)} (the first row has {shown}); choose one with --column", Place(file)
    )


def _rows(lines: Iterator[str], header: _Header, file: str, is_quoted: bool) -> Iterator[tuple[int, list[str]]]:
    """Each row, from the header on, with the line where it starts."""
    number, size = header.number, 0

    def limited() -> Iterator[str]:
        nonlocal size
        for line in chain([header.line], lines):
            if (size := size + len(line)) > LONGEST_RECORD:
                raise too_long(Place(file, number))
            yield line

    reader = csv.reader(
        limited(),
        delimiter=header.delimiter,
        quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
        strict=True,
        skipinitialspace=f"{header.delimiter} " in header.line,
    )
    try:
        for row in reader:
            yield number, row
            number, size = header.number + reader.line_num, 0
    except csv.Error as error:
        hint = f"; {_UNQUOTED_HINT}" if header.delimiter in ("\t", _NO_DELIMITER) else ""
        raise InputError(
            f"this is not valid CSV ({error}); look for a stray double quote{hint}", Place(file, number)
        ) from None


def csv_records(lines: Iterator[str], file: str, column: str, is_quoted: bool = True) -> Iterator[Record]:
    """Each record has the text under `column`, and the row's id if it has one. Unquoted tables have tabs."""
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_RECORD))
    if not (header := _find_header(lines, column, file, _DELIMITERS if is_quoted else "\t")):
        return
    rows = _rows(lines, header, file, is_quoted)
    headings = [_plain(heading) for heading in next(rows)[1]]
    if headings.count(_plain(column)) != 1:
        raise InputError(f"exactly one column has to be named '{column}'", Place(file, header.number))
    text_at = headings.index(_plain(column))
    id_at = headings.index("id") if "id" in headings else len(headings)
    for number, row in rows:
        if not any(map(str.strip, row)):
            continue
        if text_at >= len(row) or _filled(row[len(headings) :]):
            raise InputError(
                f"this row has {len(row)} cells under a header of {len(headings)}; put text that holds "
                f"{header.delimiter!r} or a line break in double quotes",
                Place(file, number),
            )
        text = row[text_at]
        if header.delimiter == "\t" and "\t" in text and "\n" in text:
            log.warning("%s:%d: a double quote joins several rows into one; %s", file, number, _UNQUOTED_HINT)
        yield Record({"id": row[id_at].strip() if id_at < len(row) else None, column: text}, file, number)
