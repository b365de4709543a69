"""The one sentence splitter. A blank line ends a paragraph; a single line break is a space."""

import re

from ruleit.analysis.tokeniser import EMPHASIS_TAG, ENGLISH

_EMOJI = "\u2600-\u27bf\u2b50\U0001f000-\U0001faff\ufe0f\u200d"
_CLOSER = f"(?:[\"'”’»)\\]*_{_EMOJI}]|{EMPHASIS_TAG})"
_LINE_BREAK = r"(?:\r\n|\r(?!\n)|\n)"
_PARAGRAPH_BREAK = re.compile(rf"{_LINE_BREAK}[^\S\r\n]*+[\r\n]|[\f\u2029]")


def _boundary() -> re.Pattern[str]:
    abbreviations: list[str] = ENGLISH["abbreviations"]
    not_abbreviated = "".join(
        rf"(?<!\b(?i:{'|'.join(word for word in abbreviations if len(word) == length)})\.)"
        for length in sorted({len(word) for word in abbreviations})
    )
    return re.compile(
        rf"""[.?!…\#\n\r\f\u2029] (?:
            (?<=\.) (?={_CLOSER}{{0,12}}+\s) (?<!\.\.) (?<!\b[A-HJ-Z]\.) (?<!\.[^\W\d]\.) {not_abbreviated}
                {_CLOSER}*+ \s++
          | (?<=[?!]) \s++
            # After an ellipsis, an abbreviation with stops or a quoted question, a sentence may go on.
          | (?<=[?!]) {_CLOSER}{{1,12}}+ \s++ (?![*_]{{0,3}}[a-z])
          | (?: (?<=…) | (?<=\.\.) ) {_CLOSER}{{0,12}}+ \s++ (?![*_]{{0,3}}[a-z])
          | (?<=\.[^\W\d]\.) (?<!(?i:e\.g|i\.e)\.) \s++ (?=[A-Z][a-z]?\b|The\b)
          | (?: (?<=\n) | (?<=\r)(?!\n) ) [^\S\r\n]*+ (?: [\r\n]\s*+ | (?=[-*•+][ \t]|\#{{1,6}}[ ]|\d\d?[.)][ ][A-Z]) )
          | (?<=[\f\u2029]) \s*+
            # A Markdown heading ends with its line.
          | (?<=\#) (?<![^\r\n]\#) \#{{0,5}}+ [ ] [^\r\n.?!]{{1,200}}+ [\r\n] \s*+
        )""",
        re.VERBOSE,
    )


_BOUNDARY = _boundary()


def sentence_starts(text: str) -> list[int]:
    """Where each sentence starts, and last the length of the text."""
    first = len(text) - len(text.lstrip())
    starts = [first, *map(re.Match.end, _BOUNDARY.finditer(text, first))]
    return starts if starts[-1] == len(text) and len(starts) > 1 else [*starts, len(text)]


def ends_paragraph(sentence: str) -> bool:
    """Whether the space that trails a sentence holds a paragraph break."""
    return _PARAGRAPH_BREAK.search(sentence, len(sentence.rstrip())) is not None
