"""Parses a rule file statement by statement, so that one fault hides no other and an edit reparses little."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import cast

from lark import Lark, UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from ruleit.errors import MOST_ERRORS, Place, RuleError, unknown
from ruleit.language.builder import SyntaxBuilder
from ruleit.language.syntax import Statement, Syntax
from ruleit.resources import GRAMMAR

STATEMENT_KEYWORDS = ("use", "list", "let", "target", "label", "rule", "feature", "disable")
LINE_KEYWORDS = ("source", "match", "where", "unless", "within", "yes", "no")
DEEPEST_NESTING = 30
MOST_STATEMENTS = 5_000
LONGEST_STATEMENT = 200_000

_STATEMENT_START = re.compile(
    rf"^[^\S\n]*(?=(?:{'|'.join(STATEMENT_KEYWORDS)})(?:[^\S\n]+(?!(?:is|has)\b)|[\"“]|$))", re.MULTILINE
)
# Quoted words, regexes and comments, then anything else: enough to tell code from comment and space.
# A stray escape is one piece, so that a line of them is not scanned to its end again from each.
PIECE = re.compile(r'"(?:\\.|[^"\\\n])*+"|[“”„][^“”„"\n]*+[”“"]|/(?:\\.|[^/\\\n])++/|#[^\n]*|\w+|\\["/]|[^\s\ufeff]')
_WORD = re.compile(r"\w+|\S")
_EXPECTED = {
    "STRING": 'a "quoted word"',
    "UPPER": "a NAME in capitals",
    "NAME": "a name in lower case",
    "NUMBER": "a number",
    "KEY": "an attribute, such as lemma",
    "VALUE": "a value",
    "COLON": "':'",
    "COMMA": "','",
    "EQUALS": "'='",
    "EXTENDS": "'+='",
    "DASH": "'-'",
    "RPAR": "')'",
    "RSQB": "']'",
    "RBRACE": "'}'",
}
_CONDITION_KEYWORDS = ("is", "has", "in", "lists")


@cache
def grammar() -> Lark:
    text = (GRAMMAR / "rules.lark").read_text(encoding="utf-8")
    return Lark(text, parser="lalr", transformer=SyntaxBuilder(), keep_all_tokens=True, maybe_placeholders=False)


def code_pieces(text: str) -> list[str]:
    """The text without its layout and comments."""
    return [piece for piece in PIECE.findall(text) if piece[0] != "#"]


@lru_cache(maxsize=4096)
def _parse_statement(text: str) -> Syntax | tuple[int, int, str] | None:
    """The tree; or where the fault is and what it is; or None for nothing but comments."""
    if len(text) > LONGEST_STATEMENT:
        advice = "split it, or put a long list in a YAML file"
        return 0, 1, f"this statement is longer than the limit of {LONGEST_STATEMENT:,} characters; {advice}"
    depth, is_empty = 0, True
    for piece in PIECE.finditer(text):
        is_empty = is_empty and piece[0][0] == "#"
        depth += {"(": 1, ")": -1}.get(piece[0], 0)
        if depth > DEEPEST_NESTING:
            return *piece.span(), f"brackets are nested deeper than the limit of {DEEPEST_NESTING}"
    try:
        return None if is_empty else cast(Syntax, grammar().parse(text))
    except UnexpectedInput as error:
        return _diagnose(text, error)


def _unclosed_bracket(text: str) -> int | None:
    opened = []
    for piece in PIECE.finditer(text):
        if piece[0] in "([{":
            opened.append(piece.start())
        elif piece[0] in ")]}" and opened:
            opened.pop()
    return opened[-1] if opened else None


def _diagnose(text: str, error: UnexpectedInput) -> tuple[int, int, str]:
    at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    if isinstance(error, UnexpectedToken):
        expected = error.accepts or error.expected
    else:
        expected = error.allowed if isinstance(error, UnexpectedCharacters) else set()
    position = error.pos_in_stream or 0
    word = _WORD.search(text, position)
    start, end = word.span() if word else (position, position)
    found = text[start:end]
    ends_line = at_end or found in LINE_KEYWORDS
    if not at_end and found in '"“”' and PIECE.findall(text, start)[:1] == [found]:
        return start, end, "this quotation mark is never closed on its line"
    if ends_line and (bracket := _unclosed_bracket(text if at_end else text[:start])) is not None:
        return bracket, bracket + 1, f"this '{text[bracket]}' is never closed"
    keywords = [keyword for keyword in (*STATEMENT_KEYWORDS, *LINE_KEYWORDS) if keyword.upper() in expected]
    if not at_end and keywords and found.isalpha() and found not in (*STATEMENT_KEYWORDS, *LINE_KEYWORDS):
        message = unknown("keyword", found, keywords)
        if message.endswith("?") or "USE" in expected:
            return start, end, message
    if "REGEX" in expected:
        wanted = ['a pattern, such as a "quoted word" or a LIST']
    else:
        wanted = [description for terminal, description in _EXPECTED.items() if terminal in expected]
        wanted += [f"'{word}'" for word in (*_CONDITION_KEYWORDS, *keywords) if word.upper() in expected]
    if not ends_line and "$END" in expected:
        hint = "; words go in double quotes" if found == "'" else "; start a new statement on a new line"
        return (start, end, f"'{found}' cannot stand here" + (hint if found in ("'", *STATEMENT_KEYWORDS) else ""))
    problem = "the statement ends too soon" if at_end else f"'{found}' cannot stand here"
    return start, end, f"{problem}: expected {' or '.join(wanted) or 'something else'}"


def statement_spans(text: str) -> Iterator[tuple[int, int]]:
    return pairwise([0, *(found.end() for found in _STATEMENT_START.finditer(text)), len(text)])


def parse(file: str, text: str) -> tuple[list[Statement], list[RuleError]]:
    """The statements that parse, and an error for each one that does not."""
    statements: list[Statement] = []
    errors: list[RuleError] = []
    for number, (start, end) in enumerate(statement_spans(text)):
        if number > MOST_STATEMENTS or len(errors) >= MOST_ERRORS:
            limit = f"{MOST_STATEMENTS:,} statements" if number > MOST_STATEMENTS else f"{MOST_ERRORS} syntax errors"
            errors.append(RuleError(f"reading stops here, at the limit of {limit}", Place.within(file, text, start)))
            break
        parsed = _parse_statement(text[start:end])
        if isinstance(parsed, tuple):
            errors.append(RuleError(parsed[2], Place.within(file, text, start + parsed[0], start + parsed[1])))
        elif parsed:
            statements.append(Statement(parsed, file, text, start))
    return statements, errors
