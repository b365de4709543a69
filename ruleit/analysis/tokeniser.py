"""The one tokeniser, shared by every analyser. It works on the chunks between spaces, and remembers them."""

import re
from collections.abc import Iterable
from itertools import chain, pairwise
from typing import NamedTuple
from unicodedata import normalize

import regex

from ruleit.memo import Memo
from ruleit.resources import WORDLISTS, table

ENGLISH = table(WORDLISTS / "tokeniser.yaml")
# Stands in for the "s" of an "its" that means "it's", so that offsets do not move. It is a noncharacter.
_BARE_CLITIC = "\ufdd0"


def _any_of(words: Iterable[str]) -> str:
    return "(?:" + "|".join(re.escape(word).replace(r"\ ", r"\s+") for word in words) + ")"


_PLAIN_MARKS = str.maketrans(dict.fromkeys(ENGLISH["apostrophes"], "'") | dict.fromkeys(ENGLISH["quotes"], '"'))
_LIGATURES = str.maketrans({ligature: normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"})
_LONGEST_COMPOSED = 100  # composing takes quadratic time on a pile of accents
_SPELLINGS = ENGLISH["spellings"] | {_BARE_CLITIC: "'s"}
_FUSED = {word.replace("-", ""): word.index("-") for word in ENGLISH["fused"]}
_CLITIC = re.compile(_any_of(ENGLISH["clitics"]) + "$", re.IGNORECASE)
# Emphasis in a terminal and in HTML. Like Markdown's, it is no token.
_COLOUR_CODE = r"\x1b\[[0-9;]{0,30}m"
EMPHASIS_TAG = rf"{_COLOUR_CODE}|</?(?i:b|i|u|em|strong|mark)>"
_INVISIBLE = regex.compile(r"\p{Cf}")
_TOKEN = regex.compile(
    rf"""
    (?: {EMPHASIS_TAG}
      | [*_\p{{Cf}}\p{{Cc}}\ufe0f\p{{Emoji_Modifier}}\p{{Regional_Indicator}}\p{{Extended_Pictographic}}]
      | ~~ )                                                           # emphasis and emoji are no tokens
    | (?P<whole> (?:https?://|www\.) \S{{0,2000}} [\w/]
               | \w[\w.+-]{{0,63}} @ [\w.-]{{0,250}} \w
               | \w[\w.-]{{0,63}} \. (?:com|org|net|edu|gov|html?|pdf|txt|docx?) \b
               | (?:\p{{L}}\.){{2,9}} (?!\p{{L}}) | {_any_of(ENGLISH["abbreviations"])} \. | (?-i:[A-HJ-Z]) \.
               | \d+ (?:[.,:/]\d+)+
               | {_any_of(ENGLISH["clitics"])} \b (?!') )
    | (?P<word> [\p{{L}}\p{{N}}] (?: [\p{{L}}\p{{N}}\p{{M}}\xad]++ | ['`_](?=[\p{{L}}\p{{N}}]) )*+ )
    | (?P<mark> \.{{2,}} | -{{2,}} | [?!]+ | `` | '' | . )
    """,
    regex.VERBOSE | regex.IGNORECASE,
)


class Token(NamedTuple):
    word: str  # in its plain spelling
    start: int
    end: int


def _missing_apostrophe() -> regex.Pattern[str]:
    spec = ENGLISH["missing_apostrophe"]
    word = spec["word"]
    gap = r"[\s*_]+"
    predicate = f"(?:{_any_of(spec['degrees'])}{gap})?{_any_of(spec['predicates'])}{gap}{_any_of(spec['then'])}"
    follows = f"(?!{_any_of(spec['never'])}\\b)(?:{_any_of(spec['before'] + spec['phrases'])}|{predicate})"
    return regex.compile(rf"{at_word_start(word)}(?={gap}{follows}(?![^\W_]|-))", regex.IGNORECASE)


def at_word_start(letters: str) -> str:
    """A regex for the letters at the start of a word. They come first, so that the scan can skip ahead."""
    return rf"{letters}(?<![^\W_](?<!{_COLOUR_CODE}).{{{len(letters)}}})"


_MISSING_APOSTROPHE = _missing_apostrophe()


def mark_missing_apostrophes(text: str) -> str:
    """The text, at the same length, with each "its" for "it's" marked so that it splits in two."""
    return _MISSING_APOSTROPHE.sub(lambda found: found[0][:-1] + _BARE_CLITIC, text)


def plain(word: str) -> str:
    """The spelling in which rules and the parser see a token."""
    if not word.isascii():
        word = _INVISIBLE.sub("", word.translate(_PLAIN_MARKS).translate(_LIGATURES)) or word
        word = normalize("NFC", word) if len(word) <= _LONGEST_COMPOSED else word
    spelling: str = _SPELLINGS.get(word.lower(), word.replace("`", "'"))
    return spelling


def _cuts(word: str) -> list[int]:
    if cut := _FUSED.get(word.lower()):
        return [0, cut, len(word)]
    cuts = [len(word)]
    word = word.replace("`", "'")
    while clitic := _CLITIC.search(word, max(cuts[-1] - 4, 1), cuts[-1]):
        cuts.append(clitic.start())
    return [0, *reversed(cuts)]


def _is_one_word(text: str) -> bool:
    return text.isalpha() and text.lower() not in _FUSED


_PLAIN = Memo(plain)  # also makes equal words one object, which later look-ups match by identity


def _split_chunk(chunk: str) -> tuple[tuple[str, int, int], ...]:
    """Tokens as bare tuples, which are several times quicker to make."""
    if chunk.isascii() and _is_one_word(chunk):
        return ((_PLAIN[chunk], 0, len(chunk)),)
    tokens = []
    for found in _TOKEN.finditer(chunk if chunk.isascii() else chunk.translate(_PLAIN_MARKS)):
        if found.lastgroup:
            text, start = found[0], found.start()
            if found.lastgroup == "word" and not _is_one_word(text):
                tokens += [(_PLAIN[text[a:b]], start + a, start + b) for a, b in pairwise(_cuts(text))]
            else:
                tokens.append((_PLAIN[text], start, start + len(text)))
    return tuple(tokens)


CHUNK_TOKENS = Memo(_split_chunk, 20_000)
_CHUNK_WORDS = Memo(lambda chunk: tuple([word for word, _, _ in _split_chunk(chunk)]))
_CHUNK = re.compile(r"\S+")


def words_of(text: str) -> list[str]:
    # A comma or a semicolon that ends a chunk is always a token, and without them there are far fewer chunks to know.
    chunks = text.replace(", ", " , ").replace("; ", " ; ").split()
    return list(chain.from_iterable(map(_CHUNK_WORDS.__getitem__, chunks)))


def tokens_of(text: str, start: int = 0, end: int | None = None) -> list[Token]:
    """The same words as `words_of`, with their offsets."""
    return [
        Token(word, chunk.start() + first, chunk.start() + last)
        for chunk in _CHUNK.finditer(text, start, len(text) if end is None else end)
        for word, first, last in CHUNK_TOKENS[chunk[0]]
    ]
