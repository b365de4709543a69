"""Lines and JSON Lines, as records that know their place."""

import json
import reprlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import StringIO
from itertools import chain
from typing import Any, TextIO

from ruleit.errors import InputError, Place

LONGEST_RECORD = 20_000_000


def too_long(place: Place) -> InputError:
    return InputError(f"this record is longer than the limit of {LONGEST_RECORD:,} characters", place)


def lines_of(stream: TextIO, file: str, first: str = "") -> Iterator[str]:
    """The lines with their ends. `first` is text already read from the stream."""
    ahead = StringIO(first + stream.readline(LONGEST_RECORD + 1), newline="") if first else ()
    for number, line in enumerate(chain(ahead, iter(lambda: stream.readline(LONGEST_RECORD + 1), "")), 1):
        if len(line) > LONGEST_RECORD:
            raise too_long(Place(file, number))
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

    def text(self, field: str, remedy: str = "name the text's field with --field") -> str:
        if field not in self.fields:
            others = reprlib.repr(list(self.fields))[1:-1] or "braces"
            raise self.error(f"this record has no '{field}', only {others}; {remedy}")
        if not isinstance(text := self.fields[field], str):
            raise self.error(f"'{field}' has to be a string, not {'null' if text is None else reprlib.repr(text)}")
        return text


def json_records(lines: Iterable[str], file: str) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if not (line := line.lstrip("\ufeff").rstrip()):
            continue
        if line[0] == "[":
            raise InputError(
                "this is a JSON array, and JSON Lines has an object on each line; `jq -c '.[]'` converts it",
                Place(file, number, 1, line),
            )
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
