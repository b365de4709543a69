"""Semantic tokens, which colour a file in editors that do not read the TextMate grammar."""

from lsprotocol import types

from ruleit.analysis.roles import ANNOTATED, PROPERTIES, ROLES
from ruleit.editor.documents import Document
from ruleit.language.parser import LINE_KEYWORDS, PIECE, STATEMENT_KEYWORDS

CONDITION_KEYWORDS = (
    *("is", "not", "has", "of", "or", "and", "that", "through", "before", "after"),
    *("first", "in", "previous", "sentence"),
)
TOKEN_TYPES = ("comment", "string", "regexp", "number", "keyword", "property", "type", "variable")
LEGEND = types.SemanticTokensLegend(list(TOKEN_TYPES), [])
_KEYWORDS = {*STATEMENT_KEYWORDS, *LINE_KEYWORDS, *CONDITION_KEYWORDS, "lists"}
_BY_OPENING = {"#": "comment", "/": "regexp"} | dict.fromkeys('"“”„', "string")


def _token_type(piece: str, is_before_colon: bool) -> str | None:
    if not piece.isidentifier():
        return "number" if piece.isdecimal() else _BY_OPENING.get(piece[0])
    if piece[0].isupper():
        return "type"
    if is_before_colon:
        return "variable"
    return "keyword" if piece in _KEYWORDS else "property" if piece in (*ROLES, *PROPERTIES, ANNOTATED) else "variable"


def semantic_tokens(document: Document) -> types.SemanticTokens:
    """Each token is placed relative to the one before it."""
    data: list[int] = []
    last_line, units = 0, document.codec.client_num_units
    for number, line in enumerate(document.lines):
        last_start = 0
        for piece in PIECE.finditer(line):
            if sort := _token_type(piece[0], line.startswith(":", piece.end())):
                step = units(line[last_start : piece.start()])
                data += [number - last_line, step, units(piece[0]), TOKEN_TYPES.index(sort), 0]
                last_line, last_start = number, piece.start()
    return types.SemanticTokens(data)
