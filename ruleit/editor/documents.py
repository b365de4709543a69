"""An editor's open files, and their positions as the protocol counts them."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path
from pygls.workspace import PositionCodec

from ruleit.errors import Place
from ruleit.language.parser import PIECE
from ruleit.language.sources import Source, name_of, path_of


class Document:
    """The protocol ends lines only at CR and LF, where pygls's own documents end them at a form feed too."""

    def __init__(self, uri: str, source: str, version: int | None, codec: PositionCodec) -> None:
        self.uri, self.version, self.codec = uri, version, codec
        path = to_fs_path(uri)
        self.name = name_of(Path(path)) if path else uri  # as a rule set's sources name it
        self.line_end = "\r\n" if "\r\n" in source else "\n"
        self.text = re.sub("\r\n?", "\n", source)
        self.is_word_lists = Source(self.name, "").is_word_lists

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def offset(self, position: types.Position) -> int:
        """A position past the end of its line, or of the text, stands for that end."""
        if position.line >= len(self.lines):
            return len(self.text)
        ends = accumulate(map(self.codec.client_num_units, self.lines[position.line]))
        line_start = sum(len(line) + 1 for line in self.lines[: position.line])
        return line_start + sum(end <= position.character for end in ends)

    def whole(self) -> types.Range:
        end = types.Position(len(self.lines) - 1, self.codec.client_num_units(self.lines[-1]))
        return types.Range(types.Position(0, 0), end)

    def pieces(self) -> Iterator[re.Match[str]]:
        return PIECE.finditer(self.text)

    def range_of(self, place: Place) -> types.Range:
        """The place may be in any file, as it brings its own line."""
        line = place.excerpt.ljust(place.column - 1 + place.width)
        start, end = (self.codec.client_num_units(line[: place.column - 1 + width]) for width in (0, place.width))
        return types.Range(types.Position(place.line - 1, start), types.Position(place.line - 1, end))

    def location_of(self, place: Place) -> types.Location:
        uri = self.uri if place.file == self.name else path_of(place.file).absolute().as_uri()
        return types.Location(uri, self.range_of(place))
