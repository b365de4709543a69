"""The one layout of rule files. It moves only space, so neither the meaning nor the measured confidence changes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from lark import Token, UnexpectedInput

from ruleit.errors import Place, RuleError, raise_together
from ruleit.language.parser import LINE_KEYWORDS, code_pieces, grammar, parse, statement_spans

COMMENT_COLUMN = 39
_INDENT = 2
_KEYWORD_WIDTH = max(map(len, LINE_KEYWORDS))
_BLOCKS = ("rule", "feature")  # with a blank line on each side
_PAIRED = {"let": "list", "label": "target"}  # next to the longer keyword, the shorter is padded to match
_NO_SPACE_BEFORE = {"COMMA", "COLON", "RPAR", "RSQB", "LBRACE", "RBRACE", "QUANTIFIER", "DASH"}
_NO_SPACE_AFTER = {"LPAR", "LSQB", "LBRACE", "GAP_OPEN", "BANG", "DASH"}
_OPENING, _CLOSING = {"LPAR", "LSQB", "LBRACE", "GAP_OPEN"}, {"RPAR", "RSQB", "RBRACE"}


@dataclass
class _Line:
    code: str = ""
    comment: str = ""

    def __str__(self) -> str:
        if self.comment and self.code.strip():
            return f"{self.code:{COMMENT_COLUMN - 2}}  {self.comment}"
        return self.code + self.comment


@dataclass
class _Unit:
    """A statement, or with no keyword a line of comment or a blank line between statements."""

    lines: list[_Line] = field(default_factory=lambda: [_Line()])
    keyword: str = ""

    @property
    def is_blank(self) -> bool:
        return not self.keyword and not self.lines[0].comment


def _tokens(statement: str) -> list[Token]:
    """As the parser reads them: what a word or a mark is depends on where it stands."""
    parser = grammar().parse_interactive(statement)
    tokens = parser.exhaust_lexer()
    parser.feed_token(Token("$END", ""))
    return tokens


def _spelling(token: Token) -> str:
    if token.type == "STRING" and "\\" not in token:
        return f'"{token[1:-1]}"'
    return " ".join(token.split()) if token.type == "PREVIOUS" else str(token)


def _comment(line: str) -> str:
    """Of a line, or the end of one, that holds no code."""
    return line[line.index("#") :].rstrip() if "#" in line else ""


class _Statement:
    """Lays out one statement, token by token."""

    def __init__(self, text: str, tokens: Sequence[Token]) -> None:
        self.lines = [_Line(str(tokens[0]))]
        self._keyword = tokens[0]  # of the statement, then of its current line
        self._brackets: list[str] = []
        self._in_clause = False
        for at, token in enumerate(tokens[1:], 1):
            previous = tokens[at - 1]
            # The colon after a statement's own name is followed by a space, unlike a capture's.
            self._add(previous, token, text[previous.end_pos : token.start_pos].split("\n"), in_heading=at <= 3)

    def _opens_clause(self, previous: Token, token: Token, is_broken: bool) -> bool:
        if token.type == "WITHIN":  # on the line of an `unless`, it bounds that and not the `match`
            return is_broken or self._keyword not in ("match", "unless")
        return token.type.lower() in LINE_KEYWORDS and not self._brackets and previous.type != "HAS"

    def _keeps_break(self, previous: Token, token: Token, in_heading: bool) -> bool:
        in_pattern = self._in_clause or self._keyword not in (*_BLOCKS, "use")
        is_tight = token.type in _NO_SPACE_BEFORE - {"RPAR"} or previous.type in ("COLON", "BANG", "WITHIN")
        is_opening = previous is self._keyword or (in_heading and token.type in ("EQUALS", "EXTENDS"))
        return in_pattern and not is_tight and not is_opening

    def _space(self, previous: Token, token: Token, in_heading: bool) -> str:
        if previous is self._keyword and self._in_clause:
            return " " * (_KEYWORD_WIDTH + 1 - len(previous))
        if token.type in _NO_SPACE_BEFORE or previous.type in _NO_SPACE_AFTER:
            return ""
        if previous.type == "COLON":
            return " " * (in_heading and not self._in_clause)
        within = self._brackets[-1] if self._brackets else ""
        return " " * (within != "LBRACE" and (within != "LSQB" or previous.type == "COMMA"))

    def _hanging_indent(self, token: Token) -> int:
        """A continued line stands under the start of the pattern, with a leading `|` hung to its left."""
        start = _INDENT + _KEYWORD_WIDTH + 1 if self._in_clause else 2 * _INDENT
        return start + _INDENT * (len(self._brackets) - (token.type in ("VBAR", *_CLOSING)))

    def _add(self, previous: Token, token: Token, gap: list[str], in_heading: bool) -> None:
        trailing, *own_lines = map(_comment, gap)
        opens_clause = self._opens_clause(previous, token, len(gap) > 1)
        is_kept = len(gap) > 1 and self._keeps_break(previous, token, in_heading)
        if opens_clause or is_kept or trailing or any(own_lines):
            margin = " " * (_INDENT if opens_clause else self._hanging_indent(token))
            self.lines[-1].comment = trailing
            self.lines += [*(_Line(margin, comment) for comment in own_lines if comment), _Line(margin)]
        else:
            self.lines[-1].code += self._space(previous, token, in_heading)
        self.lines[-1].code += _spelling(token)
        if opens_clause:
            self._keyword, self._in_clause = token, True
        elif token.type in _OPENING:
            self._brackets.append(token.type)
        elif token.type in _CLOSING:
            self._brackets.pop()


def _units(text: str, tokens: Sequence[Token]) -> Iterator[_Unit]:
    """A statement's span holds the comments and blank lines that follow it."""
    if not tokens:
        yield from (_Unit([_Line("", _comment(line))]) for line in _whole_lines(text.split("\n")))
        return
    lines = _Statement(text, tokens).lines
    trailing, *rest = text[tokens[-1].end_pos :].split("\n")
    lines[-1].comment, rest = _comment(trailing), _whole_lines(rest)
    while tokens[0] in (*_BLOCKS, "target") and rest and rest[0][:1].isspace() and _comment(rest[0]):
        lines.append(_Line(" " * _INDENT, _comment(rest.pop(0))))
    yield from _units(text[: tokens[0].start_pos], [])
    yield _Unit(lines, str(tokens[0]))
    yield from (_Unit([_Line("", _comment(line))]) for line in rest)


