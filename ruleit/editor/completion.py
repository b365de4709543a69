"""What can be typed at a place."""

import re
from collections.abc import Iterable

from lsprotocol import types

from ruleit.editor import symbols
from ruleit.editor.highlighting import CONDITION_KEYWORDS
from ruleit.editor.symbols import Symbol, Symbols
from ruleit.engine.context import UNITS
from ruleit.engine.tokensets import ATTRIBUTE_LAYERS
from ruleit.language.inflection import INFLECTIONS
from ruleit.language.parser import LINE_KEYWORDS, PIECE, STATEMENT_KEYWORDS
from ruleit.language.sources import built_in_sets

_Kind = types.CompletionItemKind
_KINDS = {
    symbols.LIST: _Kind.Enum,
    symbols.FRAGMENT: _Kind.Function,
    symbols.RULE: _Kind.Class,
    symbols.LABEL: _Kind.EnumMember,
    symbols.ROLE: _Kind.Property,
    symbols.CAPTURE: _Kind.Variable,
}
# What the line ends in, and the only words that can come next.
_FIXED = [
    (re.compile(r"\[(?:[^\]]*,)?\s*\w*$"), tuple(ATTRIBUTE_LAYERS)),
    (re.compile(r"\bfirst\s+in\s+\w*$"), UNITS),
    (re.compile(r"^\s*list\s+\w+\s*:\s*\w*$"), INFLECTIONS),
]
_IN_USE = re.compile(r'\s*use\s*"[^"]*')
_FIRST_WORD = re.compile(r"\s*\w*")


def _words(words: Iterable[str], kind: types.CompletionItemKind = _Kind.Keyword) -> list[types.CompletionItem]:
    return [types.CompletionItem(word, kind=kind) for word in dict.fromkeys(words)]


def _items(known: Iterable[Symbol]) -> list[types.CompletionItem]:
    return [
        types.CompletionItem(
            each.name,
            kind=_KINDS.get(each.sort, _Kind.Constant),
            detail=each.sort,
            # A rule's figure takes a compilation, which hover can afford for one rule.
            documentation=None
            if each.sort == symbols.RULE
            else types.MarkupContent(types.MarkupKind.Markdown, each.about()),
        )
        for each in {symbol.name: symbol for symbol in known}.values()
    ]


def completions(known: Symbols, offset: int) -> list[types.CompletionItem]:
    line = known.text[known.text.rfind("\n", 0, offset) + 1 : offset]
    if _IN_USE.fullmatch(line):
        return _words(built_in_sets(), _Kind.Module)
    if any(piece[0] == "#" or piece in ('"', "“", "/") for piece in PIECE.findall(line)):
        return []  # in a comment, a word or a regex
    if (wanted := known.wanted_in_heading(offset)) is not None and not _FIRST_WORD.fullmatch(line):
        return _items(wanted)
    if fixed := next((words for pattern, words in _FIXED if pattern.search(line)), None):
        return _words(fixed, _Kind.Value)
    in_pattern = _items([*known.captures(offset), *known.patterns()])
    if _FIRST_WORD.fullmatch(line):
        # An indented line may also continue a pattern.
        return _words(LINE_KEYWORDS) + in_pattern if line[:1].isspace() else _words(STATEMENT_KEYWORDS)
    return in_pattern + _items(known.roles()) + _words([*CONDITION_KEYWORDS, "no", "within"])