def _whole_lines(lines: list[str]) -> list[str]:
    """What follows the last line break is only the next statement's indentation, unless it is a comment."""
    return lines if lines and _comment(lines[-1]) else lines[:-1]


def _paragraphs(units: Sequence[_Unit]) -> Iterator[list[_Unit]]:
    """The author's paragraphs, cut so that each rule has one to itself and the comments just above it."""
    for is_blank, group in groupby(units, lambda unit: unit.is_blank):
        paragraph: list[_Unit] = []
        statements_end = 0
        for unit in () if is_blank else group:
            if unit.keyword in _BLOCKS:
                yield paragraph[:statements_end]
                yield [*paragraph[statements_end:], unit]
                paragraph, statements_end = [], 0
            else:
                paragraph.append(unit)
                statements_end = len(paragraph) if unit.keyword else statements_end
        yield paragraph


def _aligned(paragraph: Sequence[_Unit]) -> str:
    keywords = {unit.keyword for unit in paragraph}
    for unit in paragraph:
        if (longer := _PAIRED.get(unit.keyword)) in keywords and (first := unit.lines[0]).code != unit.keyword:
            first.code = unit.keyword.ljust(len(longer)) + first.code.removeprefix(unit.keyword)
    return "".join(f"{line}\n" for unit in paragraph for line in unit.lines)


def _statements(text: str) -> list[tuple[str, list[Token]]]:
    """Each statement's span with its tokens; nothing at all if one does not parse."""
    spans = [text[start:end] for start, end in statement_spans(text)]
    try:
        return [(span, _tokens(span) if code_pieces(span) else []) for span in spans]
    except UnexpectedInput:
        return []


def _reading(statements: Sequence[tuple[str, list[Token]]]) -> list[list[tuple[str, str]]]:
    return [[(token.type, _spelling(token)) for token in tokens] for _, tokens in statements if tokens]


def formatted(file: str, text: str) -> str:
    """The text, which has plain line ends, in the standard layout. One that does not parse is a RuleError."""
    if not (statements := _statements(text)):
        raise_together(parse(file, text)[1])
    units = [unit for span, tokens in statements for unit in _units(span, tokens)]
    result = "\n".join(_aligned(paragraph) for paragraph in _paragraphs(units) if paragraph)
    if result != text and _reading(_statements(result)) != _reading(statements):
        message = "the standard layout would change what this file says; rename any capture that is named as a keyword"
        raise RuleError(message, Place(file))
    return result
